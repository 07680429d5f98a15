#include "backend/platform/server/content.h"

#include "backend/platform/support/ids.h"

static const ErrorType CONTENT_GONE = {
    "file_gone",
    ERROR_GONE,
    {"The file was deleted while it was being read.", "文件在读取过程中已被删除。"},
    {"Refresh the page.", "请刷新页面。"}};

bool content_save_part(Work *work, int64_t id, size_t number, Bytes bytes, Error *error) {
    Arena *scratch = arena_new();
    Sql *sql =
        sql_of(scratch, "INSERT INTO ge_content (id, part, tenant, bytes) VALUES (%ld, %zu, %s, ",
               id, number, work->caller.tenant);
    sql_add_bytes(sql, bytes.data, bytes.length);
    sql_add(sql, ")");
    bool is_saved = work_write(work, sql, error);
    arena_free(scratch);
    return is_saved;
}

int64_t content_save(Work *work, Bytes bytes, Error *error) {
    int64_t id = id_new();
    for (size_t start = 0; start < bytes.length; start += PIECE_BYTES_USUAL) {
        Bytes part = {bytes.data + start, MIN(PIECE_BYTES_USUAL, bytes.length - start)};
        if (!content_save_part(work, id, start / PIECE_BYTES_USUAL, part, error)) {
            return 0;
        }
    }
    return id;
}

typedef struct Content {
    Database *database;
    int64_t id;
} Content;

static bool read_part(const void *context, size_t number, Arena *arena, Bytes *piece,
                      Error *error) {
    const Content *content = context;
    Sql *sql = sql_of(arena, "SELECT bytes FROM ge_content WHERE id = %ld AND part = %zu",
                      content->id, number);
    const Result *result = database_run(content->database, sql, error);
    if (!result) {
        return false;
    }
    const Row *row = result_row(result);
    *piece = row ? (Bytes){*row->values, *row->lengths} : (Bytes){0};
    return piece->length || error_raise(error, &CONTENT_GONE, NULL);
}

bool content_open(const Work *work, int64_t id, Stream *stream, Error *error) {
    Content *content = ARENA_NEW(work->arena, Content);
    *content = (Content){work->server->database, id};
    Sql *sql =
        sql_of(work->arena,
               "SELECT SUM(LENGTH(bytes)) AS length FROM ge_content WHERE id = %ld AND tenant = %s",
               id, work->caller.tenant);
    const Result *result = database_run(content->database, sql, error);
    if (result) {
        *stream = (Stream){row_integer(result_row(result), "length"), read_part, content};
    }
    return result;
}

Bytes content_join(Arena *arena, const Result *parts) {
    GString *whole = arena_string_buffer(arena);
    LIST_EACH (const Row, part, parts->rows) {
        g_string_append_len(whole, *part->values, (gssize)*part->lengths);
    }
    arena_count(arena, whole->allocated_len);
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
