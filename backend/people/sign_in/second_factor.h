/* A second factor by TOTP (RFC 6238), from liboath. It is asked of a sign-in and not of a way to
 * sign in: whichever way made a token, that token opens nothing until the code has been given. */
#pragma once

#include "backend/people/sign_in/account.h"

/* Sets `has_second_factor` and `needs_second_factor`. */
bool second_factor_load(Database *database, Account *account, Error *error);
/* Fails with 401 `second_factor_required`, or with `second_factor_setup_required` for an admin who
 * must have one and has none. */
bool second_factor_require(const Account *account, Error *error);

/* These are for the caller's own, and take {code}. A wrong one is committed as a failure, and then
 * fails with `code_wrong`. */

/* A new secret, which counts only once it is confirmed: {secret, uri, qrRows}. */
Json *second_factor_begin(Work *work, Error *error);
/* Confirms a new secret, or checks the code of a sign-in. */
bool second_factor_accept(Work *work, const Json *input, Error *error);
bool second_factor_give_up(Work *work, const Json *input, Error *error);

/* From {id}: of somebody else, who has lost their phone. It ends their sign-ins. */
bool second_factor_remove(Work *work, const Json *input, Error *error);

/* {adminsNeedSecondFactor} */
Json *second_factor_policy_fetch(Work *work, const Json *input, Error *error);
Json *second_factor_policy_save(Work *work, const Json *input, Error *error);

/* Whether the user `u` has one. */
#define HAS_SECOND_FACTOR_SQL                                                                      \
    "EXISTS (SELECT 1 FROM id_second_factor f WHERE f.tenant = u.tenant AND f.user_id = u.id"      \
    " AND f.is_confirmed)"
