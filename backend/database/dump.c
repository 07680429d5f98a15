#include "backend/database/dump.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "backend/database/migrate.h"

const ErrorType BACKUP_FILE_UNUSABLE = {
    "backup_file_unusable",
    ERROR_UNAVAILABLE,
    {"{path}: {cause}.", "{path}：{cause}。"},
    {"Check the path, its permissions and the free space.", "请检查路径、权限和剩余空间。"}};

static const ErrorType BACKUP_DAMAGED = {
    "backup_damaged",
    ERROR_REFUSED,
    {"{path} is not a whole Backflow backup. Nothing was changed.",
     "{path} 不是完整的 Backflow 备份，未做任何修改。"},
    {"Copy it again, or use another backup.", "请重新复制，或改用其他备份。"}};

static const ErrorType DATABASE_NOT_EMPTY = {
    "database_not_empty",
    ERROR_CONFLICT,
    {"The database already holds tables. Nothing was changed.",
     "该数据库中已有数据表，未做任何修改。"},
    {"Restore into a new folder with --data, or into a new database with --db.",
     "请用 --data 指定新目录，或用 --db 指定新数据库。"}};

#define FIRST_LINE "-- Backflow backup, format 1\n"
#define LAST_LINE "-- SHA-256 of the lines above: %s\n"

enum {
    INSERT_BYTES = 512 * 1024
};

typedef struct Writer {
    const char *path;
    FILE *file;
    GChecksum *checksum;
    const char *insert_head;
    Sql *insert;
} Writer;

static bool refuse_file(const char *path, Error *error) {
    return error_raise(error, &BACKUP_FILE_UNUSABLE,
                       PARAMS("path", path, "cause", g_strerror(errno)));
}

static bool write_text(Writer *writer, const char *text, Error *error) {
    g_checksum_update(writer->checksum, (const guchar *)text, -1);
    return fputs(text, writer->file) >= 0 || refuse_file(writer->path, error);
}

static bool flush_insert(Writer *writer, Error *error) {
    GString *text = writer->insert->text;
    bool is_written = !text->len || write_text(writer, g_string_append(text, ";\n")->str, error);
    g_string_truncate(text, 0);
    return is_written;
}

/* A large row gets a statement of its own, so none is longer than the one that first wrote it. */
static bool write_row(void *context, const Row *row, Error *error) {
    Writer *writer = context;
    Sql *insert = writer->insert;
    size_t size = insert->text->len;
    for (size_t i = 0; i < row->count; i++) {
        size += row->lengths[i];
    }
    if (size > INSERT_BYTES && !flush_insert(writer, error)) {
        return false;
    }
    sql_add_raw(insert, insert->text->len ? "," : writer->insert_head);
    for (size_t i = 0; i < row->count; i++) {
        sql_add_raw(insert, i ? "," : "(");
        if (row->values[i]) {
            sql_add_bytes(insert, row->values[i], row->lengths[i]);
        } else {
            sql_add_raw(insert, "NULL");
        }
    }
    sql_add_raw(insert, ")");
    return true;
}

/* For the names of the database's own tables and columns, which cannot go in as strings. */
static Sql *statement_on(Arena *arena, const char *start, const char *table) {
    Sql *sql = sql_of(arena, " ");
    sql_add_raw(sql, arena_printf(arena, "%s `%s`", start, table));
    return sql;
}

static bool write_table(Writer *writer, Connection *connection, const char *table, Error *error) {
    Arena *arena = error->arena;
    Sql *sql = statement_on(arena, "SHOW CREATE TABLE", table);
    sql_statement(sql,
                  "SELECT GROUP_CONCAT('`', column_name, '`' ORDER BY ordinal_position)"
                  " FROM information_schema.columns WHERE table_schema = DATABASE()"
                  " AND table_name = %s AND is_generated = 'NEVER'",
                  table);
    const Result *results = connection_run(connection, sql, error);
    if (!results) {
        return false;
    }
    char *creation = arena_copy_string(arena, row_text(result_row(&results[0]), 1));
    const char *columns = row_text(result_row(&results[1]), 0);
    writer->insert_head = arena_printf(arena, "INSERT INTO `%s` (%s) VALUES ", table, columns);
    sql = statement_on(arena, arena_printf(arena, "SELECT %s FROM", columns), table);
    return write_text(writer, arena_printf(arena, "%s;\n", g_strdelimit(creation, "\n", ' ')),
                      error) &&
           connection_each_row(connection, sql, write_row, writer, error) &&
           flush_insert(writer, error);
}

static bool list_tables(Connection *connection, List *tables, Error *error) {
    Sql *sql = sql_of(error->arena, "SHOW FULL TABLES WHERE Table_type = 'BASE TABLE'");
    const Result *result = connection_run(connection, sql, error);
    *tables = result ? result_column(error->arena, result, 0) : (List){0};
    return result;
}

static bool write_tables(Writer *writer, Connection *connection, Error *error) {
    Sql *sql = sql_of(error->arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    List tables = {0};
    bool is_well = connection_run(connection, sql, error) &&
                   list_tables(connection, &tables, error) && write_text(writer, FIRST_LINE, error);
    LIST_EACH (const char, table, tables) {
        is_well = is_well && write_table(writer, connection, table, error);
    }
    return is_well &&
           ((fprintf(writer->file, LAST_LINE, g_checksum_get_string(writer->checksum)) > 0 &&
             fflush(writer->file) == 0 && fsync(fileno(writer->file)) == 0) ||
            refuse_file(writer->path, error));
}

bool dump_write(const DatabaseAddress *address, const char *path, Error *error) {
    DatabaseAddress patient = *address;
    patient.is_patient = true;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    const char *draft = arena_printf(error->arena, "%s.part", path);
    Writer writer = {draft, fopen(draft, "we"), checksum, .insert = sql_new(error->arena)};
    if (!writer.file) {
        return refuse_file(draft, error);
    }
    Connection *connection = connection_open(&patient, error);
    bool is_written = connection && write_tables(&writer, connection, error) &&
                      (rename(draft, path) == 0 || refuse_file(path, error));
    connection_close(connection);
    fclose(writer.file);
    unlink(draft);
    return is_written;
}

static bool each_line(const char *path,
                      bool (*visit)(void *context, const char *line, Error *error), void *context,
                      Error *error) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return refuse_file(path, error);
    }
    char *line = NULL;
    size_t capacity = 0;
    bool is_well = true;
    while (is_well && getline(&line, &capacity, file) > 0) {
        is_well = visit(context, line, error);
    }
    is_well = is_well && (!ferror(file) || refuse_file(path, error));
    free(line);
    fclose(file);
    return is_well;
}

typedef struct Check {
    GChecksum *checksum;
    bool is_whole; /* the latest line is the digest of all before it */
} Check;

static bool check_line(void *context, const char *line, Error *error G_GNUC_UNUSED) {
    Check *check = context;
    g_autoptr(GChecksum) so_far = g_checksum_copy(check->checksum);
    g_autofree char *last_line = g_strdup_printf(LAST_LINE, g_checksum_get_string(so_far));
    check->is_whole = string_equals(line, last_line);
    g_checksum_update(check->checksum, (const guchar *)line, -1);
    return true;
}

bool dump_check(const char *path, Error *error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    Check check = {.checksum = checksum};
    return each_line(path, check_line, &check, error) &&
           (check.is_whole || error_raise(error, &BACKUP_DAMAGED, PARAMS("path", path)));
}

static bool run_line(void *connection, const char *line, Error *error) {
    Arena *scratch = arena_new();
    Sql *sql = sql_new(scratch);
    sql_add_raw(sql, line);
    bool is_run = g_str_has_prefix(line, "--") || connection_run(connection, sql, error);
    arena_free(scratch);
    return is_run;
}

static bool clear(Connection *connection, Error *error) {
    List tables = {0};
    if (!list_tables(connection, &tables, error)) {
        return false;
    }
    if (tables.count && !strings_contain(tables, RESTORE_MARKER)) {
        return error_raise(error, &DATABASE_NOT_EMPTY, NULL);
    }
    Sql *sql =
        sql_of(error->arena, "CREATE TABLE IF NOT EXISTS " RESTORE_MARKER " (id INT PRIMARY KEY)");
    LIST_EACH (const char, table, tables) {
        if (!string_equals(table, RESTORE_MARKER)) {
            sql_append_batch(sql, statement_on(error->arena, "DROP TABLE", table));
        }
    }
    return connection_run(connection, sql, error);
}

bool dump_restore(const DatabaseAddress *address, const char *path, Error *error) {
    Connection *connection = database_open_for_schema(error->arena, address, error);
    bool is_restored =
        connection && clear(connection, error) && each_line(path, run_line, connection, error) &&
        connection_run(connection, sql_of(error->arena, "DROP TABLE " RESTORE_MARKER), error);
    connection_close(connection);
    return is_restored;
}
