#include "backend/http/idempotency_key.h"

#include <string.h>

#include "backend/http/multipart.h"
#include "backend/platform/support/secrets.h"

enum {
    KEY_BYTES_MAX = 255
};

/* A form counts by its parts, since a client draws a new boundary for each try. */
static const char *digest_of_request(const Request *request, const char *key, const char *upload) {
    Arena *arena = request->arena;
    List parts = multipart_read(arena, request_header(request, "Content-Type"), request->body);
    const char *digest = digest_of_parts(
        arena, PARAMS(key, request->path, json_print(arena, request->query), upload),
        request->body.data, parts.count ? 0 : request->body.length);
    LIST_EACH (const FormPart, part, parts) {
        const char *name = part->name ? part->name : "";
        const char *file_name = part->file_name ? part->file_name : "";
        digest = digest_of_parts(arena, PARAMS(digest, name, file_name), part->bytes.data,
                                 part->bytes.length);
    }
    return digest;
}

bool idempotency_key_read(Request *request, Error *error) {
    const char *key = request_header(request, "Idempotency-Key");
    const Caller *caller = &request->caller;
    if (string_is_empty(key) || !caller->user || !string_equals(request->method, "POST")) {
        return true;
    }
    if (strlen(key) > KEY_BYTES_MAX) {
        return field_refuse("Idempotency-Key",
                            (Text){"at most 255 bytes long", "不超过 255 字节的文本"}, error);
    }
    Arena *arena = request->arena;
    const char *upload = NULL;
    if (request->upload.length && !(upload = stream_sha256(arena, request->upload, error))) {
        return false;
    }
    const char *via = caller->via ? caller->via : "";
    request->idempotency = (Idempotency){
        digest_of_parts(arena, PARAMS(caller->tenant, caller->user, via, key), NULL, 0),
        digest_of_request(request, key, upload)};
    return true;
}
