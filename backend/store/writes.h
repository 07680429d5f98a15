/* Turns what the engine decided into SQL. Cost follows the number of statements, so each table gets
 * at most one for all the operations of a transaction. Private to backend/store. */
#pragma once

#include "backend/platform/keys/keys.h"
#include "backend/store/progress.h"

/* Rows that one statement picks by their keys: `head` ends in WHERE. */
typedef struct SqlPicks {
    const char *head;
    Sql *conditions;
    int64_t listed_instance; /* whose list of numbers ends the conditions, or 0 */
} SqlPicks;

/* Where to write the next row's condition, after an OR if one is needed. */
Sql *sql_pick(Arena *arena, SqlPicks *picks);
void sql_pick_record(Arena *arena, SqlPicks *picks, int64_t instance_id, Number number);
void sql_append_picks(Sql *sql, const SqlPicks *picks);

/* On a small table MariaDB would rather scan, and so deadlock on rows that others have locked. A
 * DELETE ignores FORCE INDEX, but this setting makes it use the key. */
#define DELETE_BY_KEY(table) "SET STATEMENT sql_safe_updates = 1 FOR DELETE FROM " table " WHERE"

/* The id of the row that keeps a root instance's business key for itself. */
const char *business_key_digest(Arena *arena, const char *tenant, const Definition *definition,
                                const char *business_key);

/* Each adds the statements for some tables to the transaction's writes. write_states seals the
 * evidence that write_tasks has noted, so it comes after that. */
void write_states(Transaction *transaction, List operations, const AuditKey *key);
bool write_processes(Transaction *transaction, List operations, Error *error);
void write_tasks(Transaction *transaction, List operations);
bool write_participants(Transaction *transaction, List operations, Error *error);
bool write_index(Transaction *transaction, List operations, Error *error);
void write_waits(Transaction *transaction, List operations);
