#include "backend/http/dispatch.h"

#include <civetweb.h>
#include <string.h>

#include "backend/http/authentication.h"
#include "backend/http/body.h"
#include "backend/http/idempotency_key.h"
#include "backend/http/proxy.h"
#include "backend/http/send.h"
#include "backend/http/traffic.h"
#include "backend/http/turns.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/log.h"
#include "engine/base/memory.h"

static const ErrorType NOT_SERVING = {"not_serving",
                                      ERROR_UNAVAILABLE,
                                      {"The server is starting or stopping. Nothing was changed.",
                                       "服务器正在启动或停止，本次操作未生效。"},
                                      {"Try again in a moment.", "请稍后重试。"}};

static const ErrorType OVERLOADED = {
    "overloaded",
    ERROR_UNAVAILABLE,
    {"The server is too busy. Nothing was changed.", "服务器繁忙，本次操作未生效。"},
    {"Try again in a moment.", "请稍后重试。"}};

static atomic_int long_requests;

static bool admit(const Request *request, Load load, Error *error) {
    if (load.is_closed) {
        return error_raise(error, &NOT_SERVING, NULL);
    }
    return !load.is_overloaded || (request->route->flags & ROUTE_ALWAYS) ||
           error_raise(error, &OVERLOADED, NULL);
}

static bool await_turn(const Request *request, Turn **turn, Error *error) {
    database_share_as(turn_caller_of(request));
    *turn = turn_take(request);
    return *turn || error_raise(error, &OVERLOADED, NULL);
}

static bool has_managed_key(const Request *request) {
    return request->idempotency.id && !(request->route->flags & ROUTE_OWN_IDEMPOTENCY);
}

/* Leaves the reply's status at 0 if the key is new. */
static bool repeat_first_answer(Request *request, Database *database, Error *error) {
    int status = 0;
    const char *body = NULL;
    if (!idempotency_recall(database, request->arena, request->idempotency, &status, &body,
                            error)) {
        return false;
    }
    if (status) {
        request->reply = (Reply){.status = status};
    }
    return !body || reply_json_text(request, status, body);
}

static bool remember_answer(Request *request, Error *error) {
    const Reply *reply = &request->reply;
    bool is_json = string_equals(reply->content_type, JSON_CONTENT_TYPE);
    if (reply->is_streaming || reply->pieces.read || (!is_json && reply->body.length)) {
        return true; /* a download changes nothing, so it can simply be made again */
    }
    const char *body = reply->body_to_remember ? reply->body_to_remember : reply->body.data;
    return idempotency_remember(request->work, request->idempotency, reply->status, body, error);
}

static bool answer(Request *request, const Route *route, Error *error) {
    if (route->handle) {
        return route->handle(request, error);
    }
    const Json *input = request_input(request, error);
    if (!input || route->act) {
        return input && route->act(request->work, input, error) && reply_nothing(request);
    }
    const Json *reply = route->listing ? listing_page(request->work, route->listing, input, error)
                                       : route->call(request->work, input, error);
    return reply && reply_json(request, route->status ? route->status : 200, reply);
}

static bool call_handler(Work *work, void *context, Error *error) {
    Request *request = context;
    work->language = request->language;
    work->idempotency = request->idempotency;
    request->work = work;
    request->reply = (Reply){0};
    return answer(request, request->route, error) &&
           (!has_managed_key(request) || remember_answer(request, error));
}

static bool run_once_for_key(Request *request, Error *error) {
    Server *server = request->server;
    if (has_managed_key(request) && !repeat_first_answer(request, server->database, error)) {
        return false;
    }
    if (request->reply.status ||
        work_run(server, request->arena, &request->caller, call_handler, request, error)) {
        return true;
    }
    if ((request->reply.status < 400 || !memory_check(error)) && !request->reply.is_streaming) {
        request->reply = (Reply){0};
    }
    /* A twin of this request may have committed meanwhile, and be the reason for the failure. */
    return has_managed_key(request) && error->type->kind != ERROR_UNAVAILABLE &&
           repeat_first_answer(request, server->database, error) && request->reply.status &&
           request->reply.status < 400;
}

static bool run_within_share(Request *request, Error *error) {
    if (!(request->route->flags & ROUTE_LONG)) {
        return run_once_for_key(request, error);
    }
    bool is_done = ++long_requests > request->server->options.threads / 4
                       ? error_raise(error, &OVERLOADED, NULL)
                       : run_once_for_key(request, error);
    long_requests--;
    return is_done;
}

/* A caller's own id is kept if it is plain, so that one id can be followed through several logs. */
static const char *choose_id(const Request *request) {
    const char *given = request_header(request, "X-Request-Id");
    size_t length = 0;
    while (given && given[length] &&
           (g_ascii_isalnum(given[length]) || strchr("-_.:", given[length]))) {
        length++;
    }
    return length && length <= 128 && !given[length] ? given : id_format(request->arena, id_new());
}

static void send_failure(Request *request, const Error *error) {
    memory_claim_exempt(true);
    if (request->reply.is_streaming) {
        request->must_close = true;
        return;
    }
    if (!request->reply.status) {
        bool has_own_form = request->table && request->table->reply_error;
        (has_own_form ? request->table->reply_error : reply_error)(request, error);
    }
    send_add_error_headers(request, error);
    send_reply(request);
}

static void log_request(const Request *request, const Error *error, int64_t duration_us) {
    int status = request->reply.status;
    LogLevel level = status == 500 ? LOG_ERROR : status > 500 ? LOG_WARNING : LOG_DEBUG;
    level = error_is(error, NOT_SERVING.code) ? LOG_DEBUG : level;
    if (log_wants(level)) {
        log_failure(level, "request", error,
                    PARAMS("method", request->method, "path", request->path, "status",
                           arena_printf(request->arena, "%d", status), "ms",
                           arena_printf(request->arena, "%.1f", (double)duration_us / 1000),
                           "tenant", request->caller.tenant, "user", request->caller.user, "client",
                           request->client_address));
    }
}

int dispatch_request(Server *server, const Router *router, struct mg_connection *connection,
                     Load load) {
    int64_t began_us = g_get_monotonic_time();
    memory_claim_begin(SIZE_MAX);
    const struct mg_request_info *info = mg_get_request_info(connection);
    Request request = {.server = server,
                       .arena = arena_new(),
                       .connection = connection,
                       .method = info->request_method,
                       .path = "",
                       .must_close = load.is_crowded || load.is_closed};
    request.language = language_from_tag(request_header(&request, "Accept-Language"));
    request.has_unread_body = body_is_announced(&request);
    request.id = choose_id(&request);
    log_set_request_id(request.id);
    proxy_identify_client(&request);

    Error error = {.arena = request.arena};
    List segments = {0};
    Turn *turn = NULL;
    bool is_done = request_read_target(&request, &segments, &error) &&
                   router_find(router, &request, segments, &error) &&
                   admit(&request, load, &error) && authenticate(&request, &error) &&
                   body_read(&request, &error) && idempotency_key_read(&request, &error) &&
                   await_turn(&request, &turn, &error) && run_within_share(&request, &error);
    /* A client on a slow line holds no turn while it takes an answer that is ready. */
    if (!request.reply.pieces.read) {
        turn_end(g_steal_pointer(&turn));
    }
    if (is_done) {
        send_reply(&request);
    } else {
        send_failure(&request, &error);
    }
    turn_end(turn);
    database_share_as(0);

    int64_t duration_us = g_get_monotonic_time() - began_us;
    int status = request.reply.status;
    traffic_count(status, duration_us);
    log_request(&request, is_done ? &(Error){0} : &error, duration_us);
    body_discard(&request);
    if (request.must_close) {
        mg_disable_connection_keep_alive(connection);
    }
    log_set_request_id(NULL);
    arena_free(request.arena);
    memory_claim_end();
    return status;
}
