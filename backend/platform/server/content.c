#include "backend/platform/server/content.h"

#include "backend/platform/support/ids.h"

static const size_t PART_BYTES = 1024 * 1024;

int64_t content_save(Work *work, Bytes bytes, Error *error) {
    int64_t id = id_new();
    bool is_saved = true;
    for (size_t start = 0; is_saved && start < bytes.length; start += PART_BYTES) {
        Arena *scratch = arena_new();
        Sql *sql = sql_of(scratch,
                          "INSERT INTO ge_content (id, part, tenant, bytes) VALUES (%ld, %zu, %s, ",
                          id, start / PART_BYTES, work->caller.tenant);
        sql_add_bytes(sql, bytes.data + start, MIN(PART_BYTES, bytes.length - start));
        sql_add(sql, ")");
        is_saved = work_write(work, sql, error);
        arena_free(scratch);
    }
    return is_saved ? id : 0;
}

Bytes content_join(Arena *arena, const Result *parts) {
    GString *whole = arena_string_buffer(arena);
    LIST_EACH (const Row, part, parts->rows) {
        g_string_append_len(whole, *part->values, (gssize)*part->lengths);
    }
    return (Bytes){whole->str, whole->len};
}

bool content_load(Database *database, Arena *arena, const char *tenant, int64_t id, Bytes *bytes,
                  Error *error) {
    Arena *scratch = arena_new();
    Sql *sql =
        sql_of(scratch, "SELECT bytes FROM ge_content WHERE id = %ld AND tenant = %s ORDER BY part",
               id, tenant);
    const Result *parts = database_run(database, sql, error);
    if (parts) {
        *bytes = content_join(arena, parts);
    }
    bool is_loaded = parts;
    arena_free(scratch);
    return is_loaded;
}
