#include "backend/features/requests/rounds.h"

#include <string.h>

#include "backend/features/requests/changes.h"
#include "backend/features/requests/history.h"
#include "engine/api/view/view.h"
#include "engine/base/memory.h"

/* A round names all who were asked, and its opinions take ten times as much again. */
static const size_t PAGE_BYTES_MAX = 2 * MEBIBYTE;

typedef struct RoundPage {
    Arena *arena;
    List rounds;
    size_t count_max;
    size_t weight;
    bool has_more;
} RoundPage;

static bool add_round(void *context, const Row *row, Error *error) {
    RoundPage *page = context;
    page->has_more = page->rounds.count == page->count_max || page->weight > PAGE_BYTES_MAX;
    if (page->has_more) {
        return true;
    }
    const char *document = row_text(row, "document");
    page->weight += json_weight(document, strlen(document));
    if (!memory_expect(ROW_COPIES * page->weight, error)) {
        return false;
    }
    list_append(page->arena, &page->rounds, round_from_row(page->arena, row));
    return true;
}

static bool find_rounds(const Reading *reading, RoundPage *page, Error *error) {
    int64_t after = 0;
    if (!history_cursor(reading, &after, error)) {
        return false;
    }
    Sql *sql = sql_of(reading->arena,
                      "SELECT " ROUND_COLUMNS " FROM hi_round"
                      " WHERE instance_id = %ld AND number > %ld",
                      reading->stored->id, after);
    if (reading->number != ROOT_EXECUTION) {
        sql_add(sql, " AND process = %d", reading->number);
    }
    sql_add(sql, " ORDER BY number LIMIT %d", page_limit(reading->input) + 1);
    return connection_each_row(reading->stored->connection, sql, add_round, page, error);
}

/* Lists of Task, by the number of their round. */
static GHashTable *read_closed_tasks(const Reading *reading, List rounds, Error *error) {
    Arena *arena = reading->arena;
    const Round *first = list_first(rounds);
    const Round *last = list_last(rounds);
    const Sql *theirs = sql_of(arena, "round BETWEEN %d AND %d ORDER BY number",
                               first ? first->number : 0, last ? last->number : 0);
    List closed = {0};
    if (!history_tasks(reading, theirs, &closed, error)) {
        return NULL;
    }
    GHashTable *by_round = arena_pointer_map(arena);
    LIST_EACH (const Round, round, rounds) {
        g_hash_table_insert(by_round, NUMBER_KEY(round->number), ARENA_NEW(arena, List));
    }
    LIST_EACH (const Task, task, closed) {
        List *tasks = g_hash_table_lookup(by_round, NUMBER_KEY(task->round));
        if (tasks) {
            list_append(arena, tasks, task);
        }
    }
    return by_round;
}

static bool mark_approvals(const Reading *reading, ChangeLog *log, Json *round, List tasks,
                           Error *error) {
    Arena *arena = reading->arena;
    GHashTable *approvals = arena_string_map(arena);
    LIST_EACH (Task, task, tasks) {
        if (task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED) {
            const char *id = instance_id_of(arena, reading->stored->instance, task->number);
            g_hash_table_insert(approvals, (char *)id, task);
        }
    }
    JSON_EACH (opinion, json_get(round, "opinions")) {
        const Task *task = g_hash_table_lookup(approvals, json_get_string(opinion, "taskId"));
        if (!task) {
            json_put(arena, opinion, "changedSince", json_new_array(arena));
        } else if (!changes_mark(log, task, opinion, error)) {
            return false;
        }
    }
    return true;
}

static Json *read_rounds(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    RoundPage page = {arena, .count_max = (size_t)page_limit(reading->input)};
    if (!find_rounds(reading, &page, error)) {
        return NULL;
    }
    List rounds = page.rounds;
    GHashTable *closed_tasks = read_closed_tasks(reading, rounds, error);
    ChangeLog *log = closed_tasks ? change_log_read(reading, 1, error) : NULL;
    if (!log) {
        return NULL;
    }
    Json *items = json_new_array(arena);
    LIST_EACH (const Round, round, rounds) {
        const List *tasks = g_hash_table_lookup(closed_tasks, NUMBER_KEY(round->number));
        Json *item = view_round(arena, reading->stored->instance->id, round, *tasks);
        if (!mark_approvals(reading, log, json_append(arena, items, item), *tasks, error)) {
            return NULL;
        }
    }
    const Round *last = list_last(rounds);
    return page_of(arena, items, page.has_more ? arena_printf(arena, "%d", last->number) : NULL);
}

Json *request_rounds(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_rounds, error);
}
