#include "backend/app/cli/maintenance.h"

#include <sys/stat.h>

static const ErrorType ARGUMENTS_WRONG = {
    "arguments_wrong",
    ERROR_MALFORMED,
    {"Usage: {command} {usage}", "用法：{command} {usage}"},
    {"--help lists the options.", "可用 --help 查看所有选项。"}};

static const ErrorType DATA_MISSING = {
    "data_missing",
    ERROR_NOT_FOUND,
    {"There is no database in {folder}, or you may not read it.",
     "{folder} 中没有数据库，或您无权读取。"},
    {"Give the same --data or --db as the server has, and run this as its user.",
     "请使用与服务器相同的 --data 或 --db，并以其用户身份运行。"}};

static const ErrorType TABLES_MISSING = {
    "tables_missing",
    ERROR_NOT_FOUND,
    {"The database “{name}” does not exist, or is not Backflow's. Nothing was changed.",
     "数据库“{name}”不存在，或不属于 Backflow，未做任何修改。"},
    {"Give the same --db as the server has.", "请使用与服务器相同的 --db。"}};

static int status_of(const Error *error) {
    const char *const *of_calls = PARAMS("days_invalid", "password_missing", "origin_url_invalid");
    return g_strv_contains(of_calls, error->type->code) ? EXIT_WRONG_CALL : EXIT_FAILURE;
}

int maintenance_run(const Subcommand *command, int argc, char **argv) {
    umask(S_IRWXG | S_IRWXO);
    Server server = {.parts = &PARTS, .arena = arena_new()};
    Error error = {.arena = server.arena};
    List arguments = {0};
    int status = EXIT_WRONG_CALL;
    if (options_read(server.arena, argc, argv, command->usage, &server.options, &arguments,
                     &error)) {
        if (arguments.count < command->arguments_min || arguments.count > command->arguments_max) {
            error_raise(&error, &ARGUMENTS_WRONG,
                        PARAMS("command", g_get_prgname(), "usage", command->usage));
        } else {
            bool is_done = command->work(&server, arguments, &error);
            status = is_done ? EXIT_SUCCESS : status_of(&error);
        }
    }
    if (status != EXIT_SUCCESS) {
        terminal_print_error(&error);
    }
    server_close(&server);
    arena_free(server.arena);
    return status;
}

bool maintenance_require_data(const Server *server, Error *error) {
    const Options *options = &server->options;
    const char *path = arena_printf(server->arena, "%s/mariadb/data", options->data);
    return options->db || g_file_test(path, G_FILE_TEST_IS_DIR) ||
           error_raise(error, &DATA_MISSING, PARAMS("folder", options->data));
}

/* Under a mistyped name a new database would be made, and pass every check. */
static bool require_tables(const char *url, Error *error) {
    DatabaseAddress address;
    if (!database_address_parse(error->arena, url, &address, error)) {
        return false;
    }
    Connection *connection = connection_open(&address, error);
    Sql *sql = sql_of(error->arena, "SHOW TABLES LIKE 'ge_migration'");
    const Result *tables = connection ? connection_run(connection, sql, error) : NULL;
    connection_close(connection);
    if (tables ? !result_row(tables) : error->type == &DATABASE_MISSING) {
        return error_raise(error, &TABLES_MISSING, PARAMS("name", address.name));
    }
    return tables;
}

bool maintenance_connect(Server *server, Error *error) {
    const char *url = server->options.db;
    return (url ? require_tables(url, error) : maintenance_require_data(server, error)) &&
           server_connect(server, true, error) && server_start(server, LAST_FOR_READING, error);
}
