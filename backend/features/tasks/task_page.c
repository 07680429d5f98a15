#include "backend/features/tasks/task_page.h"

#include "backend/features/actions/input.h"
#include "backend/features/requests/changes.h"
#include "backend/features/requests/history.h"
#include "backend/store/data_version.h"
#include "engine/api/view/form_view.h"
#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"
#include "engine/definition/form/paths.h"
#include "engine/runtime/run/record.h"

static Json *changes_since_last_seen(const Reading *reading, const Task *task, const Node *step,
                                     Error *error) {
    Arena *arena = reading->arena;
    const Sql *newest =
        sql_of(arena, "decided_by = %s ORDER BY ended_at_ms DESC, number DESC LIMIT 1",
               reading->work->caller.user);
    List decided = {0};
    if (!history_tasks(reading, newest, &decided, error)) {
        return NULL;
    }
    const Task *last = list_first(decided);
    if (!last || task->decision != DECISION_OPEN) {
        return json_new_array(arena);
    }
    ChangeLog *log = change_log_read(reading, last->ended_in, error);
    return log ? changes_since(log, last->ended_in, step, error) : NULL;
}

static bool put_variables(const Reading *reading, List variables, List hidden, Json *page,
                          Error *error) {
    Json *values = json_put(reading->arena, page, "variables", json_new_object(reading->arena));
    LIST_EACH (Variable, variable, variables) {
        Json *value = variable_shown(reading->arena, &reading->stored->world, variable, error);
        if (!value) {
            return false;
        }
        json_put(reading->arena, values, variable->name,
                 json_share(reading->arena,
                            value_as_seen(reading->arena, hidden, variable->name, value)));
    }
    return true;
}

/* Those that the caller sees, less the `later` ones. */
static bool put_file_count(const Reading *reading, int later, Json *page, Error *error) {
    int count = reading->stored->instance->attachment_count;
    if (count && !sight_shows(reading->sight, ROOT_EXECUTION)) {
        const Json *files = history_files(reading, 0, error);
        if (!files) {
            return false;
        }
        count = (int)json_count(files);
    }
    json_put_integer(reading->arena, page, "attachmentCount", count - later);
    return true;
}

/* The data and its version are of one moment. Files are only ever added, so a count names them. */
static bool put_present_data(const Reading *reading, const Task *task, Json *page, Error *error) {
    Arena *arena = reading->arena;
    const Instance *instance = reading->stored->instance;
    TaskData data = task_data(instance, task, reading->sight);
    if (!task_data_load(arena, &reading->stored->world, data, error) ||
        !put_variables(reading, task_data_variables(arena, data), data.hidden, page, error)) {
        return false;
    }
    json_put_string(arena, page, "dataVersion", task_data_version(arena, data));
    return put_file_count(reading, 0, page, error);
}

/* The data as it was when the task was closed, or its approval first given, and what came later. */
static bool put_past_data(const Reading *reading, const Task *task, const Node *step, List hidden,
                          Json *page, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    const Task *given =
        task->carried_from ? stored_instance_task(stored, task->carried_from, error) : task;
    ChangeLog *log = given ? change_log_read(reading, given->ended_in, error) : NULL;
    List variables = {0};
    if (!log || !changes_variables_then(log, given, &variables, error)) {
        return false;
    }
    Json *later = changes_since(log, given->ended_in, step, error);
    if (!later || !put_file_count(reading, files_since(log, given->ended_in), page, error)) {
        return false;
    }
    json_put(arena, page, "laterChanges", later);
    /* Of a called instance, only a person's decision keeps what its task saw. */
    bool is_known = given->process == ROOT_EXECUTION || variables.count;
    return !is_known || put_variables(reading, variables, hidden, page, error);
}

static bool find_removable_signers(const Reading *reading, const Task *task, List *signers,
                                   Error *error) {
    bool mends = access_allows(&reading->work->caller, MAY_MEND_REQUESTS) ||
                 stored_standing(reading->stored, &reading->work->caller) == STANDING_OWNER;
    List open = {0};
    if (!stored_instance_open_tasks(reading->stored, &open, error)) {
        return false;
    }
    LIST_EACH (const Task, other, open) {
        bool may_remove = mends ? other->round == task->round : other->added_to == task->number;
        if (may_remove && other->assignee) {
            list_append(reading->arena, signers, other->assignee);
        }
    }
    return true;
}

/* At their own open step, the initiator may pick approvers anew. */
static Json *choices_at(const Reading *reading, const Task *task) {
    const Instance *instance = reading->stored->instance;
    const Execution *step = instance_find_execution(instance, task->execution);
    bool may_pick = task->decision == DECISION_OPEN && step && step->visit &&
                    step->visit->is_initiators &&
                    instance_is_from(instance, reading->work->caller.user);
    return may_pick ? view_choices(reading->arena, instance->root->definition->process,
                                   instance->chosen_people)
                    : json_new_array(reading->arena);
}

static Filling filling_at(const Reading *reading, const Node *step, List hidden, const Json *page) {
    return (Filling){.process = step->scope->process,
                     .step = step,
                     .hidden = hidden,
                     .shown = json_get(page, "variables"),
                     .instance = reading->stored->instance,
                     .user = reading->work->caller.user,
                     .language = reading->work->language};
}

static Json *read_page(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    const Task *task = stored_instance_task(stored, reading->number, error);
    const Node *step = task ? stored_instance_step(stored, task, error) : NULL;
    Json *changes = step ? changes_since_last_seen(reading, task, step, error) : NULL;
    if (!changes) {
        return NULL;
    }
    Json *page = view_task(arena, stored->instance->id, task);
    redact_task(reading->sight, page);
    List hidden = task->decision == DECISION_OPEN
                      ? task_data(stored->instance, task, reading->sight).hidden
                      : sight_hidden(reading->sight, task->process);
    hidden = list_copy(arena, hidden);
    list_append_all(arena, &hidden, step->fields.hidden);
    json_put(arena, page, "step", view_step_hiding(arena, step, hidden));
    json_put(arena, page, "changes", changes);
    if (!(task->decision == DECISION_OPEN
              ? put_present_data(reading, task, page, error)
              : put_past_data(reading, task, step, hidden, page, error))) {
        return NULL;
    }
    Filling filling = filling_at(reading, step, hidden, page);
    json_put(arena, page, "states", view_form_states(arena, &stored->world, &filling));
    json_put(arena, page, "choices", choices_at(reading, task));
    Actor actor = stored_actor(stored, &reading->work->caller);
    Json *actions = view_actions(arena, &stored->world, stored->instance, task->number, &actor);
    json_put(arena, page, "actions", actions);
    List signers = {0};
    if (strings_contain(json_strings(arena, actions), command_action(COMMAND_REMOVE_SIGNER)) &&
        !find_removable_signers(reading, task, &signers, error)) {
        return NULL;
    }
    json_put_strings(arena, page, "removableSigners", signers);
    return page;
}

Json *task_fetch(Work *work, const Json *input, Error *error) {
    return read_task(work, input, read_page, error);
}

static Json *read_reject_targets(const Reading *reading, Error *error) {
    StoredInstance *stored = reading->stored;
    Actor actor = stored_actor(stored, &reading->work->caller);
    Json *targets = view_reject_targets(reading->arena, &stored->world, stored->instance,
                                        reading->number, &actor, reading->work->language, error);
    JSON_EACH (target, json_get(targets, "items")) {
        redact_tasks(reading->sight, json_get(json_get(target, "effect"), "cancels"));
    }
    return targets;
}

Json *task_reject_targets(Work *work, const Json *input, Error *error) {
    return read_task(work, input, read_reject_targets, error);
}

static Json *read_preview(const Reading *reading, Error *error) {
    StoredInstance *stored = reading->stored;
    Command approval = {.kind = COMMAND_APPROVE,
                        .actor = stored_actor(stored, &reading->work->caller),
                        .task = reading->number};
    command_read_form(reading->input, &approval);
    return view_route(reading->arena, &stored->world, stored->instance, &approval, reading->sight,
                      reading->work->language, error);
}

Json *task_preview(Work *work, const Json *input, Error *error) {
    return read_task(work, input, read_preview, error);
}

/* It is for those who could send the form. */
static Json *read_computed(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    StoredInstance *stored = reading->stored;
    const Task *task = stored_instance_task(stored, reading->number, error);
    if (!task) {
        return NULL;
    }
    Command approval = {.kind = task->is_delegated ? COMMAND_RESOLVE : COMMAND_APPROVE,
                        .actor = stored_actor(stored, &reading->work->caller),
                        .task = reading->number};
    command_read_form(reading->input, &approval);
    if (!engine_check(arena, &stored->world, stored->instance, &approval, error)) {
        return NULL;
    }
    TaskData data = task_data(stored->instance, task, reading->sight);
    Json *page = json_new_object(arena);
    if (!put_variables(reading, task_data_variables(arena, data), data.hidden, page, error)) {
        return NULL;
    }
    Filling filling = filling_at(reading, data.execution->node, data.hidden, page);
    filling.variables = approval.variables;
    filling.locals = variables_local_names(arena, data.execution);
    filling.is_resubmission = data.execution->visit->is_initiators;
    return view_filled_form(arena, &stored->world, &filling, error);
}

Json *task_compute(Work *work, const Json *input, Error *error) {
    return read_task(work, input, read_computed, error);
}
