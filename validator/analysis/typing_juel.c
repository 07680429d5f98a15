#include <string.h>

#include "engine/base/time.h"
#include "validator/analysis/typing.h"

static ValueKind kind_of_constant(const Json *constant) {
    return json_is_number(constant) ? VALUE_NUMBER
           : cJSON_IsBool(constant) ? VALUE_BOOLEAN
                                    : VALUE_STRING;
}

/* Whether JUEL's conversions make sense of the comparison, whatever is entered. */
static bool can_meet(Arena *arena, ValueKind kind, const Comparison *comparison) {
    const Json *constant = comparison->constant;
    const char *text = json_string(constant);
    if (json_is_null(constant) || string_equals(text, "")) {
        return true;
    }
    switch (kind) {
    case VALUE_NUMBER:
        return json_is_number(constant) || (text && numeric_parse(text, &(Numeric){0}));
    case VALUE_BOOLEAN:
        return cJSON_IsBool(constant) || (text && g_strv_contains(PARAMS("true", "false"), text));
    case VALUE_DATE:
    case VALUE_DATE_TIME:
        return text && time_parse(text, NULL, &(int64_t){0}, &(Error){.arena = arena});
    case VALUE_STRING:
        return !json_is_number(constant);
    default:
        return true;
    }
}

/* Only where that text stands once, in either kind of quotes. */
static const char *with_text_replaced(Arena *arena, const char *source, const char *text,
                                      const char *other) {
    if (!text || !other || strpbrk(other, "'\"\\")) {
        return NULL;
    }
    GString *result = g_string_append(arena_string_buffer(arena), source);
    guint count = 0;
    for (const char *quote = "'\""; *quote; quote++) {
        count += g_string_replace(result, arena_printf(arena, "%c%s%c", *quote, text, *quote),
                                  arena_printf(arena, "%c%s%c", *quote, other, *quote), 0);
    }
    return count == 1 ? result->str : NULL;
}

static void judge(const Typing *typing, const char *source, const Comparison *comparison,
                  Reading *reading) {
    Arena *arena = typing->arena;
    List path = list_of_one(arena, comparison->variable);
    list_append_all(arena, &path, comparison->members);
    const RecordField *field = record_find(typing->record, strings_join(arena, path, "."));
    if (!field || field->list) {
        return;
    }
    const char *constant = json_print(arena, comparison->constant);
    const Json *meant = NULL;
    if (!list_contains(reading->fields, field)) {
        list_append(arena, &reading->fields, field);
    }
    if (!field_offers(arena, field, comparison->constant, true, &meant) &&
        comparison->relation <= RELATION_NOT_EQUAL) {
        reading_doubt(arena, reading,
                      (Doubt){DOUBT_OPTION, constant, .field = field,
                              .meant = meant ? json_print(arena, meant) : NULL,
                              .corrected = with_text_replaced(arena, source,
                                                              json_string(comparison->constant),
                                                              json_string(meant))});
    } else if (!can_meet(arena, field->type->kind, comparison)) {
        reading_doubt(arena, reading,
                      (Doubt){DOUBT_OPERANDS, arena_printf(arena, "%s … %s", field->name, constant),
                              .found = field->type->kind,
                              .wanted = kind_of_constant(comparison->constant)});
    }
}

static void doubt_variable(Typing *typing, const char *source, const char *name, Reading *reading) {
    Arena *arena = typing->arena;
    const char *meant = typing_suggest(typing, name, list_of_one(arena, typing->record->type));
    reading_doubt(
        arena, reading,
        (Doubt){DOUBT_VARIABLE, name, .meant = meant,
                .corrected = meant ? with_name_replaced(arena, source, name, meant, false) : NULL});
}

static bool tests_for_empty(const char *source, const char *name) {
    g_autofree char *word = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "(\\bempty[ (]*|\\bnull *([=!]=|eq|ne) *)%s\\b|\\b%s *([=!]=|eq|ne) *null\\b", word, word);
    return g_regex_match_simple(pattern, source, 0, 0);
}

Reading typing_read_juel(Typing *typing, const Expression *expression) {
    Arena *arena = typing->arena;
    Reading reading = {.result = VALUE_ANY};
    if (!typing->record) {
        return reading;
    }
    const char *source = expression_source(expression);
    LIST_EACH (const char, name, expression_required_variables(arena, expression)) {
        const RecordField *field = record_find(typing->record, name);
        if (field) {
            list_append(arena, &reading.fields, field);
        } else if (!record_type_of(typing->record, name) && reading.doubts.count < DOUBTS_MAX) {
            doubt_variable(typing, source, name, &reading);
        }
    }
    List comparisons = {0};
    expression_comparisons(arena, expression, &comparisons);
    LIST_EACH (const Comparison, comparison, comparisons) {
        judge(typing, source, comparison, &reading);
    }
    LIST_EACH (const RecordField, field, reading.fields) {
        if (tests_for_empty(source, field->name)) {
            list_append(arena, &reading.guarded, field);
        }
    }
    return reading;
}
