/* Any bytes are refused with a reason, or each decision gives valid JSON. */
#include "engine/definition/decision/dmn.h"
#include "tests/fuzz/fuzzer.h"

static const char INPUTS[] =
    "{\"n\":3,\"s\":\"a\",\"day\":\"2027-01-31\",\"lines\":[{\"a\":1},{\"a\":2,\"b\":[]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    const DmnFile *file = dmn_read(arena, (const char *)data, size, &error);
    List results = {0};
    if (file) {
        results = dmn_evaluate(arena, file, json_parse_stored(arena, INPUTS), 1800000000000, NULL);
    } else {
        require_explained(&error);
    }
    LIST_EACH (const DmnResult, result, results) {
        const char *printed = json_print(arena, value_to_json(arena, result->value));
        g_assert(json_parse(arena, printed, strlen(printed), &error));
        if (result->has_failed || result->problem) {
            require_explained(result->problem);
        }
    }
    arena_free(arena);
    return 0;
}
