#include "backend/features/audit/pack.h"

#include <string.h>

#include "backend/features/audit/seen_data.h"
#include "backend/features/requests/access.h"
#include "backend/platform/keys/settings_chain.h"
#include "backend/platform/keys/signature.h"
#include "engine/api/view/view.h"
#include "engine/base/time.h"

static const ErrorType TRAIL_BROKEN = {
    "audit_trail_broken",
    ERROR_CONFLICT,
    {"This request's audit trail fails its check, so it cannot be signed. {problem}",
     "此申请的审计记录未通过校验，不能签名。{problem}"},
    {"`backflow check` names all that is wrong.", "可用 `backflow check` 查看全部问题。"}};

static List definitions_used(const Dossier *dossier) {
    Arena *arena = dossier->arena;
    List ids = {0};
    LIST_EACH (const DocumentRow, row, dossier->rounds) {
        Arena *scratch = arena_new();
        const Round *round =
            round_from_document(scratch, json_parse_stored(scratch, row->document));
        if (round->definition_id && !strings_contain(ids, round->definition_id)) {
            list_append(arena, &ids, arena_copy_string(arena, round->definition_id));
        }
        arena_free(scratch);
    }
    LIST_EACH (const Execution, execution,
               execution_subtree(arena, dossier->stored->instance->root)) {
        strings_add_once(arena, &ids, execution->definition->id);
    }
    return ids;
}

static void write_item(Spool *list, Arena *arena, const Json *item) {
    spool_write_text(list, spool_length(list) ? "," : "");
    spool_write_text(list, json_print(arena, item));
}

static bool verify_model(const Dossier *dossier, const char *id, Problems *problems, Spool *models,
                         Error *error) {
    Problems own = {.arena = arena_new()};
    Verifier verifier = {dossier->server, dossier->stored->connection, dossier->tenant, &own};
    const Json *model = published_model_verify(&verifier, id, error);
    if (model && models) {
        write_item(models, own.arena, model);
    }
    LIST_EACH (const Error, problem, own.found) {
        Error *copy = ARENA_NEW(problems->arena, Error);
        copy->arena = problems->arena;
        error_copy(copy, problem);
        list_append(problems->arena, &problems->found, copy);
    }
    bool is_read = model;
    arena_free(own.arena);
    return is_read;
}

/* Verifies the dossier and the models that it ran on. `models` gets those, unless it is NULL. */
static bool pack_verify(const Dossier *dossier, Problems *problems, Spool *models, Error *error) {
    if (!dossier_verify(dossier, problems, error)) {
        return false;
    }
    LIST_EACH (const char, id, definitions_used(dossier)) {
        if (!verify_model(dossier, id, problems, models, error)) {
            return false;
        }
    }
    return true;
}

/* Closed tasks stay text until their round is written. */
typedef struct Tasks {
    List open;
    GHashTable *closed_by_round; /* of Lists of DocumentRow */
    GHashTable *decisions;       /* for seen_data_write */
} Tasks;

static List *tasks_of_round(Arena *arena, const Tasks *tasks, Number round) {
    List *found = g_hash_table_lookup(tasks->closed_by_round, NUMBER_KEY(round));
    if (!found) {
        found = ARENA_NEW(arena, List);
        g_hash_table_insert(tasks->closed_by_round, NUMBER_KEY(round), found);
    }
    return found;
}

static Task *task_of(Arena *arena, const DocumentRow *row) {
    return task_from_document(arena, json_parse_stored(arena, row->document));
}

/* One that passed by itself or was cancelled is nobody's decision. */
static bool sort_task(const Dossier *dossier, Tasks *tasks, const DocumentRow *row,
                      const Task *task, Error *error) {
    Arena *arena = dossier->arena;
    if (task->decision == DECISION_OPEN) {
        list_append(arena, &tasks->open, task_of(arena, row));
        return true;
    }
    list_append(arena, tasks_of_round(arena, tasks, task->round), row);
    if (!task->closed_by || task->decision == DECISION_CANCELLED) {
        return true;
    }
    Decided *decided = ARENA_NEW(arena, Decided);
    *decided = (Decided){task->ended_in, task->process,
                         .step = stored_instance_step(dossier->stored, task, error)};
    g_hash_table_insert(tasks->decisions,
                        (char *)instance_id_of(arena, dossier->stored->instance, task->number),
                        decided);
    return decided->step;
}

static bool read_tasks(const Dossier *dossier, Tasks *tasks, Error *error) {
    *tasks = (Tasks){.closed_by_round = arena_pointer_map(dossier->arena),
                     .decisions = arena_string_map(dossier->arena)};
    bool is_well = true;
    LIST_EACH (const DocumentRow, row, dossier->tasks) {
        Arena *scratch = arena_new();
        is_well = is_well && sort_task(dossier, tasks, row, task_of(scratch, row), error);
        arena_free(scratch);
    }
    return is_well;
}

static Json *show_round(Arena *arena, const Dossier *dossier, const Tasks *tasks,
                        const DocumentRow *row) {
    Round *round = round_from_document(arena, json_parse_stored(arena, row->document));
    round->decision = decision_from_name(row->decision);
    round->ended_at_ms = row->ended_at_ms;
    List closed = {0};
    LIST_EACH (const DocumentRow, task, *tasks_of_round(dossier->arena, tasks, round->number)) {
        list_append(arena, &closed, task_of(arena, task));
    }
    Json *view = view_round(arena, dossier->stored->instance->id, round, closed);
    json_put_string(arena, view, "definitionId", round->definition_id);
    JSON_EACH (opinion, json_get(view, "opinions")) {
        const Decided *decided =
            g_hash_table_lookup(tasks->decisions, json_get_string(opinion, "taskId"));
        json_put_copy(arena, opinion, "saw", decided ? decided->saw : NULL);
    }
    return view;
}

static void write_rounds(const Dossier *dossier, const Tasks *tasks, Spool *pack) {
    spool_write_text(pack, "\"rounds\":[");
    LIST_EACH (const DocumentRow, row, dossier->rounds) {
        Arena *scratch = arena_new();
        spool_write_text(pack, row == list_first(dossier->rounds) ? "" : ",");
        spool_write_text(pack, json_print(scratch, show_round(scratch, dossier, tasks, row)));
        arena_free(scratch);
    }
    spool_write_text(pack, "],");
}

typedef struct Trail {
    Spool *pack;
    Spool *attachments;
} Trail;

static void write_operation(void *context, const OperationRow *row) {
    const Trail *trail = context;
    Arena *arena = row->arena;
    Json *operation = row->record;
    json_put_string(arena, operation, "seal", row->seal);
    spool_write_text(trail->pack, row->seq > 1 ? "," : "");
    spool_write_text(trail->pack, json_print(arena, operation));
    if (string_equals(row->action, "attach")) {
        Json *file = json_copy(arena, json_get(operation, "details"));
        json_put_copy(arena, file, "by", json_get(operation, "actor"));
        json_put_copy(arena, file, "at", json_get(operation, "at"));
        write_item(trail->attachments, arena, file);
    }
}

static bool write_trail(const Dossier *dossier, Spool *pack, Error *error) {
    Trail trail = {pack, spool_new(dossier->arena)};
    spool_write_text(pack, "\"operations\":[");
    bool is_written = dossier_each_operation(dossier, write_operation, &trail, error);
    spool_write_text(pack, "],\"attachments\":[");
    is_written = is_written && spool_append(pack, trail.attachments, error);
    spool_write_text(pack, "],");
    return is_written;
}

static bool write_head(const Dossier *dossier, const Tasks *tasks, const char *exported_by,
                       Spool *pack, Error *error) {
    Arena *arena = dossier->arena;
    const StoredInstance *stored = dossier->stored;
    Json *instance = view_instance(arena, &stored->world, stored->instance, stored->instance->root,
                                   tasks->open, NULL, error);
    if (!instance) {
        return false;
    }
    Json *head =
        params_to_json(arena, PARAMS("tenant", dossier->tenant, "exportedBy", exported_by));
    json_put_time(arena, head, "exportedAt", stored->world.now_ms);
    json_put(arena, head, "instance", instance);
    char *text = json_print(arena, head);
    text[strlen(text) - 1] = ','; /* the object goes on */
    spool_write_text(pack, text);
    return true;
}

/* Only for a dossier in which pack_verify has found no problem. */
static bool write_content(const Dossier *dossier, Spool *models, const char *exported_by,
                          Spool *pack, Error *error) {
    Tasks tasks;
    if (!read_tasks(dossier, &tasks, error) ||
        !write_head(dossier, &tasks, exported_by, pack, error) ||
        !seen_data_write(dossier, tasks.decisions, pack, error) ||
        !write_trail(dossier, pack, error)) {
        return false;
    }
    write_rounds(dossier, &tasks, pack);
    spool_write_text(pack, "\"models\":[");
    bool is_written = spool_append(pack, models, error);
    spool_write_text(pack, "]}");
    return is_written;
}

static Json *read_verdict(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Problems problems = {.arena = arena};
    const Dossier *dossier = dossier_read(reading->work->server, reading->stored, error);
    if (!dossier || !pack_verify(dossier, &problems, NULL, error)) {
        return NULL;
    }
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "intact", !problems.found.count);
    json_put_integer(arena, answer, "operations", dossier->operation_count);
    json_put(arena, answer, "problems", problems_to_json(&problems, reading->work->language));
    return answer;
}

Json *pack_check(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_verdict, error);
}

static Json *read_pack(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Server *server = reading->work->server;
    Problems problems = {.arena = arena};
    const Dossier *dossier = dossier_read(server, reading->stored, error);
    Spool *models = spool_new(arena);
    if (!dossier || !pack_verify(dossier, &problems, models, error)) {
        return NULL;
    }
    const Error *problem = list_first(problems.found);
    if (problem) {
        Json *params = json_new_object(arena);
        json_put_text(arena, params, "problem", problem->message);
        error_raise_with(error, &TRAIL_BROKEN, params);
        return NULL;
    }
    if (!write_content(dossier, models, reading->work->caller.user, reading->context, error)) {
        return NULL;
    }
    return json_new_string(arena,
                           arena_printf(arena, "audit-%s.json", reading->stored->instance->id));
}

const char *pack_export(Work *work, const Json *input, Stream *file, Error *error) {
    const AuditKey *key = audit_key_current(work->server, error);
    Spool *content = spool_new(work->arena);
    const Json *name = key ? read_instance_with(work, input, read_pack, content, error) : NULL;
    return name && signature_sign(work->arena, key, content, file, error) ? json_string(name)
                                                                          : NULL;
}
