#include "backend/instances/changes.h"

#include "engine/form/form.h"
#include "engine/view/step_view.h"

/* A called instance and its root may each have a variable of one name. */
static bool concerns(const Reading *reading, const Json *change, const Node *step) {
    const Execution *root = reading->stored->instance->root;
    bool is_local = json_get_bool(change, "local");
    if (!string_equals(step->scope->process->key, root->definition->process->key)) {
        return is_local;
    }
    LIST_EACH (const Variable, variable, is_local ? root->variables : (List){0}) {
        if (string_equals(variable->name, json_get_string(change, "name"))) {
            return false;
        }
    }
    return true;
}

/* {name: {name, from, to}}, with each variable's first `from` and last `to`. */
static Json *net_changes(const Reading *reading, List edits, int seq, const Node *step) {
    Arena *arena = reading->arena;
    const char *initiator = reading->stored->instance->initiator;
    Json *changes = json_new_object(arena);
    LIST_EACH (const Json, edit, edits) {
        if (json_get_integer(edit, "seq") <= seq) {
            continue;
        }
        bool amends = string_equals(json_get_string(edit, "actor"), initiator) ||
                      string_equals(json_get_string(edit, "action"), "set-variables");
        JSON_EACH (change, json_get(edit, "variableChanges")) {
            if (!concerns(reading, change, step)) {
                continue;
            }
            const char *name = json_get_string(change, "name");
            Json *earlier = json_get(changes, name);
            if (earlier) {
                json_set(arena, earlier, "to", json_copy(arena, json_get(change, "to")));
            } else if (amends || json_get(change, "from")) {
                json_put_copy(arena, changes, name, change);
            }
        }
    }
    return changes;
}

Json *history_changes_since(const Reading *reading, List edits, int seq, const Node *step) {
    Arena *arena = reading->arena;
    Json *shown = json_new_array(arena);
    const Json *changes = net_changes(reading, edits, seq, step);
    if (!json_first(changes)) {
        return shown;
    }
    List decisions = process_decision_variables(arena, step->scope->process);
    JSON_EACH (change, changes) {
        const Json *from = json_get(change, "from");
        const Json *to = json_get(change, "to");
        bool differs = !(json_is_null(from) && json_is_null(to)) && !json_equals(from, to);
        if (differs && step_may_see(step, change->string) &&
            !strings_contain(decisions, change->string)) {
            json_append(arena, shown, json_copy(arena, change));
        }
    }
    return shown;
}
