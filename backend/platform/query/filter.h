/* Turns the parameters of a list into SQL conditions. A filter is one row:
 *
 *     {"actor", by_column, "actor"},
 *     {"from", by_time, "at_ms >= ?"},
 *
 * In a condition, ? is the value, @ the caller's tenant, # the list of root instances that the
 * value's ids belong to, and & a further list that the filter's kind supplies. */
#pragma once

#include "backend/platform/server/work.h"

/* Adds AND and the condition for one parameter, whose name is `value->string`. */
typedef bool FilterKind(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error);

typedef struct Filter {
    const char *names; /* of its parameter; several are apart by spaces */
    FilterKind *kind;
    const char *condition;
} Filter;

/* The condition is a column, which NAME equals. NAMELike and NAMELikeIgnoreCase match it. */
FilterKind by_column;
FilterKind by_text;
/* ? is the LIKE pattern that finds the text anywhere. */
FilterKind by_part;
/* An array, or a text with commas; ? is a list. */
FilterKind by_texts;
FilterKind by_integer;
FilterKind by_time;
/* ? is the lowest id that can have been made at that time. */
FilterKind by_time_of_id;
/* A condition with no ? holds whenever the parameter is given. */
FilterKind by_bool;
FilterKind when_true;

/* `filters` ends in {0}, or is NULL. Parameters that it does not name are ignored. */
bool filters_add(Work *work, Sql *sql, const Filter *filters, const Json *given, Error *error);
/* Adds AND and one condition, with a text as its value, which may be NULL. */
void condition_add(const Work *work, Sql *sql, SqlText condition, const char *value, List more);
/* (1,2): the root instances of these ids. */
void sql_add_instances(Sql *sql, List ids);
/* JSON's true, or that word in any letter case. */
bool filter_is_true(const Json *value);
/* Of a text or a number. Fails on anything else. */
const char *filter_text(const Json *value, Error *error);
