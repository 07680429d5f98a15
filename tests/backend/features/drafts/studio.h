/* What the tests of the designer's routes share. */
#pragma once

#include "tests/backend/harness/harness.h"

Client *designer_named(Site *site, const char *id);
/* The file of a sketch, whose process has that key. */
const char *model_named(const char *key, const char *sketch);
/* Sends `members`, an object in the harness's notation, with a file added as its member `xml`. */
Response send_model(Client *client, const char *method, const char *path, const char *xml,
                    const char *members);
