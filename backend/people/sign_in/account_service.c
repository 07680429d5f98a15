#include "backend/people/sign_in/account.h"
#include "backend/people/sign_in/attempts.h"
#include "backend/people/sign_in/second_factor.h"
#include "backend/platform/server/cache.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/secrets.h"

const ErrorType CREDENTIALS_INVALID = {
    "credentials_invalid",
    ERROR_UNAUTHENTICATED,
    {"This sign-in or token has expired, was revoked, or is not known.",
     "登录或令牌已过期、已被撤销或不存在。"},
    {"Sign in again.", "请重新登录。"}};

enum {
    ACCOUNTS_MAX = 2000
};

extern const ServerService account_service;

typedef struct Accounts {
    Cache *cache;
    const char *salt; /* keeps the cache's keys from being quick hashes of passwords */
} Accounts;

typedef struct Search {
    Server *server;
    const char *tenant;
    const char *id;
    const char *email;
    const char *token_digest;
    const Attempt *attempt;
} Search;

static bool load_user(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    Arena *arena = cached->arena;
    Sql *sql = sql_new(arena);
    user_add_select(sql, search->tenant);
    sql_add(sql, search->id ? " AND u.id = %s" : " AND LOWER(u.email) = LOWER(%s)",
            search->id ? search->id : search->email);
    sql_add(sql, " AND NOT u.has_left"
                 " AND NOT (SELECT is_disabled FROM id_tenant WHERE id = u.tenant)");
    const Result *users = database_run(search->server->cache_database, sql, error);
    /* LOWER alone would take a Kelvin sign for a k. */
    if (!users || users->rows.count != 1 ||
        (!search->id &&
         g_ascii_strcasecmp(row_text(result_row(users), "email"), search->email) != 0)) {
        return users && error_raise(error, &CREDENTIALS_INVALID, NULL);
    }
    Account *account = ARENA_NEW(arena, Account);
    account->tenant = cached->tenant = arena_copy_string(arena, search->tenant);
    account->user = user_from_row(arena, result_row(users));
    cached->subjects[0] = SUBJECT_PEOPLE;
    cached->value = account;
    return account->user->is_service_account ||
           second_factor_load(search->server->cache_database, account, error);
}

static bool load_by_token(const void *context, Cached *cached, Error *error) {
    Search search = *(const Search *)context;
    Sql *sql = sql_of(error->arena,
                      "SELECT tenant, user_id, expires_at_ms, has_given_code FROM id_token"
                      " WHERE digest = %s",
                      search.token_digest);
    const Result *tokens = database_run(search.server->cache_database, sql, error);
    const Row *token = tokens ? result_row(tokens) : NULL;
    if (!token) {
        return tokens && error_raise(error, &CREDENTIALS_INVALID, NULL);
    }
    search.tenant = row_text(token, "tenant");
    search.id = row_text(token, "user_id");
    if (!load_user(&search, cached, error)) {
        return false;
    }
    Account *account = (Account *)cached->value;
    account->expires_at_ms = row_integer(token, "expires_at_ms");
    account->has_given_code = row_bool(token, "has_given_code");
    cached->subjects[1] = SUBJECT_TOKENS;
    return true;
}

static bool load_by_password(const void *context, Cached *cached, Error *error) {
    const Search *search = context;
    if (!load_user(search, cached, error) && error->type != &CREDENTIALS_INVALID) {
        return false;
    }
    const Account *account = cached->value;
    return password_check(search->server, search->attempt,
                          account ? account->user->password_hash : NULL, error);
}

static const Account *find(Server *server, Arena *arena, const char *key, CacheLoader load,
                           Search search, Error *error) {
    const Accounts *accounts = server_state(server, &account_service);
    search.server = server;
    return cache_get(accounts->cache, arena, key, load, &search, error);
}

const Account *account_by_token(Server *server, Arena *arena, const char *token, Error *error) {
    const char *digest = digest_of_text(arena, token);
    const Account *account =
        find(server, arena, digest, load_by_token, (Search){.token_digest = digest}, error);
    if (!account) {
        return NULL;
    }
    if (account->expires_at_ms && account->expires_at_ms <= clock_now_ms()) {
        error_raise(error, &CREDENTIALS_INVALID, NULL);
        return NULL;
    }
    /* The cache holds no secret. */
    Account *copy = ARENA_NEW(arena, Account);
    *copy = *account;
    copy->token = token;
    return copy;
}

const Account *account_by_id(Server *server, Arena *arena, const char *tenant, const char *id,
                             Error *error) {
    return find(server, arena, arena_printf(arena, "id\n%s\n%s", tenant, id), load_user,
                (Search){.tenant = tenant, .id = id}, error);
}

const Account *account_by_email(Server *server, Arena *arena, const char *tenant, const char *email,
                                Error *error) {
    return find(server, arena, arena_printf(arena, "email\n%s\n%s", tenant, email), load_user,
                (Search){.tenant = tenant, .email = email}, error);
}

/* The limit comes before the cache, which would otherwise confirm a right guess in spite of it. */
const Account *account_by_password(Server *server, Arena *arena, const Attempt *attempt,
                                   Error *error) {
    if (!attempts_allow(server, attempt, error)) {
        return NULL;
    }
    const Accounts *accounts = server_state(server, &account_service);
    const char *key = digest_of_parts(
        arena, PARAMS(accounts->salt, attempt->tenant, attempt->user, attempt->password), NULL, 0);
    return find(server, arena, key, load_by_password,
                (Search){.tenant = attempt->tenant, .id = attempt->user, .attempt = attempt},
                error);
}

Caller account_caller(const Account *account) {
    const User *user = account->user;
    return (Caller){.tenant = account->tenant,
                    .user = user->person.id,
                    .name = user->person.name,
                    .roles = user->roles,
                    .groups = user->person.groups,
                    .token = account->token,
                    .is_service_account = user->is_service_account};
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    Accounts *accounts = *state = ARENA_NEW(server->arena, Accounts);
    *accounts =
        (Accounts){cache_new(server->revisions, ACCOUNTS_MAX), secret_new(server->arena, 32)};
    return true;
}

static void stop(void *accounts) {
    cache_free(((Accounts *)accounts)->cache);
}

/* API tokens stay after they have expired, so that an admin can see why a program is refused. */
static bool tidy(Server *server, Arena *arena, Error *error) {
    Sql *deletion = sql_of(arena, "DELETE FROM id_token WHERE expires_at_ms < %ld AND name IS NULL",
                           clock_now_ms());
    return tidy_delete(server, deletion, error);
}

const ServerService account_service = {.start = start, .stop = stop, .tidy = tidy};
