/* The kinds of filter that only Flowable's lists have. Their view is named `x`. */
#pragma once

#include "backend/flowable/rest/wire.h"

/* A user's id; & is the list of their groups. Given the names, MariaDB counts each group's rows in
 * the index. Given a join, it takes the average group, and one large group makes it scan. */
FilterKind by_user;
/* An array of variable filters. The condition is a SELECT of the row's variables, named `v`. */
FilterKind by_variables;

/* variable_filter.c: one {name, value, operation, type}, as a condition on `v`. */
bool variable_filter_add(Sql *sql, const Json *filter, Error *error);
/* Turns variables=orderId_eq_7, which Flowable ignores, into such filters. */
bool variable_filters_from_text(Json *parameters, Error *error);

#define TENANT_FILTERS                                                                             \
    {"tenantId", by_column, "tenant_id"}, {                                                        \
        "withoutTenantId", when_true, "tenant_id = ''"                                             \
    }
/* With the first part, the id's own digits lead MariaDB to the rows. */
#define ID_IS(column) "x.instance_id IN # AND x." column " = ?"
#define ID_IS_AMONG(column) "x.instance_id IN # AND x." column " IN ?"
#define PROCESS_VARIABLES                                                                          \
    "SELECT 1 FROM fl_execution_variable v WHERE v.instance_id = x.instance_id"                    \
    " AND v.process = x.process AND v.is_of_process"
