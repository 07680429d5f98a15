/* A list of suppliers, and models with a form. */
#pragma once

#include "tests/backend/features/requests/office.h"

/* With the columns name, price, since, checked and buyer, and no rows. */
void suppliers_add(Site *site);
Json *supplier_put(Site *site, const char *key, const char *values);
/* The first line of a sketch, whose process has the form `f`. In `components`, ' stands for " and
 * ~ for a quotation mark inside a formula. */
const char *process_with_form(const char *key, const char *settings, const char *components);
Response start_with(Client *client, const char *key, const char *variables);
