#include "designer-api/juel_rows.h"

#include <string.h>

#include "engine/expression/expression.h"
#include "engine/expression/scanner.h"

/* A sign stands before any that begins it. */
static const struct {
    const char *name;
    const char *sign;
} OPERATORS[] = {{"equal", "=="},  {"notEqual", "!="}, {"atLeast", ">="},
                 {"atMost", "<="}, {"over", ">"},      {"under", "<"}};

bool row_is_decimal(const char *text) {
    return g_regex_match_simple("^-?[0-9]+(\\.[0-9]+)?\\z", text, 0, 0);
}

static const char *take_field(Scanner *scanner) {
    const char *name = scanner_take_name(scanner);
    GString *field = g_string_append(arena_string_buffer(scanner->arena), name ? name : "");
    while (name && scanner_take(scanner, ".")) {
        name = scanner_take_name(scanner);
        g_string_append_printf(field, ".%s", name ? name : "");
    }
    return name ? field->str : NULL;
}

static const char *take_operator(Scanner *scanner) {
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
        if (scanner_take(scanner, OPERATORS[i].sign)) {
            return OPERATORS[i].name;
        }
    }
    return NULL;
}

static Json *take_row(Scanner *scanner) {
    Arena *arena = scanner->arena;
    bool is_contains = scanner_take(scanner, "vars:contains");
    const char *field = !is_contains || scanner_take(scanner, "(") ? take_field(scanner) : NULL;
    const char *operator_name = is_contains ? "contains" : take_operator(scanner);
    if (!field || !operator_name || (is_contains && !scanner_take(scanner, ","))) {
        return NULL;
    }
    const char *start = scanner->at;
    bool is_negative = scanner_take(scanner, "-");
    const Json *constant = scanner_take_constant(scanner);
    const char *value = g_strstrip((char *)arena_copy_bytes(arena, start, scanner->at - start));
    const char *type = row_is_decimal(value) ? "number" : NULL;
    if (!is_negative && json_string(constant)) {
        type = "text";
        value = json_string(constant);
    } else if (!is_negative && cJSON_IsBool(constant)) {
        type = "boolean";
    }
    /* A row with no value is one that is being filled in, and would be dropped when written. */
    if (!type || !*value || (is_contains && !scanner_take(scanner, ")"))) {
        return NULL;
    }
    return params_to_json(
        arena, PARAMS("field", field, "operator", operator_name, "value", value, "type", type));
}

Json *juel_rows_read(Arena *arena, const char *source) {
    Scanner scanner = {.arena = arena, .source = source, .at = source};
    Json *rows = json_new_object(arena);
    Json *comparisons = json_put(arena, rows, "comparisons", json_new_array(arena));
    bool is_any = false;
    if (strlen(source) > EXPRESSION_BYTES_MAX) {
        return NULL;
    }
    if (scanner_take(&scanner, "${") || scanner_take(&scanner, "#{")) {
        do {
            Json *row = take_row(&scanner);
            if (!row) {
                return NULL;
            }
            is_any |= !json_first(comparisons) && scanner_sees(&scanner, "||");
            json_append(arena, comparisons, row);
        } while (scanner_take(&scanner, is_any ? "||" : "&&"));
        if (!scanner_take(&scanner, "}")) {
            return NULL;
        }
    }
    json_put_string(arena, rows, "match", is_any ? "any" : "all");
    return *scanner.at ? NULL : rows;
}
