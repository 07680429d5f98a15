/* Any bytes give no form, or parts that lie in order within the body and have valid names. An input
 * is a Content-Type, a bar and a body. A seed is one line, so `^~` also stands for CRLF. */
#include "backend/http/multipart.h"
#include "tests/fuzz/fuzzer.h"

static void check_parts(List parts, Bytes body) {
    const char *last_end = body.data;
    LIST_EACH (const FormPart, part, parts) {
        g_assert(part->bytes.data > last_end && part->bytes.length < body.length);
        last_end = part->bytes.data + part->bytes.length;
        g_assert(last_end < body.data + body.length);
        g_assert(!part->name || g_utf8_validate(part->name, -1, NULL));
        g_assert(!part->file_name || g_utf8_validate(part->file_name, -1, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    char *input = arena_copy_bytes(arena, data, size);
    g_strdelimit(g_strdelimit(input, "^", '\r'), "~", '\n');
    char *bar = strchr(input, '|');
    if (bar) {
        *bar = '\0';
        Bytes body = {bar + 1, input + size - (bar + 1)};
        check_parts(multipart_read(arena, input, body), body);
    }
    arena_free(arena);
    return 0;
}
