#include "backend/audit/seen_data.h"

#include "backend/audit/evidence.h"
#include "engine/form/form.h"

typedef struct Replay {
    const Dossier *dossier;
    SeenData *seen;
    GTree *variables;     /* the root instance's values, by name */
    List attachments;     /* ids */
    GHashTable *versions; /* their indexes, by fingerprint */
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

/* A called instance sees none of its root's variables. */
static Json *visible_variables(const Replay *replay, Arena *arena, const OperationRow *operation,
                               const Task *task, const Node *step) {
    const Json *locals = json_get(operation->evidence, "locals");
    Json *variables = json_new_object(arena);
    for (GTreeNode *node = task->process == ROOT_EXECUTION ? g_tree_node_first(replay->variables)
                                                           : NULL;
         node; node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        if (step_may_see(step, name) && !json_get(locals, name)) {
            json_put_copy(arena, variables, name, g_tree_node_value(node));
        }
    }
    JSON_EACH (local, locals) {
        const char *digest = json_get_string(local, "digest");
        const Json *value =
            digest ? json_parse_stored(arena, g_hash_table_lookup(replay->dossier->values, digest))
                   : json_get(local, "value");
        if (step_may_see(step, local->string)) {
            json_put_copy(arena, variables, local->string, value);
        }
    }
    return variables;
}

static bool note_decision(Replay *replay, const OperationRow *operation, const Task *task,
                          Error *error) {
    Arena *arena = replay->dossier->arena;
    const Node *step = stored_instance_step(replay->dossier->stored, task, error);
    if (!step) {
        return false;
    }
    Arena *scratch = arena_new();
    Json *version = json_new_object(scratch);
    json_put(scratch, version, "variables",
             visible_variables(replay, scratch, operation, task, step));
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
    *seen = (SeenData){json_new_array(arena), arena_string_map(arena)};
    g_autoptr(GTree) variables = g_tree_new((GCompareFunc)g_strcmp0);
    Replay replay = {dossier, seen, variables, .versions = arena_string_map(arena)};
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
