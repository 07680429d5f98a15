/* What can be told of FEEL without running it. */
#include "engine/expression/evaluation.h"
#include "engine/expression/feel/tree.h"

const FeelNode *feel_tree(const Expression *expression) {
    return expression->tree;
}

const char *feel_lone_variable(const Expression *expression) {
    const FeelNode *tree = expression->tree;
    return tree && tree->kind == FEEL_VARIABLE ? tree->name : NULL;
}

static void collect_names(Arena *arena, const FeelNode *node, bool (*is_wanted)(const FeelNode *),
                          List *names) {
    if (node && is_wanted(node)) {
        strings_add_once(arena, names, node->name);
    }
    LIST_EACH (const FeelNode, part, node ? node->parts : (List){0}) {
        collect_names(arena, part, is_wanted, names);
    }
}

static bool is_variable(const FeelNode *node) {
    return node->kind == FEEL_VARIABLE && !name_is_built_in(node->name);
}

static bool may_be_variable(const FeelNode *node) {
    return is_variable(node) || (node->kind == FEEL_FIELD && !name_is_built_in(node->name));
}

static bool is_supplied_function(const FeelNode *node) {
    return node->kind == FEEL_CALL && !node->built_in;
}

List feel_variables(Arena *arena, const Expression *expression, bool wants_optional_names) {
    List names = {0};
    collect_names(arena, expression->tree, wants_optional_names ? may_be_variable : is_variable,
                  &names);
    return names;
}

List feel_supplied_functions(Arena *arena, const Expression *expression) {
    List names = {0};
    collect_names(arena, expression->tree, is_supplied_function, &names);
    return names;
}

/* The path that a node stands for, through any filters. NULL if it is none. */
static const char *path_of(Arena *arena, const FeelNode *node) {
    if (node->kind != FEEL_MEMBER && node->kind != FEEL_FILTER) {
        return may_be_variable(node) ? node->name : NULL;
    }
    const char *base = path_of(arena, feel_part(node, 0));
    return base && node->kind == FEEL_MEMBER ? arena_printf(arena, "%s.%s", base, node->name)
                                             : base;
}

/* `filtered` is the path of the list whose filter holds the node, or NULL. */
static void collect_paths(Arena *arena, const FeelNode *node, const char *filtered, List *paths) {
    const char *path = path_of(arena, node);
    if (path) {
        strings_add_once(arena, paths, path);
        for (; node->kind == FEEL_MEMBER; node = feel_part(node, 0)) {
        }
    }
    if (node->kind == FEEL_FIELD && filtered) {
        strings_add_once(arena, paths, arena_printf(arena, "%s.%s", filtered, node->name));
    } else if (node->kind == FEEL_FILTER) {
        collect_paths(arena, feel_part(node, 0), filtered, paths);
        collect_paths(arena, feel_part(node, 1), path_of(arena, feel_part(node, 0)), paths);
    } else {
        LIST_EACH (const FeelNode, part, node->parts) {
            collect_paths(arena, part, filtered, paths);
        }
    }
}

List feel_paths(Arena *arena, const Expression *expression) {
    List paths = {0};
    if (expression->tree) {
        collect_paths(arena, expression->tree, NULL, &paths);
    }
    return paths;
}

/* Fills in the variable and members of `a` or `a.b.c`. */
static bool read_path(Arena *arena, const FeelNode *node, Comparison *comparison) {
    if (node->kind != FEEL_MEMBER) {
        comparison->variable = node->name;
        return is_variable(node);
    }
    bool is_path = read_path(arena, feel_part(node, 0), comparison);
    list_append(arena, &comparison->members, node->name);
    return is_path;
}

/* A constant that JSON can hold, or a number with a minus before it. NULL for anything else. */
static const Json *read_constant(Arena *arena, const FeelNode *node) {
    if (node->kind == FEEL_NEGATE && feel_part(node, 0)->value.kind == VALUE_NUMBER) {
        return value_to_json(arena,
                             value_of_number(numeric_negate(feel_part(node, 0)->value.number)));
    }
    return node->kind == FEEL_CONSTANT && node->value.kind <= VALUE_STRING
               ? value_to_json(arena, node->value)
               : NULL;
}

static bool add_comparison(Arena *arena, const FeelNode *path, Relation relation,
                           const Json *constant, List *comparisons) {
    Comparison *comparison = ARENA_NEW(arena, Comparison);
    *comparison = (Comparison){.relation = relation, .constant = constant};
    if (!constant || !read_path(arena, path, comparison)) {
        return false;
    }
    list_append(arena, comparisons, comparison);
    return true;
}

static bool add_relation(Arena *arena, const FeelNode *left, Relation relation,
                         const FeelNode *right, List *comparisons) {
    return add_comparison(arena, left, relation, read_constant(arena, right), comparisons) ||
           add_comparison(arena, right, relation_mirrored(relation), read_constant(arena, left),
                          comparisons);
}

static bool add_test(Arena *arena, const FeelNode *input, const FeelNode *test, List *comparisons) {
    switch (test->kind) {
    case FEEL_BOUND:
        return add_relation(arena, input, test->relation, feel_part(test, 0), comparisons);
    case FEEL_INTERVAL:
        return add_relation(arena, input,
                            test->includes_start ? RELATION_GREATER_OR_EQUAL : RELATION_GREATER,
                            feel_part(test, 0), comparisons) &&
               add_relation(arena, input,
                            test->includes_end ? RELATION_LESS_OR_EQUAL : RELATION_LESS,
                            feel_part(test, 1), comparisons);
    case FEEL_LIST:
        LIST_EACH (const FeelNode, item, test->parts) {
            if (!add_test(arena, input, item, comparisons)) {
                return false;
            }
        }
        return true;
    default:
        return add_comparison(arena, input, RELATION_EQUAL, read_constant(arena, test),
                              comparisons);
    }
}

static bool collect_comparisons(Arena *arena, const FeelNode *node, List *comparisons) {
    const FeelNode *first = list_first(node->parts);
    bool is_simple = true;
    switch (node->kind) {
    case FEEL_COMPARE:
        return add_relation(arena, first, node->relation, feel_part(node, 1), comparisons);
    case FEEL_BETWEEN:
        return add_relation(arena, first, RELATION_GREATER_OR_EQUAL, feel_part(node, 1),
                            comparisons) &&
               add_relation(arena, first, RELATION_LESS_OR_EQUAL, feel_part(node, 2), comparisons);
    case FEEL_IN:
        for (size_t i = 1; i < node->parts.count && is_simple; i++) {
            is_simple = add_test(arena, first, feel_part(node, i), comparisons);
        }
        return is_simple;
    case FEEL_AND:
    case FEEL_OR:
        for (size_t i = 0; i < node->parts.count && is_simple; i++) {
            is_simple = collect_comparisons(arena, feel_part(node, i), comparisons);
        }
        return is_simple;
    case FEEL_CALL:
        return string_equals(node->name, "not") && node->parts.count == 1 &&
               (add_comparison(arena, first, RELATION_EQUAL, json_new_bool(arena, false),
                               comparisons) ||
                collect_comparisons(arena, first, comparisons));
    default:
        return add_comparison(arena, node, RELATION_EQUAL, json_new_bool(arena, true), comparisons);
    }
}

bool feel_comparisons(Arena *arena, const Expression *expression, List *comparisons) {
    return expression->tree && collect_comparisons(arena, expression->tree, comparisons);
}
