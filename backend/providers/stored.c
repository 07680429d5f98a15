#include "backend/providers/stored.h"

#include "backend/platform/keys/vault.h"

static const ErrorType PROVIDER_NOT_FOUND = {
    "provider_not_found",
    ERROR_NOT_FOUND,
    {"There is no such connection for sign-on or a directory.", "该登录或通讯录连接不存在。"},
    {"An admin may have removed it. Refresh the page.", "可能已被管理员删除，请刷新页面。"}};

static const ErrorType PROVIDER_UNREADABLE = {
    "provider_unreadable",
    ERROR_REFUSED,
    {"The settings of “{provider}” were encrypted under a key that this server does not have.",
     "“{provider}”的设置由本服务器没有的密钥加密。"},
    {"Restore audit.key, or enter the settings again.", "请恢复 audit.key，或重新填写设置。"}};

static Provider *from_row(Work *work, const Row *row) {
    Provider *provider = ARENA_NEW(work->arena, Provider);
    *provider = (Provider){.server = work->server,
                           .tenant = work->caller.tenant,
                           .id = row_text(row, "id"),
                           .name = row_text(row, "name"),
                           .kind = provider_kind_named(row_text(row, "kind")),
                           .signs_on = row_bool(row, "signs_on"),
                           .sends_notices = row_bool(row, "sends_notices"),
                           .sync_hours = (int)row_integer(row, "sync_hours")};
    const char *settings = NULL;
    if (vault_decrypt(work->server, work->arena, PARAMS("provider", provider->tenant, provider->id),
                      row_text(row, "settings"), &settings)) {
        provider->settings = json_parse_stored(work->arena, settings);
    }
    return provider;
}

bool providers_read(Work *work, List *providers, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT id, name, kind, settings, signs_on, sends_notices, sync_hours"
                      " FROM id_provider WHERE tenant = %s ORDER BY id",
                      work->caller.tenant);
    const Result *stored = work_read(work, sql, error);
    *providers = (List){0};
    LIST_EACH (const Row, row, stored ? stored->rows : (List){0}) {
        const Provider *provider = from_row(work, row);
        if (provider->kind) {
            list_append(work->arena, providers, provider);
        }
    }
    return stored;
}

Provider *provider_read(Work *work, const char *id, Error *error) {
    List providers;
    if (!providers_read(work, &providers, error)) {
        return NULL;
    }
    LIST_EACH (Provider, provider, providers) {
        if (string_equals(provider->id, id)) {
            return provider;
        }
    }
    error_raise(error, &PROVIDER_NOT_FOUND, NULL);
    return NULL;
}

bool provider_check_readable(const Provider *provider, Error *error) {
    return provider->settings ||
           error_raise(error, &PROVIDER_UNREADABLE, PARAMS("provider", provider->name));
}

bool provider_write(Work *work, const Provider *provider, Error *error) {
    Arena *arena = work->arena;
    const AuditKey *key = audit_key_current(work->server, error);
    if (!key) {
        return false;
    }
    const char *settings =
        vault_encrypt(arena, key, PARAMS("provider", provider->tenant, provider->id),
                      json_print(arena, provider->settings));
    Sql *sql =
        sql_of(arena,
               "INSERT INTO id_provider (tenant, id, name, kind, settings, signs_on, sends_notices,"
               " sync_hours) VALUES (%s, %s, %s, %s, %s, %d, %d, %d) ON DUPLICATE KEY UPDATE"
               " name = VALUES(name), settings = VALUES(settings), signs_on = VALUES(signs_on),"
               " sends_notices = VALUES(sends_notices), sync_hours = VALUES(sync_hours)",
               provider->tenant, provider->id, provider->name, provider->kind->name, settings,
               provider->signs_on, provider->sends_notices, provider->sync_hours);
    work_announce(work, SUBJECT_PROVIDERS);
    return work_write(work, sql, error);
}

bool provider_subject_of(Work *work, const Provider *provider, const char *user,
                         const char **subject, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "SELECT subject FROM id_subject"
                      " WHERE tenant = %s AND provider = %s AND kind = 'user' AND local_id = %s",
                      provider->tenant, provider->id, user);
    const Result *links = work_read(work, sql, error);
    const Row *link = links ? result_row(links) : NULL;
    *subject = link ? row_text(link, "subject") : NULL;
    return links;
}
