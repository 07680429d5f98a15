/* Passwords, as Argon2id hashes. Only a few are hashed at once, since each takes 19 MiB. */
#pragma once

#include "engine/base/base.h"

#define PASSWORD_LENGTH_MAX 1024
#define PASSWORD_SHAPE "string(" G_STRINGIFY(PASSWORD_LENGTH_MAX) ")"

const char *password_hash(Arena *arena, const char *password);

/* Who tries a password, and from where. */
typedef struct Attempt {
    const char *tenant;
    const char *user;
    const char *password;
    const char *client_address;
} Attempt;

/* Fails with `login_failed`, or after too many failures with `too_many_attempts`. A NULL hash, as
 * for an unknown user, fails in the same way and takes as long. */
bool password_check(const Attempt *attempt, const char *hash, Error *error);
