#include "backend/features/audit/seen_data.h"

#include <string.h>

#include "backend/platform/support/secrets.h"
#include "backend/store/evidence.h"
#include "engine/base/memory.h"
#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"

enum {
    INLINE_BYTES_MAX = 256
};

/* A variable's present value. Each is printed once, however many people saw it. */
typedef struct Held {
    char *text;
    char *digest; /* of a large one, once somebody has seen it */
} Held;

typedef struct Replay {
    const Dossier *dossier;
    GHashTable *decisions;
    Spool *values;
    Spool *versions;
    GTree *variables;    /* the root instance's, of Held, by name */
    List attachments;    /* ids */
    GHashTable *indexes; /* of the versions, by fingerprint */
    GHashTable *shared;  /* the digests that `values` has */
    GHashTable *wanted;  /* those that it needs from hi_value */
    GHashTable *cut;     /* the text of large locals that lose columns, by digest */
} Replay;

static void free_held(void *value) {
    Held *held = value;
    g_free(held->text);
    g_free(held->digest);
    g_free(held);
}

static void apply(Replay *replay, const OperationRow *operation) {
    JSON_EACH (change, json_get(operation->record, "variableChanges")) {
        const char *name = json_get_string(change, "name");
        const Json *value = json_get(change, "to");
        if (json_get_bool(change, "local")) {
            continue;
        }
        if (value) {
            const Held held = {.text = g_strdup(json_print(operation->arena, value))};
            g_tree_insert(replay->variables, g_strdup(name), g_memdup2(&held, sizeof held));
        } else {
            g_tree_remove(replay->variables, name);
        }
    }
    if (string_equals(operation->action, "attach")) {
        Arena *arena = replay->dossier->arena;
        const char *id = json_get_string(json_get(operation->record, "details"), "id");
        list_append(arena, &replay->attachments, arena_copy_string(arena, id));
    }
}

static void share(Replay *replay, const char *digest, const char *text) {
    if (g_hash_table_contains(replay->shared, digest)) {
        return;
    }
    spool_write_text(replay->values, g_hash_table_size(replay->shared) ? ",\"" : "\"");
    spool_write_text(replay->values, digest);
    spool_write_text(replay->values, "\":");
    spool_write_text(replay->values, text);
    g_hash_table_add(replay->shared, arena_copy_string(replay->dossier->arena, digest));
}

static void put_variable(Replay *replay, Arena *arena, Json *version, const char *name,
                         Held *held) {
    if (!held->digest && strlen(held->text) > INLINE_BYTES_MAX) {
        held->digest = g_strdup(digest_of_text(arena, held->text));
        share(replay, held->digest, held->text);
    }
    if (held->digest) {
        json_put_string(arena, json_get(version, "largeVariables"), name, held->digest);
    } else {
        json_put(arena, json_get(version, "variables"), name, json_parse_stored(arena, held->text));
    }
}

static void put_local(Replay *replay, Arena *arena, Json *version, const Json *local) {
    const char *digest = json_get_string(local, "digest");
    if (digest && !g_hash_table_contains(replay->wanted, digest)) {
        g_hash_table_add(replay->wanted, arena_copy_string(replay->dossier->arena, digest));
    }
    Held held = {json_print(arena, json_get(local, "value")), g_strdup(digest)};
    put_variable(replay, arena, version, local->string, &held);
    g_free(held.digest);
}

static void put_without_columns(Replay *replay, Arena *arena, Json *version, List hidden,
                                const char *name, const Json *value) {
    Held held = {.text = json_print(arena, value_as_seen(arena, hidden, name, value))};
    put_variable(replay, arena, version, name, &held);
    g_free(held.digest);
}

/* A called instance sees none of its root's variables. */
static Json *visible_variables(Replay *replay, const OperationRow *operation,
                               const Decided *decided) {
    Arena *arena = operation->arena;
    const Json *locals = json_get(operation->evidence, "locals");
    List hidden = step_withheld(arena, decided->step);
    Json *version = json_new_object(arena);
    json_put(arena, version, "variables", json_new_object(arena));
    json_put(arena, version, "largeVariables", json_new_object(arena));
    for (GTreeNode *node = decided->process == ROOT_EXECUTION ? g_tree_node_first(replay->variables)
                                                              : NULL;
         node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        Held *held = g_tree_node_value(node);
        if (strings_contain(hidden, name) || json_get(locals, name)) {
            continue;
        }
        if (paths_lie_within(hidden, name)) {
            put_without_columns(replay, arena, version, hidden, name,
                                json_parse_stored(arena, held->text));
        } else {
            put_variable(replay, arena, version, name, held);
        }
    }
    JSON_EACH (local, locals) {
        if (strings_contain(hidden, local->string)) {
            continue;
        }
        if (paths_lie_within(hidden, local->string)) {
            const char *digest = json_get_string(local, "digest");
            const char *text = digest ? g_hash_table_lookup(replay->cut, digest) : NULL;
            put_without_columns(replay, arena, version, hidden, local->string,
                                text ? json_parse_stored(arena, text) : json_get(local, "value"));
        } else {
            put_local(replay, arena, version, local);
        }
    }
    return version;
}

static void note_decision(Replay *replay, const OperationRow *operation, Decided *decided) {
    Arena *arena = replay->dossier->arena;
    Json *version = visible_variables(replay, operation, decided);
    json_put_strings(operation->arena, version, "attachments", replay->attachments);
    const char *text = json_print(operation->arena, version);
    const char *print = fingerprint(arena, text);
    decided->saw = g_hash_table_lookup(replay->indexes, print);
    if (!decided->saw) {
        decided->saw = json_new_integer(arena, g_hash_table_size(replay->indexes));
        g_hash_table_insert(replay->indexes, (char *)print, decided->saw);
        spool_write_text(replay->versions, spool_length(replay->versions) ? "," : "");
        spool_write_text(replay->versions, text);
    }
}

static Decided *decided_in(const Replay *replay, const OperationRow *operation) {
    const char *task_id = json_get_string(operation->record, "taskId");
    Decided *decided = task_id ? g_hash_table_lookup(replay->decisions, task_id) : NULL;
    return decided && decided->ended_in == operation->seq ? decided : NULL;
}

static void note_cut_locals(void *context, const OperationRow *operation) {
    Replay *replay = context;
    const Decided *decided = decided_in(replay, operation);
    List hidden = decided ? step_withheld(operation->arena, decided->step) : (List){0};
    JSON_EACH (local, json_get(operation->evidence, "locals")) {
        const char *digest = json_get_string(local, "digest");
        if (digest && paths_lie_within(hidden, local->string)) {
            g_hash_table_insert(replay->cut, arena_copy_string(replay->dossier->arena, digest),
                                NULL);
        }
    }
}

static bool keep_if_cut(void *context, const Row *row, Error *error) {
    Replay *replay = context;
    Arena *arena = replay->dossier->arena;
    const char *digest = row_text(row, "digest");
    if (g_hash_table_contains(replay->cut, digest) &&
        memory_expect(strlen(row_text(row, "value")), error)) {
        g_hash_table_insert(replay->cut, arena_copy_string(arena, digest),
                            arena_copy_string(arena, row_text(row, "value")));
    }
    return !error->type;
}

/* Beforehand, since the connection is busy while the trail is replayed. */
static bool read_cut_locals(Replay *replay, Error *error) {
    bool hides = false;
    GHashTableIter decisions;
    g_hash_table_iter_init(&decisions, replay->decisions);
    for (void *decided = NULL; g_hash_table_iter_next(&decisions, NULL, &decided);) {
        hides |= ((const Decided *)decided)->step->fields.hidden.count > 0;
    }
    return !hides || (dossier_each_operation(replay->dossier, note_cut_locals, replay, error) &&
                      (!g_hash_table_size(replay->cut) ||
                       dossier_each_value(replay->dossier, keep_if_cut, replay, error)));
}

static void replay_operation(void *context, const OperationRow *operation) {
    Replay *replay = context;
    Decided *decided = decided_in(replay, operation);
    if (decided) {
        note_decision(replay, operation, decided);
    }
    apply(replay, operation);
}

static bool share_if_wanted(void *context, const Row *row, Error *error G_GNUC_UNUSED) {
    Replay *replay = context;
    if (g_hash_table_contains(replay->wanted, row_text(row, "digest"))) {
        share(replay, row_text(row, "digest"), row_text(row, "value"));
    }
    return true;
}

static int compare_names(const void *left, const void *right, void *context G_GNUC_UNUSED) {
    return g_strcmp0(left, right);
}

bool seen_data_write(const Dossier *dossier, GHashTable *decisions, Spool *pack, Error *error) {
    Arena *arena = dossier->arena;
    g_autoptr(GTree) variables = g_tree_new_full(compare_names, NULL, g_free, free_held);
    Replay replay = {.dossier = dossier,
                     .cut = arena_string_map(arena),
                     .decisions = decisions,
                     .values = pack,
                     .versions = spool_new(arena),
                     .variables = variables,
                     .indexes = arena_string_map(arena),
                     .shared = arena_string_map(arena),
                     .wanted = arena_string_map(arena)};
    spool_write_text(pack, "\"values\":{");
    if (!read_cut_locals(&replay, error) ||
        !dossier_each_operation(dossier, replay_operation, &replay, error) ||
        (g_hash_table_size(replay.wanted) &&
         !dossier_each_value(dossier, share_if_wanted, &replay, error))) {
        return false;
    }
    spool_write_text(pack, "},\"data\":[");
    bool is_written = spool_append(pack, replay.versions, error);
    spool_write_text(pack, "],");
    return is_written;
}
