/* What the lists of requests and of tasks share. In their queries `p` is a row of hi_process. Their
 * rows have the columns `root`, `process`, `businessKey` and `task`, which is a task's document or
 * NULL. With a task they also have `mayHaveMoved`. */
#pragma once

#include "backend/access/visibility.h"
#include "backend/platform/query/listing.h"

#define PROCESS_NAME "(SELECT name FROM re_definition WHERE id = p.definition_id)"

/* A returned request that its initiator recalled, and nobody has approved or moved since. */
#define IS_RECALLED                                                                                \
    "IF(p.status = 'returned', 'recall' <=> (SELECT action FROM hi_operation"                      \
    " WHERE instance_id = p.instance_id AND action IN ('recall', 'approve', 'reject', 'move')"     \
    " ORDER BY seq DESC LIMIT 1), FALSE)"

/* The filters of both, and the shape of their parameters. */
extern const Filter REQUEST_FILTERS[];
#define REQUEST_QUERY_MEMBERS "q?, key?"

/* Each word of a search must stand, in any letter case, in a field, in its process's or initiator's
 * name, or in the columns that the condition lists. Or it is the whole id: a short number would be
 * part of most ids. */
FilterKind by_words;
/* The same, but not in the `hidden` fields. */
void words_add_condition(Sql *sql, const char *search, SqlText columns, List hidden);
/* A listing's `sift`: nothing is found by a field, title, business key or task's name that is
 * hidden. */
bool sift_by_sight(Work *work, const Json *given, List *rows, Error *error);

typedef struct Listed {
    const Row *row;
    Json *item;
    int64_t root;
    Number process;
    const Task *task; /* NULL in a list of requests */
    Sight *sight;
    const Instance *instance; /* after listed_add_instances, unless it has gone meanwhile */
} Listed;

/* A Listed for each row. Its item, if there are `items`, loses a title or key that is hidden. */
bool listed_read(Work *work, List rows, Json *items, List *listed, Error *error);
/* Each instance is an excerpt: it has its root, and the listed tasks' steps and what is above them.
 */
bool listed_add_instances(Work *work, List listed, Error *error);
