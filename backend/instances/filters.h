/* What the lists of instances and of tasks share. In their queries `p` is a row of hi_process. */
#pragma once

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

/* Adds the conditions for the request's `key` and `q`. Each word of a search must stand, in
 * any letter case, in the instance's name or business key, its process's or initiator's name, or
 * the SQL expression `more`. Or it is the whole id: a short number would be part of most ids. */
void filters_add(Sql *sql, const Request *request, const char *more);
