#pragma once

#include "backend/platform/server/content.h"

/* Adds a file to a request: `input` is {id, name}. Gives its Attachment, as JSON text. Nobody can
 * reach the bytes until the command has added their row. */
const char *request_attach(Work *work, const Json *input, Stream bytes, Error *error);
