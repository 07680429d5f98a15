#include "backend/providers/sign_on.h"

#include <string.h>

#include "backend/people/sign_in/attempts.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/secrets.h"
#include "backend/providers/call.h"
#include "backend/providers/link.h"
#include "backend/providers/stored.h"
#include "engine/base/duration.h"

enum {
    STATE_BYTES = 32
};

static const ErrorType SIGN_ON_EXPIRED = {
    "sign_on_expired",
    ERROR_UNAUTHENTICATED,
    {"This sign-on has expired, was used already, or began in another browser.",
     "本次登录已过期、已被使用，或是在其他浏览器中发起的。"},
    {"Sign in again.", "请重新登录。"}};

const char *sign_on_return_url(const Server *server, Arena *arena) {
    return arena_printf(arena, "%s/api/v1/sign-on/return", server->url);
}

const char *sign_on_link(Arena *arena, const Provider *provider, const char *page) {
    const char *url = provider->server->url;
    return provider->signs_on && provider->kind->begin
               ? url_with_query(
                     arena, arena_printf(arena, "%s/api/v1/sign-on/start", url),
                     PARAMS("tenant", provider->tenant, "provider", provider->id, "next", page))
               : arena_printf(arena, "%s%s", url, page);
}

Json *sign_on_offers(Work *work, const char *tenant, const char *user_agent, Error *error) {
    Arena *arena = work->arena;
    List providers;
    work->caller.tenant = tenant;
    if (!providers_read(work, &providers, error)) {
        return NULL;
    }
    Json *offers = json_new_array(arena);
    LIST_EACH (const Provider, provider, providers) {
        if (provider->signs_on) {
            const char *mark = provider->kind->app_mark;
            Json *offer = params_to_json(arena, PARAMS("id", provider->id, "name", provider->name));
            json_put_bool(arena, offer, "takesPassword", provider->kind->check_password);
            json_put_bool(arena, offer, "beginsUnasked", mark && strstr(user_agent, mark));
            json_append(arena, offers, offer);
        }
    }
    return offers;
}

static const Provider *find_offered(Work *work, const char *tenant, const char *id,
                                    bool by_password, Error *error) {
    work->caller.tenant = tenant;
    const Provider *provider = provider_read(work, id, error);
    if (!provider) {
        return NULL;
    }
    bool is_able =
        by_password ? provider->kind->check_password != NULL : provider->kind->begin != NULL;
    if (!provider->signs_on || !is_able) {
        sign_on_refuse(provider, (Text){"this way is switched off", "该登录方式未开启"}, error);
        return NULL;
    }
    return provider_check_readable(provider, error) ? provider : NULL;
}

/* What only this browser can bring back, so the database need hold none of it. */
static const char *derive(Arena *arena, const char *purpose, const Trip *trip, const char *state) {
    return digest_of_text(arena, arena_printf(arena, "%s\n%s\n%s", purpose, trip->browser, state));
}

static SignOn describe(Work *work, const Trip *trip, const char *state) {
    Arena *arena = work->arena;
    return (SignOn){.return_url = sign_on_return_url(work->server, arena),
                    .state = state,
                    .nonce = derive(arena, "nonce", trip, state),
                    .verifier = derive(arena, "verifier", trip, state),
                    .user_agent = trip->user_agent};
}

const char *sign_on_begin(Work *work, const Trip *trip, const char *provider_id, Error *error) {
    Arena *arena = work->arena;
    const Provider *provider = find_offered(work, trip->tenant, provider_id, false, error);
    const SignOn sign_on =
        describe(work, trip, digest_of_text(arena, secret_new(arena, STATE_BYTES)));
    const char *url = provider ? provider->kind->begin(provider, &sign_on, error) : NULL;
    Sql *sql = sql_of(arena,
                      "INSERT INTO id_sign_on (digest, tenant, provider, next_page, expires_at_ms)"
                      " VALUES (%s, %s, %s, %s, %ld)",
                      derive(arena, "state", trip, sign_on.state), trip->tenant, provider_id,
                      trip->next_page, clock_now_ms() + SIGN_ON_SECONDS * SECOND_MS);
    return url && work_write(work, sql, error) ? url : NULL;
}

/* It commits, so that a state is spent also by a sign-on that fails. */
static const Row *spend_state(Work *work, const Trip *trip, const char *state, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM id_sign_on WHERE digest = %s AND expires_at_ms > %ld"
                      " RETURNING tenant, provider, next_page",
                      derive(work->arena, "state", trip, state), clock_now_ms());
    const Result *spent = work_write(work, sql, error);
    bool is_known = spent && work_commit(work, error) &&
                    (result_row(spent) || error_raise(error, &SIGN_ON_EXPIRED, NULL));
    return is_known ? result_row(spent) : NULL;
}

const char *sign_on_finish(Work *work, Trip *trip, const Json *answer, Error *error) {
    const char *state = json_get_string(answer, "state");
    const Row *begun = spend_state(work, trip, state ? state : "", error);
    if (!begun) {
        return NULL;
    }
    trip->tenant = row_text(begun, "tenant");
    trip->next_page = row_text(begun, "next_page");
    const Provider *provider =
        find_offered(work, trip->tenant, row_text(begun, "provider"), false, error);
    SignOn sign_on = describe(work, trip, state);
    sign_on.answer = answer;
    Identity identity = {0};
    return provider && provider->kind->finish(provider, &sign_on, &identity, error)
               ? link_find_user(work, provider, &identity, error)
               : NULL;
}

/* A directory takes many spellings for one name, and each must count against the same limit. */
static const char *plainest(Arena *arena, const char *name) {
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKD);
    g_autofree char *folded = g_utf8_casefold(normal, -1);
    GString *letters = arena_string_buffer(arena);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isgraph(letter) && !g_unichar_ismark(letter)) {
            g_string_append_unichar(letters, letter);
        }
    }
    return letters->str;
}

const char *sign_on_by_password(Work *work, const char *provider_id, const Attempt *attempt,
                                Error *error) {
    Attempt counted = *attempt;
    counted.user = plainest(work->arena, attempt->user);
    const Provider *provider = find_offered(work, attempt->tenant, provider_id, true, error);
    Identity identity = {0};
    if (!provider || !attempts_allow(work->server, &counted, error) ||
        !provider->kind->check_password(provider, attempt->user, attempt->password, &identity,
                                        error)) {
        return NULL;
    }
    if (!identity.subject) {
        if (attempts_count_failure(work->server, &counted, error)) {
            sign_on_refuse(provider,
                           (Text){"the user name or the password is wrong", "用户名或密码错误"},
                           error);
        }
        return NULL;
    }
    return attempts_count_success(work->server, &counted, error)
               ? link_find_user(work, provider, &identity, error)
               : NULL;
}
