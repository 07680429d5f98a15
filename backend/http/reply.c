#include "backend/http/reply.h"

#include <string.h>

#include "backend/http/transfers.h"

bool reply_bytes(Request *request, int status, const char *content_type, const void *bytes,
                 size_t length) {
    request->reply.status = status;
    request->reply.content_type = content_type;
    request->reply.body = (Bytes){bytes, length};
    request->reply.pieces = (Stream){0};
    return true;
}

bool reply_json_text(Request *request, int status, const char *body) {
    return reply_bytes(request, status, JSON_CONTENT_TYPE, body, strlen(body));
}

bool reply_json(Request *request, int status, const Json *body) {
    return reply_json_text(request, status, json_print(request->arena, body));
}

bool reply_nothing(Request *request) {
    return reply_bytes(request, 204, NULL, NULL, 0);
}

static void name_file(Request *request, const char *disposition, const char *file_name) {
    g_autofree char *encoded = g_uri_escape_string(file_name, NULL, FALSE);
    reply_add_header(request, "Content-Disposition",
                     arena_printf(request->arena, "%s; filename*=UTF-8''%s", disposition, encoded));
}

static void offer_as_file(Request *request, const char *file_name) {
    name_file(request, "attachment", file_name);
    reply_add_header(request, "Content-Security-Policy", "sandbox; default-src 'none'");
}

static const char *on_one_line(Arena *arena, const char *text) {
    return g_strdelimit(arena_copy_string(arena, text), "\r\n", ' ');
}

bool reply_file(Request *request, const char *file_name, const char *content_type,
                const void *bytes, size_t length) {
    offer_as_file(request, file_name);
    return reply_bytes(request, 200, on_one_line(request->arena, content_type), bytes, length);
}

bool reply_pieces(Request *request, const char *content_type, Stream pieces, Error *error) {
    if (!transfer_admit(request, pieces.length, error)) {
        return false;
    }
    reply_bytes(request, 200, on_one_line(request->arena, content_type), NULL, 0);
    request->reply.pieces = pieces;
    return true;
}

bool reply_download(Request *request, const char *file_name, const char *content_type,
                    Stream pieces, Error *error) {
    offer_as_file(request, file_name);
    return reply_pieces(request, content_type, pieces, error);
}

bool reply_pdf(Request *request, const char *file_name, Stream pieces, Error *error) {
    if (!reply_pieces(request, "application/pdf", pieces, error)) {
        return false;
    }
    name_file(request, "inline", file_name);
    /* Browsers draw a PDF with an embedded viewer, which a sandbox would block. */
    reply_add_header(request, "Content-Security-Policy",
                     "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'; "
                     "frame-ancestors 'none'");
    return true;
}

void reply_add_header(Request *request, const char *name, const char *value) {
    GString *line = arena_string_buffer(request->arena);
    g_string_printf(line, "%s: ", name);
    for (; *value; value++) {
        if (!g_ascii_iscntrl(*value)) {
            g_string_append_c(line, *value);
        }
    }
    list_append(request->arena, &request->reply.headers, line->str);
}

int error_status(const Error *error) {
    static const int STATUSES[] = {
        [ERROR_MALFORMED] = 400, [ERROR_UNAUTHENTICATED] = 401, [ERROR_FORBIDDEN] = 403,
        [ERROR_NOT_FOUND] = 404, [ERROR_CONFLICT] = 409,        [ERROR_GONE] = 410,
        [ERROR_TOO_LARGE] = 413, [ERROR_REFUSED] = 422,         [ERROR_TOO_OFTEN] = 429,
        [ERROR_INTERNAL] = 500,  [ERROR_UNAVAILABLE] = 503,
    };
    return error_is(error, "method_not_allowed") ? 405 : STATUSES[error->type->kind];
}

void reply_error_with(Request *request, const Error *error, const Json *more) {
    Arena *arena = request->arena;
    Json *body = json_new_object(arena);
    json_put(arena, body, "error", error_to_json(arena, error, request->language));
    JSON_EACH (member, more) {
        json_put_copy(arena, body, member->string, member);
    }
    reply_json(request, error_status(error), body);
}

void reply_error(Request *request, const Error *error) {
    reply_error_with(request, error, NULL);
}
