/* The files on the request that `input` names as `id`, as far as the caller sees them. */
#pragma once

#include "backend/platform/server/content.h"

/* A page of Attachment, oldest first. */
Json *attachments_list(Work *work, const Json *input, Error *error);
/* The one that `input` names as `attachmentId`, and its bytes. */
Json *attachment_fetch(Work *work, const Json *input, Stream *bytes, Error *error);
