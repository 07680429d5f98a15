/* Checks an OpenID provider's ID token, as OpenID Connect Core 3.1.3.7 asks. */
#pragma once

#include "backend/providers/provider.h"

typedef struct TokenDemands {
    const Json *keys; /* the provider's JSON Web Key Set */
    const char *issuer;
    const char *client_id;
    const char *nonce;
} TokenDemands;

/* Its claims. Fails with `sign_on_refused`. */
const Json *id_token_read(const Provider *provider, const char *token, const TokenDemands *demands,
                          Error *error);
