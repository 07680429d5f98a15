#include "engine/runtime/run/record.h"
#include "engine/runtime/compensation/compensation.h"

Json *applicant_describe(Arena *arena, const Directory *directory, const char *user,
                         const char *department) {
    if (!user) {
        return NULL;
    }
    const Person *person = directory->person(directory->context, user);
    person = person ? person : &(const Person){0};
    department = department ? department : person->department;
    Json *applicant = params_to_json(arena, PARAMS("id", user, "name", person->name, "manager",
                                                   person->manager, "department", department));
    List departments = department_line(arena, directory, department);
    json_put_strings(arena, applicant, "departments", departments);
    json_put_strings(arena, applicant, "groups", person->groups);
    return applicant;
}

List variables_local_names(Arena *arena, const Execution *execution) {
    List names = {0};
    for (; execution->kind != EXECUTION_PROCESS && !execution->effect;
         execution = execution->parent) {
        LIST_EACH (const Variable, variable, execution->variables) {
            list_append(arena, &names, variable->name);
        }
    }
    return names;
}

Write record_write_at(Run *run, Site site, Write write) {
    write.record = site.execution->definition->process->record;
    write.is_half_filled = run->is_prediction;
    write.is_complete &= write.only_checks || !run->is_prediction;
    if (write.computes_all && write.step && !write.is_start && !write.only_checks) {
        run_renew_facts(run);
    }
    if (write.record) {
        write.stored = site_outside(run, site, true);
        write.unseen = sight_hidden(run->sight, sight_known_process(run->sight, site.execution));
    }
    return write;
}

/* No formula or condition touches what the engine sets, even if a form shows it. */
static bool is_left_alone(const Execution *execution, const Write *write, const char *name) {
    return variable_is_set_by_engine(execution->definition->process, execution->node, name) &&
           !json_get(write->variables, name) && !strings_contain(write->removed, name);
}

static void store(Run *run, Site site, Write write) {
    write = record_write_at(run, site, write);
    Written written = {0};
    if (run_failed(run) || !write_settle(run->arena, &write, &written, run->error)) {
        return;
    }
    if (run->instance->root->undoings.count) {
        handler_pass_on(run, site.execution, &write, written.variables);
    }
    JSON_EACH (value, written.variables) {
        if (!is_left_alone(site.execution, &write, value->string)) {
            variable_set(run, site.execution, value->string, value);
        }
    }
    LIST_EACH (const char, name, written.removed) {
        if (!is_left_alone(site.execution, &write, name)) {
            variable_unset(run, site.execution, name);
        }
    }
}

void record_write(Run *run, Execution *execution, Write write) {
    write.locals = write.step ? variables_local_names(run->arena, execution) : (List){0};
    store(run, site_of(execution), write);
}

void record_receive(Run *run, Execution *execution, const Json *variables) {
    if (json_first(variables)) {
        record_write(run, execution, (Write){.variables = variables});
    }
}

/* Formulas may read the initiator's variable and the data objects, which are only set later. */
void record_open(Run *run, Execution *process, const Node *start, Write write) {
    const Process *model = process->definition->process;
    write.step = start;
    write.is_start = write.computes_all = true;
    const Json *first = model->record
                            ? variables_at_start(run->arena, model, start, run->instance->initiator)
                            : NULL;
    store(run, (Site){process, start, first}, write);
}

Json *variables_at_start(Arena *arena, const Process *process, const Node *start,
                         const char *initiator) {
    Json *variables = json_new_object(arena);
    if (start && start->initiator_variable) {
        json_put_string(arena, variables, start->initiator_variable, initiator);
    }
    LIST_EACH (const InitialVariable, initial, process->scope.initial_variables) {
        if (!json_get(variables, initial->name)) {
            json_put_copy(arena, variables, initial->name, initial->value);
        }
    }
    return variables;
}
