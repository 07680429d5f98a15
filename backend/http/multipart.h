/* Reads multipart/form-data (RFC 7578). civetweb's reader refuses what common clients send, such as
 * a charset beside the boundary, and decodes file names as if they were URLs. */
#pragma once

#include "backend/http/request.h"

/* The texts are valid UTF-8, or NULL where the part has none. */
typedef struct FormPart {
    const char *name;
    const char *file_name;
    Bytes bytes; /* within the request's body, so no NUL follows them */
} FormPart;

/* Of FormPart. Empty unless the request's body is a whole form of at most 1,000 parts. */
List multipart_read(const Request *request);
