#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "backend/features/archive/archive.h"

static bool unarchive(Server *server, List paths, Error *error) {
    if (!maintenance_connect(server, error)) {
        return false;
    }
    int64_t count = 0;
    bool is_done = true;
    LIST_EACH (const char, path, paths) {
        is_done = is_done && archive_restore(server, path, &count, error);
    }
    const Text label = {"Requests put back:", "已恢复的申请数："};
    printf("%s %ld\n", text_in(label, terminal_language()), count);
    return is_done;
}

static int run(int argc, char **argv) {
    static const Maintenance UNARCHIVE = {"FILE... - put these archived requests back", 1, SIZE_MAX,
                                          unarchive};
    return maintenance_run(&UNARCHIVE, argc, argv);
}

const Subcommand unarchive_command = {
    "unarchive", {"Put archived requests back", "将已归档的申请恢复到数据库"}, run};
