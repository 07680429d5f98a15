/* Evaluating a model's expressions over an instance's variables. */
#include "engine/definition/form/gaps.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/model/reserved.h"
#include "engine/runtime/run/draws.h"
#include "engine/runtime/run/record.h"

typedef struct Lookup {
    Run *run;
    Site site;
    bool peeks;
    List asked; /* by a condition, whose `and` and `or` stop early */
} Lookup;

static const Json *describe_execution(Run *run, const Execution *execution) {
    Arena *arena = run->arena;
    const Execution *process = execution_process(execution);
    const char *business_key = process->process_state->business_key;
    return params_to_json(arena,
                          PARAMS("id", run_id(run, execution->number), "processInstanceId",
                                 run_id(run, process->number), "processInstanceBusinessKey",
                                 business_key, "processBusinessKey", business_key,
                                 "processDefinitionId", process->definition->id,
                                 "currentActivityId", execution->node ? execution->node->id : NULL,
                                 "tenantId", run->world->tenant));
}

static const Json *find_built_in(Run *run, const Execution *execution, const char *name) {
    Arena *arena = run->arena;
    if (string_equals(name, EXPRESSION_NOW)) {
        return json_new_integer(arena, run->world->now_ms);
    }
    if (string_equals(name, EXPRESSION_ZONE)) {
        const char *zone = run_time_zone(run, execution);
        return json_new_string(arena, zone ? zone : "UTC");
    }
    if (string_equals(name, "authenticatedUserId")) {
        return json_new_string(arena, run->command->actor.user);
    }
    if (string_equals(name, INITIATOR_BUILT_IN)) {
        return json_new_string(arena, run->instance->initiator);
    }
    if (string_equals(name, "currentTenantId")) {
        return json_new_string(arena, run->world->tenant);
    }
    return string_equals(name, "execution") ? describe_execution(run, execution) : NULL;
}

static const Json *find(void *context, const char *name) {
    const Lookup *lookup = context;
    /* Built-in names come first, so that no variable can pose as the time or the signed-in user. */
    const Json *value = find_built_in(lookup->run, lookup->site.execution, name);
    value = value ? value : json_get(lookup->site.extra, name);
    const Execution *execution = lookup->site.execution;
    if (value || lookup->peeks) {
        return value ? value : variable_peek(lookup->run, execution, name);
    }
    value = variable_get(lookup->run, execution, name);
    return value || !execution->definition->process->has_feel ? value
                                                              : json_new_null(lookup->run->arena);
}

static const Json *find_applicant(void *context) {
    Run *run = ((const Lookup *)context)->run;
    const Json *applicant = json_get(run->changes->details, "applicant");
    if (applicant) {
        return applicant;
    }
    const Instance *instance = run->instance;
    return json_put(run->arena, run_details(run), "applicant",
                    instance->applicant
                        ? json_copy(run->arena, instance->applicant)
                        : applicant_describe(run->arena, &run->world->directory,
                                             instance->initiator, instance->department));
}

static const WorkingCalendar *find_calendar(void *context) {
    return run_calendar(((const Lookup *)context)->run);
}

static const Json *find_fact(void *context, FactName name) {
    Run *run = ((const Lookup *)context)->run;
    return name.kind == FACT_BALANCE ? run_balance(run, name.source, name.key)
                                     : run_fact(run, name);
}

static bool has_department(void *context, const char *id) {
    const Directory *directory = &((const Lookup *)context)->run->world->directory;
    return directory->department(directory->context, id);
}

Outside site_outside(Run *run, Site site, bool peeks) {
    Lookup *lookup = ARENA_NEW(run->arena, Lookup);
    *lookup = (Lookup){run, site, .peeks = peeks};
    return (Outside){find, find_applicant, find_calendar, find_fact, has_department, lookup};
}

Bindings site_bindings(Run *run, Site site) {
    Outside *outside = ARENA_NEW(run->arena, Outside);
    *outside = site_outside(run, site, false);
    Setting *setting = ARENA_NEW(run->arena, Setting);
    *setting =
        (Setting){run->arena, outside, .record = site.execution->definition->process->record};
    return bindings_in(setting);
}

/* A failure of the store, while a value was loaded, comes before the expression's own. */
static void report(Run *run, Site site, const Error *error) {
    if (error->type && !run_failed(run)) {
        error_copy(run->error, error);
        run_blame(run, site.node);
    }
}

const Json *evaluate(Run *run, Site site, const Expression *expression) {
    if (!expression || run_failed(run)) {
        return NULL;
    }
    Error error = {.arena = run->arena};
    const Json *value =
        expression_evaluate(run->arena, expression, site_bindings(run, site), &error);
    report(run, site, &error);
    return run_failed(run) ? NULL : value;
}

static const Json *find_noted(void *context, const char *name) {
    Lookup *lookup = context;
    strings_add_once(lookup->run->arena, &lookup->asked,
                     arena_copy_string(lookup->run->arena, name));
    return find(lookup, name);
}

static void refuse_gaps(Run *run, const Lookup *lookup, const Expression *condition, bool holds,
                        Error *error) {
    Arena *arena = run->arena;
    const Record *record = lookup->site.execution->definition->process->record;
    List paths = {0};
    bool reads_column = false;
    LIST_EACH (const char, path, condition_reads(arena, record, condition)) {
        if (paths_cover(lookup->asked, path)) {
            list_append(arena, &paths, path);
            reads_column |= record_find(record, path) && record_find(record, path)->list;
        }
    }
    Sheet *sheet = sheet_new(arena, record, site_outside(run, lookup->site, true), error);
    Gap gap = gap_among(sheet, paths);
    if (!gap.label && !holds && reads_column &&
        json_is_null(evaluate(run, lookup->site, condition))) {
        gap = gap_in_columns(sheet, condition, paths);
    }
    if (gap.label && !error->type) {
        gap_raise(&gap, false, error);
    }
}

bool evaluate_condition(Run *run, Site site, const Expression *expression) {
    if (run_failed(run)) {
        return false;
    }
    Error error = {.arena = run->arena};
    bool holds = false;
    Outside outside = site_outside(run, site, false);
    outside.find = find_noted;
    Setting setting = {run->arena, &outside, .record = site.execution->definition->process->record};
    if (expression_test(run->arena, expression, bindings_in(&setting), &holds, &error) &&
        setting.record && !run_failed(run)) {
        refuse_gaps(run, outside.context, expression, holds, &error);
    }
    report(run, site, &error);
    return holds && !run_failed(run);
}

const char *value_as_text(const Json *value) {
    if (cJSON_IsBool(value)) {
        return cJSON_IsTrue(value) ? "true" : "false";
    }
    const char *text = json_is_number(value) ? json_number_text(value) : json_string(value);
    return string_is_empty(text) ? NULL : text;
}

const char *evaluate_text(Run *run, Site site, const Expression *expression) {
    return value_as_text(evaluate(run, site, expression));
}

Json *variables_map(Run *run, Site from, List mappings) {
    Json *mapped = json_new_object(run->arena);
    Lookup lookup = {.run = run, .site = from};
    LIST_EACH (const Mapping, mapping, mappings) {
        const Json *value = mapping->source ? find(&lookup, mapping->source)
                                            : evaluate(run, from, mapping->source_expression);
        json_set(run->arena, mapped, mapping->target, json_share(run->arena, value));
    }
    return mapped;
}

bool step_is_skipped(Run *run, Site site) {
    const Expression *condition = site.node->skip_condition;
    return condition &&
           (cJSON_IsTrue(variable_get(run, site.execution, "_FLOWABLE_SKIP_EXPRESSION_ENABLED")) ||
            cJSON_IsTrue(variable_get(run, site.execution, "_ACTIVITI_SKIP_EXPRESSION_ENABLED"))) &&
           evaluate_condition(run, site, condition);
}
