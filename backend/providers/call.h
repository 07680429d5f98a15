/* An HTTP call to a provider. It goes only where the tenant may reach, follows no redirect, and
 * is plain HTTP only to loopback, since it carries secrets. No error quotes its URL. */
#pragma once

#include "backend/providers/provider.h"

typedef struct ProviderCall {
    const char *url;
    const char *method;         /* NULL for GET, or POST if there is a body */
    const char *const *headers; /* whole lines, from PARAMS; may be NULL */
    const Json *json;           /* the body, */
    const char *const *form;    /* or its names and values */
    const char *wanted_header;  /* the name of one in the answer */
} ProviderCall;

typedef struct ProviderAnswer {
    long status;
    const Json *json; /* NULL if the body is not JSON */
    const char *header;
} ProviderAnswer;

/* Succeeds with any status. The answer lives in the error's arena. */
bool provider_call(const Provider *provider, const ProviderCall *call, ProviderAnswer *answer,
                   Error *error);
/* Adds names and values to a URL's query, escaped. A NULL value is left out. */
const char *url_with_query(Arena *arena, const char *url, const char *const *query);
