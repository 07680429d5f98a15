#include "backend/features/audit/agreement.h"

static const ErrorType ROWS_LEFT =
    PROBLEM("rows_left", "{table} has rows of request {id}, which is not running.",
            "{table} 中有申请 {id} 的记录，但该申请并未在进行中。");
static const ErrorType INSTANCE_MISSING =
    PROBLEM("instance_missing", "{table} has rows of request {id}, which does not exist.",
            "{table} 中有申请 {id} 的记录，但该申请不存在。");

enum {
    /* For one table. More would say nothing new. */
    NAMED_MAX = 100
};

/* Each is one statement, which reads one snapshot, so a request that ends meanwhile is seen in one
 * of its places. `strays` follows the name of the table. */
static bool find_strays(Connection *connection, const char *table, SqlText strays,
                        const ErrorType *type, Problems *problems, Error *error) {
    Sql *sql = sql_of(problems->arena, "SELECT DISTINCT instance_id FROM ");
    sql_add_name(sql, table);
    sql_add_text(sql, strays);
    sql_add(sql, " LIMIT %d", NAMED_MAX);
    const Result *result = connection_run(connection, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        problems_add(problems, type, PARAMS("table", table, "id", row_text(row, "instance_id")));
    }
    return result;
}

#define NOT_IN(table) " NOT EXISTS (SELECT 1 FROM " table " i WHERE i.id = t.instance_id)"

bool agreement_of_tables(Connection *connection, Problems *problems, Error *error) {
    const SqlText ended = SQL_TEXT(" JOIN hi_process ON instance_id = id"
                                   " WHERE number = 1 AND ended_at_ms IS NOT NULL");
    /* Handlers go on after the end. */
    const SqlText not_running = SQL_TEXT(" t WHERE" NOT_IN(
        "ru_instance") " AND NOT EXISTS (SELECT 1 FROM hi_instance i WHERE i.id = t.instance_id"
                       " AND JSON_EXISTS(i.document, '$.executions[*].effect'))");
    const SqlText missing = SQL_TEXT(" t WHERE" NOT_IN("ru_instance") " AND" NOT_IN("hi_instance"));
    bool is_read = find_strays(connection, "ru_instance", ended, &ROWS_LEFT, problems, error);
    for (const char *const *table =
             PARAMS("ru_task", "ru_candidate", "ru_wait", "ru_business_key", "hi_process",
                    "hi_operation", "hi_task", "hi_round", "hi_attachment");
         *table && is_read; table++) {
        bool is_history = g_str_has_prefix(*table, "hi_");
        is_read = find_strays(connection, *table, is_history ? missing : not_running,
                              is_history ? &INSTANCE_MISSING : &ROWS_LEFT, problems, error);
    }
    return is_read;
}
