/* The owners, readers and editors of each process. Readers see its requests, owners also mend them,
 * and once it has editors, only they and admins publish it. */
#pragma once

#include "backend/platform/server/work.h"

#define SUBJECT_ACCESS "access"

/* Each includes those before it. */
typedef enum Standing {
    STANDING_NONE,
    STANDING_READER,
    STANDING_OWNER,
} Standing;

/* What a caller is to one process. */
typedef struct Stewardship {
    const char *key;
    Standing standing;
    bool is_limited;  /* to requests whose applicant was in one of: */
    List departments; /* with all that lie below them */
    List hidden;      /* from a reader */
} Stewardship;

/* stewards_service.c. Fills in `stewardships`, and costs no query while nothing has changed. */
bool access_find_stewardships(Server *server, Arena *arena, Caller *caller, Error *error);

/* The caller's widest stewardship of that process with at least this standing, or NULL. */
const Stewardship *access_stewardship(const Caller *caller, const char *key, Standing standing);
/* The highest that covers a request from `department`, which may be NULL; or NULL. */
const Stewardship *access_stewardship_over(const Caller *caller, const char *key,
                                           const char *department);
/* Adds that `p`, a root's row of hi_process, lies within the caller's departments. */
void stewardship_add_departments(Sql *sql, const Caller *caller, const char *key);
