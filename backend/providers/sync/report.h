/* What a sync did, or would do. */
#pragma once

#include "engine/base/base.h"

typedef struct Report {
    Arena *arena;
    bool is_dry_run;
    bool is_stopped; /* before too many leavers */
    const Error *failure;
    /* Of people and departments. A leaver counts only as one. */
    int64_t created;
    int64_t changed;
    int64_t left;
    int64_t unchanged;
    int64_t unseen; /* no longer listed, though the provider says that they have not left */
    int64_t problem_count;
    /* The first few of each, as JSON. */
    List leavers;
    List changes;
    List problems;
} Report;

/* `details` are those of the record of changes, or NULL if nothing changes. They are copied. */
void report_change(Report *report, const char *action, const char *id, const char *name,
                   const Json *details);
/* Something of that entry was left out. */
void report_problem(Report *report, const char *name, const Error *problem);

/* {created, changed, left} */
Json *report_totals(const Report *report);
/* To be stored, in both languages. */
Json *report_to_json(const Report *report);
/* The shape SyncReport, from that. NULL stays NULL. */
Json *report_in(Arena *arena, Json *stored, Language language);
