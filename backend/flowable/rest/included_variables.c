/* Fills the `variables` of a page of instances or tasks, with one query for each kind. */
#include "backend/flowable/rest/listing.h"
#include "backend/flowable/rest/variables.h"
#include "engine/base/memory.h"

typedef struct Inclusion {
    const char *parameter;
    const char *select; /* the holder's id, and the variable */
    const char *holder; /* the member of an item that has that id */
    const char *scope;
} Inclusion;

#define OF_PROCESSES                                                                               \
    "SELECT process_instance_id AS holder, name, value, declared_type FROM fl_execution_variable"  \
    " WHERE is_of_process"

static bool include(Work *work, const Inclusion *inclusion, const Json *parameters, Json *items,
                    Error *error) {
    Arena *arena = work->arena;
    List ids = {0};
    JSON_EACH (item, items) {
        list_append(arena, &ids, json_get_string(item, "id"));
        if (!json_get(item, "variables")) {
            json_put(arena, item, "variables", json_new_array(arena));
        }
    }
    if (!filter_is_true(json_get(parameters, inclusion->parameter))) {
        return true;
    }
    Sql *sql = sql_new(arena);
    sql_add_text(sql, (SqlText){inclusion->select});
    sql_add(sql, " AND instance_id IN ");
    sql_add_instances(sql, ids);
    sql->stays_text = true;
    const Result *result = work_read(work, sql, error);
    GHashTable *by_holder = arena_string_map(arena);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        const char *holder = row_text(row, "holder") ? row_text(row, "holder") : "";
        Json *variables = g_hash_table_lookup(by_holder, holder);
        if (!variables) {
            variables = json_new_array(arena);
            g_hash_table_insert(by_holder, (char *)holder, variables);
        }
        json_append(arena, variables,
                    flowable_variable_show(arena, row_text(row, "name"),
                                           json_new_folded(arena, row_text(row, "value")),
                                           row_text(row, "declared_type"), inclusion->scope));
    }
    size_t size_before = arena_size(arena);
    JSON_EACH (item, items) {
        const char *holder = json_get_string(item, inclusion->holder);
        JSON_EACH (variable, holder ? g_hash_table_lookup(by_holder, holder) : NULL) {
            json_append(arena, json_get(item, "variables"), json_copy(arena, variable));
        }
        /* All that is copied will be printed too. */
        if (!memory_expect(2 * (arena_size(arena) - size_before), error)) {
            return false;
        }
    }
    return result;
}

bool include_instance_variables(Work *work, const Json *parameters, Json *items, Error *error) {
    static const Inclusion own = {"includeProcessVariables", OF_PROCESSES, "id", "local"};
    return include(work, &own, parameters, items, error);
}

bool include_task_variables(Work *work, const Json *parameters, Json *items, Error *error) {
    static const Inclusion global = {"includeProcessVariables", OF_PROCESSES, "processInstanceId",
                                     "global"};
    static const Inclusion local = {
        "includeTaskLocalVariables",
        "SELECT task_id AS holder, name, value, declared_type FROM fl_task_variable"
        " WHERE task_id IS NOT NULL",
        "id", "local"};
    return include(work, &global, parameters, items, error) &&
           include(work, &local, parameters, items, error);
}
