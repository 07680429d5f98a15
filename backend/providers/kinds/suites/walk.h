/* A way through a suite's directory, one page in memory at a time.
 *
 * The root is the company itself, and does not become a department. */
#pragma once

#include "backend/providers/kinds/suites/suite.h"

typedef struct Walk {
    const Provider *provider;
    Census *census;
    Arena *arena;
    const char *root;
    List departments;   /* their ids, as they were found */
    GHashTable *seen;   /* those, and the people */
    const char *cursor; /* of the page to read; NULL for the first */
    const char *next_cursor;
} Walk;

/* Reads one page about `id`. The error's arena lasts for that page alone. */
typedef bool (*WalkPage)(Walk *walk, const char *id, Error *error);

Walk walk_begin(const Provider *provider, Census *census, Arena *arena, const char *root);
/* Calls `read` once, and again for as long as that calls walk_continue with more to come. */
bool walk_pages(Walk *walk, WalkPage read, const char *id, Error *error);
/* The same for each of `ids`, also for those that are added meanwhile. */
bool walk_each(Walk *walk, WalkPage read, const List *ids, Error *error);
/* `page` has `has_more`, and the cursor under the given name. */
bool walk_continue(Walk *walk, const Json *page, const char *cursor_member, Error *error);

/* These two say whether it is new. */
bool walk_find_department(Walk *walk, const char *id);
bool walk_find_person(Walk *walk, const char *id);
bool walk_sees_root(const Walk *walk);
/* A parent that is out of the app's sight has not gone, so the department keeps its place. */
bool walk_add_department(Walk *walk, ListedDepartment department, Error *error);
