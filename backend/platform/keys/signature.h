/* Signs audit packs with Ed25519, under a key pair that is derived from the audit key.
 *
 * A pack is one JSON object on three lines. The second line is its `content`, and is what is
 * signed, so that other tools can check it too. */
#pragma once

#include "backend/platform/keys/keys.h"

/* In PEM. */
const char *signature_public_key(Arena *arena, const AuditKey *key);
/* The whole file. */
const char *signature_sign(Arena *arena, const AuditKey *key, const Json *content);
/* Returns the content, if the owner of `public_key` has signed it. Both end in a NUL. */
const Json *signature_open(const char *pack, const char *public_key, Error *error);
