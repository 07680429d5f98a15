#include "engine/api/view/step_view.h"

#include "engine/api/view/plain_fields.h"
#include "engine/definition/form/form.h"
#include "engine/sight/derivation.h"

static Json *copy_without(Arena *arena, const Json *component, GHashTable *left_out) {
    Json *copy = json_new_object(arena);
    JSON_EACH (member, component) {
        if (!string_equals(member->string, "components")) {
            json_put_copy(arena, copy, member->string, member);
            continue;
        }
        Json *components = json_put(arena, copy, "components", json_new_array(arena));
        JSON_EACH (inner, member) {
            if (!g_hash_table_contains(left_out, inner)) {
                json_append(arena, components, copy_without(arena, inner, left_out));
            }
        }
    }
    return copy;
}

static Json *view_form(Arena *arena, const Form *form, List hidden) {
    GHashTable *left_out = arena_pointer_map(arena);
    LIST_EACH (const FormField, field, form->fields) {
        if (strings_contain(hidden, field->variable)) {
            g_hash_table_add(left_out, (Json *)field->component);
        }
    }
    return copy_without(arena, form->schema, left_out);
}

static Json *view_writes(Arena *arena, const Node *step, const DrawnDecision *decision) {
    const FieldAccess *access = &step->fields;
    if (!access->writes.is_set && !access->form) {
        return NULL;
    }
    List named = list_copy(arena, access->writes.names);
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

static List variables_read(Arena *arena, const Node *step, List hidden) {
    List names = {0};
    JSON_EACH (field, view_plain_fields(arena, step->scope->process, hidden)) {
        list_append(arena, &names, json_get_string(field, "name"));
    }
    return names;
}

Json *view_step_hiding(Arena *arena, const Node *step, List hidden) {
    hidden = strings_without(arena, hidden, step->fields.hidden);
    list_append_all(arena, &hidden, step->fields.hidden);
    const Form *form = step->fields.form;
    const DrawnDecision *decision =
        step->kind == NODE_USER_TASK ? step_drawn_decision(arena, step) : NULL;
    Json *json = json_new_object(arena);
    json_put_string(arena, json, "activityId", step->id);
    json_put_string(arena, json, "name", step->name);
    json_put(arena, json, "form", form ? view_form(arena, form, hidden) : NULL);
    json_put_strings(
        arena, json, "hidden",
        strings_without(arena, hidden,
                        strings_split(arena, BUSINESS_KEY_NAME " " TITLE_NAME " " ANY_NAME, " ")));
    json_put(arena, json, "writes", view_writes(arena, step, decision));
    json_put(arena, json, "fields", view_fields(arena, step, hidden));
    json_put_strings(arena, json, "reads", form ? variables_read(arena, step, hidden) : (List){0});
    json_put_strings(arena, json, "othersColumns", step_columns_of_others(arena, step));
    json_put(arena, json, "decision", decision ? view_decision(arena, decision) : NULL);
    return json;
}

Json *view_step(Arena *arena, const Node *step) {
    return view_step_hiding(arena, step, (List){0});
}
