/* Slows down the guessing of passwords. Each server counts for itself, in memory. */
#pragma once

#include "backend/people/sign_in/password.h"

/* Fails with 429 `too_many_attempts`. */
bool attempts_allow(const Attempt *attempt, Error *error);
void attempts_count_failure(const Attempt *attempt);
void attempts_count_success(const Attempt *attempt);
