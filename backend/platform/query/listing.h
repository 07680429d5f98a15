/* A list is a table of its members and its filters:
 *
 *     static const Member MEMBERS[] = {{"id", AS_TEXT, "id"}, {"at", AS_TIME, "at_ms"}, {0}};
 *     static const Listing LOG = {"ge_audit_log", "tenant = @", MEMBERS, FILTERS, .key = "id"};
 *
 * A page is found by its key and never by an offset, so it costs the same wherever it lies. */
#pragma once

#include "backend/platform/query/filter.h"

#define PAGE_ROWS_DEFAULT 100
#define PAGE_ROWS_MAX 1000
#define PAGE_QUERY "{limit?: integer(1.." G_STRINGIFY(PAGE_ROWS_MAX) "), after?}"

typedef enum MemberKind {
    AS_TEXT,
    AS_TEXT_IF_SET,
    AS_INTEGER,
    AS_BOOL,
    AS_TIME,
    AS_JSON,
    AS_LINK,   /* a path under the Spelling's base */
    AS_COLUMN, /* only in the row, for the listing's `finish` */
} MemberKind;

typedef struct Member {
    const char *name; /* also that of its column in a Row */
    MemberKind kind;
    const char *sql;
} Member;

typedef enum ListOrder {
    NEWEST_FIRST, /* the key is one or more whole numbers */
    OLDEST_FIRST,
    ALPHABETICAL, /* the key is one text */
} ListOrder;

typedef struct Listing {
    const char *from;
    const char *condition; /* as in a Filter; it must keep to the tenant */
    const Member *members; /* ends in {0} */
    const Filter *filters;
    const Filter *more_filters; /* those that it shares with other lists */
    const char *key;            /* the columns that order it and tell rows apart, with commas */
    ListOrder order;
    const char *has_id; /* the condition that finds one by its id */
    /* Adds to the items, which are in the order of the rows. May be NULL. */
    bool (*finish)(Work *work, const Json *given, List rows, Json *items, Error *error);
    /* Takes out of `rows` those that the caller must not find. The page is filled up again, so that
     * not even its cursor tells of them. May be NULL. */
    bool (*sift)(Work *work, const Json *given, List *rows, Error *error);
} Listing;

/* One index to walk, in place of a listing's own `from` and `key`. */
typedef struct Range {
    SqlText from;
    SqlText key;
    const Sql *conditions; /* each begins with AND */
} Range;

/* {items, next}. `given` has the filters' parameters, `limit` and `after`. */
Json *listing_page(Work *work, const Listing *listing, const Json *given, Error *error);
/* The same, merged from a list of Range. A row that several of them have comes once. */
Json *listing_page_over(Work *work, const Listing *listing, List ranges, const Json *given,
                        Error *error);
/* Fails with `missing`, whose parameter is {id}. */
Json *listing_find(Work *work, const Listing *listing, const char *id, const ErrorType *missing,
                   Error *error);
/* For a list that is no table: {items, next}. It takes `items`. */
Json *page_of(Arena *arena, Json *items, const char *next);
int page_limit(const Json *given);
/* Drops the rows beyond that limit, and says whether there were any. */
bool page_cut(List *rows, const Json *given);
/* The error for an `after` that no page gave. Returns false. */
bool page_refuse_cursor(Error *error);

/* The rest is for an API that pages and spells in its own way. */
typedef struct Spelling {
    char *(*time)(Arena *arena, int64_t instant_ms);
    const char *base;
} Spelling;

/* " FROM … WHERE …", with the filters. */
Sql *listing_source(Work *work, const Listing *listing, const Json *given, Error *error);
/* The items that are selected from `source`. Unless `total` is NULL, it gets how many there are
 * without the LIMIT, for which all are read. */
Json *listing_read(Work *work, const Listing *listing, const Sql *source, const Json *given,
                   Spelling spelling, int64_t *total, Error *error);
