/* An instance, with its execution tree in the shape that Flowable's clients know. */
#include "engine/api/view/view.h"
#include "engine/definition/form/paths.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/control/controls.h"
#include "engine/state/amendment.h"

static void add_execution(Arena *arena, Json *items, const char *id, const char *parent_id,
                          const Node *node, bool is_active) {
    Json *item = json_append(arena, items, json_new_object(arena));
    json_put_string(arena, item, "id", id);
    json_put_string(arena, item, "parentId", parent_id);
    json_put_string(arena, item, "activityId", node ? node->id : NULL);
    json_put_bool(arena, item, "active", is_active);
}

/* Signers are not stored as executions. In a sequence, only those whose turn it is are shown. */
static void add_signers(Arena *arena, Json *items, const char *group_id, const Execution *group,
                        List open_tasks) {
    bool *is_open = ARENA_ARRAY(arena, bool, group->tally.seats + 1);
    LIST_EACH (const Task, task, open_tasks) {
        if (task->execution == group->number && task->seat <= group->tally.seats) {
            is_open[task->seat] = true;
        }
    }
    for (int seat = 1; seat <= group->tally.seats; seat++) {
        if (is_open[seat] || !group->node->multi_instance->is_sequential) {
            add_execution(arena, items, arena_printf(arena, "%s.%d", group_id, seat), group_id,
                          group->node, is_open[seat]);
        }
    }
}

static bool is_active(const Execution *execution) {
    if (execution->kind == EXECUTION_LISTENER) {
        return execution->node->kind != NODE_START_EVENT;
    }
    return execution->kind != EXECUTION_GROUP && execution->kind != EXECUTION_AT_JOIN &&
           !execution->effect;
}

/* Its own, without those of the instances that it has called. */
static List own_executions(Arena *arena, const Execution *process) {
    List own = {0};
    LIST_EACH (const Execution, execution, execution_subtree(arena, (Execution *)process)) {
        if (!process->process_state->ended_at_ms && execution_process(execution) == process) {
            list_append(arena, &own, execution);
        }
    }
    return own;
}

Json *view_executions(Arena *arena, const Instance *instance, const Execution *process,
                      List open_tasks) {
    Json *items = json_new_array(arena);
    LIST_EACH (const Execution, execution, own_executions(arena, process)) {
        const char *id = instance_id_of(arena, instance, execution->number);
        Number parent = execution == process ? 0 : execution->parent->number;
        add_execution(arena, items, id, instance_id_of(arena, instance, parent),
                      execution->effect ? NULL : execution->node, is_active(execution));
        if (execution->kind == EXECUTION_GROUP && node_is_countersign(execution->node)) {
            add_signers(arena, items, id, execution, open_tasks);
        }
    }
    return items;
}

Json *view_variables(Arena *arena, const World *world, const Execution *execution, Error *error) {
    Json *object = json_new_object(arena);
    LIST_EACH (Variable, variable, variables_visible(arena, execution)) {
        Json *value = variable_shown(arena, world, variable, error);
        if (!value) {
            return NULL;
        }
        json_put(arena, object, variable->name, value);
    }
    return object;
}

static Json *view_timers(Arena *arena, const Execution *process) {
    Json *timers = json_new_array(arena);
    LIST_EACH (const Execution, execution, own_executions(arena, process)) {
        LIST_EACH (const Wait, wait, execution->waits) {
            if (wait->kind == WAIT_TIMER && !execution->effect) {
                Json *timer = json_append(arena, timers, json_new_object(arena));
                json_put_string(arena, timer, "activityId", wait->activity_id);
                json_put_time(arena, timer, "dueAt", wait->due_at_ms);
            }
        }
    }
    return timers;
}

/* Those of the instances that it has called are its tasks too, also a handler's after the call has
 * ended. */
static Json *view_tasks(Arena *arena, const Instance *instance, const Execution *process,
                        List open_tasks) {
    Json *tasks = json_new_array(arena);
    GHashTable *within = arena_pointer_map(arena);
    LIST_EACH (const Execution, execution, execution_subtree(arena, (Execution *)process)) {
        g_hash_table_add(within, NUMBER_KEY(execution->number));
    }
    LIST_EACH (const Task, task, open_tasks) {
        if (g_hash_table_contains(within, NUMBER_KEY(task->process)) ||
            g_hash_table_contains(within, NUMBER_KEY(task->execution))) {
            json_append(arena, tasks, view_task(arena, instance->id, task));
        }
    }
    return tasks;
}

static const char *state_of_undoing(const Execution *undoing) {
    return undoing->waits.count ? "unanswered" : undoing->is_held ? "queued" : "running";
}

/* The root's are also those of the instances that it has called. */
static void put_undoings(Arena *arena, Json *view, const Instance *instance,
                         const Execution *process, Sight *sight) {
    Json *items = NULL;
    LIST_EACH (const Execution, undoing, instance->root->undoings) {
        if (undoing->effect->is_overdue || !sight_shows(sight, undoing->effect->process) ||
            (process->parent && undoing->effect->process != process->number)) {
            continue;
        }
        const Node *step = undoing->node;
        items = items ? items : json_put(arena, view, "undoing", json_new_array(arena));
        json_append(
            arena, items,
            params_to_json(arena, PARAMS("activityId", step->id, "name", step->name, "handlerId",
                                         step->handler->id, "handlerName", step->handler->name,
                                         "state", state_of_undoing(undoing))));
    }
}

/* Whether it applies, and whether its approval still covers them, would give values away. */
static bool reads_hidden(Arena *arena, const Control *control, List hidden) {
    List paths = control->when ? expression_variables(arena, control->when) : (List){0};
    list_append_all(arena, &paths, control->covers);
    LIST_EACH (const char, path, paths) {
        if (paths_overlap(hidden, path)) {
            return true;
        }
    }
    return false;
}

static bool put_controls(Arena *arena, Json *view, const World *world, const Instance *instance,
                         const Execution *process, Sight *sight, Error *error) {
    Json *states = json_put(arena, view, "controls", json_new_array(arena));
    Changes unused;
    /* Evaluating may note what it has read, which is not to be kept. */
    Instance copy = *instance;
    Run run = run_begin(arena, world, &copy, &(Command){.kind = COMMAND_COMMENT}, &unused, error);
    LIST_EACH (const Control, control, process->definition->process->controls) {
        if (!reads_hidden(arena, control, sight_hidden(sight, process->number))) {
            json_append(arena, states, control_state(&run, (Execution *)process, control));
        }
    }
    return !run_failed(&run);
}

Json *view_instance(Arena *arena, const World *world, const Instance *instance,
                    const Execution *process, List open_tasks, Sight *sight, Error *error) {
    Json *variables = view_variables(arena, world, process, error);
    if (!variables) {
        return NULL;
    }
    const ProcessState *state = process->process_state;
    const Definition *definition = process->definition;
    Json *view = json_new_object(arena);
    json_put_string(arena, view, "id", instance_id_of(arena, instance, process->number));
    json_put_string(arena, view, "key", definition->process->key);
    json_put_integer(arena, view, "version", definition->version);
    json_put_string(arena, view, "definitionId", definition->id);
    json_put_string(arena, view, "processName", definition->process->name);
    json_put_string(arena, view, "name", state->name);
    json_put_string(arena, view, "businessKey", state->business_key);
    json_put_string(arena, view, "initiator", instance->initiator);
    if (instance->filed_by) {
        json_put_string(arena, view, "filedBy", instance->filed_by);
    }
    json_put_string(arena, view, "status", status_name(instance_status(instance, process)));
    json_put(arena, view, "variables", variables);
    json_put(arena, view, "tasks", view_tasks(arena, instance, process, open_tasks));
    json_put(arena, view, "executions", view_executions(arena, instance, process, open_tasks));
    json_put(arena, view, "timers", view_timers(arena, process));
    json_put_time(arena, view, "startedAt", state->started_at_ms);
    json_put_time(arena, view, "endedAt", state->ended_at_ms);
    json_put_string(arena, view, "endActivityId",
                    state->ended_at_ms ? state->end_activity_id : NULL);
    if (!process->is_removed) {
        put_undoings(arena, view, instance, process, sight);
    }
    if (instance->amends && !process->parent) {
        json_put(arena, view, "amends", amendment_link(arena, instance->amends));
    }
    if (instance->amendment && !process->parent) {
        json_put_copy(arena, view, "amendment", instance->amendment);
    }
    if (definition->process->controls.count &&
        !put_controls(arena, view, world, instance, process, sight, error)) {
        return NULL;
    }
    redact_instance(sight, view);
    return view;
}

Json *view_job_input(Arena *arena, const World *world, Instance *instance, Number wait,
                     Error *error) {
    const Wait *job = instance_find_wait(instance, wait);
    if (!job) {
        return json_new_object(arena);
    }
    Changes unused;
    Run run = run_begin(arena, world, instance, &(Command){.kind = COMMAND_FIRE}, &unused, error);
    Execution *execution = instance_find_execution(instance, job->execution);
    if (execution->effect) {
        undoing_load_data(&run, execution);
    }
    Json *input = service_task_input(&run, execution);
    return run_failed(&run) ? NULL : input;
}
