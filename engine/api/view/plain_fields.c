#include "engine/api/view/plain_fields.h"

#include "engine/definition/model/decisions.h"
#include "engine/definition/model/reserved.h"
#include "engine/definition/model/step_names.h"

typedef struct Survey {
    Arena *arena;
    List names;
    GHashTable *types; /* by name; NULL where nothing has told yet */
    List supplied;     /* by the engine */
} Survey;

static void note(Survey *survey, const char *name, const char *type) {
    if (!g_hash_table_contains(survey->types, name)) {
        list_append(survey->arena, &survey->names, name);
    }
    if (!g_hash_table_lookup(survey->types, name)) {
        g_hash_table_insert(survey->types, (char *)name, (char *)type);
    }
}

static const char *type_compared(const Comparison *comparison) {
    if (comparison->members.count) {
        return "object";
    }
    if (json_is_number(comparison->constant)) {
        return "number";
    }
    if (cJSON_IsBool(comparison->constant)) {
        return "boolean";
    }
    return json_string(comparison->constant) ? "text" : NULL;
}

/* `type` is that of the expression's value. */
static void read_value(Survey *survey, const Expression *expression, const char *type) {
    if (!expression) {
        return;
    }
    LIST_EACH (const char, name, expression_variables(survey->arena, expression)) {
        note(survey, name, expression_lone_variable(expression) ? type : NULL);
    }
}

static void read_condition(Survey *survey, const Expression *condition) {
    List comparisons = {0};
    if (condition && expression_comparisons(survey->arena, condition, &comparisons)) {
        LIST_EACH (const Comparison, comparison, comparisons) {
            note(survey, comparison->variable, type_compared(comparison));
        }
    }
    read_value(survey, condition, "boolean");
}

static void supply(Survey *survey, const char *name) {
    if (name) {
        list_append(survey->arena, &survey->supplied, name);
    }
}

/* Where a list is wanted, plain text is the name of its variable. */
static void read_named_list(Survey *survey, const Expression *expression) {
    if (expression && expression_is_plain_text(expression)) {
        note(survey, expression_source(expression), "list");
    }
}

static void read_assignment(Survey *survey, const Assignment *assignment) {
    read_value(survey, assignment->assignee, "text");
    read_value(survey, assignment->candidate_users, "text");
    read_value(survey, assignment->candidate_groups, "text");
    read_value(survey, assignment->rule_value, "text");
    if (assignment->rule == APPROVERS_FIELD) {
        read_named_list(survey, assignment->rule_value);
    }
}

static void read_decision(Survey *survey, const DecisionUse *use) {
    static const char *const TYPES[VALUE_ANY + 1] = {
        [VALUE_NUMBER] = "number", [VALUE_BOOLEAN] = "boolean", [VALUE_STRING] = "text"};
    const DmnTable *table = use->decision->element->table;
    LIST_EACH (const DmnColumn, column, table ? table->inputs : (List){0}) {
        const char *name = column->expression ? expression_lone_variable(column->expression) : NULL;
        if (name && strings_contain(use->decision->reads, name)) {
            note(survey, name, column->type ? TYPES[column->type->kind] : NULL);
        }
    }
    LIST_EACH (const char, name, use->decision->reads) {
        note(survey, name, NULL);
    }
    list_append_all(survey->arena, &survey->supplied, use->writes);
}

static void read_step_variables(Survey *survey, const Node *node) {
    Arena *arena = survey->arena;
    List mappings = list_copy(arena, node->locals);
    list_append_all(arena, &mappings, node->kind == NODE_USER_TASK ? node->results : (List){0});
    List read = {0};
    LIST_EACH (const Mapping, mapping, mappings) {
        const Expression *value = mapping->source_expression;
        read_value(survey, value, NULL);
        if (value && strings_contain(expression_variables(arena, value), mapping->target)) {
            list_append(arena, &read, mapping->target);
        }
    }
    List set = node_input_names(arena, node);
    list_append_all(arena, &set, node_result_names(arena, node));
    list_append_all(arena, &survey->supplied, strings_without(arena, set, read));
    LIST_EACH (const char, name,
               node->multi_instance ? node->multi_instance->own_variables : (List){0}) {
        if ((node->kind == NODE_USER_TASK || node->body) && !string_equals(name, "task")) {
            note(survey, name, NULL);
        }
    }
}

static void read_node(Survey *survey, const Node *node) {
    supply(survey, node->initiator_variable);
    read_assignment(survey, &node->assignment);
    if (node->decision) {
        read_decision(survey, node->decision);
    }
    const MultiInstance *loop = node->multi_instance;
    if (loop) {
        supply(survey, loop->element_variable);
        supply(survey, loop->index_variable);
        read_value(survey, loop->collection, "list");
        read_named_list(survey, loop->collection);
        read_value(survey, loop->cardinality, "number");
        read_condition(survey, loop->completion_condition);
    }
    read_step_variables(survey, node);
    read_condition(survey, node->loop ? node->loop->condition : NULL);
    read_condition(survey, node->skip_condition);
    read_condition(survey, node->trigger.condition);
    read_value(survey, node->trigger.name_expression, "text");
    const Expression *texts[] = {node->name_expression, node->due_date,
                                 node->time_limit,      node->copy_to,
                                 node->trigger.timer,   node->call.process_key};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        read_value(survey, texts[i], "text");
    }
    LIST_EACH (const Flow, flow, node->outgoing) {
        read_condition(survey, flow->condition);
    }
}

Json *view_plain_fields(Arena *arena, const Process *process, List left_out) {
    Survey survey = {.arena = arena, .types = arena_string_map(arena)};
    survey.supplied = counter_names(arena);
    list_append_all(arena, &survey.supplied, left_out);
    LIST_EACH (const Node, node, process->all_nodes) {
        read_node(&survey, node);
    }
    Json *fields = json_new_array(arena);
    LIST_EACH (const char, name, strings_without(arena, survey.names, survey.supplied)) {
        Json *field = json_append(arena, fields, json_new_object(arena));
        json_put_string(arena, field, "name", name);
        json_put_string(arena, field, "type", g_hash_table_lookup(survey.types, name));
    }
    return fields;
}
