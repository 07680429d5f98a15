/* What of a request may this caller see? The rule is engine/sight; this fetches what it needs, and
 * gives lists their condition. In those, `p` is a row of hi_process. */
#pragma once

#include "backend/access/permission.h"
#include "backend/platform/database/database.h"
#include "engine/sight/redact.h"

/* Their Sight is NULL. The server itself is among them. */
bool access_sees_all(const Caller *caller);

/* Adds that `p` is the outermost process in which `user` takes part. `instance_id` is the column
 * that names the request. */
void visibility_add_entry(Sql *sql, const char *tenant, const char *user, const char *instance_id);
/* Finds a row if the caller sees a process of that definition. */
Sql *visibility_of_definition(Arena *arena, const Caller *caller, const char *definition_id);

/* One round trip for the Sights of any number of requests. `ids` are text. */
Sql *sights_query(Arena *arena, const Caller *caller, List ids);
/* From its results: a Sight by each id. A stranger's shows nothing. */
GHashTable *sights_read(Arena *arena, const Caller *caller, const Result *results,
                        const Catalog *catalog, Error *error);
/* Adds what the caller sees as a reader. An owner's Sight is taken out, and so is NULL. */
void sights_add_stewardships(GHashTable *sights, const Caller *caller, const Result *results);

/* The part of that which is the same for everybody: one request's processes and moves. */
Sql *outline_query(Arena *arena, const char *id);
bool outline_read(Arena *arena, Sight *sight, const Result *results, const Catalog *catalog,
                  Error *error);
