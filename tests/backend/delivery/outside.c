#include "tests/backend/delivery/outside.h"

Json *starts_order(Site *site, const char *key) {
    return starts(site, TEXT("'businessKey': '%s'", key));
}

const char *payment(const char *key, const char *more) {
    return TEXT("{'messageName': 'paid', 'correlationKey': '%s'%s%s}", key, *more ? ", " : "",
                more);
}

Response pays(Site *site, const char *key, const char *more) {
    return http_post(site->admin, "/process-messages", payment(key, more));
}

Json *as_it_stands(Site *site, const Json *instance) {
    return fetched(site->admin, at_instance(instance, ""));
}

const char *open_steps(Site *site, const Json *instance) {
    List steps = {0};
    JSON_EACH (task, json_get(as_it_stands(site, instance), "tasks")) {
        list_append(test_arena(), &steps, text_at(task, "activityId"));
    }
    return strings_join(test_arena(), steps, " ");
}

size_t count_items(Site *site, const char *path) {
    return json_count(json_get(fetched(site->admin, path), "items"));
}

int64_t count_moves(Site *site) {
    return site_count(site,
                      "SELECT COUNT(*) FROM hi_process p JOIN hi_operation o USING (instance_id)"
                      " WHERE p.tenant = %s AND o.action = 'fire'",
                      site->tenant);
}

/* Row by row, which seldom deadlocks: only with a write that comes by way of another index. */
void time_passes(Site *site) {
    const Result *waits = site_sql(
        site, "SELECT instance_id, number FROM ru_wait WHERE tenant = %s AND due_at_ms > 1",
        site->tenant);
    const Result *events =
        site_sql(site, "SELECT id FROM ru_outbox WHERE tenant = %s", site->tenant);
    Sql *sql = sql_of(test_arena(), "DO 0");
    LIST_EACH (const Row, wait, waits->rows) {
        sql_statement(sql,
                      "UPDATE ru_wait SET due_at_ms = 1 WHERE instance_id = %ld AND number = %ld"
                      " AND locked_by IS NULL",
                      row_integer(wait, "instance_id"), row_integer(wait, "number"));
    }
    LIST_EACH (const Row, event, events->rows) {
        sql_statement(sql,
                      "UPDATE ru_outbox SET due_at_ms = 1"
                      " WHERE id = %ld AND claim IS NULL AND due_at_ms IS NOT NULL",
                      row_integer(event, "id"));
    }
    Error error = {.arena = test_arena()};
    while (!connection_run(site->connection, sql, &error)) {
        cr_assert_eq(error.type, &DATABASE_CONTENDED, "%s", error.message.english);
    }
}

const char *configuration_file(const char *configuration) {
    const char *path = TEXT("%s/backflow.conf", temporary_folder());
    cr_assert(g_file_set_contents(path, configuration, -1, NULL));
    return path;
}

Site *site_open_configured(const char *configuration) {
    return site_open_private(PARAMS("--config", configuration_file(configuration)));
}
