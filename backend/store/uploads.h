/* An attachment's bytes are stored before its command, since they may be too many for a command's
 * transaction. Until the command claims them they are listed in ge_upload, so that those which a
 * crash leaves behind are deleted later. */
#pragma once

#include "backend/platform/server/content.h"
#include "backend/store/store.h"

/* Commits the work, and returns the id of the content, or 0. */
int64_t upload_save(Work *work, Stream bytes, Error *error);
/* The `write` of the command, whose details are {id, name, size, sha256}. */
bool upload_claim(Transaction *transaction, Operation *operation, Error *error);
/* For bytes that no command can have claimed. Should this fail, they are tidied away later. */
void upload_discard(const Work *work, int64_t id);
