/* Replies are kept until the work has committed, and then sent in one write. Those that return
 * bool return true, so a handler can end with `return reply_json(…)`. */
#pragma once

#include "backend/http/request.h"

#define JSON_CONTENT_TYPE "application/json"

bool reply_json(Request *request, int status, const Json *body);
/* JSON that is already text. */
bool reply_json_text(Request *request, int status, const char *body);
/* 204. */
bool reply_nothing(Request *request);
/* Borrows the bytes. */
bool reply_bytes(Request *request, int status, const char *content_type, const void *bytes,
                 size_t length);
/* A download, which a browser never runs as a page. */
bool reply_file(Request *request, const char *file_name, const char *content_type,
                const void *bytes, size_t length);
/* These two send a piece at a time. They fail if too many large files are under way. */
bool reply_pieces(Request *request, const char *content_type, Stream pieces, Error *error);
bool reply_download(Request *request, const char *file_name, const char *content_type,
                    Stream pieces, Error *error);
/* For the browser's own viewer. */
bool reply_pdf(Request *request, const char *file_name, Stream pieces, Error *error);
/* Control characters are left out. Without a Cache-Control, the reply gets no-store. */
void reply_add_header(Request *request, const char *name, const char *value);

int error_status(const Error *error);
/* {error: {code, message, hint, params}}, with the members of `more`, which may be NULL. A handler
 * that calls this itself then returns false as usual, and its reply stands. */
void reply_error_with(Request *request, const Error *error, const Json *more);
void reply_error(Request *request, const Error *error);

/* For a reply of unknown length: sends the head now. Should the handler fail later, the connection
 * is cut, so the client sees that the reply is not whole. Both are false once the client has gone.
 */
bool reply_stream_begin(Request *request, int status, const char *content_type);
bool reply_stream_write(Request *request, const void *bytes, size_t length);
