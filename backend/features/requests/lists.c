#include "backend/features/requests/lists.h"

#include "backend/features/requests/word_index.h"
#include "backend/platform/support/ids.h"
#include "backend/store/index/terms.h"
#include "backend/store/repository/catalog.h"
#include "engine/state/excerpt.h"

const Filter REQUEST_FILTERS[] = {
    {"key", by_text, "p.process_key = ?"},
    {0},
};

/* Adds that `f`, a row of hi_field, neither is nor holds nor lies in one of the paths. */
static void add_is_shown(Sql *sql, List hidden) {
    LIST_EACH (const char, path, hidden) {
        const char *within = arena_printf(sql->arena, "%s.", path);
        sql_add(
            sql,
            " AND LOCATE(%s, CONCAT(f.name, '.')) <> 1 AND LOCATE(CONCAT(f.name, '.'), %s) <> 1",
            within, within);
    }
}

void words_add_condition(Sql *sql, const char *search, SqlText columns, List hidden) {
    Arena *arena = sql->arena;
    List words = search_words(arena, search);
    for (size_t i = 0; i < MIN(words.count, SEARCH_WORDS_MAX); i++) {
        sql_add(sql,
                " AND ((SELECT 1 FROM hi_field f WHERE f.instance_id = p.instance_id"
                " AND f.process = p.number AND f.words LIKE %s",
                sql_containing(arena, words_folded(arena, words.items[i])));
        add_is_shown(sql, hidden);
        sql_add(sql, " LIMIT 1) OR LOWER(CONCAT_WS(' ', p.process_key, p.initiator, " PROCESS_NAME
                     ", (SELECT name FROM id_user WHERE tenant = p.tenant AND id = p.initiator), ");
        sql_add_text(sql, columns);
        sql_add(sql, ")) LIKE LOWER(%s) OR p.instance_id = %ld)",
                sql_containing(arena, words.items[i]), id_parse(words.items[i]));
    }
}

bool by_words(Work *work G_GNUC_UNUSED, Sql *sql, SqlText condition, const Json *value,
              Error *error G_GNUC_UNUSED) {
    words_add_condition(sql, json_string(value), condition, (List){0});
    return true;
}

static GHashTable *sights_of_rows(Work *work, List rows, Error *error) {
    Arena *arena = work->arena;
    const Caller *caller = &work->caller;
    if (!rows.count || access_sees_all(caller)) {
        return arena_string_map(arena);
    }
    List ids = {0};
    LIST_EACH (const Row, row, rows) {
        strings_add_once(arena, &ids, row_text(row, "root"));
    }
    const Result *results = work_read(work, sights_query(arena, caller, ids), error);
    Catalog catalog = catalog_open(work->server, arena, caller->tenant);
    GHashTable *sights = results ? sights_read(arena, caller, results, &catalog, error) : NULL;
    if (sights) {
        sights_add_stewardships(sights, caller, results);
    }
    return sights;
}

static const char *business_key_of(const Listed *one) {
    return business_key_as_seen(one->sight, one->process, row_text(one->row, "businessKey"));
}

static bool hides_title(const Listed *one) {
    return !title_as_seen(one->sight, one->process, "");
}

bool listed_read(Work *work, List rows, Json *items, List *listed, Error *error) {
    Arena *arena = work->arena;
    GHashTable *sights = sights_of_rows(work, rows, error);
    Json *item = json_first(items);
    LIST_EACH (const Row, row, sights ? rows : (List){0}) {
        const Json *task = row_json(arena, row, "task");
        Listed *one = ARENA_NEW(arena, Listed);
        *one = (Listed){.row = row,
                        .item = item,
                        .root = row_integer(row, "root"),
                        .process = (Number)row_integer(row, "process"),
                        .task = task ? task_from_document(arena, task) : NULL,
                        .sight = g_hash_table_lookup(sights, row_text(row, "root"))};
        list_append(arena, listed, one);
        if (item && !business_key_of(one)) {
            json_set(arena, item, "businessKey", NULL);
        }
        if (item && hides_title(one)) {
            json_set(arena, item, json_get(item, "instanceName") ? "instanceName" : "name", NULL);
        }
        item = item ? item->next : NULL;
    }
    return sights;
}

/* A row of which something is hidden is searched again, with what the caller sees in its place. */
bool sift_by_sight(Work *work, const Json *given, List *rows, Error *error) {
    Arena *arena = work->arena;
    const Json *words = json_get_string(given, "q") ? json_get(given, "q") : NULL;
    bool is_by_key = json_get_string(given, "businessKey");
    List listed = {0};
    if ((words || is_by_key) && !listed_read(work, *rows, NULL, &listed, error)) {
        return false;
    }
    List doubted = {0};
    Sql *sql = sql_new(arena);
    LIST_EACH (const Listed, one, listed) {
        const char *key = business_key_of(one);
        const char *name = one->task ? task_as_seen(arena, one->sight, one->task)->name : NULL;
        List hidden = sight_hidden(one->sight, one->process);
        if (key == row_text(one->row, "businessKey") && !hidden.count &&
            (!one->task || name == one->task->name)) {
            continue;
        }
        list_append(arena, &doubted, one->row);
        sql_statement(sql,
                      "SELECT 1 FROM hi_process p WHERE instance_id = %ld AND number = %d AND %d",
                      one->root, one->process, key || !is_by_key);
        if (words) {
            Sql *seen = sql_of(arena, "%s, %s, IF(%d, NULL, p.name)", key, name, hides_title(one));
            words_add_condition(sql, json_string(words), (SqlText){seen->text->str}, hidden);
        }
    }
    const Result *found = doubted.count ? work_read(work, sql, error) : NULL;
    for (size_t i = 0; found && i < doubted.count; i++) {
        if (!found[i].rows.count) {
            list_remove(rows, doubted.items[i]);
        }
    }
    return found || !doubted.count;
}

static const Json *excerpt_for(Arena *arena, List listed, const Row *request) {
    int64_t id = row_integer(request, "id");
    GHashTable *wanted = arena_pointer_map(arena);
    LIST_EACH (const Listed, one, listed) {
        if (one->root == id && one->task) {
            g_hash_table_add(wanted, NUMBER_KEY(one->task->process));
            g_hash_table_add(wanted, NUMBER_KEY(one->task->execution));
        }
    }
    return document_excerpt(arena, row_text(request, "document"), wanted);
}

bool listed_add_instances(Work *work, List listed, Error *error) {
    Arena *arena = work->arena;
    if (!listed.count) {
        return true;
    }
    List ids = {0};
    LIST_EACH (const Listed, one, listed) {
        list_append(arena, &ids, row_text(one->row, "root"));
    }
    Sql *sql = sql_of(arena, "SELECT id, document FROM ru_instance WHERE id IN ");
    sql_add_instances(sql, ids);
    sql_add(sql, " UNION ALL SELECT id, document FROM hi_instance WHERE id IN ");
    sql_add_instances(sql, ids);
    const Result *states = work_read(work, sql, error);
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    LIST_EACH (const Row, row, states ? states->rows : (List){0}) {
        int64_t id = row_integer(row, "id");
        const Instance *instance =
            instance_from_document(arena, excerpt_for(arena, listed, row), &catalog, error);
        if (!instance) {
            return false;
        }
        LIST_EACH (Listed, one, listed) {
            one->instance = one->root == id ? instance : one->instance;
        }
    }
    return states;
}
