/* Reads `where`: FEEL comparisons of fields with constants, joined by `and`. */
#include "backend/features/records/report.h"
#include "engine/expression/feel/tree.h"

enum {
    TESTS_MAX = 20
};

#define WHERE_INVALID_CODE "where_invalid", ERROR_MALFORMED
#define WHERE_HINT                                                                                         \
    {                                                                                                      \
        "Join up to 20 comparisons with and, as in: amount > 100 and day >= date(\"2026-03-01\").",        \
            "请用 and 连接最多 20 个比较，如：amount > 100 and day >= date(\"2026-03-01\")。" \
    }

static const ErrorType NO_COMPARISON = {
    WHERE_INVALID_CODE,
    {"“{part}” is no comparison of a field with a constant.", "“{part}”不是字段与常量的比较。"},
    WHERE_HINT};
static const ErrorType WRONG_CONSTANT = {
    WHERE_INVALID_CODE,
    {"In “{part}”, the field cannot be compared with that constant.",
     "在“{part}”中，该字段不能与此常量比较。"},
    WHERE_HINT};

static const Relation MIRRORED[] = {
    [RELATION_EQUAL] = RELATION_EQUAL,  [RELATION_NOT_EQUAL] = RELATION_NOT_EQUAL,
    [RELATION_LESS] = RELATION_GREATER, [RELATION_LESS_OR_EQUAL] = RELATION_GREATER_OR_EQUAL,
    [RELATION_GREATER] = RELATION_LESS, [RELATION_GREATER_OR_EQUAL] = RELATION_LESS_OR_EQUAL};

typedef struct Where {
    Arena *arena;
    Report *report;
    const char *source;
    Error *error;
} Where;

static const char *text_of(const Where *where, const FeelNode *node) {
    return arena_copy_bytes(where->arena, where->source + node->start, node->end - node->start);
}

static bool refuse(const Where *where, const ErrorType *type, const FeelNode *node) {
    return error_raise(where->error, type, PARAMS("part", text_of(where, node)));
}

/* NULL unless it is a name, or names with dots between. */
static const char *path_of(Arena *arena, const FeelNode *node) {
    const char *base = node->kind == FEEL_MEMBER ? path_of(arena, feel_part(node, 0)) : NULL;
    return node->kind == FEEL_VARIABLE ? node->name
           : base                      ? arena_printf(arena, "%s.%s", base, node->name)
                                       : NULL;
}

/* A literal, a negative number, or a call such as date("…"). */
static bool read_constant(const Where *where, const FeelNode *node, const Json **constant) {
    if (node->kind == FEEL_CONSTANT) {
        *constant = value_to_json(where->arena, node->value);
        return true;
    }
    if (node->kind != FEEL_NEGATE && node->kind != FEEL_CALL) {
        return false;
    }
    const Expression *expression = feel_parse(where->arena, text_of(where, node), (List){0});
    FeelResult result = {0};
    if (expression_fault(expression) ||
        !feel_evaluate(where->arena, expression, bindings_of_object(NULL), &result,
                       &(Error){.arena = where->arena}) ||
        result.value.kind == VALUE_NULL) {
        return false;
    }
    *constant = value_to_json(where->arena, result.value);
    return true;
}

static bool fits(FieldKind kind, Relation relation, FieldValue value) {
    bool is_order = relation != RELATION_EQUAL && relation != RELATION_NOT_EQUAL;
    char type = *value.spelling;
    if (kind == HOLDS_ANY || kind == HOLDS_CHOICE) {
        return type != SPELT_BOOLEAN || !is_order;
    }
    return kind == HOLDS_NUMBER ? type == SPELT_NUMBER
           : kind == HOLDS_BOOLEAN
               ? type == SPELT_BOOLEAN && !is_order
               : type == SPELT_TEXT && (kind != HOLDS_DATE_TIME || value.amount);
}

static bool add_test(const Where *where, const FeelNode *whole, const FeelNode *left,
                     Relation relation, const FeelNode *right) {
    Report *report = where->report;
    const char *path = path_of(where->arena, left);
    const Json *constant = NULL;
    if (!path || !read_constant(where, right, &constant) || report->tests.count == TESTS_MAX) {
        return refuse(where, &NO_COMPARISON, whole);
    }
    const RecordField *field = report_field(report, path, where->error);
    if (!field) {
        return false;
    }
    FieldKind kind = field->definition->kind;
    FieldValue value = field_value_of(where->arena, kind, constant, report->zone);
    bool is_empty = json_is_null(constant) || string_equals(json_string(constant), "");
    if (value.spelling
            ? !fits(kind, relation, value)
            : !is_empty || (relation != RELATION_EQUAL && relation != RELATION_NOT_EQUAL)) {
        return refuse(where, &WRONG_CONSTANT, whole);
    }
    FieldTest *test = ARENA_NEW(where->arena, FieldTest);
    *test = (FieldTest){report_field_id(report, field), relation, value.spelling};
    list_append(where->arena, &report->tests, test);
    return true;
}

static bool add_tests(const Where *where, const FeelNode *node) {
    if (node->kind == FEEL_AND) {
        LIST_EACH (const FeelNode, part, node->parts) {
            if (!add_tests(where, part)) {
                return false;
            }
        }
        return true;
    }
    if (node->kind != FEEL_BETWEEN && node->kind != FEEL_COMPARE) {
        return refuse(where, &NO_COMPARISON, node);
    }
    const FeelNode *left = feel_part(node, 0);
    const FeelNode *right = feel_part(node, 1);
    if (node->kind == FEEL_BETWEEN) {
        return add_test(where, node, left, RELATION_GREATER_OR_EQUAL, right) &&
               add_test(where, node, left, RELATION_LESS_OR_EQUAL, feel_part(node, 2));
    }
    return path_of(where->arena, left)
               ? add_test(where, node, left, node->relation, right)
               : add_test(where, node, right, MIRRORED[node->relation], left);
}

bool report_read_where(Arena *arena, Report *report, const char *where, Error *error) {
    if (!where) {
        return true;
    }
    List names = {0};
    LIST_EACH (const RecordField, field, report->fields) {
        if (!feel_name_is_plain(field->variable)) {
            strings_add_once(arena, &names, field->variable);
        }
    }
    const Expression *expression = feel_parse(arena, where, names);
    const FeelNode *tree = feel_tree(expression);
    return tree ? add_tests(&(Where){arena, report, expression_source(expression), error}, tree)
                : error_raise(error, &NO_COMPARISON, PARAMS("part", where));
}
