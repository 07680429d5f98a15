/* Issues and revokes tokens. A sign-in's token has no name; an API token has one. */
#pragma once

#include "backend/platform/query/listing.h"

/* Lets a scanner for leaked secrets know a token. */
#define TOKEN_PREFIX "bflw_"

typedef struct NewToken {
    const char *tenant;
    const char *user;
    const char *name;
    int64_t expires_at_ms; /* 0 for never */
    bool has_given_code;   /* of a second factor */
    /* Set by token_issue: */
    int64_t id;
    const char *secret;
} NewToken;

bool token_issue(Work *work, NewToken *token, Error *error);
bool token_revoke(Work *work, const char *secret, Error *error);
/* Ends the user's sign-ins, but for the one with that secret, which may be NULL. */
bool tokens_end_sessions(Work *work, const char *user, const char *kept_secret, Error *error);

extern const Listing API_TOKEN_LIST;
/* To a service account, from {user, name, expiresAt?}. Gives it as the list does. */
Json *api_token_issue(Work *work, const Json *input, const char **secret, Error *error);
/* These take {id}, and leave an audit record. */
bool api_token_revoke(Work *work, const Json *input, Error *error);
bool user_sign_out(Work *work, const Json *input, Error *error);
