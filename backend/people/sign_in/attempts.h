/* Slows down the guessing of passwords. Failures are counted in the database, for all servers. Each
 * server caches who is locked out, so asking costs no statement. */
#pragma once

#include "backend/people/sign_in/password.h"

/* Fails with 429 `too_many_attempts`. */
bool attempts_allow(Server *server, const Attempt *attempt, Error *error);
/* These two need a connection of their own, so the caller must hold none. */
bool attempts_count_failure(Server *server, const Attempt *attempt, Error *error);
bool attempts_count_success(Server *server, const Attempt *attempt, Error *error);
/* Raises `too_many_attempts`, unless that time has passed. */
bool attempts_allow_after(int64_t until_ms, Error *error);
