/* What every change to people, groups and departments has in common. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/platform/shape/shape.h"

#define ID_SHAPE TEXT_UP_TO(IDENTITY_ID_MAX)
#define NAME_SHAPE TEXT_UP_TO(IDENTITY_NAME_MAX)

/* The filter `q`, for a table with that alias. */
#define BY_ID_OR_NAME(alias)                                                                       \
    { "q", by_part, "LOWER(CONCAT(" alias ".id, '\\n', " alias ".name)) LIKE LOWER(?)" }

/* Begins such a change. They run one at a time in a tenant, so what one checks stays true until it
 * commits. */
bool organisation_lock(Work *work, Error *error);
/* The same for a change to a few people, after which no server loads the whole directory again. It
 * must note all people whose row or groups it writes, the groups that it adds or deletes, and the
 * departments that it writes. */
bool organisation_lock_lightly(Work *work, Error *error);
bool organisation_note_people(Work *work, List ids, Error *error);
bool organisation_note_groups(Work *work, List ids, Error *error);
bool organisation_note_department(Work *work, const char *id, Error *error);

/* Models list ids with commas between, so an id has none, nor space at either end. Fails with
 * `id_invalid`. */
bool identity_check_id(const char *id, Error *error);
/* Also that it cannot pass for another id. Those that exist are not held to that. */
bool identity_check_new_id(const char *id, Error *error);
/* Reads a list of ids or a change to it, as field_list_change does, and sorts it. */
bool identity_read_ids(const Json *fields, const char *name, List *ids, Error *error);
/* Each once, in the order in which they are stored. */
List identity_sorted(Arena *arena, List ids);
/* Reads `name`, which may be left as it is if there is one, but not cleared. */
bool identity_read_name(const Json *fields, const char **name, Error *error);

typedef enum Hierarchy {
    HIERARCHY_MANAGERS,
    HIERARCHY_DEPARTMENTS,
} Hierarchy;

/* Whether `id` may stand directly under `above`, which may be NULL: that one must exist, and must
 * not itself stand under `id`. */
bool hierarchy_check(Work *work, Hierarchy hierarchy, const char *id, const char *above,
                     Error *error);
/* `path` leads from an id back to itself. Returns false. */
bool hierarchy_refuse_cycle(Hierarchy hierarchy, List path, Error *error);

/* These pass NULL, and otherwise fail with 422 `user_unknown` or `department_unknown`. */
bool organisation_require_user(Work *work, const char *id, Error *error);
bool organisation_require_users(Work *work, List ids, Error *error);
bool organisation_require_department(Work *work, const char *id, Error *error);
extern const ErrorType USER_UNKNOWN;
extern const ErrorType DEPARTMENT_UNKNOWN;

/* Reads a text that may be left as it is, changed, or cleared by null or "". */
bool field_clearable_text(const Json *fields, const char *name, size_t length_max,
                          const char **value, Error *error);

/* {field: {from, to}} for the members that differ; NULL if none does. `before` may be NULL. */
Json *changes_between(Arena *arena, const Json *before, const Json *after);
