/* What can be told of an expression without running it. */
#include "engine/expression/juel/callable.h"

const char *juel_lone_variable(const Expression *expression) {
    const Term *root = expression->root;
    return root && root->kind == TERM_VARIABLE ? root->name : NULL;
}

typedef struct NameSearch {
    Arena *arena;
    bool wants_optional_names; /* those that are named in a call, and may be missing */
    List names;
} NameSearch;

static void search_names(NameSearch *search, const Term *term) {
    const char *name = NULL;
    if (term->kind == TERM_VARIABLE && !name_is_built_in(term->name)) {
        name = term->name;
    } else if (search->wants_optional_names && term->callable &&
               term->callable->variable_use == VARIABLE_USE_READ) {
        name = json_string(term_part(term, 0)->constant);
    }
    if (name) {
        strings_add_once(search->arena, &search->names, name);
    }
    LIST_EACH (const Term, part, term->parts) {
        search_names(search, part);
    }
}

List juel_variables(Arena *arena, const Expression *expression, bool wants_optional_names) {
    NameSearch search = {arena, .wants_optional_names = wants_optional_names};
    if (expression->root) {
        search_names(&search, expression->root);
    }
    return search.names;
}

/* Fills in the variable and members of `a` or `a.b.c`. */
static bool read_path(Arena *arena, const Term *term, Comparison *comparison) {
    const Term *base = term->kind == TERM_CHAIN ? term_part(term, 0) : term;
    if (base->kind != TERM_VARIABLE || name_is_built_in(base->name)) {
        return false;
    }
    comparison->variable = base->name;
    for (size_t i = 1; i < term->parts.count; i++) {
        const Term *step = term_part(term, i);
        if (step->kind != TERM_STEP_MEMBER || !json_string(term_part(step, 0)->constant)) {
            return false;
        }
        list_append(arena, &comparison->members, json_string(term_part(step, 0)->constant));
    }
    return true;
}

/* A constant, or a number with a minus before it. NULL for anything else. */
static const Json *read_constant(Arena *arena, const Term *term) {
    if (term->kind != TERM_UNARY || term->operation != OPERATOR_NEGATE) {
        return term->constant;
    }
    const char *digits = json_number_text(term_part(term, 0)->constant);
    return digits ? json_new_number(arena, arena_printf(arena, "-%s", digits)) : NULL;
}

static bool add_comparison(Arena *arena, const Term *path, Relation relation, const Json *constant,
                           List *comparisons) {
    Comparison *comparison = ARENA_NEW(arena, Comparison);
    *comparison = (Comparison){.relation = relation, .constant = constant};
    if (!constant || !read_path(arena, path, comparison)) {
        return false;
    }
    list_append(arena, comparisons, comparison);
    return true;
}

static bool add_relation(Arena *arena, const Term *left, const Term *step, List *comparisons) {
    const Term *right = term_part(step, 0);
    Relation relation = (Relation)step->operation;
    return add_comparison(arena, left, relation, read_constant(arena, right), comparisons) ||
           add_comparison(arena, right, relation_mirrored(relation), read_constant(arena, left),
                          comparisons);
}

static bool collect_comparisons(Arena *arena, const Term *term, List *comparisons) {
    if (term->kind == TERM_UNARY && term->operation == OPERATOR_NOT) {
        const Term *inner = term_part(term, 0);
        return add_comparison(arena, inner, RELATION_EQUAL, json_new_bool(arena, false),
                              comparisons) ||
               collect_comparisons(arena, inner, comparisons);
    }
    if (term->kind != TERM_CHAIN || term_part(term, 1)->kind != TERM_STEP_OPERATION) {
        return add_comparison(arena, term, RELATION_EQUAL, json_new_bool(arena, true), comparisons);
    }
    const Term *first = term_part(term, 0);
    bool begins_with_relation = operator_is_relation(term_part(term, 1)->operation);
    bool is_simple = begins_with_relation
                         ? add_relation(arena, first, term_part(term, 1), comparisons)
                         : collect_comparisons(arena, first, comparisons);
    for (size_t i = begins_with_relation ? 2 : 1; i < term->parts.count && is_simple; i++) {
        const Term *step = term_part(term, i);
        is_simple = (step->operation == OPERATOR_AND || step->operation == OPERATOR_OR) &&
                    collect_comparisons(arena, term_part(step, 0), comparisons);
    }
    return is_simple;
}

bool juel_comparisons(Arena *arena, const Expression *expression, List *comparisons) {
    return expression->root && collect_comparisons(arena, expression->root, comparisons);
}
