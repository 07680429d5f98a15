/* An attachment's bytes are stored before its command, since they may be too many for a command's
 * transaction. Until the command claims them they are listed in ge_upload, so that those which a
 * crash leaves behind are deleted later. */
#pragma once

#include "backend/platform/server/content.h"
#include "backend/store/store.h"

enum {
    UPLOAD_FILE_BYTES_MAX = 20 * 1024 * 1024
};

/* Commits the work, and returns {id, name, size, sha256}, or NULL. */
Json *upload_save(Work *work, const char *name, Stream bytes, Error *error);
/* The `write` of the command, whose details are what upload_save returned. */
bool upload_claim(Transaction *transaction, Operation *operation, Error *error);
/* For bytes that no command can have claimed. Should this fail, they are tidied away later. */
void upload_discard(const Work *work, int64_t id);
