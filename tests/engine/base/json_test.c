#include <criterion/criterion.h>

#include "engine/base/base.h"

static Arena *arena;

static void begin(void) {
    arena = arena_new();
}

static void end(void) {
    arena_free(arena);
}

TestSuite(json, .init = begin, .fini = end);

static Json *parse(const char *text, Error *error) {
    *error = (Error){.arena = arena};
    return json_parse(arena, text, strlen(text), error);
}

Test(json, numbers_come_back_as_they_were_sent) {
    const char *text = "{\"price\":199.10,\"order\":9007199254740993123,\"far\":1e999,\"zero\":-0}";
    Error error;
    cr_assert_str_eq(json_print(arena, parse(text, &error)), text);
}

Test(json, escapes_are_decoded) {
    Error error;
    Json *value = parse("\"\\u9a73\\n\\ud83d\\ude00\\\\\\\"\"", &error);
    cr_assert_str_eq(json_string(value), "驳\n😀\\\"");
}

Test(json, bad_text_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {"", "a value is expected"},
        {"[1,]", "a value is expected"},
        {"{\"a\":1,}", "a key in quotes"},
        {"{\"a\":1,\"a\":2}", "repeated"},
        {"[1 2]", "a comma"},
        {"01", "a number"},
        {"1.", "a number"},
        {"\"a\\u0000b\"", "NUL"},
        {"\"\\uZZZZ\"", "an escape"},
        {"\"\\ud83d\"", "an escape"},
        {"\"a\nb\"", "control character"},
        {"\"a\\", "not closed"},
        {"\"\xff\"", "UTF-8"},
        {"{} junk", "more text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Error error;
        cr_assert_null(parse(cases[i][0], &error), "%s", cases[i][0]);
        cr_assert(strstr(error.message.english, cases[i][1]), "%s", error.message.english);
    }
}

static char *nested_arrays(size_t depth) {
    char *text = arena_allocate(arena, 2 * depth + 1);
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    return text;
}

Test(json, nesting_stops_at_64) {
    Error error;
    cr_assert_not_null(parse(nested_arrays(64), &error));
    cr_assert_null(parse(nested_arrays(65), &error));
    cr_assert(strstr(error.message.chinese, "64"));
}

Test(json, equality_goes_by_value) {
    Error error;
    cr_assert(json_equals(parse("{\"a\":1.50,\"b\":[10]}", &error),
                          parse("{\"b\":[10.0],\"a\":1.5}", &error)));
    cr_assert_not(
        json_equals(parse("9007199254740992", &error), parse("9007199254740993", &error)));
    cr_assert_not(json_equals(parse("[1,2]", &error), parse("[2,1]", &error)));
    cr_assert_not(json_equals(parse("10", &error), parse("1", &error)));
}

Test(json, a_parameter_is_never_read_as_a_pattern) {
    Json *params = params_to_json(arena, PARAMS("a", "{b}", "b", "two"));
    Text filled = text_fill(arena, (Text){"{a} {b} ${c}", "{b}"}, params);
    cr_assert_str_eq(filled.english, "{b} two ${c}");
    cr_assert_str_eq(filled.chinese, "two");
}

/* Stored digests were taken of what cJSON printed. */
Test(json, every_character_and_length_prints_as_with_cjson) {
    char characters[256] = {0};
    for (int i = 1; i < 256; i++) {
        characters[i - 1] = (char)i;
    }
    Error error;
    Json *value = parse("{\"a\":[true,false,null,-1.50,{},[],\"\"],\"\":{\"b\":1}}", &error);
    Json *texts = json_put(arena, value, characters, json_new_array(arena));
    for (size_t count = 1; count <= 2048; count *= 2) {
        char *expected = arena_own(arena, cJSON_PrintUnformatted(value), cJSON_free);
        cr_assert(string_equals(json_print(arena, value), expected), "%zu texts", count);
        while (json_count(texts) < count) {
            json_append(arena, texts, json_new_string(arena, characters));
        }
    }
    cr_assert_str_eq(json_print(arena, NULL), "null");
}

Test(json, integers_are_read_up_to_their_limits) {
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {
        {"0", 0},
        {"-7", -7},
        {"12.9", 12},
        {"999999999999999999", 999999999999999999},
        {"9223372036854775807", INT64_MAX},
        {"99999999999999999999", INT64_MAX},
        {"-9223372036854775808", INT64_MIN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_expect_eq(json_integer(json_new_number(arena, cases[i].text)), cases[i].value, "%s",
                     cases[i].text);
    }
}
