/* Java's serialization stream. The samples are what OpenJDK 17's ObjectOutputStream wrote. */
#include "backend/flowable/adopt/java_stream.h"
#include "tests/backend/harness/harness.h"

static const struct {
    const char *stream;
    const char *value;
} SAMPLES[] = {
    /* an ArrayList that names one string twice */
    {"rO0ABXNyABNqYXZhLnV0aWwuQXJyYXlMaXN0eIHSHZnHYZ0DAAFJAARzaXpleHAAAAADdwQAAAADdAACbGl0AAR3"
     "YW5ncQB+AAJ4",
     "['li','wang','li']"},
    /* Arrays.asList */
    {"rO0ABXNyABpqYXZhLnV0aWwuQXJyYXlzJEFycmF5TGlzdNmkPL7NiAbSAgABWwABYXQAE1tMamF2YS9sYW5nL09i"
     "amVjdDt4cHVyABNbTGphdmEubGFuZy5TdHJpbmc7rdJW5+kde0cCAAB4cAAAAAJ0AAFhdAABYg==",
     "['a','b']"},
    /* List.of */
    {"rO0ABXNyABFqYXZhLnV0aWwuQ29sbFNlcleOq7Y6G6gRAwABSQADdGFneHAAAAABdwQAAAADc3IADmphdmEubGFu"
     "Zy5Mb25nO4vkkMyPI98CAAFKAAV2YWx1ZXhyABBqYXZhLmxhbmcuTnVtYmVyhqyVHQuU4IsCAAB4cAAAAAAAAAAB"
     "c3IAEGphdmEubGFuZy5Eb3VibGWAs8JKKWv7BAIAAUQABXZhbHVleHEAfgADQAQAAAAAAABzcgARamF2YS5sYW5n"
     "LkJvb2xlYW7NIHKA1Zz67gIAAVoABXZhbHVleHABeA==",
     "[1,2.5,true]"},
    /* Map.of */
    {"rO0ABXNyABFqYXZhLnV0aWwuQ29sbFNlcleOq7Y6G6gRAwABSQADdGFneHAAAAADdwQAAAACdAABa3VyAAJbSU26"
     "YCZ26rKlAgAAeHAAAAAB/////3g=",
     "{'k':[-1]}"},
    /* a TreeMap */
    {"rO0ABXNyABFqYXZhLnV0aWwuVHJlZU1hcAzB9j4tJWrmAwABTAAKY29tcGFyYXRvcnQAFkxqYXZhL3V0aWwvQ29t"
     "cGFyYXRvcjt4cHB3BAAAAAJ0AAJhdHNyAA5qYXZhLnV0aWwuRGF0ZWhqgQFLWXQZAwAAeHB3CAAAAaLOi9R4eHQA"
     "BG5vbmVweA==",
     "{'at':'2027-01-01T00:00:00.120Z','none':null}"},
    /* a BigDecimal */
    {"rO0ABXNyABRqYXZhLm1hdGguQmlnRGVjaW1hbFTHFVf5gShPAwACSQAFc2NhbGVMAAZpbnRWYWx0ABZMamF2YS9t"
     "YXRoL0JpZ0ludGVnZXI7eHIAEGphdmEubGFuZy5OdW1iZXKGrJUdC5TgiwIAAHhwAAAAH3NyABRqYXZhLm1hdGgu"
     "QmlnSW50ZWdlcoz8nx+pO/sdAwAGSQAIYml0Q291bnRJAAliaXRMZW5ndGhJABNmaXJzdE5vbnplcm9CeXRlTnVt"
     "SQAMbG93ZXN0U2V0Qml0SQAGc2lnbnVtWwAJbWFnbml0dWRldAACW0J4cQB+AAL///////////////7////+////"
     "/3VyAAJbQqzzF/gGCFTgAgAAeHAAAAANAY7pD/bDc+DuTj8K0nh4",
     "-0.0123456789012345678901234567890"},
    /* an application's own class */
    {"rO0ABXNyAAVPcmRlcgAAAAAAAAABAgAESgACaWRMAAVidXllcnQAEkxqYXZhL2xhbmcvU3RyaW5nO0wABG5leHR0"
     "AAdMT3JkZXI7TAAFc3RhdGV0ABhMamF2YS9sYW5nL1RocmVhZCRTdGF0ZTt4cAAgAAAAAAABdAAJ5p2O7aC97biA"
     "cH5yABZqYXZhLmxhbmcuVGhyZWFkJFN0YXRlAAAAAAAAAAASAAB4cgAOamF2YS5sYW5nLkVudW0AAAAAAAAAABIA"
     "AHhwdAADTkVX",
     "{'id':9007199254740993,'buyer':'李😀','next':null,'state':'NEW'}"},
};

static const char HOLDS_ITSELF[] =
    "rO0ABXNyAAVPcmRlcgAAAAAAAAABAgAESgACaWRMAAVidXllcnQAEkxqYXZhL2xhbmcvU3RyaW5nO0wABG5leHR0"
    "AAdMT3JkZXI7TAAFc3RhdGV0ABhMamF2YS9sYW5nL1RocmVhZCRTdGF0ZTt4cAAgAAAAAAABdAAJ5p2O7aC97biA"
    "cQB+AAR+cgAWamF2YS5sYW5nLlRocmVhZCRTdGF0ZQAAAAAAAAAAEgAAeHIADmphdmEubGFuZy5FbnVtAAAAAAAA"
    "AAASAAB4cHQAA05FVw==";
static const char DURATION[] =
    "rO0ABXNyAA1qYXZhLnRpbWUuU2VylV2EuhsiSLIMAAB4cHcNAQAAAAAAAAABAAAAAHg=";

static Bytes decode(const char *text) {
    gsize length = 0;
    const char *data = arena_own(test_arena(), g_base64_decode(text, &length), g_free);
    return (Bytes){data, length};
}

Test(adopt_java, lists_maps_and_objects_become_json) {
    for (size_t i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        const char *obstacle = NULL;
        const Json *value = java_stream_read(test_arena(), decode(SAMPLES[i].stream), &obstacle);
        cr_assert_str_eq(json_print(test_arena(), value),
                         json_from_quotes(test_arena(), SAMPLES[i].value));
    }
}

Test(adopt_java, a_cycle_and_an_unknown_format_are_refused) {
    const char *obstacle = NULL;
    cr_assert_null(java_stream_read(test_arena(), decode(HOLDS_ITSELF), &obstacle));
    cr_assert_str_eq(obstacle, "Order");
    cr_assert_null(java_stream_read(test_arena(), decode(DURATION), &obstacle));
    cr_assert_str_eq(obstacle, "java.time.Ser");
}

Test(adopt_java, a_damaged_stream_is_refused_or_gives_valid_json) {
    for (size_t i = 0; i < G_N_ELEMENTS(SAMPLES); i++) {
        Bytes bytes = decode(SAMPLES[i].stream);
        for (size_t place = 0; place < bytes.length; place++) {
            Error error = {.arena = arena_new()};
            const char *obstacle = NULL;
            cr_assert_null(java_stream_read(error.arena, (Bytes){bytes.data, place}, &obstacle));
            ((uint8_t *)bytes.data)[place] ^= 0xff;
            const char *text =
                json_print(error.arena, java_stream_read(error.arena, bytes, &obstacle));
            cr_assert(json_parse(error.arena, text, strlen(text), &error), "%s", text);
            ((uint8_t *)bytes.data)[place] ^= 0xff;
            arena_free(error.arena);
        }
    }
}
