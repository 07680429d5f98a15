#include "engine/api/view/step_view.h"

#include "engine/api/view/plain_fields.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/sight/derivation.h"

typedef struct Drawing {
    Arena *arena;
    List hidden;
    const List *offered; /* unless it is NULL, only these variables are editable */
} Drawing;

static Json *draw(const Drawing *drawing, const FormField *part) {
    Arena *arena = drawing->arena;
    Json *json = json_new_object(arena);
    JSON_EACH (member, cJSON_IsObject(part->component) ? part->component : NULL) {
        if (!string_equals(member->string, "components")) {
            json_put_copy(arena, json, member->string, member);
        }
    }
    if (part->id) {
        json_set(arena, json, "id", json_new_string(arena, part->id));
    }
    if (part->kind != HOLDS_NOTHING) {
        bool is_editable = part->is_editable &&
                           (!drawing->offered ||
                            strings_contain(*drawing->offered, path_variable(arena, part->name)));
        if (!is_editable && !json_get(part->component, "expression")) {
            json_set(arena, json, "disabled", json_new_bool(arena, true));
        }
        if (part->kind == HOLDS_LINES && (!is_editable || part->has_fixed_lines)) {
            json_set(arena, json, "allowAddRemove", json_new_bool(arena, false));
        }
    }
    Json *components = json_get(part->component, "components") || part->parts.count
                           ? json_put(arena, json, "components", json_new_array(arena))
                           : NULL;
    LIST_EACH (const FormField, inner, part->parts) {
        if (!inner->name || !paths_cover(drawing->hidden, inner->name)) {
            json_append(arena, components, draw(drawing, inner));
        }
    }
    return json;
}

static Json *view_writes(Arena *arena, const Node *step, const DrawnDecision *decision) {
    const FieldAccess *access = &step->fields;
    if (!access->writes.is_set && !access->form) {
        return NULL;
    }
    List named = {0};
    LIST_EACH (const char, name, access->writes.names) {
        const RecordField *field = record_find(step->scope->process->record, name);
        list_append(arena, &named, field ? field->variable : name);
    }
    LIST_EACH (const FormField, field, access->form ? access->form->fields : (List){0}) {
        list_append(arena, &named, field->variable);
    }
    if (decision) {
        list_append(arena, &named, decision->variable);
    }
    List writes = {0};
    LIST_EACH (const char, name, named) {
        if (step_may_write(step, name)) {
            strings_add_once(arena, &writes, name);
        }
    }
    return json_new_strings(arena, writes);
}

static Json *view_decision(Arena *arena, const DrawnDecision *decision) {
    Json *json = params_to_json(arena, PARAMS("variable", decision->variable));
    Json *options = json_put(arena, json, "options", json_new_array(arena));
    LIST_EACH (const DecisionOption, option, decision->options) {
        Json *item = json_append(arena, options, json_new_object(arena));
        json_put_string(arena, item, "name", option->flow->name);
        json_put_copy(arena, item, "value", option->value);
    }
    return json;
}

List process_decision_variables(Arena *arena, const Process *process) {
    List variables = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        const DrawnDecision *decision =
            node->kind == NODE_USER_TASK ? step_drawn_decision(arena, node) : NULL;
        if (decision) {
            list_append(arena, &variables, decision->variable);
        }
    }
    return variables;
}

static Json *view_fields(Arena *arena, const Node *step, List hidden) {
    if (step->fields.form) {
        return json_new_array(arena);
    }
    List left_out = process_decision_variables(arena, step->scope->process);
    list_append_all(arena, &left_out, hidden);
    return view_plain_fields(arena, step->scope->process, left_out);
}

/* A step with no form may set any variable. Its page offers those that the model reads, and draws
 * the record's among them as their fields. */
static void put_form(Arena *arena, const Node *step, List hidden, Json *json) {
    const Form *form = step_form(arena, step);
    Json *fields = json_put(arena, json, "fields", json_new_array(arena));
    List offered = {0};
    JSON_EACH (field, view_fields(arena, step, hidden)) {
        const char *name = json_get_string(field, "name");
        list_append(arena, &offered, name);
        if (!record_type_of(step->scope->process->record, name)) {
            json_append(arena, fields, json_copy(arena, field));
        }
    }
    bool takes_any = !step->fields.form && !step->fields.writes.is_set;
    Drawing drawing = {arena, hidden, takes_any ? &offered : NULL};
    json_put(arena, json, "form", form ? draw(&drawing, form->root) : NULL);
}

static List variables_read(Arena *arena, const Node *step, List hidden) {
    List names = {0};
    JSON_EACH (field, view_plain_fields(arena, step->scope->process, hidden)) {
        list_append(arena, &names, json_get_string(field, "name"));
    }
    return names;
}

Json *view_request(Arena *arena, const Node *step, List hidden) {
    const Form *form = step->fields.form;
    const DrawnDecision *decision =
        step->kind == NODE_USER_TASK ? step_drawn_decision(arena, step) : NULL;
    Json *json = json_new_object(arena);
    json_put_string(arena, json, "activityId", step->id);
    json_put_string(arena, json, "name", step->name);
    json_put_string(arena, json, "description", step->documentation);
    put_form(arena, step, hidden, json);
    json_put_strings(
        arena, json, "hidden",
        strings_without(arena, hidden,
                        strings_split(arena, BUSINESS_KEY_NAME " " TITLE_NAME " " ANY_NAME, " ")));
    json_put(arena, json, "writes", view_writes(arena, step, decision));
    json_put_strings(arena, json, "reads", form ? variables_read(arena, step, hidden) : (List){0});
    json_put_strings(arena, json, "othersColumns", step_columns_of_others(arena, step));
    json_put(arena, json, "decision", decision ? view_decision(arena, decision) : NULL);
    return json;
}

Json *view_step_hiding(Arena *arena, const Node *step, List hidden) {
    hidden = strings_without(arena, hidden, step->fields.hidden);
    list_append_all(arena, &hidden, step->fields.hidden);
    return view_request(arena, step, hidden);
}

Json *view_step(Arena *arena, const Node *step) {
    return view_step_hiding(arena, step, (List){0});
}
