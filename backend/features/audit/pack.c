#include "backend/features/audit/pack.h"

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
        const Round *round = round_from_document(arena, json_parse_stored(arena, row->document));
        if (round->definition_id) {
            strings_add_once(arena, &ids, round->definition_id);
        }
    }
    LIST_EACH (const Execution, execution,
               execution_subtree(arena, dossier->stored->instance->root)) {
        strings_add_once(arena, &ids, execution->definition->id);
    }
    return ids;
}

/* Verifies the dossier and the models that it ran on, and returns those models. */
static Json *pack_verify(const Dossier *dossier, Problems *problems, Error *error) {
    if (!dossier_verify(dossier, problems, error)) {
        return NULL;
    }
    Verifier verifier = {dossier->server, dossier->stored->connection, dossier->tenant, problems};
    Json *models = json_new_array(dossier->arena);
    LIST_EACH (const char, id, definitions_used(dossier)) {
        Json *model = published_model_verify(&verifier, id, error);
        if (!model) {
            return NULL;
        }
        json_append(dossier->arena, models, model);
    }
    return models;
}

typedef struct Tasks {
    List open;
    List closed;
    GHashTable *closed_by_round; /* of List */
} Tasks;

static List *tasks_of_round(Arena *arena, const Tasks *tasks, Number round) {
    List *found = g_hash_table_lookup(tasks->closed_by_round, NUMBER_KEY(round));
    if (!found) {
        found = ARENA_NEW(arena, List);
        g_hash_table_insert(tasks->closed_by_round, NUMBER_KEY(round), found);
    }
    return found;
}

static Tasks read_tasks(const Dossier *dossier) {
    Arena *arena = dossier->arena;
    Tasks tasks = {.closed_by_round = arena_pointer_map(arena)};
    LIST_EACH (const DocumentRow, row, dossier->tasks) {
        Task *task = task_from_document(arena, json_parse_stored(arena, row->document));
        if (task->decision == DECISION_OPEN) {
            list_append(arena, &tasks.open, task);
        } else {
            list_append(arena, &tasks.closed, task);
            list_append(arena, tasks_of_round(arena, &tasks, task->round), task);
        }
    }
    return tasks;
}

static Json *show_rounds(const Dossier *dossier, const Tasks *tasks, const SeenData *seen) {
    Arena *arena = dossier->arena;
    Json *rounds = json_new_array(arena);
    LIST_EACH (const DocumentRow, row, dossier->rounds) {
        Round *round = round_from_document(arena, json_parse_stored(arena, row->document));
        round->decision = decision_from_name(row->decision);
        round->ended_at_ms = row->ended_at_ms;
        Json *view = view_round(arena, dossier->stored->instance->id, round,
                                *tasks_of_round(arena, tasks, round->number));
        json_put_string(arena, view, "definitionId", round->definition_id);
        JSON_EACH (opinion, json_get(view, "opinions")) {
            json_put_copy(arena, opinion, "saw",
                          g_hash_table_lookup(seen->by_task, json_get_string(opinion, "taskId")));
        }
        json_append(arena, rounds, view);
    }
    return rounds;
}

static void put_operations(const Dossier *dossier, Json *content) {
    Arena *arena = dossier->arena;
    Json *attachments = json_put(arena, content, "attachments", json_new_array(arena));
    Json *operations = json_put(arena, content, "operations", json_new_array(arena));
    LIST_EACH (const OperationRow, row, dossier->operations) {
        Json *operation = json_append(arena, operations, json_copy(arena, row->record));
        json_put_string(arena, operation, "seal", row->seal);
        if (string_equals(row->action, "attach")) {
            Json *file = json_copy(arena, json_get(operation, "details"));
            json_put_copy(arena, file, "by", json_get(operation, "actor"));
            json_put_copy(arena, file, "at", json_get(operation, "at"));
            json_append(arena, attachments, file);
        }
    }
}

/* Only for a dossier in which pack_verify has found no problem. It takes `models`. */
static Json *pack_content(const Dossier *dossier, Json *models, const char *exported_by,
                          Error *error) {
    Arena *arena = dossier->arena;
    const StoredInstance *stored = dossier->stored;
    Tasks tasks = read_tasks(dossier);
    SeenData seen;
    Json *instance = view_instance(arena, &stored->world, stored->instance, stored->instance->root,
                                   tasks.open, NULL, error);
    if (!instance || !seen_data_replay(dossier, tasks.closed, &seen, error)) {
        return NULL;
    }
    Json *content =
        params_to_json(arena, PARAMS("tenant", dossier->tenant, "exportedBy", exported_by));
    json_put_time(arena, content, "exportedAt", stored->world.now_ms);
    json_put(arena, content, "instance", instance);
    json_put(arena, content, "rounds", show_rounds(dossier, &tasks, &seen));
    json_put(arena, content, "data", seen.versions);
    json_put(arena, content, "values", seen.values);
    put_operations(dossier, content);
    json_put(arena, content, "models", models);
    return content;
}

static Json *read_verdict(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Problems problems = {.arena = arena};
    const Dossier *dossier = dossier_read(reading->work->server, reading->stored, error);
    if (!dossier || !pack_verify(dossier, &problems, error)) {
        return NULL;
    }
    Json *answer = json_new_object(arena);
    json_put_bool(arena, answer, "intact", !problems.found.count);
    json_put_integer(arena, answer, "operations", (int64_t)dossier->operations.count);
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
    const AuditKey *key = audit_key_current(server, error);
    const Dossier *dossier = key ? dossier_read(server, reading->stored, error) : NULL;
    Json *models = dossier ? pack_verify(dossier, &problems, error) : NULL;
    if (!models) {
        return NULL;
    }
    const Error *problem = list_first(problems.found);
    if (problem) {
        Json *params = json_new_object(arena);
        json_put_text(arena, params, "problem", problem->message);
        error_raise_with(error, &TRAIL_BROKEN, params);
        return NULL;
    }
    const Json *content = pack_content(dossier, models, reading->work->caller.user, error);
    const char *name = arena_printf(arena, "audit-%s.json", reading->stored->instance->id);
    return content ? params_to_json(
                         arena, PARAMS("name", name, "text", signature_sign(arena, key, content)))
                   : NULL;
}

Json *pack_export(Work *work, const Json *input, Error *error) {
    return read_instance(work, input, read_pack, error);
}
