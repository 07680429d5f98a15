/* Signs people on through a provider. Nobody is signed in yet, so each function sets the tenant of
 * the work's caller itself. */
#pragma once

#include "backend/people/sign_in/password.h"
#include "backend/providers/provider.h"

enum {
    SIGN_ON_SECONDS = 10 * 60
};

/* A browser's way to a provider and back. */
typedef struct Trip {
    const char *browser; /* a secret in its cookie, without which the state is worth nothing */
    const char *user_agent;
    /* Coming back, these are filled in as soon as they are known. */
    const char *tenant;
    const char *next_page;
} Trip;

/* [{id, name, takesPassword, beginsUnasked}] */
Json *sign_on_offers(Work *work, const char *tenant, const char *user_agent, Error *error);
/* Where to send the browser. */
const char *sign_on_begin(Work *work, const Trip *trip, const char *provider_id, Error *error);
/* These two give the id of the user. */
const char *sign_on_finish(Work *work, Trip *trip, const Json *answer, Error *error);
const char *sign_on_by_password(Work *work, const char *provider_id, const Attempt *attempt,
                                Error *error);

const char *sign_on_return_url(const Server *server, Arena *arena);
/* Opens `page`, such as /app/tasks/1, after a sign-on if one is needed. */
const char *sign_on_link(Arena *arena, const Provider *provider, const char *page);
