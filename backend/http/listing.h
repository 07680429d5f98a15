/* The end of a query that lists users, groups or departments in the order of their ids. */
#pragma once

#include "backend/http/reply.h"

/* Adds the search for `q` in the id or the name of the table `alias`, and the paging. Then it runs
 * the query, and replies with the page. */
bool listing_reply(Request *request, Sql *sql, const char *alias,
                   Json *(*show)(Arena *arena, const Row *row), Error *error);
