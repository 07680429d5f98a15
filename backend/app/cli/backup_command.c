#include "backend/app/cli/backup.h"
#include "backend/platform/database/dump.h"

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
        !backup_copy_key(server->arena, server->options.data, folder, error) ||
        !dump_write(&server->address, dump, error)) {
        return false;
    }
    backup_warn_of_missing_key(server, folder);
    return true;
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
