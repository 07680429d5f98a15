#include "engine/api/view/form_view.h"

#include "engine/definition/form/paths.h"
#include "engine/runtime/run/draws.h"
#include "engine/runtime/run/record.h"
#include "engine/sight/derivation.h"
#include "engine/state/holdings.h"

/* Large values come folded, and stay so unless the record needs them. */
static Json *opened(Arena *arena, const Record *record, const Json *shown) {
    Json *variables = json_new_object(arena);
    JSON_EACH (value, record ? shown : NULL) {
        bool is_needed = record_type_of(record, value->string);
        LIST_EACH (const Form, form, json_is_folded(value) ? record->forms : (List){0}) {
            LIST_EACH (const FormRule, rule, form->expressions) {
                is_needed = is_needed || paths_overlap(rule->reads, value->string);
            }
        }
        json_put(arena, variables, value->string,
                 (is_needed ? value_unfolded : json_share)(arena, value));
    }
    return variables;
}

static bool reads_any(Arena *arena, const Expression *expression, List hidden) {
    LIST_EACH (const char, name, expression_sources(arena, expression)) {
        if (source_is_among(name, hidden) || paths_overlap(hidden, name)) {
            return true;
        }
    }
    return false;
}

/* One for each account that the values name so far. */
static Json *planned_draws(Run *run, Site site, List hidden) {
    Arena *arena = run->arena;
    Json *draws = json_new_array(arena);
    LIST_EACH (const Draw, draw, site.execution->definition->process->draws) {
        Json *planned =
            reads_any(arena, draw->account, hidden) || reads_any(arena, draw->amount, hidden)
                ? NULL
                : draw_evaluate(arena, draw, site_bindings(run, site), &(Error){.arena = arena});
        if (json_get_string(planned, "account")) {
            json_append(arena, draws, planned);
        }
    }
    Json *shown = json_new_array(arena);
    LIST_EACH (const Holding, holding, draws_as_spent(arena, draws)) {
        const Json *available = run_balance(run, holding->ledger, holding->account);
        if (available) {
            Json *item = json_append(arena, shown,
                                     params_to_json(arena, PARAMS("ledger", holding->ledger,
                                                                  "account", holding->account)));
            json_put(arena, item, "amount", amount_to_json(arena, holding->spent));
            json_put_copy(arena, item, "available", available);
        }
    }
    return shown;
}

static void put_draws(Run *run, Site site, List hidden, Json *computed) {
    Json *values = json_copy(run->arena, json_get(computed, "values"));
    JSON_EACH (stored, site.extra) {
        if (!json_get(values, stored->string)) {
            json_put(run->arena, values, stored->string, json_share(run->arena, stored));
        }
    }
    site.extra = values;
    json_put(run->arena, computed, "draws", planned_draws(run, site, hidden));
}

/* It runs on a request that has nothing but what is shown, so it cannot give more away. */
static Json *report(Arena *arena, const World *world, const Filling *filling, Write write,
                    bool lists_problems, Error *error) {
    const Instance *real = filling->instance;
    Execution root = {.number = ROOT_EXECUTION,
                      .kind = EXECUTION_PROCESS,
                      .definition = &(Definition){.id = "", .process = filling->process},
                      .process_state = &(ProcessState){0}};
    Instance instance = {.id = real ? real->id : "",
                         .initiator = real ? real->initiator : filling->user,
                         .department = real ? real->department : filling->department,
                         .applicant = real ? real->applicant : NULL,
                         .facts = real ? real->facts : NULL,
                         .draws = real && !instance_has_ended(real) ? real->draws : NULL,
                         .amends = real ? real->amends : filling->amends,
                         .root = &root};
    Command command = {.actor.user = filling->user};
    Changes unused;
    Run run = run_begin(arena, world, &instance, &command, &unused, error);
    const Json *stored =
        real ? opened(arena, filling->process->record, filling->shown)
             : variables_at_start(arena, filling->process, filling->step, filling->user);
    write.step = filling->step;
    write = record_write_at(&run, (Site){&root, filling->step, stored}, write);
    write.unseen = filling->hidden;
    Json *computed =
        write_report(arena, &write, filling->shown, lists_problems, filling->language, error);
    if (computed && write.computes_all && filling->process->draws.count) {
        put_draws(&run, (Site){&root, filling->step, stored}, filling->hidden, computed);
    }
    return run_failed(&run) ? NULL : computed;
}

static Write write_of(const Filling *filling) {
    return (Write){.variables = filling->variables,
                   .locals = filling->locals,
                   .is_persons = filling->step,
                   .is_complete = true,
                   .is_start = !filling->instance,
                   .computes_all = !filling->instance || filling->is_resubmission};
}

Json *view_filled_form(Arena *arena, const World *world, const Filling *filling, Error *error) {
    return report(arena, world, filling, write_of(filling), false, error);
}

/* A form that is too costly to compute can still be read. */
Json *view_form_states(Arena *arena, const World *world, const Filling *filling) {
    Json *whole = report(arena, world, filling, (Write){.only_checks = true}, false,
                         &(Error){.arena = arena});
    return whole ? cJSON_DetachItemViaPointer(whole, json_get(whole, "states"))
                 : json_new_object(arena);
}

Json *view_tried_form(Arena *arena, const World *world, const Json *schema, const Filling *filling,
                      Error *error) {
    const Form *form = form_from_schema(arena, "", schema, error);
    if (!form) {
        return NULL;
    }
    Process process = {.record = record_of_forms(arena, list_of_one(arena, form))};
    process.scope.process = &process;
    Node start = {.id = "", .kind = NODE_START_EVENT, .scope = &process.scope, .fields.form = form};
    Filling tried = *filling;
    tried.process = &process;
    tried.step = &start;
    /* A trial's later steps send the whole request, also what they may not edit. */
    Write write = write_of(&tried);
    write.is_persons = false;
    Json *variables = json_copy(arena, filling->variables);
    lines_unmark(form->fields, variables);
    write.variables = variables;
    return report(arena, world, &tried, write, true, error);
}
