/* backflow backup and restore. A backup is a folder with the database's dump and, unless it came
 * from the environment, the key that seals the audit trail. */
#include <errno.h>
#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "backend/platform/database/dump.h"
#include "backend/platform/database/sql_file.h"
#include "backend/platform/keys/keys.h"

#define BACKUP_DUMP "database.sql"

static const ErrorType KEY_DIFFERS = {"audit_key_differs",
                                      ERROR_CONFLICT,
                                      {"{path} holds another audit key. Nothing was changed.",
                                       "{path} 中是另一把审计密钥，未做任何修改。"},
                                      {"Name a new folder.", "请指定新的目录。"}};

static const char *read_key(Arena *arena, const char *path) {
    char *key = NULL;
    g_file_get_contents(path, &key, NULL, NULL);
    return arena_own(arena, key, g_free);
}

/* Makes the folder `to` if need be. It never replaces another key. */
static bool copy_key(Arena *arena, const char *from, const char *to, Error *error) {
    const char *key = read_key(arena, arena_printf(arena, "%s/audit.key", from));
    const char *path = arena_printf(arena, "%s/audit.key", to);
    const char *present = read_key(arena, path);
    if (key && present) {
        return string_equals(key, present) ||
               error_raise(error, &KEY_DIFFERS, PARAMS("path", path));
    }
    return (g_mkdir_with_parents(to, 0700) == 0 &&
            (!key || g_file_set_contents(path, key, -1, NULL))) ||
           error_raise(error, &BACKUP_FILE_UNUSABLE,
                       PARAMS("path", to, "cause", g_strerror(errno)));
}

/* With --db, the data folder may be another installation's, and its key of no use. */
static bool has_key_of_database(const Server *server) {
    Error ignored = {.arena = server->arena};
    Connection *connection = connection_open(&server->address, &ignored);
    Sql *sql = sql_of(server->arena, "SELECT value FROM ge_counter WHERE name = 'audit-key'");
    const Result *first_key = connection ? connection_run(connection, sql, &ignored) : NULL;
    connection_close(connection);
    List keys = {0};
    audit_keys_read(server->arena, &server->options, &keys, &ignored);
    LIST_EACH (const AuditKey, key, keys) {
        if (first_key && result_row(first_key) &&
            key->id == row_integer(result_row(first_key), "value")) {
            return true;
        }
    }
    return false;
}

static void warn_of_missing_key(const Server *server, const char *folder) {
    if (string_is_empty(g_getenv("BACKFLOW_AUDIT_KEY")) && has_key_of_database(server)) {
        return;
    }
    const Text notice = {
        "This backup lacks a key that its audit trail and endpoints need. Keep the server's "
        "audit.key and BACKFLOW_AUDIT_KEY with it.",
        "该备份缺少校验审计记录和解密接口设置所需的密钥。请将服务器的 audit.key 和 "
        "BACKFLOW_AUDIT_KEY 与它一起保管。"};
    fprintf(stderr, "backflow: %s: %s\n", folder, text_in(notice, terminal_language()));
}

static const ErrorType BACKUP_EXISTS = {
    "backup_exists",
    ERROR_CONFLICT,
    {"{path} exists already.", "{path} 已存在。"},
    {"Name a new folder for each backup.", "请为每次备份指定新的目录。"}};

static bool back_up(Server *server, List arguments, Error *error) {
    const char *folder = list_first(arguments);
    const char *dump = arena_printf(server->arena, "%s/" BACKUP_DUMP, folder);
    if (g_file_test(dump, G_FILE_TEST_EXISTS)) {
        return error_raise(error, &BACKUP_EXISTS, PARAMS("path", dump));
    }
    if (!maintenance_require_data(server, error) || !server_find_database(server, true, error) ||
        !copy_key(server->arena, server->options.data, folder, error) ||
        !dump_write(&server->address, dump, error)) {
        return false;
    }
    warn_of_missing_key(server, folder);
    return true;
}

const Subcommand backup_command = {
    "backup",
    {"Write a backup, also while the server runs", "创建备份（服务器运行时也可以）"},
    .usage = "FOLDER - write a backup there, also while the server runs",
    .arguments_min = 1,
    .arguments_max = 1,
    .work = back_up};

static bool restore(Server *server, List arguments, Error *error) {
    const char *folder = list_first(arguments);
    const char *dump = arena_printf(server->arena, "%s/" BACKUP_DUMP, folder);
    if (!dump_check(dump, error) || !server_find_database(server, false, error) ||
        !copy_key(server->arena, folder, server->options.data, error) ||
        !dump_restore(&server->address, dump, error)) {
        return false;
    }
    warn_of_missing_key(server, folder);
    return true;
}

const Subcommand restore_command = {
    "restore",
    {"Restore a backup into an empty database", "将备份恢复到空数据库"},
    .usage = "FOLDER - restore that backup into a new data folder or an empty database",
    .arguments_min = 1,
    .arguments_max = 1,
    .work = restore};
