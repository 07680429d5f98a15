#include "backend/access/visibility.h"

#include "backend/access/stewards.h"
#include "backend/access/task_sights.h"
#include "engine/sight/openness.h"

/* The statements of a query. The rows of each name the request and a definition. */
enum {
    PROCESSES,
    MOVES,
    INVOLVEMENTS,
};

bool access_sees_all(const Caller *caller) {
    return !caller->user || access_allows(caller, MAY_SEE_ALL_REQUESTS);
}

/* `x` is a row of hi_participant. */
static void add_is_callers(Sql *sql, const Caller *caller) {
    sql_add(sql,
            " x.tenant = %s AND (x.is_group = 0 AND x.principal = %s"
            " OR x.is_group = 1 AND x.principal IN ",
            caller->tenant, caller->user);
    sql_add_strings(sql, caller->groups);
    sql_add(sql, ")");
}

/* Not EXISTS, for which MariaDB would first gather all that the person has ever taken part in. */
void visibility_add_entry(Sql *sql, const char *tenant, const char *user, const char *instance_id) {
    sql_add(sql,
            " AND p.number = (SELECT MIN(process) FROM hi_participant"
            " WHERE tenant = %s AND is_group = 0 AND principal = %s AND instance_id = ",
            tenant, user);
    sql_add_text(sql, (SqlText){instance_id});
    sql_add(sql, ")");
}

Sql *visibility_of_definition(Arena *arena, const Caller *caller, const char *definition_id) {
    Sql *sql = sql_of(arena,
                      "SELECT 1 FROM hi_participant x STRAIGHT_JOIN hi_process p"
                      " ON p.instance_id = x.instance_id WHERE p.definition_id = %s"
                      " AND (p.number = x.process OR p.calling_process >= x.process) AND",
                      definition_id);
    add_is_callers(sql, caller);
    sql_add(sql, " LIMIT 1");
    return sql;
}

static void add_among(Sql *sql, List ids) {
    sql_add(sql, ids.count ? "(" : "(NULL");
    for (size_t i = 0; i < ids.count; i++) {
        sql_add(sql, i ? ",%ld" : "%ld", (int64_t)g_ascii_strtoll(ids.items[i], NULL, 10));
    }
    sql_add(sql, ")");
}

static Sql *outlines_query(Arena *arena, List ids) {
    Sql *sql = sql_of(
        arena, "SELECT instance_id, definition_id, number, calling_process, process_key, department"
               " FROM hi_process FORCE INDEX (PRIMARY) WHERE instance_id IN ");
    add_among(sql, ids);
    sql_add(sql, " ORDER BY instance_id, number");
    sql_statement(sql,
                  "SELECT o.instance_id, d.id AS definition_id,"
                  " JSON_QUERY(o.record, '$.details.mapping') AS mapping"
                  " FROM hi_process p FORCE INDEX (PRIMARY) STRAIGHT_JOIN hi_operation o"
                  " ON o.instance_id = p.instance_id"
                  " STRAIGHT_JOIN re_definition d ON d.tenant = p.tenant"
                  " AND d.process_key = p.process_key"
                  " AND d.version = CAST(JSON_VALUE(o.record, '$.details.fromVersion') AS INT)"
                  " WHERE p.number = %d AND p.may_have_moved AND o.action = 'migrate'"
                  " AND p.instance_id IN ",
                  ROOT_EXECUTION);
    add_among(sql, ids);
    sql_add(sql, " ORDER BY o.instance_id, o.seq");
    return sql;
}

Sql *outline_query(Arena *arena, const char *id) {
    return outlines_query(arena, list_of_one(arena, id));
}

static void add_involvements(Sql *sql, const Caller *caller) {
    sql_statement(sql, "SELECT instance_id, definition_id, process, activity_id, hidden, number,"
                       " number < 0 AS is_copy"
                       " FROM hi_participant x FORCE INDEX (PRIMARY) WHERE");
    add_is_callers(sql, caller);
}

Sql *sights_query(Arena *arena, const Caller *caller, List ids) {
    Sql *sql = outlines_query(arena, ids);
    add_involvements(sql, caller);
    sql_add(sql, " AND instance_id IN ");
    add_among(sql, ids);
    return sql;
}

static bool add_row(Arena *arena, Sight *sight, int statement, const Row *row,
                    const Catalog *catalog, Error *error) {
    const char *id = row_text(row, "definition_id");
    const Definition *definition = id ? catalog->by_id(catalog->context, id, error) : NULL;
    if (id && !definition) {
        return false;
    }
    if (statement == PROCESSES) {
        sight_add_process(sight, (Number)row_integer(row, "number"),
                          (Number)row_integer(row, "calling_process"), definition);
    } else if (statement == MOVES) {
        sight_add_move(sight, definition, row_json(arena, row, "mapping"));
    } else {
        sight_add_involvement(
            sight, (Involvement){(Number)row_integer(row, "process"), definition,
                                 arena_copy_string(arena, row_text(row, "activity_id")),
                                 row_strings(arena, row, "hidden"), row_bool(row, "is_copy")});
    }
    return true;
}

bool outline_read(Arena *arena, Sight *sight, const Result *results, const Catalog *catalog,
                  Error *error) {
    for (int statement = PROCESSES; statement <= MOVES; statement++) {
        LIST_EACH (const Row, row, results[statement].rows) {
            if (!add_row(arena, sight, statement, row, catalog, error)) {
                return false;
            }
        }
    }
    return true;
}

void sights_add_stewardships(GHashTable *sights, const Caller *caller, const Result *results) {
    LIST_EACH (const Row, row, results[PROCESSES].rows) {
        const char *id = row_text(row, "instance_id");
        const Stewardship *held =
            row_integer(row, "number") == ROOT_EXECUTION
                ? access_stewardship_over(caller, row_text(row, "process_key"),
                                          row_text(row, "department"))
                : NULL;
        if (held && held->standing == STANDING_OWNER) {
            g_hash_table_remove(sights, id);
        } else if (held) {
            sight_add_involvement(g_hash_table_lookup(sights, id),
                                  (Involvement){ROOT_EXECUTION, .hidden = held->hidden});
        }
    }
}

GHashTable *sights_read(Arena *arena, const Caller *caller, const Result *results,
                        const Catalog *catalog, Error *error) {
    GHashTable *sights = arena_string_map(arena);
    for (int statement = PROCESSES; statement <= INVOLVEMENTS; statement++) {
        LIST_EACH (const Row, row, results[statement].rows) {
            Sight *sight = g_hash_table_lookup(sights, row_text(row, "instance_id"));
            if (!sight) {
                sight = sight_new(arena, caller->user);
                g_hash_table_insert(sights, arena_copy_string(arena, row_text(row, "instance_id")),
                                    sight);
            }
            if (!add_row(arena, sight, statement, row, catalog, error)) {
                return NULL;
            }
        }
    }
    return sights;
}

static void add_places(Sql *sql, List places, bool of_tasks) {
    sql_add(sql, "(FALSE");
    LIST_EACH (const TaskPlace, place, places) {
        sql_add(sql, " OR instance_id = %ld AND number = %d",
                (int64_t)g_ascii_strtoll(place->root, NULL, 10),
                of_tasks ? place->task : place->process);
    }
    sql_add(sql, ")");
}

/* It looks for no moves: a request that may have had one goes the long way. */
Sql *task_sights_query(Arena *arena, const Caller *caller, List places) {
    Sql *sql = sql_of(arena, "WITH RECURSIVE above AS (SELECT instance_id, number, calling_process"
                             " FROM hi_process FORCE INDEX (PRIMARY) WHERE ");
    add_places(sql, places, false);
    sql_add(sql, " UNION SELECT p.instance_id, p.number, p.calling_process FROM above a"
                 " STRAIGHT_JOIN hi_process p"
                 " ON p.instance_id = a.instance_id AND p.number = a.calling_process)"
                 " SELECT p.instance_id, definition_id, p.number, p.calling_process, may_have_moved"
                 " FROM above a STRAIGHT_JOIN hi_process p"
                 " ON p.instance_id = a.instance_id AND p.number = a.number"
                 " ORDER BY a.instance_id, a.number");
    sql_statement(sql, "SELECT 1 FROM DUAL WHERE FALSE");
    add_involvements(sql, caller);
    sql_add(sql, " AND ");
    add_places(sql, places, true);
    return sql;
}

GHashTable *task_sights_read(Arena *arena, const Caller *caller, List places, const Result *results,
                             const Catalog *catalog, Error *error) {
    GHashTable *sights = sights_read(arena, caller, results, catalog, error);
    if (!sights) {
        return NULL;
    }
    LIST_EACH (const Row, row, results[PROCESSES].rows) {
        const Sight *sight = g_hash_table_lookup(sights, row_text(row, "instance_id"));
        if (sight && row_integer(row, "number") == ROOT_EXECUTION &&
            (row_bool(row, "may_have_moved") || !sight_lists_nothing(sight))) {
            g_hash_table_remove(sights, row_text(row, "instance_id"));
        }
    }
    GHashTable *own = arena_string_map(arena);
    LIST_EACH (const Row, row, results[INVOLVEMENTS].rows) {
        g_hash_table_add(own,
                         arena_printf(arena, "%s %ld %ld", row_text(row, "instance_id"),
                                      row_integer(row, "process"), row_integer(row, "number")));
    }
    LIST_EACH (const TaskPlace, place, places) {
        if (!g_hash_table_contains(
                own, arena_printf(arena, "%s %d %d", place->root, place->process, place->task))) {
            g_hash_table_remove(sights, place->root);
        }
    }
    return sights;
}
