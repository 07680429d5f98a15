#include "backend/features/requests/lists.h"

#include "backend/access/task_sights.h"
#include "backend/features/requests/word_index.h"
#include "backend/platform/support/ids.h"
#include "backend/store/excerpts.h"
#include "backend/store/index/terms.h"
#include "backend/store/repository/catalog.h"
#include "engine/sight/openness.h"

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

/* The usual row needs no query: a task of the root that is assigned to the caller, and hides
 * nothing. */
static bool add_plain_sight(const Work *work, Listed *one, const Catalog *catalog, Error *error) {
    const Task *task = one->task;
    if (!task || one->process != ROOT_EXECUTION || row_bool(one->row, "mayHaveMoved") ||
        !string_equals(task->assignee, work->caller.user)) {
        return true;
    }
    const Definition *definition = catalog->by_id(catalog->context, task->definition_id, error);
    if (!definition) {
        return false;
    }
    Sight *sight = sight_new(work->arena, work->caller.user);
    sight_add_process(sight, ROOT_EXECUTION, 0, definition);
    sight_add_involvement(sight, (Involvement){ROOT_EXECUTION, .activity_id = task->activity_id});
    one->sight = sight_lists_nothing(sight) ? sight : NULL;
    return true;
}

static GHashTable *sights_by_tasks(Work *work, List listed, const Catalog *catalog, Error *error) {
    Arena *arena = work->arena;
    List places = {0};
    LIST_EACH (const Listed, one, listed) {
        if (one->task) {
            TaskPlace *place = ARENA_NEW(arena, TaskPlace);
            *place = (TaskPlace){row_text(one->row, "root"), one->process, one->task->number};
            list_append(arena, &places, place);
        }
    }
    if (!places.count) {
        return arena_string_map(arena);
    }
    const Result *results = work_read(work, task_sights_query(arena, &work->caller, places), error);
    return results ? task_sights_read(arena, &work->caller, places, results, catalog, error) : NULL;
}

static bool add_sights(Work *work, List all, Error *error) {
    Arena *arena = work->arena;
    const Caller *caller = &work->caller;
    Catalog catalog = catalog_open(work->server, arena, caller->tenant);
    List listed = {0};
    LIST_EACH (Listed, one, all) {
        if (!add_plain_sight(work, one, &catalog, error)) {
            return false;
        }
        if (!one->sight) {
            list_append(arena, &listed, one);
        }
    }
    GHashTable *sights = sights_by_tasks(work, listed, &catalog, error);
    if (!sights) {
        return false;
    }
    List others = {0};
    LIST_EACH (Listed, one, listed) {
        one->sight = g_hash_table_lookup(sights, row_text(one->row, "root"));
        if (!one->sight) {
            strings_add_once(arena, &others, row_text(one->row, "root"));
        }
    }
    if (!others.count) {
        return true;
    }
    const Result *results = work_read(work, sights_query(arena, caller, others), error);
    sights = results ? sights_read(arena, caller, results, &catalog, error) : NULL;
    if (!sights) {
        return false;
    }
    sights_add_stewardships(sights, caller, results);
    LIST_EACH (Listed, one, listed) {
        one->sight =
            one->sight ? one->sight : g_hash_table_lookup(sights, row_text(one->row, "root"));
    }
    return true;
}

static const char *business_key_of(const Listed *one) {
    return business_key_as_seen(one->sight, one->process, row_text(one->row, "businessKey"));
}

static bool hides_title(const Listed *one) {
    return !title_as_seen(one->sight, one->process, "");
}

bool listed_read(Work *work, List rows, Json *items, List *listed, Error *error) {
    Arena *arena = work->arena;
    Json *item = json_first(items);
    LIST_EACH (const Row, row, rows) {
        const Json *task = row_json(arena, row, "task");
        Listed *one = ARENA_NEW(arena, Listed);
        *one = (Listed){.row = row,
                        .item = item,
                        .root = row_integer(row, "root"),
                        .process = (Number)row_integer(row, "process"),
                        .task = task ? task_from_document(arena, task) : NULL};
        list_append(arena, listed, one);
        item = item ? item->next : NULL;
    }
    if (!access_sees_all(&work->caller) && !add_sights(work, *listed, error)) {
        return false;
    }
    LIST_EACH (const Listed, one, *listed) {
        item = one->item;
        if (item && !business_key_of(one)) {
            json_set(arena, item, "businessKey", NULL);
        }
        if (item && hides_title(one)) {
            json_set(arena, item, json_get(item, "instanceName") ? "instanceName" : "name", NULL);
        }
    }
    return true;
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

static List wanted_excerpts(Arena *arena, List listed) {
    List excerpts = {0};
    GHashTable *by_root = arena_string_map(arena);
    LIST_EACH (const Listed, one, listed) {
        Excerpt *excerpt = g_hash_table_lookup(by_root, row_text(one->row, "root"));
        if (!excerpt) {
            excerpt = ARENA_NEW(arena, Excerpt);
            *excerpt = (Excerpt){one->root, .wanted = arena_pointer_map(arena)};
            g_hash_table_insert(by_root, (char *)row_text(one->row, "root"), excerpt);
            list_append(arena, &excerpts, excerpt);
        }
        if (one->task) {
            g_hash_table_add(excerpt->wanted, NUMBER_KEY(one->task->process));
            g_hash_table_add(excerpt->wanted, NUMBER_KEY(one->task->execution));
        }
    }
    return excerpts;
}

bool listed_add_instances(Work *work, List listed, Error *error) {
    Arena *arena = work->arena;
    if (!listed.count) {
        return true;
    }
    List excerpts = wanted_excerpts(arena, listed);
    if (!excerpts_read(work, excerpts, error)) {
        return false;
    }
    Catalog catalog = catalog_open(work->server, arena, work->caller.tenant);
    LIST_EACH (const Excerpt, excerpt, excerpts) {
        if (!excerpt->is_found) {
            continue;
        }
        const Instance *instance =
            instance_from_document(arena, excerpt->document, &catalog, error);
        if (!instance) {
            return false;
        }
        LIST_EACH (Listed, one, listed) {
            one->instance = one->root == excerpt->id ? instance : one->instance;
        }
    }
    return true;
}
