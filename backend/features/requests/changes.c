#include "backend/features/requests/changes.h"

#include <string.h>

#include "backend/features/requests/history.h"
#include "engine/api/view/step_view.h"
#include "engine/definition/form/form.h"

enum {
    SHORT_TEXT_BYTES_MAX = 120
};

typedef struct Change {
    int seq;
    const Json *record;     /* a VariableChange; NULL for a file */
    bool is_undone;         /* the variable is again as it was before this */
    bool is_amended_in_end; /* this or a later one is the initiator's, or an admin's */
} Change;

/* The changes of one variable, oldest first. Those of other scopes than the root's are apart. */
typedef struct Track {
    const char *name;
    bool is_local;
    bool root_has_name;
    List changes;
} Track;

struct ChangeLog {
    const Reading *reading;
    List tracks;
    List files;            /* of Change */
    GHashTable *decisions; /* Lists of drawn decisions' variables, by Process */
    GHashTable *ends;      /* each approval's `ended_in`, by its number; NULL until needed */
};

static Change *add_change(Arena *arena, List *changes, int64_t seq, const Json *record) {
    Change *change = ARENA_NEW(arena, Change);
    *change = (Change){.seq = (int)seq, .record = record};
    list_append(arena, changes, change);
    return change;
}

static void add_edits(ChangeLog *log, const Json *edits) {
    Arena *arena = log->reading->arena;
    const Instance *instance = log->reading->stored->instance;
    GHashTable *root_names = arena_string_map(arena);
    LIST_EACH (const Variable, variable, instance->root->variables) {
        g_hash_table_add(root_names, (char *)variable->name);
    }
    GHashTable *by_name[] = {arena_string_map(arena), arena_string_map(arena)};
    JSON_EACH (edit, edits) {
        bool amends = string_equals(json_get_string(edit, "actor"), instance->initiator) ||
                      string_equals(json_get_string(edit, "action"), "set-variables");
        JSON_EACH (record, json_get(edit, "variableChanges")) {
            const char *name = json_get_string(record, "name");
            bool is_local = json_get_bool(record, "local");
            Track *track = g_hash_table_lookup(by_name[is_local], name);
            if (!track) {
                track = ARENA_NEW(arena, Track);
                *track = (Track){name, is_local, g_hash_table_contains(root_names, name), {0}};
                g_hash_table_insert(by_name[is_local], (char *)name, track);
                list_append(arena, &log->tracks, track);
            }
            add_change(arena, &track->changes, json_get_integer(edit, "seq"), record)
                ->is_amended_in_end = amends;
        }
    }
}

static const Json *last_value(const Track *track) {
    return json_get(((const Change *)list_last(track->changes))->record, "to");
}

static void look_ahead(const Track *track) {
    const Json *last = last_value(track);
    bool is_amended = false;
    for (size_t i = track->changes.count; i-- > 0;) {
        Change *change = track->changes.items[i];
        const Json *from = json_get(change->record, "from");
        is_amended |= change->is_amended_in_end;
        change->is_amended_in_end = is_amended;
        change->is_undone = (json_is_null(from) && json_is_null(last)) || json_equals(from, last);
    }
}

ChangeLog *change_log_read(const Reading *reading, int seq, Error *error) {
    Arena *arena = reading->arena;
    ChangeLog *log = ARENA_NEW(arena, ChangeLog);
    *log = (ChangeLog){.reading = reading, .decisions = arena_pointer_map(arena)};
    const Json *edits = history_operations(reading, seq, sql_of(arena, "changes_variables"), error);
    const Json *files = edits ? history_files(reading, seq, error) : NULL;
    if (!files) {
        return NULL;
    }
    add_edits(log, edits);
    LIST_EACH (const Track, track, log->tracks) {
        look_ahead(track);
    }
    JSON_EACH (file, files) {
        add_change(arena, &log->files, json_get_integer(file, "seq"), NULL);
    }
    return log;
}

/* The `seq` of the operation in which a decision was given: for a carried approval, the first
 * one's. 0 on failure. */
static int given_in(ChangeLog *log, const Task *task, Error *error) {
    const Reading *reading = log->reading;
    if (!task->carried_from) {
        return task->ended_in;
    }
    if (!log->ends) {
        Sql *sql = sql_of(reading->arena,
                          "SELECT number, JSON_VALUE(document, '$.endedIn') AS seq FROM hi_task"
                          " WHERE instance_id = %ld AND decision = 'approved'",
                          reading->stored->id);
        const Result *approvals = stored_instance_query(reading->stored, sql, error);
        if (!approvals) {
            return 0;
        }
        log->ends = arena_pointer_map(reading->arena);
        LIST_EACH (const Row, row, approvals->rows) {
            g_hash_table_insert(log->ends, NUMBER_KEY(row_integer(row, "number")),
                                NUMBER_KEY(row_integer(row, "seq")));
        }
    }
    int seq = GPOINTER_TO_INT(g_hash_table_lookup(log->ends, NUMBER_KEY(task->carried_from)));
    return seq ? seq : task->ended_in;
}

static size_t count_until(List changes, int seq) {
    size_t low = 0;
    size_t high = changes.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (((const Change *)changes.items[middle])->seq <= seq) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* NULL if there is none. */
static const Change *first_after(const Track *track, int seq) {
    return track->changes.items[count_until(track->changes, seq)];
}

/* A called instance and its root may each have a variable of one name. */
static bool concerns(const ChangeLog *log, const Track *track, const Node *step) {
    const Process *root = log->reading->stored->instance->root->definition->process;
    bool is_called = !string_equals(step->scope->process->key, root->key);
    return step_may_see(step, track->name) &&
           (is_called ? track->is_local : !(track->is_local && track->root_has_name));
}

static bool is_decision(ChangeLog *log, const Process *process, const char *name) {
    List *names = g_hash_table_lookup(log->decisions, process);
    if (!names) {
        names = ARENA_NEW(log->reading->arena, List);
        *names = process_decision_variables(log->reading->arena, process);
        g_hash_table_insert(log->decisions, (Process *)process, names);
    }
    return strings_contain(*names, name);
}

/* The first change after `seq`, if the variable has since become other than what `step` showed.
 * What the initiator changes is the request itself, even where a gateway routes by it. */
static const Change *outdating_change(ChangeLog *log, const Track *track, int seq,
                                      const Node *step) {
    const Change *first = first_after(track, seq);
    if (!first || first->is_undone || !concerns(log, track, step)) {
        return NULL;
    }
    bool existed = json_get(first->record, "from");
    bool counts = is_decision(log, step->scope->process, track->name)
                      ? existed && first->is_amended_in_end
                      : existed || first->is_amended_in_end;
    return counts ? first : NULL;
}

Json *changes_since(ChangeLog *log, int seq, const Node *step) {
    Arena *arena = log->reading->arena;
    Json *changes = json_new_array(arena);
    LIST_EACH (const Track, track, log->tracks) {
        const Change *first = outdating_change(log, track, seq, step);
        if (first) {
            Json *change = json_append(arena, changes, json_copy(arena, first->record));
            json_set(arena, change, "to", json_copy(arena, last_value(track)));
        }
    }
    return changes;
}

int files_since(const ChangeLog *log, int seq) {
    return (int)(log->files.count - count_until(log->files, seq));
}

static bool is_short(const Json *value) {
    const char *text = json_string(value);
    return text ? strnlen(text, SHORT_TEXT_BYTES_MAX + 1) <= SHORT_TEXT_BYTES_MAX
                : !json_first(value);
}

bool changes_mark(ChangeLog *log, const Task *task, Json *view, Error *error) {
    Arena *arena = log->reading->arena;
    const Node *step = stored_instance_step(log->reading->stored, task, error);
    int seq = step ? given_in(log, task, error) : 0;
    if (!seq) {
        return false;
    }
    Json *names = json_put(arena, view, "changedSince", json_new_array(arena));
    Json *values = json_put(arena, view, "approvedValues", json_new_object(arena));
    LIST_EACH (const Track, track, log->tracks) {
        const Change *first = outdating_change(log, track, seq, step);
        if (!first) {
            continue;
        }
        json_append(arena, names, json_new_string(arena, track->name));
        if (is_short(json_get(first->record, "from"))) {
            json_put_copy(arena, values, track->name, json_get(first->record, "from"));
        }
    }
    json_put_integer(arena, view, "attachedSince", files_since(log, seq));
    return true;
}

/* Variables in the order in which they were first named. */
typedef struct Scene {
    Arena *arena;
    List variables;
    GHashTable *by_name;
} Scene;

static void scene_set(Scene *scene, Variable value) {
    Variable *variable = g_hash_table_lookup(scene->by_name, value.name);
    if (!variable) {
        variable = ARENA_NEW(scene->arena, Variable);
        g_hash_table_insert(scene->by_name, (char *)value.name, variable);
        list_append(scene->arena, &scene->variables, variable);
    }
    *variable = value;
}

static void set_root_variables(const ChangeLog *log, int seq, Scene *scene) {
    LIST_EACH (const Variable, variable, log->reading->stored->instance->root->variables) {
        scene_set(scene, *variable);
    }
    LIST_EACH (const Track, track, log->tracks) {
        const Change *first = track->is_local ? NULL : first_after(track, seq);
        if (first) {
            scene_set(scene,
                      (Variable){.name = track->name, .value = json_get(first->record, "from")});
        }
    }
}

/* Other scopes end and their variables go, so these come from the decision's own record: what its
 * task saw, and then what it wrote. */
static bool set_locals(const Reading *reading, const Task *task, const Node *step, Scene *scene,
                       Error *error) {
    Arena *arena = reading->arena;
    Sql *sql = sql_of(arena,
                      "SELECT evidence, record FROM hi_operation WHERE instance_id = %ld"
                      " AND seq = %d AND JSON_VALUE(record, '$.taskId') = %s",
                      reading->stored->id, task->ended_in,
                      instance_id_of(arena, reading->stored->instance, task->number));
    const Result *result = stored_instance_query(reading->stored, sql, error);
    const Row *row = result ? result_row(result) : NULL;
    if (!row) {
        return result;
    }
    const Json *locals = json_get(row_json(arena, row, "evidence"), "locals");
    JSON_EACH (local, locals) {
        scene_set(scene, (Variable){.name = local->string,
                                    .value = json_get(local, "value"),
                                    .digest = json_get_string(local, "digest")});
    }
    GHashTable *written = arena_string_map(arena);
    JSON_EACH (change, json_get(row_json(arena, row, "record"), "variableChanges")) {
        const char *name = json_get_string(change, "name");
        const Json *local = json_get(locals, name);
        const Json *from = json_get(change, "from");
        bool follows_on = local ? from && (json_get(local, "digest") ||
                                           json_equals(from, json_get(local, "value")))
                                : !from && task->process != ROOT_EXECUTION && step->fields.form;
        if (json_get_bool(change, "local") && follows_on && step_may_write(step, name) &&
            g_hash_table_add(written, (char *)name)) {
            scene_set(scene, (Variable){.name = name, .value = json_get(change, "to")});
        }
    }
    return true;
}

bool changes_variables_then(ChangeLog *log, const Task *task, List *variables, Error *error) {
    const Reading *reading = log->reading;
    const Node *step = stored_instance_step(reading->stored, task, error);
    if (!step) {
        return false;
    }
    Scene scene = {.arena = reading->arena, .by_name = arena_string_map(reading->arena)};
    if (task->process == ROOT_EXECUTION) {
        set_root_variables(log, task->ended_in, &scene);
    }
    bool has_locals = task->process != ROOT_EXECUTION || step->scope->owner;
    if (has_locals && !set_locals(reading, task, step, &scene, error)) {
        return false;
    }
    *variables = (List){0};
    LIST_EACH (const Variable, variable, scene.variables) {
        if ((variable->value || variable->digest) && step_may_see(step, variable->name) &&
            sight_shows_variable(reading->sight, task->process, variable->name)) {
            list_append(reading->arena, variables, variable);
        }
    }
    return true;
}
