/* Replays a draft on a page of a process's past requests, newest first. It only reads.
 *
 * A request is replayed only if the caller sees all of it. Where a draft takes a request can give
 * a value away, and a designer may try any number of drafts, so not even a count is made of others.
 */
#include "designer-api/replay.h"

#include <string.h>

#include "backend/access/visibility.h"
#include "backend/features/models/models.h"
#include "backend/platform/query/filter.h"
#include "backend/platform/query/listing.h"
#include "backend/platform/support/ids.h"
#include "engine/base/memory.h"

enum {
    BATCH_REQUESTS = 250,
    PAGE_REQUESTS = 2000,
    PAGE_DIFFERENCES_MAX = 1000,
    PAGE_TIME_US = G_USEC_PER_SEC,
    CURSOR_BASE = 16,
};

typedef struct Page {
    Work *work;
    Replay replay;
    GHashTable *definitions; /* by id, so that the shared cache is asked once for each */
    int64_t last_id;
    int64_t due_us;
    int64_t limit;
    int64_t replayed;
    int64_t withheld;
    int64_t different;
    Json *items;
} Page;

static const Definition *definition_by_id(void *context, const char *id, Error *error) {
    Page *page = context;
    const Catalog *published = &page->replay.published;
    const Definition *definition = id ? g_hash_table_lookup(page->definitions, id) : NULL;
    if (!definition && (definition = published->by_id(published->context, id, error))) {
        g_hash_table_insert(page->definitions, (char *)definition->id, (void *)definition);
    }
    return definition;
}

static bool is_full(const Page *page) {
    int64_t count = page->replayed + page->withheld;
    return count >= page->limit || page->different >= PAGE_DIFFERENCES_MAX ||
           (count > 0 && g_get_monotonic_time() > page->due_us);
}

static void add_requests(Sql *sql, const Page *page) {
    sql_add(sql, " WHERE p.tenant = %s AND p.process_key = %s AND p.number = %d",
            page->work->caller.tenant, page->replay.draft->process->key, ROOT_EXECUTION);
}

static const char *step_of(const Json *operation) {
    const char *task = json_get_string(operation, "taskId");
    JSON_EACH (event, task ? json_get(operation, "events") : NULL) {
        if (string_equals(json_get_string(event, "taskId"), task)) {
            return json_get_string(event, "activityId");
        }
    }
    return json_get_string(json_get(operation, "details"), "activityId");
}

/* What was written before the request last went back was there when it went forward again. */
static void note_late_values(Arena *arena, GHashTable *values, const Row *row) {
    if (row_bool(row, "goes_back")) {
        g_hash_table_remove_all(values);
        return;
    }
    const Json *operation = row_json(arena, row, "record");
    JSON_EACH (change, json_get(operation, "variableChanges")) {
        if (!json_get_bool(change, "local")) {
            LateValue *late = ARENA_NEW(arena, LateValue);
            *late = (LateValue){step_of(operation), json_get(change, "from")};
            g_hash_table_insert(values, (char *)json_get_string(change, "name"), late);
        }
    }
}

#define GOES_BACK "action IN ('reject', 'recall', 'take-back')"

/* The late values of each request that has any, by its id. */
static GHashTable *read_late_values(Page *page, Arena *arena, List ids, Error *error) {
    Sql *sql = sql_of(arena, "SELECT instance_id, " GOES_BACK " AS goes_back,"
                             " IF(changes_variables, record, NULL) AS record"
                             " FROM hi_operation FORCE INDEX (PRIMARY) WHERE seq > 1"
                             " AND (changes_variables OR " GOES_BACK ") AND instance_id IN ");
    sql_add_instances(sql, ids);
    sql_add(sql, " ORDER BY instance_id, seq");
    const Result *result = work_read(page->work, sql, error);
    if (!result) {
        return NULL;
    }
    GHashTable *by_request = arena_string_map(arena);
    LIST_EACH (const Row, row, result->rows) {
        const char *id = row_text(row, "instance_id");
        if (!g_hash_table_contains(by_request, id)) {
            g_hash_table_insert(by_request, (char *)id, arena_string_map(arena));
        }
        note_late_values(arena, g_hash_table_lookup(by_request, id), row);
    }
    return by_request;
}

static bool load_large_values(Page *page, Arena *arena, const Instance *instance, Error *error) {
    LIST_EACH (Variable, variable, instance->root->variables) {
        if (variable->value) {
            continue;
        }
        Sql *sql =
            sql_of(arena, "SELECT value FROM hi_value WHERE instance_id = %ld AND digest = %s",
                   id_parse(instance->id), variable->digest);
        const Result *result = work_read(page->work, sql, error);
        if (!result) {
            return false;
        }
        variable->value = result_row(result) ? row_json(arena, result_row(result), "value")
                                             : json_new_null(arena);
    }
    return true;
}

static void add_difference(Page *page, const Instance *instance, const Json *difference) {
    Arena *arena = page->work->arena;
    const ProcessState *state = instance->root->process_state;
    Json *item = json_append(arena, page->items, json_copy(arena, difference));
    json_put_string(arena, item, "id", instance->id);
    json_put_string(arena, item, "name", state->name);
    json_put_string(arena, item, "businessKey", state->business_key);
    json_put_string(arena, item, "initiator", instance->initiator);
    json_put_time(arena, item, "startedAt", state->started_at_ms);
    page->different++;
}

static bool replay_row(Page *page, const Row *row, GHashTable *late_values, Error *error) {
    const char *document = row_text(row, "document");
    if (!memory_expect(json_weight(document, strlen(document)), error)) {
        return false;
    }
    Arena *arena = arena_new();
    const Catalog catalog = {.by_id = definition_by_id, .context = page};
    const Instance *instance =
        instance_from_document(arena, json_parse_stored(arena, document), &catalog, error);
    Json *difference = NULL;
    bool is_done = instance && load_large_values(page, arena, instance, error) &&
                   replay_request(arena, &page->replay, &(PastRequest){instance, late_values},
                                  &difference, error);
    if (difference) {
        add_difference(page, instance, difference);
    }
    page->replayed++;
    arena_free(arena);
    return is_done && memory_check(error);
}

/* The ids of those that the caller sees whole. */
static bool keep_seen(Page *page, Arena *arena, List *ids, Error *error) {
    const Caller *caller = &page->work->caller;
    if (access_sees_all(caller) || !ids->count) {
        return true;
    }
    const Catalog catalog = {.by_id = definition_by_id, .context = page};
    const Result *results = work_read(page->work, sights_query(arena, caller, *ids), error);
    GHashTable *sights = results ? sights_read(arena, caller, results, &catalog, error) : NULL;
    if (!sights) {
        return false;
    }
    /* One that was erased since it was read has no Sight, which must not count as an owner's. */
    LIST_EACH (const char, id, list_copy(arena, *ids)) {
        if (!g_hash_table_contains(sights, id)) {
            list_remove(ids, id);
        }
    }
    sights_add_stewardships(sights, caller, results);
    LIST_EACH (const char, id, list_copy(arena, *ids)) {
        if (sight_hides_anything(g_hash_table_lookup(sights, id))) {
            list_remove(ids, id);
        }
    }
    return true;
}

static bool replay_batch(Page *page, Arena *arena, bool *has_more, Error *error) {
    Sql *sql = sql_of(arena, "SELECT p.instance_id, COALESCE(h.document, r.document) AS document"
                             " FROM hi_process p FORCE INDEX (by_process)"
                             " LEFT JOIN hi_instance h ON h.id = p.instance_id"
                             " LEFT JOIN ru_instance r ON r.id = p.instance_id");
    add_requests(sql, page);
    sql_add(sql, " AND p.instance_id < %ld ORDER BY p.instance_id DESC LIMIT %d", page->last_id,
            BATCH_REQUESTS);
    sql->stays_text = true; /* each is parsed alone, and then dropped */
    const Result *result = work_read(page->work, sql, error);
    List seen = result ? result_column(arena, result, "instance_id") : (List){0};
    GHashTable *late_values = result && keep_seen(page, arena, &seen, error)
                                  ? read_late_values(page, arena, seen, error)
                                  : NULL;
    if (!late_values) {
        return false;
    }
    void **next_seen = list_items(seen);
    LIST_EACH (const Row, row, result->rows) {
        if (is_full(page)) {
            return true;
        }
        const char *id = row_text(row, "instance_id");
        page->last_id = id_parse(id);
        if (!string_equals(*next_seen, id)) {
            page->withheld++;
            continue;
        }
        next_seen++;
        if (!replay_row(page, row, g_hash_table_lookup(late_values, id), error)) {
            return false;
        }
    }
    *has_more = result->rows.count == BATCH_REQUESTS;
    return true;
}

static bool put_total(Page *page, Json *answer, Error *error) {
    Sql *sql = sql_of(page->work->arena,
                      "SELECT COUNT(*) AS total FROM hi_process p FORCE INDEX (by_process)");
    add_requests(sql, page);
    const Result *result = work_read(page->work, sql, error);
    if (result) {
        json_put_integer(sql->arena, answer, "total", row_integer(result_row(result), "total"));
    }
    return result;
}

Json *models_replay(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    const char *after = json_get_string(input, "after");
    Page page = {.work = work,
                 .definitions = arena_string_map(arena),
                 .last_id = INT64_MAX,
                 .limit = json_get_integer(input, "limit"),
                 .items = json_new_array(arena)};
    page.limit = page.limit ? page.limit : PAGE_REQUESTS;
    if (after && !g_ascii_string_to_signed(after, CURSOR_BASE, 1, INT64_MAX, &page.last_id, NULL)) {
        page_refuse_cursor(error);
        return NULL;
    }
    Trial *trial = ARENA_NEW(arena, Trial);
    const Sandbox *sandbox = models_prepare_trial(work, input, trial, error)
                                 ? trial_open(arena, trial, &page.replay.draft, error)
                                 : NULL;
    if (!sandbox) {
        return NULL;
    }
    page.replay = (Replay){page.replay.draft, sandbox->world, trial->published, work->language};
    page.due_us = g_get_monotonic_time() + PAGE_TIME_US;
    bool has_more = true;
    while (has_more && !is_full(&page)) {
        Arena *batch = arena_new();
        bool is_done = replay_batch(&page, batch, &has_more, error);
        arena_free(batch);
        if (!is_done) {
            return NULL;
        }
    }
    Json *answer =
        page_of(arena, page.items, has_more ? arena_printf(arena, "%lx", page.last_id) : NULL);
    json_put_integer(arena, answer, "replayed", page.replayed);
    json_put_integer(arena, answer, "withheld", page.withheld);
    return after || put_total(&page, answer, error) ? answer : NULL;
}
