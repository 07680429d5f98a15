#include <errno.h>
#include <stdio.h>

#include "backend/cli/backup.h"
#include "backend/database/dump.h"

static const ErrorType BACKUP_EXISTS = {
    "backup_exists",
    ERROR_CONFLICT,
    {"{path} exists already.", "{path} 已存在。"},
    {"Name a new folder for each backup.", "请为每次备份指定新的目录。"}};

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

bool backup_copy_key(Arena *arena, const char *from, const char *to, Error *error) {
    const char *key = read_key(arena, arena_printf(arena, "%s/audit.key", from));
    const char *path = arena_printf(arena, "%s/audit.key", to);
    const char *present = read_key(arena, path);
    if (!key) {
        const Text notice = {"No audit.key can be read there. Keep the server's audit key, or its "
                             "BACKFLOW_AUDIT_KEY, with the backup: the audit trail needs it.",
                             "无法从中读取 audit.key。请将服务器的审计密钥或 BACKFLOW_AUDIT_KEY "
                             "与备份一起保管，校验审计记录需要它。"};
        fprintf(stderr, "backflow: %s: %s\n", from, text_in(notice, terminal_language()));
    }
    if (key && present) {
        return string_equals(key, present) ||
               error_raise(error, &KEY_DIFFERS, PARAMS("path", path));
    }
    return (g_mkdir_with_parents(to, 0700) == 0 &&
            (!key || g_file_set_contents(path, key, -1, NULL))) ||
           error_raise(error, &BACKUP_FILE_UNUSABLE,
                       PARAMS("path", to, "cause", g_strerror(errno)));
}

static bool back_up(Server *server, List arguments, Error *error) {
    const char *folder = list_first(arguments);
    const char *dump = arena_printf(server->arena, "%s/" BACKUP_DUMP, folder);
    if (g_file_test(dump, G_FILE_TEST_EXISTS)) {
        return error_raise(error, &BACKUP_EXISTS, PARAMS("path", dump));
    }
    return maintenance_require_data(server, error) && server_find_database(server, true, error) &&
           backup_copy_key(server->arena, server->options.data, folder, error) &&
           dump_write(&server->address, dump, error);
}

static int run(int argc, char **argv) {
    static const Maintenance BACKUP = {"FOLDER - write a backup there, also while the server runs",
                                       1, 1, back_up};
    return maintenance_run(&BACKUP, argc, argv);
}

const Subcommand backup_command = {
    "backup",
    {"Write a backup, also while the server runs", "创建备份（服务器运行时也可以）"},
    run};
