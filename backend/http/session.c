#include "backend/http/session.h"

#include "backend/http/authentication.h"
#include "backend/people/sign_in/second_factor.h"
#include "backend/people/sign_in/tokens.h"
#include "backend/platform/support/clock.h"

enum {
    SESSION_SECONDS = 7 * 24 * 60 * 60,
    OWING_SECONDS = 30 * 60,
};

static void set_cookie(Request *request, const char *token, int seconds) {
    const char *secure = g_str_has_prefix(request->server->url, "https:") ? "; Secure" : "";
    reply_add_header(request, "Set-Cookie",
                     arena_printf(request->arena,
                                  SESSION_COOKIE
                                  "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                  token, seconds, secure));
}

Json *caller_describe(Arena *arena, Json *user, const Caller *caller) {
    access_describe(arena, caller, user);
    json_put_string(arena, user, "tenant", caller->tenant);
    json_put_bool(arena, user, "signedInByProxy", !caller->token && !caller->via);
    return user;
}

/* One that still owes its second factor is short, and tells nothing of its user. */
static Json *issue_session(Request *request, NewToken token, Error *error) {
    Arena *arena = request->arena;
    const Account *found = account_by_id(request->server, arena, token.tenant, token.user, error);
    if (!found) {
        return NULL;
    }
    Account account = *found;
    account.has_given_code = token.has_given_code;
    Error owed = {.arena = arena};
    int seconds = second_factor_require(&account, &owed) ? SESSION_SECONDS : OWING_SECONDS;
    token.expires_at_ms = clock_now_ms() + seconds * 1000L;
    if (!token_issue(request->work, &token, error)) {
        return NULL;
    }
    account.token = token.secret;
    const Caller caller = account_caller(&account);
    Json *answer = params_to_json(arena, PARAMS("token", token.secret));
    json_put_time(arena, answer, "expiresAt", token.expires_at_ms);
    if (owed.type) {
        json_put_string(arena, answer, "awaits", account.has_second_factor ? "code" : "setup");
    } else {
        json_put(arena, answer, "user",
                 caller_describe(arena, user_to_json(arena, account.user), &caller));
    }
    set_cookie(request, token.secret, seconds);
    return answer;
}

Json *session_open(Request *request, const char *tenant, const char *user, Error *error) {
    return issue_session(request, (NewToken){.tenant = tenant, .user = user}, error);
}

bool session_begin(Request *request, const char *tenant, const char *user, Error *error) {
    const Json *session = origin_require(request_origin(request), ORIGIN_UNSAID, error)
                              ? session_open(request, tenant, user, error)
                              : NULL;
    return session && reply_json(request, 200, session);
}

/* It commits first, so that the account is read with the factor that was just confirmed. */
bool session_renew_with_code(Request *request, Error *error) {
    const Caller *caller = &request->caller;
    bool has_ended = (!caller->token || token_revoke(request->work, caller->token, error)) &&
                     work_commit(request->work, error);
    const NewToken token = {caller->tenant, caller->user, .has_given_code = true};
    const Json *session = has_ended ? issue_session(request, token, error) : NULL;
    return session && reply_json(request, 200, session);
}

bool session_end(Request *request, Error *error) {
    const char *token = request->caller.token;
    set_cookie(request, "", 0);
    return (!token || token_revoke(request->work, token, error)) && reply_nothing(request);
}
