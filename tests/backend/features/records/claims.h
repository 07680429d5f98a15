/* A process of expense claims, in a company with departments. */
#pragma once

#include "tests/backend/features/requests/office.h"

#define RECORDS "/processes/sketch/records"

/* `boss` does not see `salary` nor the lines' `cost`. `marks` are the process's attributes. */
void claims_publish(Site *site, const char *marks);
/* li is in sales, wu in east below that, and xu in legal. */
void claims_hire(Site *site);
Site *claims_open(const char *marks);
/* `variables` are members. */
Json *claims(Site *site, const char *applicant, const char *key, const char *variables);
void grant(Site *site, const char *access);
const char *escaped(const char *text);
/* The business keys of the records that pass `where`. */
const char *found_where(Client *client, const char *where);
/* Those that a list finds by these words. `path` ends in ? or &. */
const char *found_by(Client *client, const char *path, const char *words);
