/* Any text parses or has a fault, and evaluates to valid JSON or to an error. */
#include "engine/expression/expression.h"
#include "tests/fuzz/fuzzer.h"

static const char VARIABLES[] =
    "{\"n\":3,\"big\":9223372036854775807,\"low\":-9223372036854775808,\"d\":199.10,\"far\":1e999,"
    "\"s\":\"审批 text\",\"t\":\"true\",\"b\":false,\"z\":null,\"list\":[1,\"a\",[]],"
    "\"o\":{\"days\":2,\"o\":{}},\"day\":\"2027-01-31T08:00:00Z\"}";

static void exercise(Arena *arena, const Expression *expression) {
    Json *variables = json_parse_stored(arena, VARIABLES);
    json_put_integer(arena, variables, EXPRESSION_NOW, 1800000000000);
    Error error = {.arena = arena};
    const Json *value =
        expression_evaluate(arena, expression, bindings_of_object(variables), &error);
    if (value) {
        const char *printed = json_print(arena, value);
        g_assert(!expression_fault(expression));
        g_assert(json_parse(arena, printed, strlen(printed), &error));
    } else {
        require_explained(&error);
    }
    List comparisons = {0};
    expression_comparisons(arena, expression, &comparisons);
    expression_variables(arena, expression);
    expression_lone_variable(expression);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    const char *source = fuzzed_text(arena, data, size);
    if (source) {
        exercise(arena, expression_parse(arena, source));
    }
    arena_free(arena);
    return 0;
}
