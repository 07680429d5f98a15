#include "validator-cli/model_library.h"

#include "engine/definition/model/reader.h"
#include "validator-cli/model_files.h"

/* A pipe can be read only once. A file that cannot be read is reported when its own turn comes. */
static bool read_again(Arena *arena, const char *path, Source *source) {
    Error ignored = {.arena = arena};
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           model_file_read(arena, path, source, &ignored);
}

static void add_keys(ModelLibrary *library, const char *path) {
    Arena *scratch = arena_new();
    Source source;
    List keys = read_again(scratch, path, &source)
                    ? model_process_keys(scratch, source.bytes, source.length)
                    : (List){0};
    LIST_EACH (const char, key, keys) {
        List *paths = g_hash_table_lookup(library->paths_by_key, key);
        if (!paths) {
            paths = ARENA_NEW(library->arena, List);
            g_hash_table_insert(library->paths_by_key, arena_copy_string(library->arena, key),
                                paths);
        }
        list_append(library->arena, paths, path);
    }
    arena_free(scratch);
}

static const char *nearest_path(List paths, const char *caller_path) {
    g_autofree char *caller_folder = g_path_get_dirname(caller_path);
    LIST_EACH (const char, path, paths) {
        g_autofree char *folder = g_path_get_dirname(path);
        if (string_equals(folder, caller_folder)) {
            return path;
        }
    }
    return list_first(paths);
}

static const Model *model_at(ModelLibrary *library, const char *path) {
    if (!g_hash_table_contains(library->models_by_path, path)) {
        Arena *arena = library->arena;
        Error ignored = {.arena = arena};
        Source source;
        const Model *model = read_again(arena, path, &source)
                                 ? validator_load_model(arena, source, library->profile, &ignored)
                                 : NULL;
        g_hash_table_insert(library->models_by_path, (char *)path, (Model *)model);
    }
    return g_hash_table_lookup(library->models_by_path, path);
}

const Process *model_library_find(void *context, const char *key) {
    ModelLibrary *library = context;
    if (!library->paths_by_key) {
        library->paths_by_key = arena_string_map(library->arena);
        library->models_by_path = arena_string_map(library->arena);
        LIST_EACH (const char, path, library->paths) {
            add_keys(library, path);
        }
    }
    const List *paths = g_hash_table_lookup(library->paths_by_key, key);
    const Model *model =
        paths ? model_at(library, nearest_path(*paths, library->caller_path)) : NULL;
    return model ? model_find_process(model, key) : NULL;
}
