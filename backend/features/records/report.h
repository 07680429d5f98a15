/* One caller's question about the requests of one process. What is hidden from them is no field
 * here, so it cannot be shown, filtered, sorted, added up or grouped by. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/store/index/field_value.h"
#include "engine/expression/expression.h"
#include "engine/state/world.h"

/* A comparison of a field with a constant. */
typedef struct FieldTest {
    int64_t field;
    Relation relation;
    const char *spelling; /* NULL for FEEL's null */
} FieldTest;

typedef struct Report {
    const Json *input;
    const char *tenant;
    const char *key;
    const char *name;
    List fields; /* of RecordField: the latest version's, and then those that it has dropped */
    List hidden;
    const char *zone;
    Directory directory;

    List tests;            /* of FieldTest */
    const Sql *conditions; /* on `p`, a root's row of hi_process; each begins with AND */
    const Sql *candidates; /* see word_candidates */
    int64_t lowest_id;
    int64_t highest_id;
    /* The tested field whose index is best to begin with, or 0. */
    int64_t leading_field;
    bool is_narrow;  /* few requests pass its tests */
    bool is_ordered; /* it has one value, so its index gives requests in the order of their ids */
} Report;

/* report.c. From {key, where?, q?, status?, department?, from?, to?}. */
const Report *report_open(Work *work, const Json *input, Error *error);
/* Fails with `field_not_comparable`, alike for one that is hidden and one that does not exist. */
const RecordField *report_field(const Report *report, const char *name, Error *error);
int64_t report_field_id(const Report *report, const RecordField *field);
const char *record_field_label(const RecordField *field);

/* where.c. Fills in `tests`. Fails with `where_invalid`. */
bool report_read_where(Arena *arena, Report *report, const char *where, Error *error);

/* source.c. Fills in `leading_field` and what goes with it. */
bool report_plan(Work *work, Report *report, Error *error);
/* " FROM …", with `p`. If `field` is not 0, its index is walked, as `d`. */
void report_add_tables(Sql *sql, const Report *report, int64_t field);
/* " WHERE …" for those tables. */
void report_add_where(Sql *sql, const Report *report, int64_t field);

/* rows.c. A page of Record. `after` may be NULL. */
Json *report_page(Work *work, const Report *report, const char *after, int limit, Error *error);
