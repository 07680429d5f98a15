/* Signs audit packs with Ed25519, under a key pair that is derived from the audit key.
 *
 * A pack is one JSON object on three lines. The second line is its `content`, and is what is
 * signed, so that other tools can check it too. */
#pragma once

#include "backend/platform/keys/keys.h"
#include "backend/platform/support/spool.h"

/* In PEM. */
const char *signature_public_key(Arena *arena, const AuditKey *key);
/* Gives the whole file, and takes `content` for it. That must be as json_print writes. */
bool signature_sign(Arena *arena, const AuditKey *key, Spool *content, Stream *file, Error *error);
/* Returns the content, if the owner of `public_key` has signed it. Both end in a NUL. */
const Json *signature_open(const char *pack, const char *public_key, Error *error);
