#include <errno.h>
#include <glib/gstdio.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "backend/platform/keys/keys.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/secrets.h"

enum {
    SECRET_LENGTH_MIN = 32
};

static const ErrorType AUDIT_KEY_UNREADABLE = {
    "audit_key_unreadable",
    ERROR_UNAVAILABLE,
    {"The audit key cannot be read or made: {cause}", "无法读取或创建审计密钥：{cause}"},
    {"Give --data a folder that Backflow may write to, or set BACKFLOW_AUDIT_KEY.",
     "请用 --data 指定 Backflow 可写入的目录，或设置 BACKFLOW_AUDIT_KEY。"}};
static const ErrorType AUDIT_KEY_TOO_SHORT = {
    "audit_key_too_short",
    ERROR_MALFORMED,
    {"The audit key has fewer than 32 characters.", "审计密钥少于 32 个字符。"},
    {"Put a long random text in BACKFLOW_AUDIT_KEY, or restore audit.key in the data folder.",
     "请在 BACKFLOW_AUDIT_KEY 中填入足够长的随机文本，或恢复数据目录中的 audit.key。"}};

const ErrorType AUDIT_KEY_MISSING = {
    "audit_key_missing",
    ERROR_NOT_FOUND,
    {"There is no audit key in {folder}, nor in BACKFLOW_AUDIT_KEY.",
     "{folder} 和 BACKFLOW_AUDIT_KEY 中都没有审计密钥。"},
    {"Give the same --data or BACKFLOW_AUDIT_KEY as the server has.",
     "请使用与服务器相同的 --data 或 BACKFLOW_AUDIT_KEY。"}};

extern const ServerService keys_service;

typedef struct Keys {
    List all;
    bool fit_database;
} Keys;

static const char *key_path(Arena *arena, const Options *options) {
    return arena_printf(arena, "%s/audit.key", options->data);
}

static bool refuse_file(GError *failure, Error *error) {
    error_raise(error, &AUDIT_KEY_UNREADABLE, PARAMS("cause", failure->message));
    g_error_free(failure);
    return false;
}

/* A link fails where the name is taken, so of two servers that start together one key wins. */
static bool create_key_file(Arena *arena, const Options *options, Error *error) {
    const char *path = key_path(arena, options);
    const char *draft = arena_printf(arena, "%s.%s", path, secret_new(arena, 8));
    const char *line = arena_printf(arena, "%s\n", secret_new(arena, AUDIT_KEY_BYTES));
    GError *failure = NULL;
    g_mkdir_with_parents(options->data, 0700);
    if (!g_file_set_contents_full(draft, line, -1, G_FILE_SET_CONTENTS_DURABLE, 0600, &failure)) {
        return refuse_file(failure, error);
    }
    int cause = link(draft, path) == 0 ? 0 : errno;
    g_unlink(draft);
    return !cause || cause == EEXIST ||
           error_raise(error, &AUDIT_KEY_UNREADABLE, PARAMS("cause", g_strerror(cause)));
}

static bool add_keys(Arena *arena, const char *text, List *keys, Error *error) {
    LIST_EACH (const char, secret, strings_split(arena, text ? text : "", "\r\n")) {
        if (strlen(secret) < SECRET_LENGTH_MIN) {
            return error_raise(error, &AUDIT_KEY_TOO_SHORT, NULL);
        }
        AuditKey *key = ARENA_NEW(arena, AuditKey);
        crypto_generichash(key->bytes, sizeof key->bytes, (const unsigned char *)secret,
                           strlen(secret), NULL, 0);
        const char *digest = digest_of_parts(arena, PARAMS("id"), key->bytes, sizeof key->bytes);
        key->id = (int)g_ascii_strtoll(arena_copy_bytes(arena, digest, 7), NULL, 16);
        list_append(arena, keys, key);
    }
    return true;
}

bool audit_keys_read(Arena *arena, const Options *options, List *keys, Error *error) {
    const char *path = key_path(arena, options);
    g_autofree char *text = NULL;
    GError *failure = NULL;
    if (g_file_test(path, G_FILE_TEST_EXISTS) &&
        !g_file_get_contents(path, &text, NULL, &failure)) {
        return refuse_file(failure, error);
    }
    return add_keys(arena, g_getenv("BACKFLOW_AUDIT_KEY"), keys, error) &&
           add_keys(arena, text, keys, error);
}

List audit_keys(const Server *server) {
    return ((const Keys *)server_state(server, &keys_service))->all;
}

bool audit_keys_fit_database(const Server *server) {
    return ((const Keys *)server_state(server, &keys_service))->fit_database;
}

const AuditKey *audit_key_current(const Server *server, Error *error) {
    const AuditKey *key = list_first(audit_keys(server));
    if (!key) {
        error_raise(error, &AUDIT_KEY_MISSING, PARAMS("folder", server->options.data));
    }
    return key;
}

const AuditKey *audit_key_find(const Server *server, int64_t id) {
    LIST_EACH (const AuditKey, key, audit_keys(server)) {
        if (key->id == id) {
            return key;
        }
    }
    return NULL;
}

/* Servers with different keys work, but none of them can verify a whole chain. */
static bool compare_with_others(Server *server, Keys *keys, Error *error) {
    const AuditKey *key = list_first(audit_keys(server));
    if (!key) {
        return error_raise(error, &AUDIT_KEY_TOO_SHORT, NULL); /* the file is empty */
    }
    Sql *sql =
        sql_of(error->arena, "INSERT IGNORE INTO ge_counter VALUES ('audit-key', %d)", key->id);
    size_t first_key = sql_statement(sql, "SELECT value FROM ge_counter WHERE name = 'audit-key'");
    const Result *results = database_run(server->database, sql, error);
    keys->fit_database =
        results && audit_key_find(server, row_integer(result_row(&results[first_key]), "value"));
    if (results && !keys->fit_database) {
        log_event(LOG_WARNING, "audit_key_differs",
                  PARAMS("hint", "give every server of this database the same BACKFLOW_AUDIT_KEY"
                                 " or audit.key"));
    }
    return results;
}

/* A sub-command makes no key: what it sealed with one of its own, the server could not verify. */
static bool start(Server *server, void **state, Error *error) {
    Arena *arena = server->arena;
    Keys *held = *state = ARENA_NEW(arena, Keys);
    List *keys = &held->all;
    if (!audit_keys_read(arena, &server->options, keys, error)) {
        return false;
    }
    if (!server->router) {
        return true;
    }
    return (keys->count || (create_key_file(arena, &server->options, error) &&
                            audit_keys_read(arena, &server->options, keys, error))) &&
           compare_with_others(server, held, error);
}

const ServerService keys_service = {.start = start};
