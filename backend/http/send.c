#include "backend/http/send.h"

#include <civetweb.h>
#include <string.h>

#include "backend/http/route.h"
#include "backend/http/watchdog.h"
#include "backend/platform/support/log.h"
#include "engine/base/memory.h"

enum {
    /* Up to this size a body is copied behind its head, which saves a system call. */
    JOINED_BYTES_MAX = 64 * 1024,
    PIECE_BYTES = 256 * 1024,
};

static bool write_bytes(Request *request, const char *bytes, size_t length) {
    for (size_t start = 0; start < length; start += PIECE_BYTES) {
        size_t count = MIN(PIECE_BYTES, length - start);
        Watch watch;
        watch_begin(&watch, request->connection, count);
        bool is_written = mg_write(request->connection, bytes + start, count) == (int)count;
        watch_end(&watch);
        if (!is_written) {
            request->must_close = true;
            return false;
        }
    }
    return true;
}

static bool is_head(const Request *request) {
    return string_equals(request->method, "HEAD");
}

static bool speaks_http_1_1(const Request *request) {
    return string_equals(mg_get_request_info(request->connection)->http_version, "1.1");
}

static bool has_header(const Reply *reply, const char *name_and_colon) {
    LIST_EACH (const char, line, reply->headers) {
        if (g_ascii_strncasecmp(line, name_and_colon, strlen(name_and_colon)) == 0) {
            return true;
        }
    }
    return false;
}

static void add_line(GString *head, const char *start, const char *rest) {
    g_string_append(g_string_append(g_string_append(head, start), rest), "\r\n");
}

static GString *write_head(Request *request) {
    const Reply *reply = &request->reply;
    const char *wish = request_header(request, "Connection");
    request->must_close |= request->has_unread_body || !speaks_http_1_1(request) ||
                           (wish && g_ascii_strcasecmp(wish, "keep-alive") != 0);
    GString *head = arena_string_buffer(request->arena);
    g_string_append_printf(head, "HTTP/1.1 %d %s\r\n", reply->status,
                           mg_get_response_code_text(NULL, reply->status));
    if (reply->content_type) {
        add_line(head, "Content-Type: ", reply->content_type);
    }
    if (!reply->is_streaming && reply->status != 204 && reply->status != 304) {
        g_string_append_printf(head, "Content-Length: %zu\r\n",
                               reply->pieces.read ? reply->pieces.length : reply->body.length);
    }
    if (!has_header(reply, "Cache-Control:")) {
        add_line(head, "Cache-Control: ", "no-store");
    }
    LIST_EACH (const char, line, reply->headers) {
        add_line(head, line, "");
    }
    add_line(head, "X-Content-Type-Options: nosniff\r\nX-Request-Id: ", request->id);
    /* A second less than the listener waits, so that the client is the one to hang up. */
    add_line(head, request->must_close ? "Connection: close" : "Keep-Alive: timeout=4", "\r\n");
    return head;
}

static bool write_piece(void *request, Bytes piece, Error *error G_GNUC_UNUSED) {
    return write_bytes(request, piece.data, piece.length);
}

/* After a failure the client sees by Content-Length that the file is not whole. */
static void write_pieces(Request *request) {
    Error error = {.arena = request->arena};
    memory_claim_exempt(true); /* it holds one piece, and the head has been sent */
    request->must_close |= !stream_each(request->reply.pieces, write_piece, request, &error);
    if (error.type) {
        log_failure(LOG_WARNING, "download_cut", &error, PARAMS("path", request->path));
    }
}

void send_reply(Request *request) {
    if (request->reply.is_streaming) {
        if (speaks_http_1_1(request) && !is_head(request)) {
            write_bytes(request, "0\r\n\r\n", 5);
        }
        return;
    }
    GString *head = write_head(request);
    Bytes body = is_head(request) ? (Bytes){0} : request->reply.body;
    if (body.length && body.length <= JOINED_BYTES_MAX) {
        g_string_append_len(head, body.data, (gssize)body.length);
        body.length = 0;
    }
    if (write_bytes(request, head->str, head->len) &&
        write_bytes(request, body.data, body.length) && !is_head(request)) {
        write_pieces(request);
    }
}

void send_add_error_headers(Request *request, const Error *error) {
    int status = request->reply.status;
    if ((status == 429 || status == 503) && !has_header(&request->reply, "Retry-After:")) {
        int64_t seconds = MAX(1, json_get_integer(error->params, "retryAfterSeconds"));
        reply_add_header(request, "Retry-After", arena_printf(request->arena, "%ld", seconds));
    } else if (status == 405) {
        reply_add_header(request, "Allow", json_get_string(error->params, "allowed"));
    } else if (status == 401 && !has_header(&request->reply, "WWW-Authenticate:")) {
        bool is_basic = request->table && request->table->accepts_basic;
        reply_add_header(request, "WWW-Authenticate",
                         is_basic ? "Basic realm=\"Backflow\", charset=\"UTF-8\"" : "Bearer");
    }
}

bool reply_stream_begin(Request *request, int status, const char *content_type) {
    request->reply.status = status;
    request->reply.content_type = content_type;
    request->reply.is_streaming = true;
    if (speaks_http_1_1(request)) {
        reply_add_header(request, "Transfer-Encoding", "chunked");
    }
    GString *head = write_head(request);
    return write_bytes(request, head->str, head->len) && !is_head(request);
}

bool reply_stream_write(Request *request, const void *bytes, size_t length) {
    if (!length || !speaks_http_1_1(request)) {
        return write_bytes(request, bytes, length);
    }
    g_autoptr(GString) chunk = g_string_sized_new(length + 32);
    g_string_printf(chunk, "%zx\r\n", length);
    g_string_append(g_string_append_len(chunk, bytes, (gssize)length), "\r\n");
    return write_bytes(request, chunk->str, chunk->len);
}
