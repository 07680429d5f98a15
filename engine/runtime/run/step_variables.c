#include "engine/runtime/run/step_variables.h"

#include "engine/definition/form/paths.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/run/record.h"

/* `to.email` is a member of the variable `to`, whose other members stay. */
static void put_at_path(Arena *arena, Json *object, const char *path, const Json *value) {
    List names = strings_split(arena, path, ".");
    for (size_t i = 0; i + 1 < names.count; i++) {
        const Json *inner = json_get(object, names.items[i]);
        object = json_set(arena, object, names.items[i],
                          cJSON_IsObject(inner) ? json_copy(arena, inner) : json_new_object(arena));
    }
    json_set(arena, object, list_last(names), json_copy(arena, value));
}

/* Each sees the ones before it. `outer`, which may be NULL, has the objects that paths add to. */
static Json *work_out(Run *run, Site site, List mappings, const Execution *outer) {
    Arena *arena = run->arena;
    Json *values = json_new_object(arena);
    Json *seen = site.extra ? json_copy(arena, site.extra) : json_new_object(arena);
    site.extra = seen;
    LIST_EACH (const Mapping, mapping, mappings) {
        const Json *value = evaluate(run, site, mapping->source_expression);
        const char *name = path_variable(arena, mapping->target);
        if (outer && !string_equals(name, mapping->target) && !json_get(values, name)) {
            json_put(arena, values, name, json_share(arena, variable_get(run, outer, name)));
        }
        put_at_path(arena, values, mapping->target, value);
        json_set(arena, seen, name, json_share(arena, json_get(values, name)));
    }
    return values;
}

void step_variables_open(Run *run, Execution *step) {
    const Node *node = step->node;
    if (node->loop && !variable_find(step->variables, LOOP_COUNTER)) {
        loop_count_passes(run, step, 0);
    }
    if (node->locals.count && step->kind == EXECUTION_TOKEN) {
        JSON_EACH (value, work_out(run, site_of(step), node->locals, NULL)) {
            if (!variable_find(step->variables, value->string)) {
                variable_put(run, &step->variables, value->string, value);
            }
        }
    }
}

Json *signer_variables_at(Run *run, Execution *step, const Json *element, int seat) {
    const Node *node = step->node;
    Json *variables = group_element_variables(run, node, element, seat);
    if (node->locals.count) {
        JSON_EACH (value, work_out(run, (Site){step, node, variables}, node->locals, NULL)) {
            json_set(run->arena, variables, value->string, json_share(run->arena, value));
        }
    }
    return variables;
}

void step_receive(Run *run, Execution *step, const Json *answer, bool is_unchecked) {
    if (step->node->keeps_answer) {
        variables_put(run, &step->variables, answer);
    } else if (is_unchecked || json_first(answer)) {
        record_write(run, step, (Write){.variables = answer, .is_unchecked = is_unchecked});
    }
}

Json *step_results(Run *run, Site site, const Execution *outer) {
    return work_out(run, site, site.node->results, outer);
}

void step_give_results(Run *run, Execution *step, const Json *extra) {
    const Node *node = step->node;
    if (!node->results.count) {
        return;
    }
    Execution *outer = step->kind == EXECUTION_GROUP ? step : step->parent;
    Json *results = step_results(run, (Site){step, node, extra}, outer);
    LIST_EACH (const char, name, step->seat ? node->multi_instance->own_variables : (List){0}) {
        if (json_get(results, name)) {
            variable_put(run, &step->variables, name,
                         json_copy(run->arena, json_get(results, name)));
            json_remove(results, name);
        }
    }
    record_write(run, outer, (Write){.variables = results, .is_unchecked = true});
}

int loop_passes_before(List variables) {
    const Variable *counter = variable_find(variables, LOOP_COUNTER);
    return counter ? (int)CLAMP(json_integer(counter->value), 0, G_MAXINT - 1) : 0;
}

/* Like a signer's index, it is no change to the request. */
void loop_count_passes(Run *run, Execution *step, int passes) {
    Variable *counter = ARENA_NEW(run->arena, Variable);
    *counter = (Variable){.name = LOOP_COUNTER, .value = json_new_integer(run->arena, passes)};
    list_append(run->arena, &step->variables, counter);
}

bool loop_goes_on(Run *run, Execution *scope, const Node *node, int passes) {
    const Loop *loop = node->loop;
    if (loop->maximum && passes >= loop->maximum) {
        return false;
    }
    Json *counter = json_new_object(run->arena);
    json_put_integer(run->arena, counter, LOOP_COUNTER, passes);
    return !loop->condition ||
           evaluate_condition(run, (Site){scope, node, counter}, loop->condition);
}
