#include "backend/features/requests/search.h"

#include "backend/access/permission.h"
#include "backend/features/requests/access.h"
#include "backend/features/tasks/task_summary.h"
#include "backend/platform/support/ids.h"

enum {
    /* An id is made shortly before its instance starts, perhaps by another server's clock. */
    ID_TIME_SLACK_MS = 10 * 60 * 1000
};

typedef enum View {
    VIEW_STARTED,
    VIEW_INVOLVED,
    VIEW_COPIED,
    VIEW_ALL,
} View;

typedef struct Search {
    View view;
    const char *person;
    const char *business_key;
    const char *status;
    int64_t from_ms;
    int64_t to_ms;
    int64_t highest_id; /* that an instance which started before `to_ms` can have */
    bool includes_called;
} Search;

enum {
    COLUMN_INSTANCE = 1,
    COLUMN_NUMBER,
    COLUMN_KEY,
    COLUMN_DEFINITION,
    COLUMN_BUSINESS_KEY,
    COLUMN_NAME,
    COLUMN_INITIATOR,
    COLUMN_STATUS,
    COLUMN_STARTED,
    COLUMN_ENDED,
    COLUMN_PROCESS_NAME,
    COLUMN_VERSION,
    COLUMN_SEARCHED,
};

static bool read_search(const Request *request, Search *search, Error *error) {
    const Caller *caller = &request->caller;
    int view = access_allows(caller, MAY_SEE_ALL_REQUESTS) ? VIEW_ALL : VIEW_INVOLVED;
    int status = 0;
    *search = (Search){.person = request_query(request, "person"),
                       .business_key = request_query(request, "businessKey"),
                       .status = request_query(request, "status")};
    const char *const *statuses =
        PARAMS("in-review", "returned", "suspended", "completed", "refused", "cancelled");
    if ((request_query(request, "view") &&
         !field_choice(request->query, "view", REQUIRED,
                       PARAMS("started", "involved", "copied", "all"), &view, error)) ||
        (search->status &&
         !field_choice(request->query, "status", REQUIRED, statuses, &status, error))) {
        return false;
    }
    search->view = (View)view;
    search->includes_called = view == VIEW_ALL && !search->person && request_query(request, "key");
    return request_query_time(request, "from", &search->from_ms, error) &&
           request_query_time(request, "to", &search->to_ms, error) &&
           (view != VIEW_ALL || access_require(caller, MAY_SEE_ALL_REQUESTS, error));
}

/* An adopted request keeps its start time, but its id is as new as its adoption. */
static bool find_highest_id(const Request *request, Search *search, Error *error) {
    search->highest_id = INT64_MAX;
    if (!search->to_ms) {
        return true;
    }
    Sql *sql = sql_of(request->arena, "SELECT MAX(instance_id) FROM ge_adoption WHERE tenant = %s",
                      request->caller.tenant);
    const Result *newest = work_read(request->work, sql, error);
    if (!newest) {
        return false;
    }
    int64_t newest_adopted = row_integer(result_row(newest), 0);
    search->highest_id = MAX(newest_adopted, id_lowest_at(search->to_ms + ID_TIME_SLACK_MS));
    return true;
}

/* Not EXISTS, for which MariaDB would first gather all that the person has ever taken part in. */
static void add_participant(Sql *sql, const char *tenant, const char *user) {
    if (user) {
        sql_add(sql,
                " AND (SELECT 1 FROM hi_participant WHERE tenant = %s AND is_group = 0"
                " AND principal = %s AND instance_id = p.instance_id"
                " AND process >= p.number LIMIT 1)",
                tenant, user);
    }
}

static const char *best_index(const Request *request, const Search *search) {
    if (search->business_key) {
        return "by_business_key";
    }
    if (search->view == VIEW_STARTED) {
        return "by_initiator";
    }
    /* Nearly all are completed, so that status narrows the least. */
    if (search->status && !string_equals(search->status, "completed")) {
        return "by_status";
    }
    return request_query(request, "key") ? "by_process" : "by_tenant";
}

/* Picks the index that is walked, so that a page costs the same however many instances there are.
 * Returns the alias of its table. */
static const char *add_source(Sql *sql, const Request *request, const Search *search) {
    const Caller *caller = &request->caller;
    const char *involved = search->view == VIEW_INVOLVED ? caller->user : NULL;
    const char *walked_person = search->view == VIEW_ALL ? search->person : involved;
    if (search->view == VIEW_COPIED) {
        sql_add(sql,
                " FROM hi_copy x STRAIGHT_JOIN hi_process p ON p.instance_id = x.instance_id"
                " WHERE x.tenant = %s AND x.reader = %s",
                caller->tenant, caller->user);
        return "x";
    }
    if (walked_person && !search->business_key) {
        sql_add(sql,
                " FROM hi_participant x STRAIGHT_JOIN hi_process p ON p.instance_id = x.instance_id"
                " WHERE x.tenant = %s AND x.is_group = 0 AND x.principal = %s AND x.number ="
                " (SELECT MIN(number) FROM hi_participant WHERE tenant = x.tenant AND is_group = 0"
                " AND principal = x.principal AND instance_id = x.instance_id)",
                caller->tenant, walked_person);
        return "x";
    }
    sql_add_raw(sql, arena_printf(sql->arena, " FROM hi_process p FORCE INDEX (%s)",
                                  best_index(request, search)));
    sql_add(sql, " WHERE p.tenant = %s", caller->tenant);
    if (search->view == VIEW_STARTED) {
        sql_add(sql, " AND p.initiator = %s", caller->user);
    }

    return "p";
}

static void add_conditions(Sql *sql, const Request *request, const Search *search,
                           const char *walked) {
    add_participant(sql, request->caller.tenant, search->person);
    if (search->view == VIEW_INVOLVED || search->view == VIEW_COPIED) {
        visibility_add_entry(sql, request->caller.tenant, request->caller.user,
                             arena_printf(sql->arena, "%s.instance_id", walked));
    } else if (!search->includes_called) {
        sql_add(sql, " AND p.number = %d", ROOT_EXECUTION);
    }
    if (search->business_key) {
        sql_add(sql, " AND p.business_key = %s", search->business_key);
    }
    if (search->status) {
        sql_add(sql, " AND p.status = %s", search->status);
    }
    sql_add(sql, " AND p.started_at_ms >= %ld", search->from_ms);
    if (search->to_ms) {
        sql_add(sql, " AND p.started_at_ms < %ld", search->to_ms);
    }
    request_filters_add(sql, request, "NULL");
}

static Sql *build_query(const Request *request, const Search *search, Cursor cursor, int limit) {
    Arena *arena = request->arena;
    Sql *sql = sql_of(arena, "SELECT 0, p.instance_id, p.number, p.process_key, p.definition_id,"
                             " p.business_key, p.name, p.initiator, p.status, p.started_at_ms,"
                             " p.ended_at_ms, " PROCESS_NAME ","
                             " (SELECT version FROM re_definition WHERE id = p.definition_id),");
    sql_add_raw(sql, request_query(request, "q") ? SEARCHED_TEXT : "''");
    const char *walked = add_source(sql, request, search);
    add_conditions(sql, request, search, walked);
    int64_t lowest = search->includes_called ? 0 : id_lowest_at(search->from_ms - ID_TIME_SLACK_MS);
    int64_t highest = search->highest_id;
    if (cursor.instance_id) {
        highest = MIN(highest, cursor.instance_id);
        sql_add(sql, " AND NOT (p.instance_id = %ld AND p.number >= %ld)", cursor.instance_id,
                cursor.number);
    }
    sql_add_raw(sql, arena_printf(arena,
                                  " AND %s.instance_id BETWEEN %ld AND %ld"
                                  " ORDER BY %s.instance_id DESC%s LIMIT %d",
                                  walked, lowest, highest, walked,
                                  search->includes_called ? ", p.number DESC" : "", limit));
    return sql;
}

static const char *business_key_of(const Row *row, Sight *sight) {
    return business_key_as_seen(sight, (Number)row_integer(row, COLUMN_NUMBER),
                                row_text(row, COLUMN_BUSINESS_KEY));
}

/* The database has searched the business key too, which may be hidden. */
static bool is_found(const Request *request, const Search *search, const Row *row, Sight *sight) {
    return business_key_of(row, sight) == row_text(row, COLUMN_BUSINESS_KEY) ||
           (!search->business_key &&
            filters_hold(request, row, row_text(row, COLUMN_SEARCHED), NULL, NULL));
}

/* Reads on until the page is full, so that not even its cursor tells of a row that was left out. */
static GHashTable *find_rows(Request *request, const Search *search, Cursor cursor, int limit,
                             List *rows, Error *error) {
    GHashTable *kept = arena_string_map(request->arena);
    for (bool has_more = true; has_more && rows->count < (size_t)limit;) {
        int wanted = limit - (int)rows->count;
        const Result *found =
            work_read(request->work, build_query(request, search, cursor, wanted), error);
        GHashTable *sights = found ? sights_of_rows(request, found->rows, error) : NULL;
        if (!sights) {
            return NULL;
        }
        LIST_EACH (const Row, row, found->rows) {
            cursor = cursor_of_row(row);
            g_hash_table_insert(kept, (char *)row_text(row, COLUMN_INSTANCE),
                                sight_of_row(sights, row));
            if (is_found(request, search, row, sight_of_row(sights, row))) {
                list_append(request->arena, rows, row);
            }
        }
        has_more = found->rows.count == (size_t)wanted;
    }
    return kept;
}

static Json *show_summary(Arena *arena, const Row *row, Sight *sight) {
    RecordId id = {row_integer(row, COLUMN_INSTANCE), (Number)row_integer(row, COLUMN_NUMBER)};
    Json *summary = params_to_json(
        arena, PARAMS("id", record_id_format(arena, id), "key", row_text(row, COLUMN_KEY),
                      "definitionId", row_text(row, COLUMN_DEFINITION), "processName",
                      row_text(row, COLUMN_PROCESS_NAME), "name", row_text(row, COLUMN_NAME),
                      "businessKey", business_key_of(row, sight), "initiator",
                      row_text(row, COLUMN_INITIATOR), "status", row_text(row, COLUMN_STATUS)));
    json_put_integer(arena, summary, "version", row_integer(row, COLUMN_VERSION));
    json_put_time(arena, summary, "startedAt", row_integer(row, COLUMN_STARTED));
    json_put_time(arena, summary, "endedAt", row_integer(row, COLUMN_ENDED));
    return summary;
}

/* Rows of instance id, process number, and the name and id of an open step. */
static const Result *read_open_steps(Request *request, List rows, Error *error) {
    Sql *sql = sql_of(request->arena,
                      "SELECT instance_id, process, JSON_VALUE(document, '$.name'),"
                      " JSON_VALUE(document, '$.activity') FROM ru_task WHERE instance_id IN (0");
    LIST_EACH (const Row, row, rows) {
        if (!row_integer(row, COLUMN_ENDED)) {
            sql_add(sql, ",%ld", row_integer(row, COLUMN_INSTANCE));
        }
    }
    sql_add_raw(sql, ")");
    return work_read(request->work, sql, error);
}

static List open_steps_of(Arena *arena, const Row *row, const Result *open_steps, Sight *sight) {
    List names = {0};
    int64_t number = row_integer(row, COLUMN_NUMBER);
    LIST_EACH (const Row, step, open_steps->rows) {
        if (string_equals(row_text(step, 0), row_text(row, COLUMN_INSTANCE)) &&
            (number == ROOT_EXECUTION || number == row_integer(step, 1))) {
            const char *name = task_name_as_seen(sight, (Number)row_integer(step, 1),
                                                 row_text(step, 3), row_text(step, 2));
            strings_add_once(arena, &names, name ? name : row_text(step, 3));
        }
    }
    return names;
}

/* `items` are roots that the caller started, so they may see what the start form shows. */
static bool put_summaries(Request *request, GHashTable *sights, Json *items, Error *error) {
    Arena *arena = request->arena;
    Sql *sql = sql_new(arena);
    JSON_EACH (item, items) {
        int64_t id = id_parse(json_get_string(item, "id"));
        sql_statement(sql,
                      "SELECT document FROM ru_instance WHERE id = %ld"
                      " UNION ALL SELECT document FROM hi_instance WHERE id = %ld",
                      id, id);
    }
    const Result *states = work_read(request->work, sql, error);
    if (!states) {
        return false;
    }
    for (Json *item = items->child; item; item = item->next) {
        const Row *state = result_row(states++);
        Sight *sight = g_hash_table_lookup(sights, json_get_string(item, "id"));
        if (state && !task_summary_put(request, sight, row_json(arena, state, 0), item, error)) {
            return false;
        }
    }
    return true;
}

Json *instances_search(Request *request, int limit, Cursor *cursor, Error *error) {
    Arena *arena = request->arena;
    Search search;
    bool has_summaries = false;
    if (!read_search(request, &search, error) || !find_highest_id(request, &search, error) ||
        !request_query_bool(request, "summary", &has_summaries, error)) {
        return NULL;
    }
    List rows = {0};
    GHashTable *sights = find_rows(request, &search, *cursor, limit + 1, &rows, error);
    if (!sights) {
        return NULL;
    }
    *cursor =
        page_trim(&(Page){.limit = limit}, &rows) ? cursor_of_row(list_last(rows)) : (Cursor){0};
    const Result *open_steps = read_open_steps(request, rows, error);
    if (!open_steps) {
        return NULL;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Row, row, rows) {
        Sight *sight = sight_of_row(sights, row);
        Json *summary = json_append(arena, items, show_summary(arena, row, sight));
        json_put_strings(arena, summary, "current", open_steps_of(arena, row, open_steps, sight));
    }
    has_summaries &= search.view == VIEW_STARTED && rows.count > 0;
    return !has_summaries || put_summaries(request, sights, items, error) ? items : NULL;
}
