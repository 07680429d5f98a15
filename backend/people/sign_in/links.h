/* One-time links with which a person sets their own password. A link ends when it is used, when its
 * time is up, and when the person's password or e-mail address changes. */
#pragma once

#include "backend/people/directory/user.h"
#include "backend/platform/server/work.h"

/* 422, with the `name` of a leaver or a service account. */
extern const ErrorType PERSON_REQUIRED;

enum {
    LINK_DAYS = 7,         /* of one that an admin gives out */
    ASKED_LINK_HOURS = 1,  /* of one for a forgotten password */
    LAPSED_LINK_DAYS = 90, /* for which an expired one is remembered */
};

typedef struct Link {
    const User *user;
    const char *secret;
    int64_t expires_at_ms;
} Link;

/* The secret is in the fragment, which reaches no log. */
const char *link_url(const Server *server, Arena *arena, const char *secret);
/* A new Link for each of these users. Fails with `user_not_found` or `person_required`. */
bool links_new(Work *work, List ids, List *links, Error *error);
/* Stores them in place of their users' earlier ones, and records `action` for each. */
bool links_replace(Work *work, List links, const char *action, Error *error);
/* The same, but the earlier ones stay. */
bool links_add(Work *work, List links, const char *action, Error *error);
/* Of these users. */
bool links_end(Work *work, List ids, Error *error);
/* For those with that id or address who may ask for one: they have a password or were invited to
 * set one, and have few links that are still valid. */
bool links_new_for_forgetful(Work *work, const char *name, List *links, Error *error);
bool links_tidy(Server *server, Arena *arena, Error *error);

/* These take {token}, and fail with 410 `link_invalid`. They make the link's user the work's
 * caller. The first gives {user, name, tenant, hasPassword}, and the second needs a `password` too.
 */
Json *link_describe(Work *work, const Json *input, Error *error);
bool link_use(Work *work, const Json *input, Error *error);

/* When the user `u`'s link ends, or NULL if they have no valid one. */
#define LINK_EXPIRY_SQL                                                                            \
    "(SELECT MAX(l.expires_at_ms) FROM id_link l WHERE l.tenant = u.tenant AND l.user_id = u.id"   \
    " AND " LINK_FITS_SQL " AND l.expires_at_ms > UNIX_TIMESTAMP() * 1000)"
#define LINK_FITS_SQL                                                                              \
    "l.account_digest = SHA2(CONCAT(IFNULL(u.password_hash, ''), ' ', IFNULL(u.email, '')), 256)"
