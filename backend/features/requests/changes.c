#include "backend/features/requests/changes.h"

#include <string.h>

#include "backend/features/requests/history.h"
#include "engine/api/view/step_view.h"
#include "engine/base/memory.h"
#include "engine/definition/form/form.h"
#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"

enum {
    SHORT_TEXT_BYTES_MAX = 120
};

typedef struct Change {
    int seq;
    const char *instance_id; /* of a local variable */
    Variable
        from; /* empty for a new variable, or a file. Of a large value it has only the digest */
    bool is_undone;         /* the variable is again as it was before this */
    bool is_amended_in_end; /* this or a later one is the initiator's, or an admin's */
} Change;

/* The changes of one variable, oldest first. Those of other scopes than the root's are apart. */
typedef struct Track {
    const char *name;
    bool is_local;
    bool root_has_name;
    const Json *last_value;
    size_t age; /* higher for one that was first changed earlier */
    List changes;
} Track;

struct ChangeLog {
    const Reading *reading;
    List tracks;
    GHashTable *root_names;
    GHashTable *by_name[2]; /* the root's tracks, and the local ones */
    size_t change_count;
    List files;            /* of Change */
    GHashTable *decisions; /* Lists of drawn decisions' variables, by Process */
    GHashTable *withheld;  /* Lists of what a step hides, by Node */
    GHashTable *ends;      /* each approval's `ended_in`, by its number; NULL until needed */
};

static Change *add_change(Arena *arena, List *changes, const Json *operation) {
    Change *change = ARENA_NEW(arena, Change);
    change->seq = (int)json_get_integer(operation, "seq");
    list_append(arena, changes, change);
    return change;
}

static Track *track_of(ChangeLog *log, const Json *record) {
    Arena *arena = log->reading->arena;
    const char *name = json_get_string(record, "name");
    bool is_local = json_get_bool(record, "local");
    Track *track = g_hash_table_lookup(log->by_name[is_local], name);
    if (!track) {
        track = ARENA_NEW(arena, Track);
        *track = (Track){arena_copy_string(arena, name), is_local,
                         g_hash_table_contains(log->root_names, name),
                         .last_value = json_copy(arena, json_get(record, "to"))};
        g_hash_table_insert(log->by_name[is_local], (char *)track->name, track);
        list_append(arena, &log->tracks, track);
    }
    track->age = ++log->change_count;
    return track;
}

/* Each large value that a request ever had is stored under its digest. */
static Variable as_variable(Arena *arena, const char *name, const Json *value) {
    const char *text = json_string(value);
    if (!json_is_folded(value) && (!text || strlen(text) <= JSON_LARGE_BYTES)) {
        return (Variable){.name = name, .value = json_copy(arena, value)};
    }
    Arena *scratch = arena_new();
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, json_print(scratch, value), -1);
    arena_free(scratch);
    return (Variable){.name = name, .digest = arena_own(arena, digest, g_free)};
}

static bool had_value(const Change *change) {
    return change->from.value || change->from.digest;
}

static size_t unfolded_weight(const Json *value) {
    return json_is_folded(value) ? json_weight(value->valuestring, strlen(value->valuestring)) : 0;
}

static bool add_earlier_change(ChangeLog *log, const Json *edit, const Json *record, Error *error) {
    Arena *arena = log->reading->arena;
    Track *track = track_of(log, record);
    const Json *from = json_get(record, "from");
    const Json *last = track->last_value;
    if (from && !memory_expect(unfolded_weight(from) + unfolded_weight(last), error)) {
        return false;
    }
    const Change *later = list_last(track->changes);
    Change *change = add_change(arena, &track->changes, edit);
    change->instance_id = arena_copy_string(arena, json_get_string(record, "instanceId"));
    change->from = as_variable(arena, track->name, from);
    change->is_undone = (json_is_null(from) && json_is_null(last)) || json_equals(from, last);
    change->is_amended_in_end =
        (later && later->is_amended_in_end) ||
        instance_is_from(log->reading->stored->instance, json_get_string(edit, "actor")) ||
        string_equals(json_get_string(edit, "action"), "set-variables");
    return true;
}

/* The trail is read backwards. So each change can be compared with the last value at once, and no
 * earlier large value has to be kept. */
static bool add_earlier_edit(void *log, Json *edit, Error *error) {
    const Json *first = json_first(json_get(edit, "variableChanges"));
    /* In cJSON the first item's `prev` is the last. */
    for (const Json *record = first ? first->prev : NULL; record;
         record = record == first ? NULL : record->prev) {
        if (!add_earlier_change(log, edit, record, error)) {
            return false;
        }
    }
    return true;
}

static void turn_round(List list) {
    for (size_t i = 0; i < list.count / 2; i++) {
        void *item = list.items[i];
        list.items[i] = list.items[list.count - 1 - i];
        list.items[list.count - 1 - i] = item;
    }
}

static int compare_ages(const void *left, const void *right) {
    return (*(const Track *const *)left)->age > (*(const Track *const *)right)->age ? -1 : 1;
}

ChangeLog *change_log_read(const Reading *reading, int seq, Error *error) {
    Arena *arena = reading->arena;
    ChangeLog *log = ARENA_NEW(arena, ChangeLog);
    *log = (ChangeLog){.reading = reading,
                       .root_names = arena_string_map(arena),
                       .by_name = {arena_string_map(arena), arena_string_map(arena)},
                       .decisions = arena_pointer_map(arena),
                       .withheld = arena_pointer_map(arena)};
    LIST_EACH (const Variable, variable, reading->stored->instance->root->variables) {
        g_hash_table_add(log->root_names, (char *)variable->name);
    }
    const Sql *edits = sql_of(arena, "seq > %d AND changes_variables ORDER BY seq DESC", seq);
    const Json *files = history_walk(reading, edits, NULL, add_earlier_edit, log, error)
                            ? history_files(reading, seq, error)
                            : NULL;
    if (!files) {
        return NULL;
    }
    list_sort(&log->tracks, compare_ages);
    LIST_EACH (const Track, track, log->tracks) {
        turn_round(track->changes);
    }
    JSON_EACH (file, files) {
        add_change(arena, &log->files, file);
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

static List withheld_at(ChangeLog *log, const Node *step) {
    List *names = g_hash_table_lookup(log->withheld, step);
    if (!names) {
        names = ARENA_NEW(log->reading->arena, List);
        *names = step_withheld(log->reading->arena, step);
        g_hash_table_insert(log->withheld, (Node *)step, names);
    }
    return *names;
}

/* NULL if there is none. */
static const Change *first_after(const Track *track, int seq) {
    return track->changes.items[count_until(track->changes, seq)];
}

/* A called instance and its root may each have a variable of one name. */
static bool concerns(ChangeLog *log, const Track *track, const Node *step) {
    const Process *root = log->reading->stored->instance->root->definition->process;
    bool is_called = !string_equals(step->scope->process->key, root->key);
    return !strings_contain(withheld_at(log, step), track->name) &&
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
    bool existed = had_value(first);
    bool counts = is_decision(log, step->scope->process, track->name)
                      ? existed && first->is_amended_in_end
                      : existed || first->is_amended_in_end;
    return counts ? first : NULL;
}

/* A VariableChange from before `first` until now. */
static Json *show_change(const ChangeLog *log, const Track *track, const Change *first,
                         Error *error) {
    Arena *arena = log->reading->arena;
    Json *change = params_to_json(arena, PARAMS("name", track->name));
    if (had_value(first)) {
        Variable before = first->from;
        Json *from = variable_shown(arena, &log->reading->stored->world, &before, error);
        if (!from) {
            return NULL;
        }
        json_put(arena, change, "from", from);
    }
    json_put(arena, change, "to", json_share(arena, track->last_value));
    if (track->is_local) {
        json_put_bool(arena, change, "local", true);
    }
    if (first->instance_id) {
        json_put_string(arena, change, "instanceId", first->instance_id);
    }
    return change;
}

Json *changes_since(ChangeLog *log, int seq, const Node *step, Error *error) {
    Arena *arena = log->reading->arena;
    Json *changes = json_new_array(arena);
    LIST_EACH (const Track, track, log->tracks) {
        const Change *first = outdating_change(log, track, seq, step);
        Json *change = first ? show_change(log, track, first, error) : NULL;
        if (first && !change) {
            return NULL;
        }
        if (change && redact_change(arena, withheld_at(log, step), change)) {
            json_append(arena, changes, change);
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
        if (paths_lie_within(withheld_at(log, step), track->name)) {
            Json *change = show_change(log, track, first, error);
            if (!change) {
                return false;
            }
            if (!redact_change(arena, withheld_at(log, step), change)) {
                continue;
            }
        }
        json_append(arena, names, json_new_string(arena, track->name));
        if (!first->from.digest && is_short(first->from.value)) {
            json_put_copy(arena, values, track->name, first->from.value);
        }
    }
    json_put_integer(arena, view, "attachedSince", files_since(log, seq));
    return memory_expect(0, error);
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
            scene_set(scene, first->from);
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
    bool has_locals = task->process != ROOT_EXECUTION || step->scope->owner || step->locals.count ||
                      step->is_handler;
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
