#include "validator/analysis/mentions.h"

#include "engine/definition/model/decisions.h"
#include "validator/endpoint_name.h"

typedef struct Search {
    Arena *arena;
    List mentions;
    GHashTable *read_values; /* so that a list which many steps share is read once */
} Search;

/* `like` has all but the id. */
static void add_ids(Search *search, Mention like, List ids) {
    LIST_EACH (const char, id, ids) {
        Mention *mention = ARENA_NEW(search->arena, Mention);
        *mention = like;
        mention->id = id;
        list_append(search->arena, &search->mentions, mention);
    }
}

static void add_value(Search *search, Mention like, const Json *value) {
    Arena *arena = search->arena;
    char *key =
        arena_printf(arena, "%p %d %d", (const void *)value, like.kind, like.is_relied_upon);
    if (!value || !g_hash_table_add(search->read_values, key)) {
        return;
    }
    if (json_string(value)) {
        add_ids(search, like, strings_split(arena, json_string(value), ","));
    }
    JSON_EACH (item, cJSON_IsArray(value) ? value : NULL) {
        if (!string_is_empty(json_string(item))) {
            add_ids(search, like, list_of_one(arena, json_string(item)));
        }
    }
}

/* The value of a data object around the node, or NULL. */
static const Json *initial_value(const Node *node, const char *name) {
    for (; node; node = node->scope->owner) {
        LIST_EACH (const InitialVariable, variable, node->scope->initial_variables) {
            if (string_equals(variable->name, name)) {
                return variable->value;
            }
        }
    }
    return NULL;
}

/* What an expression that reads no variable gives, such as ${'li,wang'.split(',')}; or NULL. */
static const Json *fixed_value(Arena *arena, const Expression *expression) {
    if (expression_fault(expression) || expression_variables(arena, expression).count) {
        return NULL;
    }
    return expression_evaluate(arena, expression, bindings_of_object(json_new_object(arena)),
                               &(Error){.arena = arena});
}

static void add_collection(Search *search, Mention like, const Node *repeated) {
    const Expression *collection = repeated->multi_instance->collection;
    if (!collection) {
        return;
    }
    const Json *value = fixed_value(search->arena, collection);
    const char *variable = value ? json_string(value) : expression_lone_variable(collection);
    add_value(search, like, variable ? initial_value(repeated, variable) : value);
}

static void add_variable(Search *search, Mention like, const char *name) {
    for (const Node *node = like.node; node; node = node->scope->owner) {
        if (node->multi_instance && string_equals(node->multi_instance->element_variable, name)) {
            add_collection(search, like, node);
            return;
        }
    }
    add_value(search, like, initial_value(like.node, name));
}

static void add_expression(Search *search, Mention like, const Expression *expression,
                           const char *separators) {
    if (!expression) {
        return;
    }
    List words = expression_spelt_words(search->arena, expression, separators);
    if (words.count) {
        add_ids(search, like, words);
    } else if (expression_lone_variable(expression)) {
        add_variable(search, like, expression_lone_variable(expression));
    } else {
        add_value(search, like, fixed_value(search->arena, expression));
    }
}

static bool passes_in_time(const Node *task) {
    return task->time_limit && task->on_time_limit == TIME_LIMIT_APPROVE;
}

/* A group or department that does not exist could leave the initiator as the only one found. */
static Mention as_approver(const Node *task, NameKind kind) {
    const Assignment *assignment = &task->assignment;
    return (Mention){.kind = kind,
                     .node = task,
                     .is_relied_upon = assignment->on_nobody == ON_NOBODY_PASS ||
                                       passes_in_time(task) ||
                                       (kind != NAME_USER && assignment->on_self == ON_SELF_PASS)};
}

static void add_approvers(Search *search, const Node *task) {
    const Assignment *assignment = &task->assignment;
    const Expression *value = assignment->rule_value;
    Mention user = as_approver(task, NAME_USER);
    const DecisionUse *use = task->decision;
    if (use) {
        char *key =
            arena_printf(search->arena, "%p %zu %d %d %d", (const void *)use->decision, use->output,
                         assignment->rule, user.is_relied_upon, assignment->on_self);
        if (!g_hash_table_add(search->read_values, key)) {
            return;
        }
        add_ids(search, assignment->rule == APPROVERS_GROUP ? as_approver(task, NAME_GROUP) : user,
                decision_spelt_approvers(search->arena, task->decision));
        return;
    }
    switch (assignment->rule) {
    case APPROVERS_UNSET:
        add_expression(search, user, assignment->assignee, "");
        add_expression(search, user, assignment->candidate_users, ",");
        add_expression(search, as_approver(task, NAME_GROUP), assignment->candidate_groups, ",");
        if (task->multi_instance && !assignment->assignee && !assignment->candidate_users &&
            !assignment->candidate_groups) {
            add_collection(search, user, task);
        }
        break;
    case APPROVERS_PEOPLE:
        add_expression(search, user, value, ",");
        break;
    case APPROVERS_GROUP:
        add_expression(search, as_approver(task, NAME_GROUP), value, ",");
        break;
    case APPROVERS_DEPARTMENT_HEAD:
    case APPROVERS_DEPARTMENT_HEAD_CHAIN:
    case APPROVERS_DEPARTMENT_MEMBERS:
        add_expression(search, as_approver(task, NAME_DEPARTMENT), value, ",");
        break;
    case APPROVERS_POST:
        add_expression(search, as_approver(task, NAME_POST), value, ",");
        break;
    case APPROVERS_FIELD:
        LIST_EACH (const char, field,
                   value ? expression_spelt_words(search->arena, value, ",") : (List){0}) {
            add_variable(search, user, field);
        }
        break;
    default:
        break;
    }
}

List process_mentions(Arena *arena, const Process *process) {
    Search search = {.arena = arena, .read_values = arena_string_map(arena)};
    add_ids(&search, (Mention){.kind = NAME_USER}, process->starter_users);
    add_ids(&search, (Mention){.kind = NAME_GROUP}, process->starter_groups);
    add_ids(&search, (Mention){.kind = NAME_DEPARTMENT}, process->starter_departments);
    LIST_EACH (const Node, node, process->all_nodes) {
        const char *endpoint = node->service.endpoint;
        if (endpoint && endpoint_name_is_valid(endpoint)) {
            add_ids(&search, (Mention){.kind = NAME_ENDPOINT, .node = node},
                    list_of_one(arena, endpoint));
        }
        add_expression(&search, (Mention){.kind = NAME_USER, .node = node}, node->copy_to, ",");
        if (node->kind != NODE_USER_TASK && !node->assignment.rule) {
            continue;
        }
        add_approvers(&search, node);
        if (node->assignment.on_nobody == ON_NOBODY_PEOPLE) {
            add_ids(
                &search,
                (Mention){.kind = NAME_USER, .node = node, .is_relied_upon = passes_in_time(node)},
                node->assignment.fallback);
        }
    }
    return search.mentions;
}
