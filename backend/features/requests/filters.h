/* What the lists of instances and of tasks share. In their queries `p` is a row of hi_process. */
#pragma once

#include "backend/access/visibility.h"
#include "backend/http/reply.h"

/* A place in a list that is sorted newest first. */
typedef struct Cursor {
    int64_t time_ms; /* 0 in a list that is sorted by id */
    int64_t instance_id;
    int64_t number;
} Cursor;

/* The first page gives a cursor of zeros. */
bool cursor_read(const Request *request, Page *page, Cursor *cursor, Error *error);
const char *cursor_format(Arena *arena, Cursor cursor);
/* From the first three columns. */
Cursor cursor_of_row(const Row *row);

#define PROCESS_NAME "(SELECT name FROM re_definition WHERE id = p.definition_id)"

/* What a search looks at, besides the business key. */
#define SEARCHED_TEXT                                                                              \
    "CONCAT_WS(' ', p.name, p.process_key, p.initiator, " PROCESS_NAME ","                         \
    " (SELECT name FROM id_user WHERE tenant = p.tenant AND id = p.initiator))"

/* Adds the conditions for the request's `key` and `q`. Each word of a search must stand, in
 * any letter case, in the instance's name or business key, its process's or initiator's name, or
 * the SQL expression `more`. Or it is the whole id: a short number would be part of most ids. */
void request_filters_add(Sql *sql, const Request *request, const char *more);
/* Whether a row that the search found is still found by what the caller sees of it: its
 * SEARCHED_TEXT, business key and `more`. The last two may be NULL. */
bool filters_hold(const Request *request, const Row *row, const char *text,
                  const char *business_key, const char *more);

/* The caller's Sight of the request of each row, whose second column is its id. It is for
 * sight_of_row. NULL on failure. */
GHashTable *sights_of_rows(const Request *request, List rows, Error *error);
Sight *sight_of_row(GHashTable *sights, const Row *row);
