/* Any text, as FEEL and as unary tests, has a fault, or gives valid JSON or an error. */
#include "engine/expression/feel/tree.h"
#include "tests/fuzz/fuzzer.h"

static const char VARIABLES[] =
    "{\"n\":3,\"big\":9223372036854775807,\"d\":199.10,\"far\":1e99999,\"s\":\"审批 text\","
    "\"b\":false,\"z\":null,\"list\":[1,\"a\",[]],\"lines\":[{\"a\":1},{\"a\":2,\"o\":{}}],"
    "\"day\":\"2027-01-31\",\"#now\":1800000000000,\"#zone\":\"Europe/Berlin\"}";

static const ValueType *type_of(G_GNUC_UNUSED void *context, const char *name) {
    return string_equals(name, "day") ? value_type_of(VALUE_DATE) : NULL;
}

static void exercise(Arena *arena, const char *source, bool is_tests) {
    const Expression *expression =
        feel_parse_with(arena, source, (FeelSyntax){.is_tests = is_tests});
    /* Most of it is spent, so that an input that runs away does not slow the search. */
    Budget budget = {BUDGET_STEPS_MAX - 50000, BUDGET_BYTES_MAX - 500000};
    Bindings bindings = bindings_of_object(json_parse_stored(arena, VARIABLES));
    bindings.type_of = type_of;
    bindings.budget = &budget;
    Error error = {.arena = arena};
    FeelResult result;
    if (is_tests
            ? feel_evaluate_tests(arena, expression, value_of_integer(3), bindings, &result, &error)
            : feel_evaluate(arena, expression, bindings, &result, &error)) {
        const char *printed = json_print(arena, value_to_json(arena, result.value));
        g_assert(json_parse(arena, printed, strlen(printed), &error));
    } else {
        require_explained(&error);
    }
    if (result.mistake) {
        require_explained(result.mistake);
    }
    expression_comparisons(arena, expression, &(List){0});
    expression_variables(arena, expression);
    feel_paths(arena, expression);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *source = fuzzed_text(arena, data, size);
    if (source) {
        exercise(arena, source, false);
        exercise(arena, source, true);
    }
    arena_free(arena);
    return 0;
}
