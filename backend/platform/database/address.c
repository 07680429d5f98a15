#include <string.h>

#include "backend/platform/database/connection.h"

/* It does not repeat the URL, which may hold a password. */
static const ErrorType URL_INVALID = {
    "database_url_invalid",
    ERROR_MALFORMED,
    {"The database URL is not valid.", "数据库 URL 无效。"},
    {"Write mariadb://user:password@host:port/database or mariadb://user@/database?socket=PATH, "
     "with special characters percent-encoded. For TLS add ?tls=true or ?tls-ca=FILE.",
     "请写成 mariadb://用户:密码@主机:端口/数据库 或 mariadb://用户@/数据库?socket=路径，"
     "特殊字符需做百分号编码。如需 TLS，请加上 ?tls=true 或 ?tls-ca=文件。"}};

static const char *copy_if_set(Arena *arena, const char *text) {
    return string_is_empty(text) ? NULL : arena_copy_string(arena, text);
}

/* One that is empty stays in the table, and so is refused like an unknown one. */
static const char *take(Arena *arena, GHashTable *parameters, const char *name) {
    const char *value = copy_if_set(arena, g_hash_table_lookup(parameters, name));
    if (value) {
        g_hash_table_remove(parameters, name);
    }
    return value;
}

static bool read_query(Arena *arena, const char *query, DatabaseAddress *address) {
    g_autoptr(GHashTable) parameters =
        g_uri_parse_params(query ? query : "", -1, "&", G_URI_PARAMS_NONE, NULL);
    if (!parameters) {
        return false;
    }
    const char *tls = take(arena, parameters, "tls");
    address->socket = take(arena, parameters, "socket");
    address->tls_ca = take(arena, parameters, "tls-ca");
    address->tls_cert = take(arena, parameters, "tls-cert");
    address->tls_key = take(arena, parameters, "tls-key");
    address->uses_tls = tls || address->tls_ca || address->tls_cert;
    return g_hash_table_size(parameters) == 0 && (!tls || string_equals(tls, "true")) &&
           !address->tls_cert == !address->tls_key;
}

bool database_address_parse(Arena *arena, const char *url, DatabaseAddress *address, Error *error) {
    g_autoptr(GUri) uri =
        g_uri_parse(url, G_URI_FLAGS_HAS_PASSWORD | G_URI_FLAGS_ENCODED_QUERY, NULL);
    if (!uri || !string_equals(g_uri_get_scheme(uri), "mariadb")) {
        return error_raise(error, &URL_INVALID, NULL);
    }
    const char *path = g_uri_get_path(uri);
    *address = (DatabaseAddress){
        .user = copy_if_set(arena, g_uri_get_user(uri)),
        .password = copy_if_set(arena, g_uri_get_password(uri)),
        .host = copy_if_set(arena, g_uri_get_host(uri)),
        .port = MAX(0, g_uri_get_port(uri)),
        .name = *path == '/' ? copy_if_set(arena, path + 1) : NULL,
    };
    if (!read_query(arena, g_uri_get_query(uri), address) || !address->name ||
        strpbrk(address->name, "/`") || !(address->host || address->socket)) {
        return error_raise(error, &URL_INVALID, NULL);
    }
    return true;
}
