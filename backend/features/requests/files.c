#include "backend/features/requests/files.h"

#include "backend/features/requests/history.h"
#include "backend/platform/support/ids.h"
#include "backend/store/field_files.h"
#include "engine/definition/form/paths.h"

static const ErrorType FILE_NOT_FOUND = {
    "file_not_found",
    ERROR_NOT_FOUND,
    {"There is no such file, or you may not see it.", "该文件不存在，或您无权查看。"},
    {"Open it from its request.", "请从所属的申请中打开。"}};

Json *file_upload(Work *work, const char *name, Stream bytes, Error *error) {
    Json *file = upload_save(work, name, bytes, error);
    return file && loose_file_add(work, file, error) ? file : NULL;
}

/* An id can be guessed and typed into another field, so the digest must be there too. The depth of
 * this recursion is bounded by that of JSON. */
static bool names_file(Arena *arena, const Json *value, const Json *file) {
    value = json_is_folded(value) ? value_unfolded(arena, value) : value;
    if (string_equals(json_get_string(value, "id"), json_get_string(file, "id")) &&
        string_equals(json_get_string(value, "sha256"), json_get_string(file, "sha256"))) {
        return true;
    }
    JSON_EACH (inner, value) {
        if (names_file(arena, inner, file)) {
            return true;
        }
    }
    return false;
}

typedef struct Search {
    const Work *work;
    const Json *file;
    bool is_seen;
} Search;

/* One operation at a time, since a long table names its files in each of its changes, and the first
 * is nearly always enough. */
static bool search_trail(StoredInstance *stored, void *context, Error *error) {
    Search *search = context;
    Reading reading = {search->work, .arena = stored->arena, .stored = stored};
    if (!stored_sight(stored, &search->work->caller, &reading.sight, error)) {
        return false;
    }
    search->is_seen = !reading.sight;
    if (search->is_seen || !sight_shows(reading.sight, sight_entry(reading.sight))) {
        return true;
    }
    Sql *sql = sql_of(
        stored->arena,
        "SELECT seq FROM hi_operation WHERE instance_id = %ld AND record LIKE %s ORDER BY seq",
        stored->id, sql_containing(stored->arena, json_get_string(search->file, "sha256")));
    const Result *mentions = stored_instance_query(stored, sql, error);
    LIST_EACH (const Row, row, mentions ? mentions->rows : (List){0}) {
        const Json *shown = history_operations(
            &reading, 0, sql_of(stored->arena, "seq = %ld", row_integer(row, "seq")), error);
        search->is_seen = names_file(stored->arena, shown, search->file);
        if (!shown || search->is_seen) {
            return shown;
        }
    }
    return mentions;
}

const Json *file_fetch(Work *work, const char *id, Stream *bytes, Error *error) {
    Arena *arena = work->arena;
    const Caller *caller = &work->caller;
    Sql *sql =
        sql_of(arena,
               "SELECT id, name, size, sha256, 0 AS instance_id FROM ru_loose_file"
               " WHERE id = %ld AND tenant = %s AND added_by = %s UNION ALL"
               " SELECT id, name, size, sha256, instance_id FROM hi_attachment WHERE id = %ld",
               id_parse(id), caller->tenant, caller->user, id_parse(id));
    const Result *found = work_read(work, sql, error);
    if (!found) {
        return NULL;
    }
    const Row *row = list_first(found->rows);
    int64_t request = row ? row_integer(row, "instance_id") : 0;
    Search search = {work, row ? file_from_row(arena, row) : NULL, row && !request};
    if (request &&
        !stored_instance_read(work->server, arena, caller->tenant, request, search_trail, &search,
                              error) &&
        error->type != &INSTANCE_NOT_FOUND) {
        return NULL;
    }
    if (!search.is_seen) {
        error_raise(error, &FILE_NOT_FOUND, NULL);
        return NULL;
    }
    return content_open(work, id_parse(id), bytes, error) ? search.file : NULL;
}

/* Gives `file` the id of a new copy of the one that it is `of`. */
static bool copy_file(Work *work, void *context, Error *error) {
    Json *file = context;
    int64_t id = id_new();
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO ge_content (id, part, tenant, bytes)"
                      " SELECT %ld, part, tenant, bytes FROM ge_content WHERE id = %ld",
                      id, id_parse(json_get_string(file, "of")));
    json_set(work->arena, file, "id", json_new_string(work->arena, id_format(work->arena, id)));
    return work_write(work, sql, error) && loose_file_add(work, file, error);
}

static const char *copy_of(Work *work, GHashTable *copies, const char *id, Error *error) {
    if (!g_hash_table_lookup(copies, id)) {
        Json *file = json_copy(work->arena, file_fetch(work, id, &(Stream){0}, error));
        if (!file) {
            return NULL;
        }
        json_put_string(work->arena, file, "of", id);
        if (!work_run(work->server, work->arena, &work->caller, copy_file, file, error)) {
            return NULL;
        }
        g_hash_table_insert(copies, (char *)id, (char *)json_get_string(file, "id"));
    }
    return g_hash_table_lookup(copies, id);
}

/* `copies` has the id of each of the request's files, with its copy's once that is made. The depth
 * of this recursion is bounded by that of JSON. */
static bool name_copies(Work *work, GHashTable *copies, Json *value, Error *error) {
    const char *id = json_get_string(value, "id");
    if (id && json_get_string(value, "sha256") && g_hash_table_contains(copies, id)) {
        const char *copy = copy_of(work, copies, id, error);
        if (copy) {
            json_set(work->arena, value, "id", json_new_string(work->arena, copy));
        }
        return copy;
    }
    JSON_EACH (inner, value) {
        if (!name_copies(work, copies, inner, error)) {
            return false;
        }
    }
    return true;
}

bool files_copy_from(Work *work, const char *request, Json *variables, Error *error) {
    Sql *sql =
        sql_of(work->arena, "SELECT id FROM hi_attachment WHERE instance_id = %ld AND in_field",
               id_parse(request));
    const Result *files = work_read(work, sql, error);
    GHashTable *copies = arena_string_map(work->arena);
    LIST_EACH (const Row, row, files ? files->rows : (List){0}) {
        g_hash_table_insert(copies, (char *)row_text(row, "id"), NULL);
    }
    return files && (!files->rows.count || name_copies(work, copies, variables, error));
}
