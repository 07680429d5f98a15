#include "backend/platform/database/migrate.h"

#include "backend/platform/database/migration_turn.h"
#include "backend/platform/database/requirements.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/log.h"
#include "schema/migrations.h"

static const ErrorType SCHEMA_TOO_NEW = {
    "schema_too_new",
    ERROR_CONFLICT,
    {"A newer Backflow has changed this database: its migration “{name}” is not known here.",
     "该数据库已被更新版本的 Backflow 修改：本版本不认识迁移“{name}”。"},
    {"Run the newer version, or restore a backup from before the upgrade.",
     "请运行更新的版本，或恢复升级前的备份。"}};

static const ErrorType MIGRATION_BLOCKED = {
    "migration_blocked",
    ERROR_UNAVAILABLE,
    {"Another server has been migrating this database for an hour.",
     "另一台服务器迁移该数据库已达一小时。"},
    {"Look at that server's log.", "请查看那台服务器的日志。"}};

static const ErrorType RESTORE_UNFINISHED = {
    "restore_unfinished",
    ERROR_CONFLICT,
    {"A restore into this database was cut off.", "对该数据库的恢复操作未完成。"},
    {"Run `backflow restore` again.", "请重新运行 `backflow restore`。"}};

static bool create_database(Arena *arena, DatabaseAddress address, Error *error) {
    Sql *sql = sql_of(arena, "CREATE DATABASE IF NOT EXISTS ");
    sql_add_name(sql, address.name);
    sql_add(sql, " CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin");
    address.name = NULL;
    Connection *connection = connection_open(&address, error);
    bool is_created = connection && connection_run(connection, sql, error);
    connection_close(connection);
    return is_created;
}

Connection *database_open_for_schema(Arena *arena, const DatabaseAddress *address, Error *error) {
    DatabaseAddress patient = *address;
    patient.is_patient = true;
    Connection *connection = connection_open(&patient, error);
    if (!connection && error->type == &DATABASE_MISSING && create_database(arena, patient, error)) {
        connection = connection_open(&patient, error);
    }
    Sql *sql =
        sql_of(arena, "SELECT GET_LOCK(CONCAT('backflow ', MD5(DATABASE())), 3600) AS is_held");
    const Result *lock = connection && database_check_requirements(connection, error)
                             ? connection_run(connection, sql, error)
                             : NULL;
    if (!lock ||
        (!row_bool(result_row(lock), "is_held") && !error_raise(error, &MIGRATION_BLOCKED, NULL))) {
        connection_close(connection);
        return NULL;
    }
    return connection;
}

bool database_list_tables(Connection *connection, SqlText condition, List *names, Error *error) {
    Sql *sql = sql_of(error->arena, "SELECT table_name AS name FROM information_schema.tables"
                                    " WHERE table_schema = DATABASE() AND ");
    sql_add_text(sql, condition);
    sql_add(sql, " ORDER BY BINARY table_name");
    const Result *result = connection_run(connection, sql, error);
    *names = result ? result_column(error->arena, result, "name") : (List){0};
    return result;
}

/* Even a CREATE that does nothing would halt every node of a Galera cluster for a moment. */
static bool list_applied(Arena *arena, Connection *connection, List *applied, Error *error) {
    List tables = {0};
    if (!database_list_tables(connection, SQL_TEXT("TRUE"), &tables, error)) {
        return false;
    }
    if (strings_contain(tables, RESTORE_MARKER)) {
        return error_raise(error, &RESTORE_UNFINISHED, NULL);
    }
    Sql *sql = sql_new(arena);
    if (!strings_contain(tables, "ge_migration")) {
        sql_statement(sql,
                      "CREATE TABLE IF NOT EXISTS ge_migration ("
                      " name VARCHAR(128) NOT NULL PRIMARY KEY, applied_at_ms BIGINT NOT NULL"
                      ") ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_nopad_bin");
    }
    size_t names = sql_statement(
        sql, "SELECT name FROM ge_migration WHERE name <> %s ORDER BY name", MIGRATION_TURN);
    const Result *results = connection_run(connection, sql, error);
    if (results) {
        *applied = result_column(arena, &results[names], "name");
    }
    return results;
}

static bool check_all_known(Arena *arena, List applied, Error *error) {
    List known = {0};
    for (const Migration *migration = MIGRATIONS; migration->name; migration++) {
        list_append(arena, &known, migration->name);
    }
    const char *unknown = list_last(strings_without(arena, applied, known));
    return !unknown || error_raise(error, &SCHEMA_TOO_NEW, PARAMS("name", unknown));
}

static bool apply(Arena *arena, Connection *connection, const Migration *migration, Error *error) {
    Sql *script = sql_new(arena);
    sql_add_text(script, (SqlText){migration->statements});
    Sql *record = sql_of(arena, "INSERT IGNORE INTO ge_migration VALUES (%s, %ld)", migration->name,
                         clock_now_ms());
    if (!connection_run(connection, script, error) || !connection_run(connection, record, error)) {
        error_add_context(error, (Text){"Migration {name}: ", "迁移 {name}："},
                          PARAMS("name", migration->name));
        return false;
    }
    log_event(LOG_DEBUG, "migrated", PARAMS("name", migration->name));
    return true;
}

/* An empty view, named after the text of the others, says that they are all there. A backup holds
 * no views, so after a restore it is missing too. `renewal` stays NULL if it is present. */
static bool plan_views(Arena *arena, Connection *connection, Sql **renewal, Error *error) {
    Sql *script = sql_new(arena);
    for (const Migration *file = VIEWS; file->name; file++) {
        sql_add_text(script, (SqlText){file->statements});
    }
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, script->text->str, -1);
    const char *marker = arena_printf(arena, "fl_version_%s", digest);
    List markers = {0};
    if (!database_list_tables(connection, SQL_TEXT("LEFT(table_name, 11) = 'fl_version_'"),
                              &markers, error)) {
        return false;
    }
    if (strings_contain(markers, marker)) {
        return true;
    }
    LIST_EACH (const char, old, markers) {
        sql_add(script, "DROP VIEW IF EXISTS ");
        sql_add_name(script, old);
        sql_add(script, ";");
    }
    sql_add(script, "CREATE OR REPLACE VIEW ");
    sql_add_name(script, marker);
    sql_add(script, " AS SELECT 1");
    *renewal = script;
    return true;
}

/* What the database lacks. */
typedef struct Plan {
    List migrations;
    Sql *views;
} Plan;

static bool make_plan(Arena *arena, Connection *connection, Plan *plan, Error *error) {
    List applied = {0};
    if (!list_applied(arena, connection, &applied, error) ||
        !check_all_known(arena, applied, error)) {
        return false;
    }
    for (const Migration *migration = MIGRATIONS; migration->name; migration++) {
        if (!strings_contain(applied, migration->name)) {
            list_append(arena, &plan->migrations, migration);
        }
    }
    return plan_views(arena, connection, &plan->views, error);
}

static bool bring_up_to_date(Arena *arena, Connection *connection, Error *error) {
    Plan plan = {0};
    bool is_well = make_plan(arena, connection, &plan, error);
    LIST_EACH (const Migration, migration, plan.migrations) {
        is_well = is_well && apply(arena, connection, migration, error);
    }
    return is_well && (!plan.views || connection_run(connection, plan.views, error));
}

/* An ordinary start takes no turn, so a server that dies in it keeps no other waiting. The plan is
 * made again in the turn, since the server before may have done the work. */
static bool migrate_in_turn(Arena *arena, Connection *connection, Error *error) {
    Plan plan = {0};
    if (!make_plan(arena, connection, &plan, error)) {
        return false;
    }
    if (!plan.migrations.count && !plan.views) {
        return true;
    }
    int64_t taken_at_ms = migration_turn_take(connection, error);
    if (!taken_at_ms) {
        return false;
    }
    bool is_well = bring_up_to_date(arena, connection, error);
    migration_turn_give_back(connection, taken_at_ms);
    return is_well;
}

bool database_migrate(Arena *arena, const DatabaseAddress *address, Error *error) {
    Connection *connection = database_open_for_schema(arena, address, error);
    const Result *galera =
        connection ? connection_run(connection, sql_of(arena, "SELECT @@wsrep_on AS is_on"), error)
                   : NULL;
    bool is_well = galera && (row_bool(result_row(galera), "is_on")
                                  ? migrate_in_turn(arena, connection, error)
                                  : bring_up_to_date(arena, connection, error));
    connection_close(connection);
    return is_well;
}
