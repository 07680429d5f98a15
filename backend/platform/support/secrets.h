/* Random secrets and digests, from libsodium. */
#pragma once

#include "engine/base/base.h"

/* That many random bytes, in letters, digits, - and _. */
char *secret_new(Arena *arena, size_t byte_count);

/* SHA-256 in hexadecimal. */
char *digest_of_text(Arena *arena, const char *text);
/* 32 hexadecimal digits for the texts, which end in NULL, followed by the bytes. No two different
 * lists of texts give the same input. */
char *digest_of_parts(Arena *arena, const char *const *texts, const void *bytes, size_t length);
