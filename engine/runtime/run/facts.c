/* Reads facts through the World. Each is read once in a command, and noted in its audit record as
 * {kind, source, key, value}. A request keeps the rows and links that it has read, and reads them
 * again only when its applicant submits it again. So a later change to a list does not rewrite it.
 */
#include <string.h>

#include "engine/runtime/run/run.h"

enum {
    FACTS_MAX = 5000,
};

static const ErrorType TOO_MANY = {
    "too_many_lookups",
    ERROR_REFUSED,
    {"This request reads more than 5,000 rows of lists and accounts.",
     "该申请读取的列表行和账户超过了 5,000 个的上限。"},
    {"Split it into several requests.", "请拆分为多个申请。"}};

static const char *const KIND_NAMES[FACT_KIND_COUNT] = {
    [FACT_ROW] = "row", [FACT_REQUEST] = "request", [FACT_BALANCE] = "balance"};

static FactName name_of(const Json *note) {
    FactName name = {FACT_ROW, json_get_string(note, "source"), json_get_string(note, "key")};
    for (FactKind kind = 0; kind < FACT_KIND_COUNT; kind++) {
        name.kind =
            string_equals(KIND_NAMES[kind], json_get_string(note, "kind")) ? kind : name.kind;
    }
    return name;
}

static char *index_key(Arena *arena, FactName name) {
    return arena_printf(arena, "%s %zu %s%s", KIND_NAMES[name.kind], strlen(name.source),
                        name.source, name.key);
}

static GHashTable *known_facts(Run *run) {
    if (!run->facts) {
        run->facts = arena_string_map(run->arena);
        JSON_EACH (note, run->instance->facts) {
            g_hash_table_insert(run->facts, index_key(run->arena, name_of(note)), note);
        }
    }
    return run->facts;
}

/* NULL after a failure. */
static Json *read_anew(Run *run, FactName name) {
    const Facts *facts = &run->world->facts;
    const Json *value = NULL;
    if (run_failed(run) ||
        (facts->read && !facts->read(facts->context, name, &value, run->error))) {
        return NULL;
    }
    Arena *arena = run->arena;
    Json *note = params_to_json(
        arena, PARAMS("kind", KIND_NAMES[name.kind], "source", name.source, "key", name.key));
    json_put_copy(arena, note, "value", value);
    Json *notes = json_get(run_details(run), "read");
    notes = notes ? notes : json_put(arena, run_details(run), "read", json_new_array(arena));
    return json_append(arena, notes, note);
}

const Json *run_fact(Run *run, FactName name) {
    char *key = index_key(run->arena, name);
    Json *note = g_hash_table_lookup(known_facts(run), key);
    if (!note && g_hash_table_size(run->facts) >= FACTS_MAX) {
        run_fail(run, &TOO_MANY, NULL);
    }
    if (!note && (note = read_anew(run, name))) {
        g_hash_table_insert(run->facts, key, note);
    }
    const Json *value = json_get(note, "value");
    return json_is_null(value) ? NULL : value;
}

void run_renew_facts(Run *run) {
    JSON_EACH (kept, run->instance->facts) {
        char *key = index_key(run->arena, name_of(kept));
        Json *note = g_hash_table_lookup(known_facts(run), key) == kept
                         ? read_anew(run, name_of(kept))
                         : NULL;
        if (!json_is_null(json_get(note, "value"))) {
            g_hash_table_insert(run->facts, key, note);
        }
    }
}

static void keep_if_in_force(Run *run, Json *kept, const Json *note) {
    FactName name = name_of(note);
    if (name.kind != FACT_BALANCE && !json_is_null(json_get(note, "value")) &&
        g_hash_table_lookup(known_facts(run), index_key(run->arena, name)) == note) {
        json_append(run->arena, kept, json_copy(run->arena, note));
    }
}

void run_keep_facts(Run *run) {
    const Json *notes = run->facts ? json_get(run->changes->details, "read") : NULL;
    if (!notes) {
        return;
    }
    Json *kept = json_new_array(run->arena);
    JSON_EACH (note, run->instance->facts) {
        keep_if_in_force(run, kept, note);
    }
    JSON_EACH (note, notes) {
        keep_if_in_force(run, kept, note);
    }
    run->instance->facts = json_first(kept) ? kept : NULL;
}
