#include "backend/platform/database/connection.h"

#include <errmsg.h>
#include <mysql.h>
#include <mysqld_error.h>
#include <poll.h>
#include <string.h>

#include "backend/platform/support/effort.h"
#include "backend/platform/support/log.h"
#include "engine/base/memory.h"

const ErrorType DATABASE_UNREACHABLE = {
    "database_unreachable",
    ERROR_UNAVAILABLE,
    {"The database cannot be reached at {address}: {cause}",
     "无法连接位于 {address} 的数据库：{cause}"},
    {"Check that MariaDB is running, and that its address, user and password are right.",
     "请检查 MariaDB 是否在运行，以及地址、用户名和密码是否正确。"}};
const ErrorType DATABASE_MISSING = {
    "database_missing",
    ERROR_UNAVAILABLE,
    {"The database does not exist: {cause}", "数据库不存在：{cause}"},
    {"Create it, or let Backflow's user create it.",
     "请先创建该数据库，或授权 Backflow 的用户创建。"}};
const ErrorType DATABASE_LOST = {
    "database_lost",
    ERROR_UNAVAILABLE,
    {"The connection to the database broke, so the outcome is not known.",
     "与数据库的连接中断，无法确定操作是否已生效。"},
    {"Try again with the same Idempotency-Key.", "请使用相同的 Idempotency-Key 重试。"}};
const ErrorType DATABASE_CONTENDED = {"database_contended",
                                      ERROR_UNAVAILABLE,
                                      {"Others are changing the same data. Nothing was changed.",
                                       "其他人正在修改同一数据，本次操作未生效。"},
                                      {"Try again.", "请重试。"}};
const ErrorType DATABASE_DUPLICATE = {"already_exists",
                                      ERROR_CONFLICT,
                                      {"That exists already.", "该记录已存在。"},
                                      {"Refresh, and try again.", "请刷新后重试。"}};
const ErrorType DATABASE_TOO_LARGE = {
    "too_large_to_store",
    ERROR_TOO_LARGE,
    {"A value is too long, or this would store more than 15 MiB at once. Nothing was changed.",
     "某个值过长，或一次保存的数据超过 15 MiB，本次操作未生效。"},
    {"Send less, shorten ids and names, or let the model wait between its steps.",
     "请减少数据量、缩短标识和名称，或在模型的节点之间加入等待。"}};
const ErrorType DATABASE_FULL = {
    "database_full",
    ERROR_UNAVAILABLE,
    {"The database has run out of room. Nothing was changed.", "数据库空间已满，本次操作未生效。"},
    {"Ask an admin to free some disk space.", "请联系管理员释放磁盘空间。"}};
const ErrorType DATABASE_READ_ONLY = {
    "database_read_only",
    ERROR_UNAVAILABLE,
    {"The database is read-only. Nothing was changed.", "数据库处于只读状态，本次操作未生效。"},
    {"Try again in a moment. If it lasts, ask an admin whether Backflow is connected to a replica.",
     "请稍后重试。如果持续如此，请联系管理员检查 Backflow 是否连接到了从库。"}};
static const ErrorType DATABASE_TOO_SLOW = {
    "database_too_slow",
    ERROR_UNAVAILABLE,
    {"The database needed too long for this, and gave up. Nothing was changed.",
     "数据库处理耗时过长，已中止，本次操作未生效。"},
    {"Narrow the search, or try again later.", "请缩小查询范围，或稍后重试。"}};
const ErrorType DATABASE_FAILED = {
    "database_failed",
    ERROR_INTERNAL,
    {"The database refused a statement, with error {number}. Nothing was changed.",
     "数据库拒绝了一条语句（错误 {number}），本次操作未生效。"},
    {"The server's log has the cause.", "原因见服务器日志。"}};

/* sql.c relies on a sql_mode without NO_BACKSLASH_ESCAPES. On Galera, wsrep_sync_wait makes a
 * statement see what another node has committed. */
static const char SESSION_SETTINGS[] =
    "SET NAMES utf8mb4 COLLATE utf8mb4_nopad_bin, autocommit = 1, time_zone = '+00:00',"
    " sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',"
    " innodb_lock_wait_timeout = 10, group_concat_max_len = 16777216,"
    " max_recursive_iterations = 1000000, wsrep_sync_wait = 7";
/* The variable for this has another name from MariaDB 11.1 on. */
static const char ISOLATION[] = "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED";

static const unsigned CONNECT_TIMEOUT_S = 5;
static const unsigned ANSWER_TIMEOUT_S = 60;
/* A little sooner, or MariaDB would go on with a statement that nobody waits for. */
static const char STATEMENT_TIMEOUT[] = "SET max_statement_time = 55";

enum {
    /* A small read may take this long, on a slow disk or behind many others. */
    SMALL_READ_US = 200 * 1000,
    BUFFER_BYTES_MAX = 2 * 1024 * 1024,
};

struct Connection {
    MYSQL *mysql;
    bool is_lost;
    bool is_galera;
};

static const char *place_of(Arena *arena, const DatabaseAddress *address) {
    if (address->socket) {
        return address->socket;
    }
    return arena_printf(arena, "%s:%d", address->host ? address->host : "localhost",
                        address->port ? address->port : MARIADB_PORT);
}

/* Only with the check of the certificate does the library refuse a server that offers no TLS. */
static void require_tls(MYSQL *mysql, const DatabaseAddress *address) {
    const my_bool yes = 1;
    mysql_ssl_set(mysql, address->tls_key, address->tls_cert, address->tls_ca, NULL, NULL);
    mysql_options(mysql, MYSQL_OPT_SSL_ENFORCE, &yes);
    mysql_options(mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &yes);
}

Connection *connection_open(const DatabaseAddress *address, Error *error) {
    MYSQL *mysql = mysql_init(NULL);
    const unsigned no = 0;
    const unsigned protocol = address->socket ? MYSQL_PROTOCOL_SOCKET : MYSQL_PROTOCOL_TCP;
    mysql_options(mysql, MYSQL_OPT_PROTOCOL, &protocol);
    mysql_options(mysql, MYSQL_OPT_LOCAL_INFILE, &no);
    mysql_options(mysql, MYSQL_SET_CHARSET_NAME, "utf8mb4");
    mysql_options(mysql, MYSQL_INIT_COMMAND, SESSION_SETTINGS);
    mysql_options(mysql, MYSQL_INIT_COMMAND, ISOLATION);
    if (address->uses_tls) {
        require_tls(mysql, address);
    }
    mysql_options(mysql, MYSQL_OPT_CONNECT_TIMEOUT, &CONNECT_TIMEOUT_S);
    if (!address->is_patient) {
        mysql_options(mysql, MYSQL_INIT_COMMAND, STATEMENT_TIMEOUT);
        mysql_options(mysql, MYSQL_OPT_READ_TIMEOUT, &ANSWER_TIMEOUT_S);
        mysql_options(mysql, MYSQL_OPT_WRITE_TIMEOUT, &ANSWER_TIMEOUT_S);
    }
    if (!mysql_real_connect(mysql, address->socket ? NULL : address->host, address->user,
                            address->password, address->name, address->port, address->socket,
                            CLIENT_MULTI_STATEMENTS | CLIENT_FOUND_ROWS)) {
        bool is_missing = mysql_errno(mysql) == ER_BAD_DB_ERROR;
        error_raise(
            error, is_missing ? &DATABASE_MISSING : &DATABASE_UNREACHABLE,
            PARAMS("address", place_of(error->arena, address), "cause", mysql_error(mysql)));
        mysql_close(mysql);
        return NULL;
    }
    Connection *connection = g_new0(Connection, 1);
    connection->mysql = mysql;
    const Result *galera =
        connection_run(connection, sql_of(error->arena, "SELECT @@wsrep_on AS is_on"), error);
    if (!galera) {
        error_raise(
            error, &DATABASE_UNREACHABLE,
            PARAMS("address", place_of(error->arena, address), "cause", mysql_error(mysql)));
        connection_close(connection);
        return NULL;
    }
    connection->is_galera = row_bool(result_row(galera), "is_on");
    return connection;
}

void connection_close(Connection *connection) {
    if (connection) {
        mysql_close(connection->mysql);
        g_free(connection);
    }
}

bool connection_is_lost(const Connection *connection) {
    if (connection->is_lost) {
        return true;
    }
    struct pollfd hang_up = {.fd = mysql_get_socket(connection->mysql), .events = POLLRDHUP};
    return poll(&hang_up, 1, 0) > 0;
}

bool connection_is_swollen(const Connection *connection) {
    return connection->mysql->net.max_packet > BUFFER_BYTES_MAX;
}

static bool is_writing(const Connection *connection) {
    unsigned status = connection->mysql->server_status;
    return (status & SERVER_STATUS_IN_TRANS) && !(status & SERVER_STATUS_IN_TRANS_READONLY);
}

static void roll_back(Connection *connection) {
    if (!connection->is_lost && mysql_rollback(connection->mysql) != 0) {
        connection->is_lost = true;
    }
}

void connection_roll_back(Connection *connection) {
    if (connection->mysql->server_status & SERVER_STATUS_IN_TRANS) {
        roll_back(connection);
    }
}

static const ErrorType *classify(unsigned number) {
    switch (number) {
    case ER_LOCK_DEADLOCK:
    case ER_LOCK_WAIT_TIMEOUT:
    case ER_CHECKREAD:
        return &DATABASE_CONTENDED;
    case ER_DUP_ENTRY:
        return &DATABASE_DUPLICATE;
    case ER_DATA_TOO_LONG:
    case ER_NET_PACKET_TOO_LARGE:
        return &DATABASE_TOO_LARGE;
    case ER_STATEMENT_TIMEOUT:
        return &DATABASE_TOO_SLOW;
    case ER_DISK_FULL:
    case ER_RECORD_FILE_FULL:
        return &DATABASE_FULL;
    case ER_OPTION_PREVENTS_STATEMENT:
    case ER_OPEN_AS_READONLY:
    case ER_READ_ONLY_MODE:
    case ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION:
        return &DATABASE_READ_ONLY;
    case ER_CONNECTION_KILLED:
    case ER_QUERY_INTERRUPTED:
    case ER_SERVER_SHUTDOWN:
    case ER_ERROR_DURING_COMMIT:
    case ER_UNKNOWN_COM_ERROR: /* a Galera node that has left its cluster */
        return &DATABASE_LOST;
    default:
        return number >= CR_MIN_ERROR && number <= CR_MAX_ERROR ? &DATABASE_LOST : &DATABASE_FAILED;
    }
}

/* From "Duplicate entry '…' for key 'NAME'". */
static const char *duplicate_key(Arena *arena, const char *message) {
    const char *tail = g_strrstr(message, " for key '");
    return tail ? list_last(strings_split(arena, tail, "'")) : NULL;
}

static const Result *fail(Connection *connection, Error *error) {
    unsigned number = mysql_errno(connection->mysql);
    const char *cause = mysql_error(connection->mysql);
    const ErrorType *type = classify(number);
    if (type == &DATABASE_TOO_SLOW && is_writing(connection)) {
        type = &DATABASE_LOST; /* it may have been the COMMIT */
    }
    if (type == &DATABASE_DUPLICATE) {
        error_raise(error, type, PARAMS("key", duplicate_key(error->arena, cause)));
    } else {
        error_raise(error, type, PARAMS("number", arena_printf(error->arena, "%u", number)));
        log_event(type == &DATABASE_CONTENDED ? LOG_INFO : LOG_ERROR, type->code,
                  PARAMS("cause", cause));
    }
    connection->is_lost |= type == &DATABASE_LOST || number == ER_NET_PACKET_TOO_LARGE;
    roll_back(connection);
    /* After a fail-over, only a new connection reaches the new primary. */
    connection->is_lost |= type == &DATABASE_READ_ONLY;
    return NULL;
}

static List column_names(Arena *arena, MYSQL_RES *rows) {
    List names = {0};
    for (const MYSQL_FIELD *field; rows && (field = mysql_fetch_field(rows));) {
        list_append(arena, &names, arena_copy_string(arena, field->name));
    }
    return names;
}

static Row *copy_row(Arena *arena, MYSQL_RES *rows, MYSQL_ROW values, List names) {
    const unsigned long *lengths = mysql_fetch_lengths(rows);
    size_t count = mysql_num_fields(rows);
    Row *row = ARENA_NEW(arena, Row);
    *row = (Row){ARENA_ARRAY(arena, const char *, count), ARENA_ARRAY(arena, size_t, count), count,
                 names};
    for (size_t i = 0; i < count; i++) {
        row->values[i] = values[i] ? arena_copy_bytes(arena, values[i], lengths[i]) : NULL;
        row->lengths[i] = lengths[i];
    }
    return row;
}

/* What a row takes once it is parsed and shown. */
static size_t row_weight(const Sql *sql, MYSQL_RES *rows, MYSQL_ROW values) {
    const unsigned long *lengths = mysql_fetch_lengths(rows);
    size_t weight = 0;
    for (size_t i = 0; i < mysql_num_fields(rows); i++) {
        bool is_parsed = !sql->stays_text && lengths[i] && (*values[i] == '{' || *values[i] == '[');
        weight += ROW_COPIES * lengths[i] + (is_parsed ? json_weight(values[i], lengths[i]) : 0);
    }
    return weight;
}

/* Rows that the budget refuses are dropped, and connection_run then fails. */
static bool read_result(MYSQL *mysql, const Sql *sql, Result *result) {
    Arena *arena = sql->arena;
    if (mysql_field_count(mysql) == 0) {
        result->affected = (int64_t)mysql_affected_rows(mysql);
        return true;
    }
    MYSQL_RES *rows = mysql_use_result(mysql);
    if (!rows) {
        return false;
    }
    List names = column_names(arena, rows);
    size_t weight = 0;
    for (MYSQL_ROW values; (values = mysql_fetch_row(rows));) {
        weight += row_weight(sql, rows, values);
        if (!memory_expect(weight, &(Error){.arena = arena})) {
            break;
        }
        list_append(arena, &result->rows, copy_row(arena, rows, values, names));
    }
    mysql_free_result(rows);
    return mysql_errno(mysql) == 0;
}

/* When another node's commit aborts a transaction between two statements of one batch, Galera runs
 * the rest of them outside any transaction, and can report success. Sent singly, the next one fails
 * as it should. */
static const Result *run_singly(Connection *connection, const Sql *sql, Result *results,
                                Error *error) {
    const char *start = sql->text->str;
    for (size_t index = 0; index < sql->statement_count; index++) {
        const char *end = strstr(start, "\n;");
        size_t length = end ? (size_t)(end - start) : strlen(start);
        if (mysql_real_query(connection->mysql, start, length) != 0 ||
            !read_result(connection->mysql, sql, &results[index])) {
            return fail(connection, error);
        }
        start += end ? length + 2 : length;
    }
    return results;
}

static const Result *run_batch(Connection *connection, const Sql *sql, Error *error) {
    if (connection->is_lost || sql->text->len > SQL_BYTES_MAX) {
        error_raise(error, connection->is_lost ? &DATABASE_LOST : &DATABASE_TOO_LARGE, NULL);
        roll_back(connection);
        return NULL;
    }
    /* The spare one takes the results of a script, whose statements were not counted. */
    Result *results = ARENA_ARRAY(sql->arena, Result, sql->statement_count + 1);
    if (sql->text->len == 0) {
        return results;
    }
    if (connection->is_galera && sql->statement_count > 1) {
        return run_singly(connection, sql, results, error);
    }
    MYSQL *mysql = connection->mysql;
    if (mysql_real_query(mysql, sql->text->str, sql->text->len) != 0) {
        return fail(connection, error);
    }
    for (size_t index = 0; read_result(mysql, sql, &results[index]);) {
        if (!mysql_more_results(mysql)) {
            return results;
        }
        if (mysql_next_result(mysql) != 0) {
            break;
        }
        index = MIN(index + 1, sql->statement_count);
    }
    return fail(connection, error);
}

/* Work that was refused memory sends nothing more, and so cannot commit. */
const Result *connection_run(Connection *connection, const Sql *sql, Error *error) {
    bool was_writing = is_writing(connection);
    int64_t began_us = g_get_monotonic_time();
    const Result *results = memory_check(error) ? run_batch(connection, sql, error) : NULL;
    if (!was_writing && !is_writing(connection)) {
        effort_add(g_get_monotonic_time() - began_us - SMALL_READ_US);
    }
    if (!memory_check(error)) {
        connection_roll_back(connection);
        return NULL;
    }
    return results;
}

bool connection_each_row(Connection *connection, const Sql *sql,
                         bool (*visit)(void *context, const Row *row, Error *error), void *context,
                         Error *error) {
    MYSQL *mysql = connection->mysql;
    /* The visits decide how long it takes. */
    g_autofree char *text =
        g_strconcat("SET STATEMENT max_statement_time = 0 FOR ", sql->text->str, NULL);
    MYSQL_RES *rows = mysql_query(mysql, text) == 0 ? mysql_use_result(mysql) : NULL;
    bool is_well = rows;
    List names = column_names(sql->arena, rows);
    for (MYSQL_ROW values; is_well && (values = mysql_fetch_row(rows));) {
        const Row row = {(const char **)values, mysql_fetch_lengths(rows), names.count, names};
        is_well = visit(context, &row, error);
    }
    mysql_free_result(rows);
    return mysql_errno(mysql) == 0 ? is_well : fail(connection, error) != NULL;
}
