#include <errno.h>
#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "backend/features/archive/archive.h"
#include "backend/platform/database/sql_file.h"
#include "backend/platform/support/clock.h"
#include "engine/base/duration.h"

static const ErrorType DAYS_INVALID = {
    "days_invalid",
    ERROR_MALFORMED,
    {"“{days}” is not a number of days.", "“{days}”不是有效的天数。"},
    {"For example: backflow archive 365 /srv/archive", "例如：backflow archive 365 /srv/archive"}};

enum {
    DAYS_MAX = 100 * 366
};

static bool archive(Server *server, List arguments, Error *error) {
    const char *folder = list_last(arguments);
    gint64 days = 0;
    if (!g_ascii_string_to_signed(list_first(arguments), 10, 0, DAYS_MAX, &days, NULL)) {
        return error_raise(error, &DAYS_INVALID, PARAMS("days", list_first(arguments)));
    }
    if (!maintenance_connect(server, error)) {
        return false;
    }
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return error_raise(error, &BACKUP_FILE_UNUSABLE,
                           PARAMS("path", folder, "cause", g_strerror(errno)));
    }
    int64_t count = 0;
    bool is_done = archive_write(server, folder, clock_now_ms() - days * DAY_MS, &count, error);
    const Text label = {"Requests archived:", "已归档的申请数："};
    printf("%s %ld\n", text_in(label, terminal_language()), count);
    return is_done;
}

const Subcommand archive_command = {
    "archive",
    {"Move requests that ended long ago into files", "将早已结束的申请移入归档文件"},
    .usage = "DAYS FOLDER - move the requests that ended more than DAYS ago into files there",
    .arguments_min = 2,
    .arguments_max = 2,
    .work = archive};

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

const Subcommand unarchive_command = {"unarchive",
                                      {"Put archived requests back", "将已归档的申请恢复到数据库"},
                                      .usage = "FILE... - put these archived requests back",
                                      .arguments_min = 1,
                                      .arguments_max = SIZE_MAX,
                                      .work = unarchive};
