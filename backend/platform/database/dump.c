#include "backend/platform/database/dump.h"

#include "backend/platform/database/migrate.h"

#define FILE_KIND "backup"

static const ErrorType DATABASE_NOT_EMPTY = {
    "database_not_empty",
    ERROR_CONFLICT,
    {"The database already holds tables. Nothing was changed.",
     "该数据库中已有数据表，未做任何修改。"},
    {"Restore into a new folder with --data, or into a new database with --db.",
     "请用 --data 指定新目录，或用 --db 指定新数据库。"}};

static const ErrorType NOTHING_TO_BACK_UP = {
    "nothing_to_back_up",
    ERROR_CONFLICT,
    {"The database is not Backflow's, or a restore into it was cut off. No backup was made.",
     "该数据库不属于 Backflow，或对它的恢复未完成，因此没有创建备份。"},
    {"Give the same --data or --db as the server has.", "请使用与服务器相同的 --data 或 --db。"}};

static bool write_table(SqlFile *file, Connection *connection, const char *table, Error *error) {
    Arena *arena = error->arena;
    const Result *result =
        connection_run(connection, sql_on_table(arena, "SHOW CREATE TABLE", table, ""), error);
    char *creation =
        result ? arena_copy_string(arena, row_text(result_row(result), "Create Table")) : NULL;
    return creation && sql_file_add(file, g_strdelimit(creation, "\n", ' '), error) &&
           sql_file_add_rows(file, connection, table, "TRUE", error);
}

/* Views hold no data, and a server makes them at its start. */
static bool list_tables(Connection *connection, List *tables, Error *error) {
    return database_list_tables(connection, SQL_TEXT("table_type = 'BASE TABLE'"), tables, error);
}

static bool check_whole(List tables, Error *error) {
    return (strings_contain(tables, "ge_migration") && !strings_contain(tables, RESTORE_MARKER)) ||
           error_raise(error, &NOTHING_TO_BACK_UP, NULL);
}

static bool write_tables(SqlFile *file, void *connection, Error *error) {
    Sql *sql = sql_of(error->arena, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
    sql_statement(sql, "START TRANSACTION WITH CONSISTENT SNAPSHOT, READ ONLY");
    List tables = {0};
    bool is_well = connection_run(connection, sql, error) &&
                   list_tables(connection, &tables, error) && check_whole(tables, error);
    LIST_EACH (const char, table, tables) {
        is_well = is_well && write_table(file, connection, table, error);
    }
    return is_well;
}

bool dump_write(const DatabaseAddress *address, const char *path, Error *error) {
    DatabaseAddress patient = *address;
    patient.is_patient = true;
    Connection *connection = connection_open(&patient, error);
    bool is_written =
        connection && sql_file_write(path, FILE_KIND, write_tables, connection, error);
    connection_close(connection);
    return is_written;
}

bool dump_check(const char *path, Error *error) {
    return sql_file_check(path, FILE_KIND, error);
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
            sql_append_batch(sql, sql_on_table(error->arena, "DROP TABLE", table, ""));
        }
    }
    return connection_run(connection, sql, error);
}

bool dump_restore(const DatabaseAddress *address, const char *path, Error *error) {
    Connection *connection = database_open_for_schema(error->arena, address, error);
    bool is_restored =
        connection && clear(connection, error) && sql_file_run(path, connection, error) &&
        connection_run(connection, sql_of(error->arena, "DROP TABLE " RESTORE_MARKER), error);
    connection_close(connection);
    return is_restored;
}
