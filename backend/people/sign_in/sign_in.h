/* Finds out who is calling. Each way to sign in is a file in ways/ and a row in sign_in.c. */
#pragma once

#include "backend/people/sign_in/account.h"

#define SESSION_COOKIE "backflow_session"

/* Where a browser says that a request comes from, the nearest first. */
typedef enum Origin {
    ORIGIN_OWN_PAGES,
    ORIGIN_UNSAID,
    ORIGIN_ANYWHERE,
} Origin;

/* Any of the texts may be NULL. */
typedef struct Presented {
    Server *server;
    Arena *arena;
    Attempt attempt;           /* the client's address, and what was typed into a form */
    const char *authorization; /* that header */
    const char *cookies;
    const char *proxy_user; /* as a trusted proxy names them */
    bool accepts_basic;
    bool is_write;
    Origin origin;
} Presented;

typedef struct SignInWay {
    /* What was presented for this way. NULL leaves it to the next. */
    const char *(*credential)(const Presented *presented);
    const Account *(*account)(const Presented *presented, const char *credential, Error *error);
    /* For a write. What a browser adds by itself, it also adds to another site's request. */
    Origin farthest_origin;
} SignInWay;

extern const SignInWay BY_PASSWORD, BY_API_TOKEN, BY_PROXY_HEADER, BY_HTTP_BASIC, BY_SESSION_COOKIE;

/* The first way that finds its credential decides. With none, it fails with `sign_in_required`. */
const Account *sign_in(const Presented *presented, Error *error);

/* Fails with 403 `origin_mismatch`. */
bool origin_require(Origin origin, Origin farthest, Error *error);
/* What follows the scheme in the Authorization header, or NULL. */
const char *presented_under(const Presented *presented, const char *scheme);
/* Its value in a Cookie header, which may be NULL. NULL if it is absent or empty. */
const char *cookie_find(Arena *arena, const char *header, const char *name);
/* For a way whose credential is one of our tokens. */
const Account *sign_in_with_token(const Presented *presented, const char *token, Error *error);
