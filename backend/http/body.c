#include "backend/http/body.h"

#include <civetweb.h>

#include "backend/http/transfers.h"
#include "backend/http/watchdog.h"
#include "backend/platform/support/spool.h"

static const ErrorType BODY_INCOMPLETE = {
    "body_incomplete",
    ERROR_MALFORMED,
    {"The request's body did not arrive whole.", "请求体不完整。"},
    {"Check its Content-Length, and send it again.", "请检查 Content-Length 后重新发送。"}};

enum {
    PIECE_BYTES = 64 * 1024,
    DISCARDED_BYTES_MAX = 128 * 1024 * 1024,
};

static int64_t announced_length(const Request *request) {
    return mg_get_request_info(request->connection)->content_length;
}

bool body_is_announced(const Request *request) {
    return announced_length(request) > 0 || request_header(request, "Transfer-Encoding");
}

static bool awaits_permission(const Request *request) {
    const char *expectation = request_header(request, "Expect");
    return expectation && g_ascii_strcasecmp(expectation, "100-continue") == 0;
}

/* Each piece has its own time limit. False if the connection failed. */
static bool read_at_most(const Request *request, size_t byte_count, Spool *body) {
    char *piece = arena_allocate(request->arena, MIN(PIECE_BYTES, byte_count));
    int count = 1;
    while (count > 0 && spool_length(body) < byte_count) {
        size_t wanted = MIN(PIECE_BYTES, byte_count - spool_length(body));
        Watch watch;
        watch_begin(&watch, request->connection, wanted);
        count = mg_read(request->connection, piece, wanted);
        watch_end(&watch);
        spool_write(body, piece, MAX(count, 0));
    }
    return count >= 0;
}

bool body_read(Request *request, Error *error) {
    const Route *route = request->route;
    size_t limit = route->body_bytes_max ? route->body_bytes_max : JSON_BODY_BYTES_MAX;
    int64_t announced = announced_length(request);
    request->body = (Bytes){"", 0};
    if (announced > (int64_t)limit) {
        return body_refuse_size(limit, error);
    }
    /* No GET takes a body, and some are open to strangers, who could send one slowly. */
    if (!request->has_unread_body || string_equals(route->method, "GET")) {
        return true;
    }
    size_t expected = announced > 0 ? (size_t)announced : limit + 1;
    if (limit > JSON_BODY_BYTES_MAX && !transfer_admit(request, expected, error)) {
        return false;
    }
    if (awaits_permission(request)) {
        mg_printf(request->connection, "HTTP/1.1 100 Continue\r\n\r\n");
    }
    Spool *body = spool_new(request->arena);
    bool is_read = read_at_most(request, expected, body);
    if (spool_length(body) > limit) {
        return body_refuse_size(limit, error);
    }
    request->has_unread_body = false;
    if (!is_read || (int64_t)spool_length(body) < announced) {
        request->must_close = true;
        return error_raise(error, &BODY_INCOMPLETE, NULL);
    }
    return route->flags & ROUTE_UPLOAD ? spool_stream(body, &request->upload, error)
                                       : spool_bytes(body, request->arena, &request->body, error);
}

void body_discard(Request *request) {
    if (!request->has_unread_body || awaits_permission(request)) {
        return;
    }
    char *piece = arena_allocate(request->arena, PIECE_BYTES);
    Watch watch;
    watch_begin(&watch, request->connection, 0);
    for (size_t total = 0; total < DISCARDED_BYTES_MAX; total += PIECE_BYTES) {
        if (mg_read(request->connection, piece, PIECE_BYTES) < PIECE_BYTES) {
            break;
        }
    }
    watch_end(&watch);
}
