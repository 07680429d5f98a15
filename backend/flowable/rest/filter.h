/* Turns the parameters of a list into SQL conditions on a view, which is named `x`. */
#pragma once

#include "backend/flowable/rest/wire.h"

typedef enum FilterKind {
    /* `sql` is a text column. NAME, NAMELike and NAMELikeIgnoreCase all compare with it. */
    BY_COLUMN,
    /* For the rest it is a condition, in which ? is the value, @ the caller's tenant, and # the
     * list of root instances that the value's ids belong to. */
    BY_TEXT,
    BY_TEXTS, /* an array, or a text with commas; ? is a list */
    /* A user's id; & is the list of their groups. Given the names, MariaDB counts each group's rows
     * in the index. Given a join, it takes the average group, and one large group makes it scan. */
    BY_USER,
    BY_INTEGER,
    BY_TIME,
    BY_BOOL,
    WHEN_TRUE,
    WHEN_PRESENT,
    /* An array of variable filters. `sql` is a SELECT of the row's variables, named `v`. */
    BY_VARIABLES,
} FilterKind;

typedef struct Filter {
    const char *names; /* apart by spaces, since a route and its `query/` twin may differ */
    FilterKind kind;
    const char *sql;
} Filter;

/* `filters` ends in {0}. Parameters that it does not name are ignored, as in Flowable. */
bool filter_add_all(Sql *sql, const Request *request, const Filter *filters, const Json *parameters,
                    Error *error);
/* Adds AND and one condition. `value` may be NULL. */
void filter_add_condition(Sql *sql, const char *tenant, const char *condition, const char *value);
/* (1,2): the root instances of these ids. */
void filter_add_instances(Sql *sql, List ids);

/* variable_filter.c: one {name, value, operation, type}, as a condition on `v`. */
bool variable_filter_add(Sql *sql, const Json *filter, Error *error);
/* Turns variables=orderId_eq_7, which Flowable ignores, into such filters. */
bool variable_filters_from_text(Json *parameters, Error *error);

#define TENANT_FILTERS                                                                             \
    {"tenantId", BY_COLUMN, "tenant_id"}, {                                                        \
        "withoutTenantId", WHEN_TRUE, "tenant_id = ''"                                             \
    }
/* With the first part, the id's own digits lead MariaDB to the rows. */
#define ID_IS(column) "x.instance_id IN # AND x." column " = ?"
#define ID_IS_AMONG(column) "x.instance_id IN # AND x." column " IN ?"
#define PROCESS_VARIABLES                                                                          \
    "SELECT 1 FROM fl_execution_variable v WHERE v.instance_id = x.instance_id"                    \
    " AND v.process = x.process AND v.is_of_process"
