#include "backend/features/audit/seen_data.h"

#include <string.h>

#include "backend/store/evidence.h"
#include "engine/definition/form/form.h"

enum {
    INLINE_BYTES_MAX = 256
};

typedef struct Replay {
    const Dossier *dossier;
    SeenData *seen;
    GTree *variables;     /* the root instance's values, by name */
    List attachments;     /* ids */
    GHashTable *versions; /* their indexes, by fingerprint */
    GHashTable *digests;  /* by the address of each value that was looked at; NULL if it is small */
    GHashTable *shared;   /* the digests that `seen->values` has */
    GHashTable *stored_values; /* the dossier's, parsed, by digest */
} Replay;

static void apply(Replay *replay, const OperationRow *operation) {
    JSON_EACH (change, json_get(operation->record, "variableChanges")) {
        char *name = (char *)json_get_string(change, "name");
        Json *value = json_get(change, "to");
        if (json_get_bool(change, "local")) {
            continue;
        }
        if (value) {
            g_tree_insert(replay->variables, name, value);
        } else {
            g_tree_remove(replay->variables, name);
        }
    }
    if (string_equals(operation->action, "attach")) {
        list_append(replay->dossier->arena, &replay->attachments,
                    json_get_string(json_get(operation->record, "details"), "id"));
    }
}

/* Adds a large value to the pack's `values`, and returns its digest. NULL for a small one. Each
 * value is printed once, however many people saw it. */
static const char *share_if_large(Replay *replay, const Json *value) {
    char *digest = NULL;
    if (g_hash_table_lookup_extended(replay->digests, value, NULL, (void **)&digest)) {
        return digest;
    }
    Arena *arena = replay->dossier->arena;
    const char *text = json_print(arena, value);
    if (strlen(text) > INLINE_BYTES_MAX) {
        digest =
            arena_own(arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), g_free);
        if (g_hash_table_add(replay->shared, digest)) {
            json_put_copy(arena, replay->seen->values, digest, value);
        }
    }
    g_hash_table_insert(replay->digests, (Json *)value, digest);
    return digest;
}

static void put_variable(Replay *replay, Arena *arena, Json *version, const char *name,
                         const Json *value) {
    const char *digest = share_if_large(replay, value);
    if (digest) {
        json_put_string(arena, json_get(version, "largeVariables"), name, digest);
    } else {
        json_put_copy(arena, json_get(version, "variables"), name, value);
    }
}

static const Json *local_value(Replay *replay, const Json *local) {
    const char *digest = json_get_string(local, "digest");
    if (!digest) {
        return json_get(local, "value");
    }
    Json *value = g_hash_table_lookup(replay->stored_values, digest);
    if (!value) {
        const Dossier *dossier = replay->dossier;
        value = json_parse_stored(dossier->arena, g_hash_table_lookup(dossier->values, digest));
        g_hash_table_insert(replay->stored_values, (char *)digest, value);
    }
    return value;
}

/* A called instance sees none of its root's variables. */
static Json *visible_variables(Replay *replay, Arena *arena, const OperationRow *operation,
                               const Task *task, const Node *step) {
    const Json *locals = json_get(operation->evidence, "locals");
    Json *version = json_new_object(arena);
    json_put(arena, version, "variables", json_new_object(arena));
    json_put(arena, version, "largeVariables", json_new_object(arena));
    for (GTreeNode *node = task->process == ROOT_EXECUTION ? g_tree_node_first(replay->variables)
                                                           : NULL;
         node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        if (step_may_see(step, name) && !json_get(locals, name)) {
            put_variable(replay, arena, version, name, g_tree_node_value(node));
        }
    }
    JSON_EACH (local, locals) {
        if (step_may_see(step, local->string)) {
            put_variable(replay, arena, version, local->string, local_value(replay, local));
        }
    }
    return version;
}

static bool note_decision(Replay *replay, const OperationRow *operation, const Task *task,
                          Error *error) {
    Arena *arena = replay->dossier->arena;
    const Node *step = stored_instance_step(replay->dossier->stored, task, error);
    if (!step) {
        return false;
    }
    Arena *scratch = arena_new();
    Json *version = visible_variables(replay, scratch, operation, task, step);
    json_put_strings(scratch, version, "attachments", replay->attachments);
    const char *print = fingerprint(arena, json_print(scratch, version));
    Json *index = g_hash_table_lookup(replay->versions, print);
    if (!index) {
        index = json_new_integer(arena, g_hash_table_size(replay->versions));
        g_hash_table_insert(replay->versions, (char *)print, index);
        json_append(arena, replay->seen->versions, json_copy(arena, version));
    }
    arena_free(scratch);
    g_hash_table_insert(replay->seen->by_task, (char *)json_get_string(operation->record, "taskId"),
                        index);
    return true;
}

bool seen_data_replay(const Dossier *dossier, List closed_tasks, SeenData *seen, Error *error) {
    Arena *arena = dossier->arena;
    *seen = (SeenData){json_new_array(arena), json_new_object(arena), arena_string_map(arena)};
    g_autoptr(GTree) variables = g_tree_new((GCompareFunc)g_strcmp0);
    Replay replay = {.dossier = dossier,
                     .seen = seen,
                     .variables = variables,
                     .versions = arena_string_map(arena),
                     .digests = arena_pointer_map(arena),
                     .shared = arena_string_map(arena),
                     .stored_values = arena_string_map(arena)};
    GHashTable *decided = arena_string_map(arena);
    LIST_EACH (Task, task, closed_tasks) {
        if (task->closed_by && task->decision != DECISION_CANCELLED) {
            const char *id = instance_id_of(arena, dossier->stored->instance, task->number);
            g_hash_table_insert(decided, (char *)id, task);
        }
    }
    LIST_EACH (const OperationRow, operation, dossier->operations) {
        const char *task_id = json_get_string(operation->record, "taskId");
        const Task *task = task_id ? g_hash_table_lookup(decided, task_id) : NULL;
        if (task && task->ended_in == operation->seq &&
            !note_decision(&replay, operation, task, error)) {
            return false;
        }
        apply(&replay, operation);
    }
    return true;
}
