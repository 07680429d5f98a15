/* One pass over a census, which works out the changes, and writes them unless it is a rehearsal. */
#pragma once

#include "backend/people/roster/register.h"
#include "backend/providers/sync/census.h"
#include "backend/providers/sync/report.h"

/* What is known of users, or of departments. */
typedef struct Side {
    Register entries;      /* `before` is the stored row, and `after` what the provider lists */
    GHashTable *entry_of;  /* by subject */
    GHashTable *linked;    /* the entries that a subject has, now or once this pass is written */
    GHashTable *new_links; /* those that are yet to be stored */
    GHashTable *given;     /* by entry: the manager or head whom the provider named last time */
} Side;

typedef struct Pass {
    Work *work;
    Arena *arena;
    const Census *census;
    Report *report;
    bool writes;
    Side people;
    Side departments;
    GHashTable *left_by_sync; /* of Entry */
    GHashTable *privileged;   /* User by id: see users_load_privileged */
    int64_t present_count;    /* linked people who had not left */
    int64_t admin_count;
    bool has_link_changes;
} Pass;

bool pass_load(Pass *pass, Error *error);
void pass_link(Pass *pass, Side *side, const char *subject, Entry *entry);
/* Our id for a subject, or NULL. */
const char *pass_id_of(const Side *side, const char *subject);
/* The manager or head that an entry gets, if it has `stored` and the provider names `subject`. One
 * who was set by hand gives way only to somebody who is here. One who has left stays, for the
 * hand-over. */
const char *pass_leader(const Pass *pass, const Side *side, const Entry *entry, const char *stored,
                        const char *subject);
/* What to remember as `given`. Returns whether the entry's link must be written for it. */
bool pass_note_leader(Pass *pass, const Side *side, const Entry *entry, const char *subject,
                      const char **given);
/* Where to write the next (tenant, provider, kind, subject, local id, left by sync, given). */
Sql *pass_link_row(Arena *arena, SqlRows *rows);

/* In this order. */
void match_people(Pass *pass);
bool sync_departments(Pass *pass, Error *error);
bool sync_people(Pass *pass, Error *error);
bool sync_heads(Pass *pass, Error *error);
