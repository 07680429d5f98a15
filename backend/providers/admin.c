#include "backend/providers/admin.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/sign_in/links.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"
#include "backend/providers/settings.h"
#include "backend/providers/sign_on.h"
#include "backend/providers/stored.h"
#include "backend/providers/sync/schedule.h"

enum {
    PROVIDERS_MAX = 20
};

static const ErrorType TOO_MANY_PROVIDERS = {
    "too_many_providers",
    ERROR_REFUSED,
    {"There can be at most 20 connections for sign-on and directories.",
     "登录和通讯录连接最多 20 个。"},
    {"Remove one first.", "请先删除一个。"}};

static const ErrorType NOT_LINKED = {
    "not_linked",
    ERROR_NOT_FOUND,
    {"This account is not linked to “{provider}”.", "该账号未与“{provider}”关联。"},
    {"A sign-on or a sync makes the link.", "登录或同步时会自动关联。"}};

static bool can_sign_on(const ProviderKind *kind) {
    return kind->begin || kind->check_password;
}

/* As the page and the record of changes have it. */
static Json *describe(Arena *arena, const Provider *provider) {
    Json *json = params_to_json(arena, PARAMS("name", provider->name));
    json_put_bool(arena, json, "signsOn", provider->signs_on);
    json_put_bool(arena, json, "sendsNotices", provider->sends_notices);
    json_put_integer(arena, json, "syncHours", provider->sync_hours);
    return json;
}

static Json *show(Work *work, const Provider *provider, Error *error) {
    Arena *arena = work->arena;
    Json *json = describe(arena, provider);
    json_put_string(arena, json, "id", provider->id);
    json_put_string(arena, json, "kind", provider->kind->name);
    settings_show(arena, provider, json);
    return sync_show(work, provider, json, error) ? json : NULL;
}

static Json *show_kind(Arena *arena, const ProviderKind *kind, Language language) {
    Json *json =
        params_to_json(arena, PARAMS("name", kind->name, "label", text_in(kind->label, language)));
    json_put_bool(arena, json, "signsOn", can_sign_on(kind));
    json_put_bool(arena, json, "redirects", kind->begin);
    json_put_bool(arena, json, "syncs", kind->read_directory);
    json_put_bool(arena, json, "sendsNotices", kind->notify);
    json_put(arena, json, "settings", settings_describe(arena, kind, language));
    return json;
}

Json *providers_describe(Work *work, const Json *input G_GNUC_UNUSED, Error *error) {
    Arena *arena = work->arena;
    List providers;
    if (!providers_read(work, &providers, error)) {
        return NULL;
    }
    Json *json =
        params_to_json(arena, PARAMS("returnUrl", sign_on_return_url(work->server, arena)));
    Json *items = json_put(arena, json, "items", json_new_array(arena));
    LIST_EACH (const Provider, provider, providers) {
        Json *item = show(work, provider, error);
        if (!item) {
            return NULL;
        }
        json_append(arena, items, item);
    }
    Json *kinds = json_put(arena, json, "kinds", json_new_array(arena));
    for (const ProviderKind *const *kind = PROVIDER_KINDS; *kind; kind++) {
        json_append(arena, kinds, show_kind(arena, *kind, work->language));
    }
    return json;
}

static Provider *find(Work *work, const Json *input, Error *error) {
    return provider_read(work, json_get_string(input, "id"), error);
}

/* Waits for a sync that is writing. */
static Provider *find_to_change(Work *work, const Json *input, Error *error) {
    return organisation_lock_lightly(work, error) ? find(work, input, error) : NULL;
}

Json *provider_fetch(Work *work, const Json *input, Error *error) {
    const Provider *provider = find(work, input, error);
    return provider ? show(work, provider, error) : NULL;
}

static bool require_ability(bool is_wanted, bool is_able, const char *name, Error *error) {
    return !is_wanted || is_able ||
           field_refuse(name, (Text){"off for this kind of connection", "关闭（此类连接不支持）"},
                        error);
}

static bool read_uses(const Json *input, Provider *provider, Error *error) {
    const ProviderKind *kind = provider->kind;
    if (!json_is_null(json_get(input, "syncHours"))) {
        provider->sync_hours = (int)json_get_integer(input, "syncHours");
    }
    return identity_read_name(input, &provider->name, error) &&
           field_bool(input, "signsOn", OPTIONAL, &provider->signs_on, error) &&
           field_bool(input, "sendsNotices", OPTIONAL, &provider->sends_notices, error) &&
           require_ability(provider->signs_on, can_sign_on(kind), "signsOn", error) &&
           require_ability(provider->sends_notices, kind->notify, "sendsNotices", error) &&
           require_ability(provider->sync_hours, kind->read_directory, "syncHours", error);
}

static Json *save(Work *work, const Provider *before, Provider provider, const Json *input,
                  Error *error) {
    Arena *arena = work->arena;
    Json *edits = json_new_object(arena);
    if (!read_uses(input, &provider, error) ||
        !settings_change(arena, &provider, json_get(input, "settings"), edits, error)) {
        return NULL;
    }
    Json *changes =
        changes_between(arena, before ? describe(arena, before) : NULL, describe(arena, &provider));
    changes = changes ? changes : json_new_object(arena);
    JSON_EACH (edit, edits) {
        json_put_copy(arena, changes, edit->string, edit);
    }
    const char *action = before ? "provider.changed" : "provider.created";
    bool is_saved =
        !json_first(changes) || (provider_write(work, &provider, error) &&
                                 audit_log_add(work, action, provider.name, changes, error));
    return is_saved ? show(work, &provider, error) : NULL;
}

Json *provider_create(Work *work, const Json *input, Error *error) {
    const ProviderKind *kind = provider_kind_named(json_get_string(input, "kind"));
    if (!kind) {
        field_refuse("kind",
                     (Text){"one that GET /providers lists", "GET /providers 列出的类型之一"},
                     error);
        return NULL;
    }
    List others;
    bool has_room = organisation_lock_lightly(work, error) &&
                    providers_read(work, &others, error) &&
                    (others.count < PROVIDERS_MAX || error_raise(error, &TOO_MANY_PROVIDERS, NULL));
    const Provider provider = {work->server, work->caller.tenant, id_format(work->arena, id_new()),
                               .kind = kind, .signs_on = can_sign_on(kind)};
    return has_room ? save(work, NULL, provider, input, error) : NULL;
}

Json *provider_change(Work *work, const Json *input, Error *error) {
    const Provider *provider = find_to_change(work, input, error);
    return provider ? save(work, provider, *provider, input, error) : NULL;
}

bool provider_delete(Work *work, const Json *input, Error *error) {
    const Provider *provider = find_to_change(work, input, error);
    if (!provider) {
        return false;
    }
    Sql *sql = sql_of(work->arena, "DELETE FROM id_provider WHERE tenant = %s AND id = %s",
                      provider->tenant, provider->id);
    sql_statement(sql, "DELETE FROM id_subject WHERE tenant = %s AND provider = %s",
                  provider->tenant, provider->id);
    work_announce(work, SUBJECT_PROVIDERS);
    return work_write(work, sql, error) &&
           audit_log_add(work, "provider.deleted", provider->name, NULL, error);
}

Json *provider_try(Work *work, const Json *input, Error *error) {
    const Provider *provider = find(work, input, error);
    if (!provider) {
        return NULL;
    }
    Arena *arena = work->arena;
    Error failure = {.arena = arena};
    bool works =
        provider_check_readable(provider, &failure) && provider->kind->test(provider, &failure);
    Json *trial = json_new_object(arena);
    json_put_bool(arena, trial, "accepted", works);
    json_put(arena, trial, "error", works ? NULL : error_to_json(arena, &failure, work->language));
    return trial;
}

Json *provider_sync(Work *work, const Json *input, Error *error) {
    const Provider *provider = find(work, input, error);
    return provider && sync_order(work, provider, input, error) ? show(work, provider, error)
                                                                : NULL;
}

/* The wrong person may be signed in, or have a password link in their chat. */
bool provider_unlink(Work *work, const Json *input, Error *error) {
    const Provider *provider = find_to_change(work, input, error);
    if (!provider) {
        return false;
    }
    const char *user = json_get_string(input, "user");
    const char *const *params = PARAMS("provider", provider->name);
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM id_subject"
                      " WHERE tenant = %s AND provider = %s AND kind = 'user' AND local_id = %s",
                      provider->tenant, provider->id, user);
    const Result *deletion = work_write(work, sql, error);
    return deletion && (deletion->affected || error_raise(error, &NOT_LINKED, params)) &&
           tokens_end_sessions(work, user, work->caller.token, error) &&
           links_end(work, list_of_one(work->arena, user), error) &&
           audit_log_add(work, "user.unlinked", user, params_to_json(work->arena, params), error);
}
