#include "backend/store/index/field_value.h"

#include <sodium.h>
#include <string.h>

#include "engine/base/time.h"
#include "engine/expression/numeric.h"
#include "engine/expression/temporal.h"

enum {
    TEXT_CHARACTERS_MAX = 100, /* a longer one ends in a digest, so it still equals only itself */
    EXPONENT_BIAS = 50000,
    AMOUNT_DIGITS_MAX = 30, /* before the point, which leaves room in DECIMAL(60, 20) for sums */
    AMOUNT_PLACES = 20,
};

static int64_t digest_of(const char *text) {
    unsigned char digest[crypto_generichash_BYTES_MIN];
    crypto_generichash(digest, sizeof digest, (const unsigned char *)text, strlen(text), NULL, 0);
    uint64_t number = 0;
    for (size_t i = 0; i < sizeof number; i++) {
        number = number << 8U | digest[i];
    }
    return (int64_t)(number >> 1U);
}

int64_t field_id(const char *tenant, const char *key, Number process, const char *name) {
    g_autofree char *text = g_strdup_printf("%s\n%s\n%d\n%s", tenant, key, process, name);
    return digest_of(text);
}

/* The sign, the exponent and the digits. Those of a negative number count downwards. */
static FieldValue of_number(Arena *arena, const char *text) {
    Numeric number;
    if (!numeric_parse(text, &number) || !numeric_is_finite(number)) {
        return (FieldValue){0};
    }
    if (numeric_is_zero(number)) {
        return (FieldValue){"n1", "0"};
    }
    const char *at = numeric_print(arena, number);
    char *digits = arena_allocate(arena, strlen(at) + 1);
    size_t count = 0;
    int exponent = 0;
    for (bool is_fraction = false; *at && g_ascii_tolower(*at) != 'e'; at++) {
        is_fraction |= *at == '.';
        if (g_ascii_isdigit(*at) && (count || *at != '0')) {
            digits[count++] = *at;
            exponent += !is_fraction;
        } else if (*at == '0') {
            exponent -= is_fraction;
        }
    }
    exponent += *at ? (int)g_ascii_strtoll(at + 1, NULL, 10) : 0;
    while (digits[count - 1] == '0') {
        digits[--count] = '\0';
    }
    bool is_negative = numeric_is_negative(number);
    for (size_t i = 0; is_negative && i < count; i++) {
        digits[i] = (char)('0' + '9' - digits[i]);
    }
    return (FieldValue){
        is_negative ? arena_printf(arena, "n0%05d%s~", EXPONENT_BIAS - exponent, digits)
                    : arena_printf(arena, "n2%05d%s", EXPONENT_BIAS + exponent, digits),
        exponent > AMOUNT_DIGITS_MAX
            ? NULL
            : numeric_print(arena, numeric_round(number, AMOUNT_PLACES, ROUND_HALF_EVEN))};
}

static FieldValue of_text(Arena *arena, const char *text) {
    if (g_utf8_strlen(text, -1) <= TEXT_CHARACTERS_MAX) {
        return (FieldValue){arena_printf(arena, "s%s", text), NULL};
    }
    int length = (int)(g_utf8_offset_to_pointer(text, TEXT_CHARACTERS_MAX) - text);
    return (FieldValue){arena_printf(arena, "s%.*s%016lx", length, text, digest_of(text)), NULL};
}

const char *field_value_day(Arena *arena, const char *text) {
    Value moment = text ? temporal_parse(text) : NULL_VALUE;
    return moment.kind == VALUE_DATE_TIME
               ? temporal_print(arena, (Value){VALUE_DATE, .moment.day = moment.moment.day}, false)
               : text;
}

FieldValue field_value_of(Arena *arena, FieldKind kind, const Json *value, const char *zone) {
    const char *text = json_string(value);
    if (json_is_number(value)) {
        return of_number(arena, json_number_text(value));
    }
    if (cJSON_IsBool(value)) {
        return (FieldValue){cJSON_IsTrue(value) ? "b1" : "b0", NULL};
    }
    if (string_is_empty(text)) {
        return (FieldValue){0};
    }
    if (kind == HOLDS_NUMBER) {
        return of_number(arena, text);
    }
    int64_t instant_ms = 0;
    if (kind == HOLDS_DATE_TIME && time_parse(text, zone, &instant_ms, &(Error){.arena = arena}) &&
        instant_ms) {
        return (FieldValue){arena_printf(arena, "s%s", time_format(arena, instant_ms)),
                            arena_printf(arena, "%ld", instant_ms)};
    }
    return of_text(arena, kind == HOLDS_DATE ? field_value_day(arena, text) : text);
}

Json *field_value_read(Arena *arena, const char *spelling, const char *amount) {
    Numeric number;
    if (!spelling || *spelling == SPELT_NUMBER) {
        return amount && numeric_parse(amount, &number)
                   ? json_new_number(arena, numeric_print(arena, numeric_trim(number)))
                   : json_new_null(arena);
    }
    if (*spelling == SPELT_BOOLEAN) {
        return json_new_bool(arena, spelling[1] == '1');
    }
    const char *text = spelling + 1;
    if (g_utf8_strlen(text, -1) > TEXT_CHARACTERS_MAX) {
        int length = (int)(g_utf8_offset_to_pointer(text, TEXT_CHARACTERS_MAX) - text);
        text = arena_printf(arena, "%.*s…", length, text);
    }
    return json_new_string(arena, text);
}

const char *field_value_label(const Directory *directory, const FormField *field,
                              const Json *value) {
    const char *picker = json_get_string(json_get(field->component, "properties"), "picker");
    const char *id = json_string(value);
    if (id && string_equals(picker, "person")) {
        const Person *person = directory->person(directory->context, id);
        return person ? person->name : NULL;
    }
    if (id && string_equals(picker, "department")) {
        const Department *department = directory->department(directory->context, id);
        return department ? department->name : NULL;
    }
    JSON_EACH (option, json_get(field->component, "values")) {
        if (json_equals(json_get(option, "value"), value)) {
            return json_get_string(option, "label");
        }
    }
    return NULL;
}

bool field_is_comparable(const RecordField *field) {
    FieldKind kind = field->definition->kind;
    return !field->list && kind != HOLDS_NOTHING && kind != HOLDS_RANGE && kind != HOLDS_CHOICES &&
           kind != HOLDS_FILES && kind != HOLDS_LINES;
}
