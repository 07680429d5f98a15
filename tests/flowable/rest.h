/* A client of Flowable's process API, for Backflow and for Flowable itself. */
#pragma once

#include "tests/backend/harness/harness.h"

#define REST_USER "kermit"

/* A service account of the site, which signs in with HTTP Basic. */
Client *rest_client(Site *site);
/* Flowable, at the address that scripts/compare has set. NULL outside that script. */
Client *rest_peer(void);

/* `path` is taken under /process-api, and `json` may be NULL. */
Response rest(Client *client, const char *method, const char *path, const char *json);
/* These expect success. */
Json *rest_get(Client *client, const char *path);
Json *rest_start(Client *client, const char *key, const char *more_members);
/* The first row of a list. */
const char *rest_first_id(Client *client, const char *path);
void rest_complete(Client *client, const char *instance_id, const char *step);

Response rest_upload(Client *client, const char *query, const char *file_name, const char *bytes,
                     size_t length);
/* Deploys a sketch (tests/support/model_sketch.h). */
Response rest_deploy(Client *client, const char *sketch);
/* A zip archive of pairs of name and content. */
GString *zip_of(const char *const *files);

/* A new tenant in which the sketch is deployed. */
Client *rest_open(const char *sketch, Site **site);
