/* Signing in through a provider. Two of the routes are for a browser's address bar, so they answer
 * with a redirect also when they fail, and leave the cause in a cookie for the sign-in page. */
#include <string.h>

#include "backend/delivery/outbox/failure.h"
#include "backend/http/authentication.h"
#include "backend/http/session.h"
#include "backend/people/directory/organisation.h"
#include "backend/platform/support/log.h"
#include "backend/platform/support/secrets.h"
#include "backend/providers/call.h"
#include "backend/providers/sign_on.h"

#define BROWSER_COOKIE "backflow_sign_on"
#define FAILURE_COOKIE "backflow_sign_on_failure"
#define FIRST_PAGE "/app"

enum {
    BROWSER_SECRET_BYTES = 32,
    PAGE_BYTES_MAX = 1000,
};

static const char *cookie_of(const Request *request, const char *name) {
    return cookie_find(request->arena, request_header(request, "Cookie"), name);
}

static void set_cookie(Request *request, const char *name, const char *value) {
    const char *secure = g_str_has_prefix(request->server->url, "https:") ? "; Secure" : "";
    reply_add_header(request, "Set-Cookie",
                     arena_printf(request->arena,
                                  "%s=%s; Path=" API_PREFIX
                                  "/sign-on; Max-Age=%d; HttpOnly; SameSite=Lax%s",
                                  name, value, SIGN_ON_SECONDS, secure));
}

static const char *or_else(const char *text, const char *fallback) {
    return string_is_empty(text) ? fallback : text;
}

static Trip trip_of(const Request *request) {
    const char *next = or_else(request_query(request, "next"), "");
    bool is_ours = g_str_has_prefix(next, FIRST_PAGE "/") && strlen(next) <= PAGE_BYTES_MAX;
    return (Trip){.browser = or_else(cookie_of(request, BROWSER_COOKIE),
                                     secret_new(request->arena, BROWSER_SECRET_BYTES)),
                  .user_agent = or_else(request_header(request, "User-Agent"), ""),
                  .tenant = or_else(request_query(request, "tenant"), DEFAULT_TENANT),
                  .next_page = is_ours ? next : FIRST_PAGE};
}

static bool redirect(Request *request, const char *url) {
    reply_add_header(request, "Location", url);
    return reply_bytes(request, 302, "text/plain", "", 0);
}

static bool show_failure(Request *request, const Trip *trip, const Error *failure) {
    Arena *arena = request->arena;
    work_roll_back(request->work);
    request->reply = (Reply){0};
    log_failure(LOG_INFO, "sign_on_failed", failure, PARAMS("client", request->client_address));
    const char *text = failure_to_stored(arena, failure);
    g_autofree char *encoded = g_base64_encode((const guchar *)text, strlen(text));
    set_cookie(request, FAILURE_COOKIE, encoded);
    const char *tenant = string_equals(trip->tenant, DEFAULT_TENANT) ? NULL : trip->tenant;
    return redirect(request, url_with_query(arena, trip->next_page,
                                            PARAMS("signOn", "failed", "tenant", tenant)));
}

static Json *last_failure(const Request *request) {
    Arena *arena = request->arena;
    gsize length = 0;
    g_autofree guchar *text =
        g_base64_decode(or_else(cookie_of(request, FAILURE_COOKIE), ""), &length);
    const Json *cause =
        json_parse(arena, arena_copy_bytes(arena, text, length), length, &(Error){.arena = arena});
    return cJSON_IsObject(cause) ? params_in(arena, cause, request->language) : NULL;
}

static bool list_offers(Request *request, Error *error) {
    const Trip trip = trip_of(request);
    Json *offers = sign_on_offers(request->work, trip.tenant, trip.user_agent, error);
    Json *answer = json_new_object(request->arena);
    json_put(request->arena, answer, "items", offers);
    json_put(request->arena, answer, "failure", last_failure(request));
    return offers && reply_json(request, 200, answer);
}

static bool is_signed_in(const Request *request, const char *tenant) {
    const char *token = cookie_of(request, SESSION_COOKIE);
    const Account *account = token ? account_by_token(request->server, request->arena, token,
                                                      &(Error){.arena = request->arena})
                                   : NULL;
    return account && string_equals(account->tenant, tenant);
}

static bool leave(Request *request, Error *error G_GNUC_UNUSED) {
    const Trip trip = trip_of(request);
    if (is_signed_in(request, trip.tenant)) {
        return redirect(request, trip.next_page);
    }
    Error failure = {.arena = request->arena};
    const char *url =
        sign_on_begin(request->work, &trip, request_query(request, "provider"), &failure);
    if (!url) {
        return show_failure(request, &trip, &failure);
    }
    set_cookie(request, BROWSER_COOKIE, trip.browser);
    return redirect(request, url);
}

static bool come_back(Request *request, Error *error G_GNUC_UNUSED) {
    Trip trip = trip_of(request);
    Error failure = {.arena = request->arena};
    const char *user = sign_on_finish(request->work, &trip, request->query, &failure);
    return user && work_commit(request->work, &failure) &&
                   session_open(request, trip.tenant, user, &failure)
               ? redirect(request, trip.next_page)
               : show_failure(request, &trip, &failure);
}

static bool log_in(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Attempt attempt = {.tenant = or_else(json_get_string(input, "tenant"), DEFAULT_TENANT),
                             .user = json_get_string(input, "user"),
                             .password = json_get_string(input, "password"),
                             .client_address = request->client_address};
    const char *user = input && origin_require(request_origin(request), ORIGIN_UNSAID, error)
                           ? sign_on_by_password(request->work, json_get_string(input, "provider"),
                                                 &attempt, error)
                           : NULL;
    return user && work_commit(request->work, error) &&
           session_begin(request, attempt.tenant, user, error);
}

static const Route ROUTES[] = {
    {"GET", "/sign-on", ACCESS_PUBLIC, list_offers,
     .summary = "A tenant's ways to sign on, and why this browser's last one failed",
     .query = "{tenant?}",
     .reply = "{items: [{id, name, takesPassword: boolean, beginsUnasked: boolean}],"
              " failure?: DeliveryError}"},
    {"GET", "/sign-on/start", ACCESS_PUBLIC, leave, .flags = ROUTE_LONG | ROUTE_UNLISTED},
    {"GET", "/sign-on/return", ACCESS_PUBLIC, come_back, .flags = ROUTE_LONG | ROUTE_UNLISTED},
    {"POST", "/sign-on/password", ACCESS_PUBLIC, log_in,
     .summary = "Sign in with the password of a directory, for a token and a cookie",
     .body = "{provider: " ID_SHAPE ", user: " ID_SHAPE ", password: " PASSWORD_SHAPE
             ", tenant?: " ID_SHAPE "}",
     .reply = "Session", .flags = ROUTE_LONG, .body_bytes_max = LOGIN_BYTES_MAX},
    {0},
};

const RouteTable sign_on_routes = {.prefix = API_PREFIX, .tag = "Sign-in", .routes = ROUTES};
