#include "backend/features/requests/summary.h"

#include "engine/base/time.h"
#include "engine/definition/form/sources.h"
#include "engine/runtime/run/variables.h"

enum {
    FIELDS_SHOWN = 3
};

static const Json *small_value(List variables, const char *name) {
    LIST_EACH (const Variable, variable, variables) {
        if (string_equals(variable->name, name)) {
            return variable->value;
        }
    }
    return NULL;
}

/* For a choice, the words that the form shows for it. */
static const Json *as_shown(Arena *arena, const Instance *instance, const FormField *field,
                            const Json *value) {
    const char *kept = source_kept_label(instance->facts, field->component, value);
    if (kept) {
        return json_new_string(arena, kept);
    }
    JSON_EACH (option, json_get(field->component, "values")) {
        if (json_equals(json_get(option, "value"), value)) {
            return json_get(option, "label");
        }
    }
    return value;
}

/* What a page needs to word a value as the form does. */
static Json *wording_of(Arena *arena, const FormField *field) {
    static const char *const MEMBERS[] = {"type",  "subtype",       "unit",
                                          "count", "decimalDigits", "properties"};
    Json *wording = json_new_object(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(MEMBERS); i++) {
        const Json *member = json_get(field->component, MEMBERS[i]);
        if (member) {
            json_put_copy(arena, wording, MEMBERS[i], member);
        }
    }
    return wording;
}

Json *summary_of(Arena *arena, const Instance *instance, List variables, const Node *step) {
    Json *summary = json_new_array(arena);
    if (!step || !step->fields.form) {
        return summary;
    }
    LIST_EACH (const FormField, field, step->fields.form->fields) {
        const Json *value = small_value(variables, field->variable);
        bool is_short =
            json_is_number(value) || !string_is_empty(json_string(value)) ||
            (field->kind == HOLDS_RANGE && field->path.count == 1 && !json_is_null(value));
        if (is_short && step_may_see(step, field->variable) && json_count(summary) < FIELDS_SHOWN) {
            Json *item = json_append(arena, summary, json_new_object(arena));
            json_put_string(arena, item, "label", field->label ? field->label : field->variable);
            json_put_copy(arena, item, "value", as_shown(arena, instance, field, value));
            json_put_copy(arena, item, "appearance", json_get(field->component, "appearance"));
            json_put(arena, item, "field", wording_of(arena, field));
        }
    }
    return summary;
}

Json *summary_labels(Arena *arena, const Json *names, const Node *step) {
    GHashTable *labels = arena_string_map(arena);
    LIST_EACH (const FormField, field, step->fields.form ? step->fields.form->fields : (List){0}) {
        if (field->label && field->path.count == 1) {
            g_hash_table_insert(labels, (char *)field->variable, (char *)field->label);
        }
    }
    Json *shown = json_new_array(arena);
    JSON_EACH (name, names) {
        const char *label = g_hash_table_lookup(labels, json_string(name));
        json_append(arena, shown, json_new_string(arena, label ? label : json_string(name)));
    }
    return shown;
}

void summary_put(Arena *arena, const Listed *listed) {
    const Instance *instance = listed->instance;
    const Task *task = listed->task;
    const Execution *process =
        instance_find_execution(instance, task ? task->process : ROOT_EXECUTION);
    const Node *step = NULL;
    List variables = {0};
    if (process) {
        const Process *model = process->definition->process;
        const Execution *open = task ? instance_find_execution(instance, task->execution) : NULL;
        step = task ? process_find_node(model, task->activity_id) : model->scope.start;
        List hidden = open && open->node ? sight_hidden_at(listed->sight, open)
                                         : sight_hidden(listed->sight, process->number);
        LIST_EACH (const Variable, variable, variables_visible(arena, open ? open : process)) {
            if (!strings_contain(hidden, variable->name)) {
                list_append(arena, &variables, variable);
            }
        }
    }
    json_put(arena, listed->item, "summary", summary_of(arena, instance, variables, step));
    json_put_time(arena, listed->item, "urgedAt", instance->urged_at_ms);
}
