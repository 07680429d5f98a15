/* Files, with a tab between them, are refused with a reason, or are joined into one on which the
 * validator has its say. What it lets through can be read again. */
#include "engine/definition/model/reader.h"
#include "tests/fuzz/fuzzer.h"
#include "validator/import/decision_tasks.h"
#include "validator/import/join.h"

/* `tables` gets the Sources of DMN, which a server tells by their names. */
static List files_in(Arena *arena, const char *bytes, size_t size, List *tables) {
    List files = {0};
    for (size_t from = 0; from <= size;) {
        const char *tab = memchr(bytes + from, '\t', size - from);
        NamedSource *file = ARENA_NEW(arena, NamedSource);
        *file = (NamedSource){"fuzzed.json",
                              {bytes + from, tab ? (size_t)(tab - bytes) - from : size - from}};
        if (g_strstr_len(file->source.bytes, (gssize)file->source.length, "<decision ")) {
            list_append(arena, tables, &file->source);
        } else {
            list_append(arena, &files, file);
        }
        from += file->source.length + 1;
    }
    return files;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    Error error = {.arena = arena};
    Source model;
    List tables = {0};
    if (import_join(arena, files_in(arena, (const char *)data, size, &tables), &model, &error)) {
        model = import_add_decisions(arena, model, tables);
        const Validation *validation = validator_check(
            arena, model,
            (ValidationOptions){.profile = PROFILE_IMPORT, .is_for_publishing = true});
        const char *json =
            json_print(arena, validation_to_json(arena, validation, LANGUAGE_CHINESE));
        g_assert(json_parse(arena, json, strlen(json), &error));
        g_assert(!validation->is_valid || model_read(arena, validation->translated.bytes,
                                                     validation->translated.length, &error));
    } else {
        require_explained(&error);
    }
    arena_free(arena);
    return 0;
}
