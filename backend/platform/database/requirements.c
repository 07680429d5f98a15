#include "backend/platform/database/requirements.h"

enum {
    /* The first with JSON_TABLE, without which no view can be made. */
    VERSION_MIN = 100600,
    PACKET_BYTES_MIN = 16 * 1024 * 1024,
};

static const ErrorType VERSION_TOO_OLD = {
    "database_too_old",
    ERROR_CONFLICT,
    {"MariaDB {version} is too old for Backflow.",
     "MariaDB {version} 版本过旧，Backflow 无法使用。"},
    {"Use MariaDB 10.11 or later.", "请使用 MariaDB 10.11 或更新的版本。"}};

static const ErrorType SETTING_UNSUITABLE = {
    "database_setting_unsuitable",
    ERROR_CONFLICT,
    {"Backflow cannot work with MariaDB's setting {name} = {value}.",
     "MariaDB 的设置 {name} = {value} 不适用于 Backflow。"},
    {"Set {name} = {wanted} on that MariaDB.", "请在该 MariaDB 上设置 {name} = {wanted}。"}};

static bool refuse(const Row *row, const char *name, const char *wanted, Error *error) {
    return error_raise(error, &SETTING_UNSUITABLE,
                       PARAMS("name", name, "value", row_text(row, name), "wanted", wanted));
}

/* 10.11.5-MariaDB gives 101100. */
static int64_t version_number(const char *version) {
    char *rest = NULL;
    int64_t major = g_ascii_strtoll(version, &rest, 10);
    return major * 10000 + g_ascii_strtoll(rest + (*rest == '.'), NULL, 10) * 100;
}

bool database_check_requirements(Connection *connection, Error *error) {
    Sql *sql = sql_of(error->arena,
                      "SELECT VERSION() AS version, @@max_allowed_packet AS max_allowed_packet,"
                      " @@log_bin AS log_bin, @@binlog_format AS binlog_format");
    const Result *result = connection_run(connection, sql, error);
    if (!result) {
        return false;
    }
    const Row *row = result_row(result);
    if (version_number(row_text(row, "version")) < VERSION_MIN) {
        return error_raise(error, &VERSION_TOO_OLD, PARAMS("version", row_text(row, "version")));
    }
    if (row_integer(row, "max_allowed_packet") < PACKET_BYTES_MIN) {
        return refuse(row, "max_allowed_packet", "16M", error);
    }
    /* InnoDB cannot log statements that run under READ COMMITTED. */
    bool logs_statements =
        row_bool(row, "log_bin") && string_equals(row_text(row, "binlog_format"), "STATEMENT");
    return !logs_statements || refuse(row, "binlog_format", "ROW", error);
}
