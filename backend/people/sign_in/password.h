/* Passwords, as Argon2id hashes. Only a few are hashed at once, since each takes 19 MiB. */
#pragma once

#include "backend/platform/server/server.h"

#define PASSWORD_LENGTH_MAX 1024
#define PASSWORD_SHAPE "string(" G_STRINGIFY(PASSWORD_LENGTH_MAX) ")"

/* For a password that is being set. Fails with 422 `password_too_short` or `password_too_common`.
 */
bool password_check_new(const char *user, const char *password, Error *error);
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
bool password_check(Server *server, const Attempt *attempt, const char *hash, Error *error);
