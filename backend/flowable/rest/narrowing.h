/* Variables lie in their instance's document, and have no index. MariaDB searches a document's text
 * ten times as fast as it parses it, so a list first looks for the few that can match. */
#pragma once

#include "backend/platform/query/filter.h"

typedef struct Narrowing {
    const char *const *parameters; /* that filter by an instance's variables; NULL for none */
    bool has_history;              /* the list has ended instances too */
} Narrowing;

/* May add a condition on `x.instance_id`, which changes no result. */
bool narrowing_add(Work *work, Sql *sql, const Narrowing *narrowing, const Json *parameters,
                   Error *error);

/* A condition for a Filter, whose value is an activity's id: a running instance names it. */
#define NAMES_NODE                                                                                 \
    "x.instance_id IN (SELECT id FROM ru_instance"                                                 \
    " WHERE LOCATE(CONCAT(BINARY '\"node\":', BINARY JSON_QUOTE(?)), BINARY document))"
