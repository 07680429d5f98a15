/* Reads multipart/form-data (RFC 7578). civetweb's reader refuses what common clients send, such as
 * a charset beside the boundary, and decodes file names as if they were URLs. */
#pragma once

#include "backend/platform/server/content.h"

/* The texts are valid UTF-8, or NULL where the part has none. */
typedef struct FormPart {
    const char *name;
    const char *file_name;
    Bytes bytes; /* within the body, so no NUL follows them */
} FormPart;

/* Of FormPart. Empty unless `body` is a whole form of at most 1,000 parts. The type may be NULL. */
List multipart_read(Arena *arena, const char *content_type, Bytes body);
