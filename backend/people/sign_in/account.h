/* Users who may act now, found by what they present. They are cached, and a change to the tenant's
 * people or tokens takes effect at once on every server. Leavers and the users of a disabled tenant
 * have no account. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/people/sign_in/password.h"
#include "backend/platform/server/work.h"

/* 401: the token or the user is not known, or no longer valid. */
extern const ErrorType CREDENTIALS_INVALID;

typedef struct Account {
    const char *tenant;
    const User *user;
    int64_t expires_at_ms; /* of the token; 0 for never */
    const char *token;     /* by which it was found; or NULL */
    bool has_second_factor;
    bool needs_second_factor; /* an admin, where the tenant requires one */
    bool has_given_code;      /* for this token */
} Account;

/* The answers stay valid as long as `arena`. */
const Account *account_by_token(Server *server, Arena *arena, const char *token, Error *error);
const Account *account_by_id(Server *server, Arena *arena, const char *tenant, const char *id,
                             Error *error);
/* Only if exactly one user has that address. */
const Account *account_by_email(Server *server, Arena *arena, const char *tenant, const char *email,
                                Error *error);
/* A right password is hashed only the first time, since HTTP Basic sends it with each request. */
const Account *account_by_password(Server *server, Arena *arena, const Attempt *attempt,
                                   Error *error);

Caller account_caller(const Account *account);
