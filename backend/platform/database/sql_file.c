#include "backend/platform/database/sql_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

const ErrorType BACKUP_FILE_UNUSABLE = {
    "backup_file_unusable",
    ERROR_UNAVAILABLE,
    {"{path}: {cause}.", "{path}：{cause}。"},
    {"Check the path, its permissions and the free space.", "请检查路径、权限和剩余空间。"}};

static const ErrorType FILE_DAMAGED = {
    "backup_damaged",
    ERROR_REFUSED,
    {"{path} is not a whole Backflow {kind}. Nothing was changed.",
     "{path} 不是完整的 Backflow 文件（{kind}），未做任何修改。"},
    {"Copy it again, or use another.", "请重新复制，或改用其他文件。"}};

#define FIRST_LINE "-- Backflow %s, format 1\n"
#define LAST_LINE "-- SHA-256 of the lines above: %s\n"

enum {
    INSERT_BYTES = 512 * 1024
};

struct SqlFile {
    const char *path;
    FILE *stream;
    GChecksum *checksum;
    const char *insert_head;
    Sql *insert;
};

static bool refuse_file(const char *path, Error *error) {
    return error_raise(error, &BACKUP_FILE_UNUSABLE,
                       PARAMS("path", path, "cause", g_strerror(errno)));
}

static bool write_text(SqlFile *file, const char *text, Error *error) {
    g_checksum_update(file->checksum, (const guchar *)text, -1);
    return fputs(text, file->stream) >= 0 || refuse_file(file->path, error);
}

bool sql_file_add(SqlFile *file, const char *statement, Error *error) {
    return write_text(file, statement, error) && write_text(file, ";\n", error);
}

static bool flush_insert(SqlFile *file, Error *error) {
    GString *text = file->insert->text;
    bool is_written = !text->len || sql_file_add(file, text->str, error);
    g_string_truncate(text, 0);
    return is_written;
}

/* A large row gets a statement of its own, so none is longer than the one that first wrote it. */
static bool write_row(void *context, const Row *row, Error *error) {
    SqlFile *file = context;
    Sql *insert = file->insert;
    size_t size = insert->text->len;
    for (size_t i = 0; i < row->count; i++) {
        size += row->lengths[i];
    }
    if (size > INSERT_BYTES && !flush_insert(file, error)) {
        return false;
    }
    sql_add_text(insert, (SqlText){insert->text->len ? "," : file->insert_head});
    for (size_t i = 0; i < row->count; i++) {
        sql_add_text(insert, (SqlText){i ? "," : "("});
        if (row->values[i]) {
            sql_add_bytes(insert, row->values[i], row->lengths[i]);
        } else {
            sql_add(insert, "NULL");
        }
    }
    sql_add(insert, ")");
    return true;
}

Sql *sql_on_table(Arena *arena, const char *start, const char *table, const char *rest) {
    Sql *sql = sql_of(arena, " ");
    sql_add_text(sql, (SqlText){start});
    sql_add_name(sql, table);
    sql_add_text(sql, (SqlText){rest});
    return sql;
}

bool sql_file_add_rows(SqlFile *file, Connection *connection, const char *table,
                       const char *condition, Error *error) {
    Arena *arena = error->arena;
    Sql *sql =
        sql_of(arena,
               "SELECT GROUP_CONCAT('`', column_name, '`' ORDER BY ordinal_position) AS names"
               " FROM information_schema.columns WHERE table_schema = DATABASE()"
               " AND table_name = %s AND is_generated = 'NEVER'",
               table);
    const Result *names = connection_run(connection, sql, error);
    if (!names) {
        return false;
    }
    const char *columns = row_text(result_row(names), "names");
    file->insert_head = arena_printf(arena, "INSERT INTO `%s` (%s) VALUES ", table, columns);
    sql = sql_on_table(arena, arena_printf(arena, "SELECT %s FROM", columns), table, "WHERE ");
    sql_add_text(sql, (SqlText){condition});
    return connection_each_row(connection, sql, write_row, file, error) &&
           flush_insert(file, error);
}

/* A new name is on the disk only once its folder is. */
static bool rename_for_good(const char *draft, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    bool is_renamed = rename(draft, path) == 0 && fsync(descriptor) == 0;
    close(descriptor);
    return is_renamed;
}

static bool finish(const SqlFile *file, const char *path, Error *error) {
    return (fprintf(file->stream, LAST_LINE, g_checksum_get_string(file->checksum)) > 0 &&
            fflush(file->stream) == 0 && fsync(fileno(file->stream)) == 0 &&
            rename_for_good(file->path, path)) ||
           refuse_file(path, error);
}

bool sql_file_write(const char *path, const char *kind, SqlFileWriter write, void *context,
                    Error *error) {
    Arena *arena = error->arena;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const char *draft = arena_printf(arena, "%s.part", path);
    SqlFile file = {draft, fopen(draft, "we"), checksum, .insert = sql_new(arena)};
    if (!file.stream) {
        return refuse_file(draft, error);
    }
    bool is_written = write_text(&file, arena_printf(arena, FIRST_LINE, kind), error) &&
                      write(&file, context, error) && finish(&file, path, error);
    fclose(file.stream);
    unlink(draft);
    return is_written;
}

static bool each_line(const char *path,
                      bool (*visit)(void *context, const char *line, Error *error), void *context,
                      Error *error) {
    FILE *stream = fopen(path, "re");
    if (!stream) {
        return refuse_file(path, error);
    }
    char *line = NULL;
    size_t capacity = 0;
    bool is_well = true;
    while (is_well && getline(&line, &capacity, stream) > 0) {
        is_well = visit(context, line, error);
    }
    is_well = is_well && (!ferror(stream) || refuse_file(path, error));
    free(line);
    fclose(stream);
    return is_well;
}

typedef struct Check {
    GChecksum *checksum;
    const char *first_line;
    bool is_of_kind;
    bool is_whole; /* the latest line is the digest of all before it */
} Check;

static bool check_line(void *context, const char *line, Error *error G_GNUC_UNUSED) {
    Check *check = context;
    g_autoptr(GChecksum) so_far = g_checksum_copy(check->checksum);
    g_autofree char *last_line = g_strdup_printf(LAST_LINE, g_checksum_get_string(so_far));
    check->is_of_kind |= string_equals(line, check->first_line);
    check->is_whole = string_equals(line, last_line);
    g_checksum_update(check->checksum, (const guchar *)line, -1);
    return true;
}

bool sql_file_check(const char *path, const char *kind, Error *error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    Check check = {.checksum = checksum,
                   .first_line = arena_printf(error->arena, FIRST_LINE, kind)};
    return each_line(path, check_line, &check, error) &&
           ((check.is_of_kind && check.is_whole) ||
            error_raise(error, &FILE_DAMAGED, PARAMS("path", path, "kind", kind)));
}

static bool run_line(void *connection, const char *line, Error *error) {
    Arena *scratch = arena_new();
    Sql *sql = sql_new(scratch);
    sql_add_text(sql, (SqlText){line});
    bool is_run = g_str_has_prefix(line, "--") || connection_run(connection, sql, error);
    arena_free(scratch);
    return is_run;
}

bool sql_file_run(const char *path, Connection *connection, Error *error) {
    return each_line(path, run_line, connection, error);
}
