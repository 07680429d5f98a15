#include "backend/tasks/task_summary.h"

#include "backend/repository/catalog.h"
#include "engine/form/form.h"

enum {
    FIELDS_SHOWN = 3
};

static const Json *small_value(const Execution *process, const char *name) {
    LIST_EACH (const Variable, variable, process->variables) {
        if (string_equals(variable->name, name)) {
            return variable->value;
        }
    }
    return NULL;
}

/* For a choice, the words that the form shows for it. */
static const Json *as_shown(const FormField *field, const Json *value) {
    JSON_EACH (option, json_get(field->component, "values")) {
        if (json_equals(json_get(option, "value"), value)) {
            return json_get(option, "label");
        }
    }
    return value;
}

static Json *summarise(Arena *arena, const Execution *process, const Node *step) {
    Json *summary = json_new_array(arena);
    if (!step || !step->fields.form) {
        return summary;
    }
    LIST_EACH (const FormField, field, step->fields.form->fields) {
        const Json *value = small_value(process, field->variable);
        bool is_short = json_is_number(value) || !string_is_empty(json_string(value));
        if (is_short && step_may_see(step, field->variable) && json_count(summary) < FIELDS_SHOWN) {
            Json *item = json_append(arena, summary, json_new_object(arena));
            json_put_string(arena, item, "label", field->label ? field->label : field->variable);
            json_put_copy(arena, item, "value", as_shown(field, value));
            json_put_copy(arena, item, "appearance", json_get(field->component, "appearance"));
        }
    }
    return summary;
}

bool task_summary_put(const Request *request, const Task *task, const Json *state, Json *item,
                      Error *error) {
    Arena *arena = request->arena;
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    const Instance *instance = instance_from_document(arena, state, &catalog, error);
    if (!instance) {
        return false;
    }
    const Execution *process =
        instance_find_execution(instance, task ? task->process : ROOT_EXECUTION);
    const Node *step = NULL;
    if (process) {
        const Process *model = process->definition->process;
        step = task ? process_find_node(model, task->activity_id) : model->scope.start;
    }
    json_put(arena, item, "summary", summarise(arena, process, step));
    json_put_time(arena, item, "urgedAt", instance->urged_at_ms);
    return true;
}
