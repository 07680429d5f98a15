#include "designer-api/condition_rows.h"

#include <string.h>

#include "designer-api/juel_rows.h"
#include "engine/expression/feel/tree.h"

/* How each comparison is written. The first that fits a row is taken, and one with no type fits
 * all. An empty field is null, so "no" and "lacks" are written as "not yes". */
static const struct {
    const char *name;
    const char *type;
    const char *pattern;
} SPELLINGS[] = {
    {"empty", "text", "(@ = null or @ = \"\")"},
    {"empty", "list", "(@ = null or count(@) = 0)"},
    {"empty", NULL, "@ = null"},
    {"filled", "text", "(@ != null and @ != \"\")"},
    {"filled", "list", "(@ != null and count(@) > 0)"},
    {"filled", NULL, "@ != null"},
    {"equal", NULL, "@ = #"},
    {"notEqual", NULL, "@ != #"},
    {"over", NULL, "@ > #"},
    {"atLeast", NULL, "@ >= #"},
    {"under", NULL, "@ < #"},
    {"atMost", NULL, "@ <= #"},
    {"contains", NULL, "list contains(@, #)"},
    {"lacks", NULL, "list contains(@, #) != true"},
    {"mentions", NULL, "contains(@, #)"},
};

static const struct {
    const char *type;
    const char *function;
    const char *form;
} MOMENTS[] = {
    {"date", "date", "^\\d{4}-\\d\\d-\\d\\d\\z"},
    {"time", "time", "^\\d\\d:\\d\\d:\\d\\d(Z|[+-]\\d\\d:\\d\\d)?\\z"},
    {"datetime", "date and time",
     "^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(Z|[+-]\\d\\d:\\d\\d)?\\z"},
};

static const FeelNode *parsed(Arena *arena, const char *source) {
    return source ? feel_tree(feel_parse(arena, source, (List){0})) : NULL;
}

/* `trip.city` or `applicant().groups`; NULL for anything else. */
static const char *path_of(Arena *arena, const FeelNode *node) {
    if (node && node->kind == FEEL_MEMBER) {
        const FeelNode *base = feel_part(node, 0);
        bool is_applicant =
            base->kind == FEEL_CALL && string_equals(base->name, "applicant") && !base->parts.count;
        const char *start = is_applicant ? "applicant()" : path_of(arena, base);
        return start ? arena_printf(arena, "%s.%s", start, node->name) : NULL;
    }
    return node && node->kind == FEEL_VARIABLE ? node->name : NULL;
}

static bool is_path(Arena *arena, const char *text) {
    return text && string_equals(path_of(arena, parsed(arena, text)), text);
}

static const char *quoted(Arena *arena, const char *value) {
    GString *text = g_string_append_c(arena_string_buffer(arena), '"');
    for (; *value; value++) {
        if ((unsigned char)*value < ' ' && *value != '\n') {
            g_string_append_printf(text, "\\u%04x", (unsigned)*value);
        } else {
            g_string_append(text, strchr("\"\\\n", *value) ? "\\" : "");
            g_string_append_c(text, *value == '\n' ? 'n' : *value);
        }
    }
    return g_string_append_c(text, '"')->str;
}

/* NULL for a value that is missing, or not of its type. */
static const char *value_text(Arena *arena, const char *value, const char *type) {
    if (string_is_empty(value)) {
        return NULL;
    }
    if (string_equals(type, "number")) {
        return row_is_decimal(value) ? value : NULL;
    }
    if (string_equals(type, "boolean")) {
        return g_strv_contains(PARAMS("true", "false"), value) ? value : NULL;
    }
    if (string_equals(type, "field")) {
        return is_path(arena, value) ? value : NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MOMENTS); i++) {
        if (string_equals(type, MOMENTS[i].type)) {
            return g_regex_match_simple(MOMENTS[i].form, value, 0, 0)
                       ? arena_printf(arena, "%s(\"%s\")", MOMENTS[i].function, value)
                       : NULL;
        }
    }
    return quoted(arena, value);
}

static const char *spell(Arena *arena, const char *pattern, const char *field, const char *value) {
    GString *text = arena_string_buffer(arena);
    for (; *pattern; pattern++) {
        if (*pattern == '#' && !value) {
            return NULL;
        }
        if (strchr("@#", *pattern)) {
            g_string_append(text, *pattern == '@' ? field : value);
        } else {
            g_string_append_c(text, *pattern);
        }
    }
    return text->str;
}

static const char *row_text(Arena *arena, const Json *row) {
    const char *field = json_get_string(row, "field");
    const char *name = json_get_string(row, "operator");
    const char *type = json_get_string(row, "type");
    const char *value = value_text(arena, json_get_string(row, "value"), type);
    if (!is_path(arena, field)) {
        return NULL;
    }
    if (string_equals(name, "equal") && string_equals(value, "false")) {
        name = "notEqual";
        value = "true";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (string_equals(name, SPELLINGS[i].name) &&
            (!SPELLINGS[i].type || string_equals(type, SPELLINGS[i].type))) {
            return spell(arena, SPELLINGS[i].pattern, field, value);
        }
    }
    return NULL;
}

Json *condition_rows_write(Arena *arena, const Json *rows) {
    const char *joiner = string_equals(json_get_string(rows, "match"), "any") ? " or " : " and ";
    GString *text = arena_string_buffer(arena);
    JSON_EACH (row, json_get(rows, "comparisons")) {
        const char *part = row_text(arena, row);
        if (part) {
            g_string_append_printf(text, "%s%s", text->len ? joiner : "=", part);
        }
    }
    return json_new_string(arena, text->str);
}

static const char *constant_of(Arena *arena, const FeelNode *node) {
    return json_print(arena, value_to_json(arena, node->value));
}

static bool is_alike(Arena *arena, const FeelNode *left, const FeelNode *right) {
    if (!right || left->kind != right->kind || left->parts.count != right->parts.count ||
        g_strcmp0(left->name, right->name) || g_strcmp0(left->label, right->label) ||
        (left->kind == FEEL_COMPARE && left->relation != right->relation) ||
        (left->kind == FEEL_CONSTANT &&
         !string_equals(constant_of(arena, left), constant_of(arena, right)))) {
        return false;
    }
    for (size_t i = 0; i < left->parts.count; i++) {
        if (!is_alike(arena, feel_part(left, i), feel_part(right, i))) {
            return false;
        }
    }
    return true;
}

typedef struct Operand {
    const char *value;
    const char *type;
} Operand;

/* A guess, which read_row checks. */
static Operand operand_of(Arena *arena, const char *source, const FeelNode *node) {
    const char *path = path_of(arena, node);
    if (path) {
        return (Operand){path, "field"};
    }
    for (size_t i = 0; node->kind == FEEL_CALL && i < G_N_ELEMENTS(MOMENTS); i++) {
        if (string_equals(node->name, MOMENTS[i].function) && node->parts.count == 1) {
            return (Operand){operand_of(arena, source, feel_part(node, 0)).value, MOMENTS[i].type};
        }
    }
    if (node->kind == FEEL_CONSTANT && node->value.kind == VALUE_STRING) {
        return (Operand){node->value.string, "text"};
    }
    const char *text =
        g_strstrip((char *)arena_copy_bytes(arena, source + node->start, node->end - node->start));
    return (Operand){text, row_is_decimal(text) ? "number" : "boolean"};
}

/* Each spelling begins with its field, and has its value next. So a row is read by finding the
 * spelling that would have written it. */
static Json *read_row(Arena *arena, const char *source, const FeelNode *node) {
    const FeelNode *pair = node;
    while (pair->parts.count == 2 && !path_of(arena, feel_part(pair, 0))) {
        pair = feel_part(pair, 0);
    }
    if (pair->parts.count != 2) {
        return NULL;
    }
    const char *field = path_of(arena, feel_part(pair, 0));
    Operand operand = operand_of(arena, source, feel_part(pair, 1));
    const char *value = value_text(arena, operand.value, operand.type);
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        const char *pattern = SPELLINGS[i].pattern;
        if (!is_alike(arena, node, parsed(arena, spell(arena, pattern, field, value)))) {
            continue;
        }
        const char *name = SPELLINGS[i].name;
        if (!strchr(pattern, '#')) {
            operand = (Operand){"", SPELLINGS[i].type ? SPELLINGS[i].type : "number"};
        } else if (string_equals(name, "notEqual") && string_equals(value, "true")) {
            name = "equal";
            operand.value = "false";
        }
        return params_to_json(arena, PARAMS("field", field, "operator", name, "value",
                                            operand.value, "type", operand.type));
    }
    return NULL;
}

static Json *read_feel(Arena *arena, const char *text) {
    const Expression *expression = feel_parse(arena, text, (List){0});
    const char *source = expression_source(expression);
    const FeelNode *root = feel_tree(expression);
    if (!root) {
        return NULL;
    }
    Json *rows = json_new_object(arena);
    bool is_joined =
        (root->kind == FEEL_AND || root->kind == FEEL_OR) && !read_row(arena, source, root);
    json_put_string(arena, rows, "match", is_joined && root->kind == FEEL_OR ? "any" : "all");
    Json *comparisons = json_put(arena, rows, "comparisons", json_new_array(arena));
    LIST_EACH (const FeelNode, part, is_joined ? root->parts : list_of_one(arena, root)) {
        Json *row = read_row(arena, source, part);
        if (!row) {
            return NULL;
        }
        json_append(arena, comparisons, row);
    }
    return rows;
}

Json *condition_rows_read(Arena *arena, const Json *expression) {
    const char *given = json_string(expression);
    const char *source = g_strstrip(arena_copy_string(arena, given ? given : ""));
    if (strlen(source) > EXPRESSION_BYTES_MAX) {
        return NULL;
    }
    return *source == '=' ? read_feel(arena, source) : juel_rows_read(arena, source);
}
