#include "backend/app/cli/backup.h"
#include "backend/platform/database/dump.h"

static bool restore(Server *server, List arguments, Error *error) {
    const char *folder = list_first(arguments);
    const char *dump = arena_printf(server->arena, "%s/" BACKUP_DUMP, folder);
    if (!dump_check(dump, error) || !server_find_database(server, false, error) ||
        !backup_copy_key(server->arena, folder, server->options.data, error) ||
        !dump_restore(&server->address, dump, error)) {
        return false;
    }
    backup_warn_of_missing_key(server, folder);
    return true;
}

static int run(int argc, char **argv) {
    static const Maintenance RESTORE = {
        "FOLDER - restore that backup into a new data folder or an empty database", 1, 1, restore};
    return maintenance_run(&RESTORE, argc, argv);
}

const Subcommand restore_command = {
    "restore", {"Restore a backup into an empty database", "将备份恢复到空数据库"}, run};
