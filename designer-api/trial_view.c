#include "designer-api/trial_view.h"

#include "engine/api/view/progress_view.h"
#include "engine/api/view/step_view.h"
#include "engine/api/view/view.h"

/* A large group would fill the answer, and any one of them shows how the step behaves. */
static const size_t PEOPLE_SHOWN_MAX = 50;

static const char *const WAIT_KINDS[] = {
    [WAIT_TIMER] = "timer",         [WAIT_MESSAGE] = "message", [WAIT_SIGNAL] = "signal",
    [WAIT_CONDITION] = "condition", [WAIT_WORKER] = "worker",   [WAIT_ENDPOINT] = "endpoint"};

Json *trial_view_operation(Sandbox *sandbox, const Command *command, const char *activity_id) {
    Arena *arena = sandbox->arena;
    const Changes *changes = &sandbox->changes;
    Json *json = params_to_json(arena, PARAMS("action", command_action(command->kind), "actor",
                                              command->actor.user, "activityId", activity_id,
                                              "comment", command->comment));
    json_put_time(arena, json, "at", sandbox->world.now_ms);
    json_put(arena, json, "events", view_events(arena, sandbox->instance->id, changes->events));
    json_put_copy(arena, json, "details", changes->details);
    return json;
}

static Json *view_starts(Arena *arena, const Process *process) {
    Json *starts = json_new_array(arena);
    LIST_EACH (const Node, start, process->scope.start_events) {
        Json *json = json_append(arena, starts, view_step(arena, start));
        json_put_bool(arena, json, "byPerson", start->trigger.kind == TRIGGER_NONE);
    }
    return starts;
}

static List people_of(const Sandbox *sandbox, const Task *task) {
    if (task->assignee) {
        return list_of_one(sandbox->arena, task->assignee);
    }
    const Directory *directory = &sandbox->world.directory;
    List everyone = list_copy(sandbox->arena, task->candidate_users);
    LIST_EACH (const char, group, task->candidate_groups) {
        list_append_all(sandbox->arena, &everyone,
                        directory->group_members(directory->context, group));
    }
    List people = {0};
    LIST_EACH (const char, user, everyone) {
        if (people.count < PEOPLE_SHOWN_MAX && !string_equals(user, task->barred)) {
            strings_add_once(sandbox->arena, &people, user);
        }
    }
    return people;
}

static Json *view_open_task(Sandbox *sandbox, const Task *task, Error *error) {
    Arena *arena = sandbox->arena;
    const Execution *execution = instance_find_execution(sandbox->instance, task->execution);
    Json *variables = view_variables(arena, &sandbox->world, execution, error);
    if (!variables) {
        return NULL;
    }
    Json *json = view_task(arena, sandbox->instance->id, task);
    List people = people_of(sandbox, task);
    Actor first = sandbox_actor(sandbox, list_first(people));
    json_put_strings(arena, json, "people", people);
    json_put(arena, json, "actions",
             view_actions(arena, &sandbox->world, sandbox->instance, task->number, &first));
    json_put(arena, json, "variables", variables);
    json_put(arena, json, "step", view_step(arena, execution->node));
    return json;
}

/* Only the first few: those of a large countersign come up as the others are done. */
static bool put_tasks(Sandbox *sandbox, Json *answer, List tasks, Language language, Error *error) {
    Arena *arena = sandbox->arena;
    Json *items = json_put(arena, answer, "tasks", json_new_array(arena));
    for (size_t index = 0; index < MIN(tasks.count, PEOPLE_SHOWN_MAX); index++) {
        const Task *task = tasks.items[index];
        Json *json = view_open_task(sandbox, task, error);
        Actor onlooker = {.user = task->assignee, .powers = POWER_SEE_ANY_TARGETS};
        Json *targets = json ? view_reject_targets(arena, &sandbox->world, sandbox->instance,
                                                   task->number, &onlooker, language, error)
                             : NULL;
        if (!targets) {
            return false;
        }
        json_put(arena, json, "reject", targets);
        json_append(arena, items, json);
    }
    return true;
}

static Json *view_waits(Sandbox *sandbox) {
    Arena *arena = sandbox->arena;
    Json *waits = json_new_array(arena);
    LIST_EACH (const Wait, wait, sandbox_waits(sandbox)) {
        Json *json = params_to_json(arena, PARAMS("kind", WAIT_KINDS[wait->kind], "activityId",
                                                  wait->activity_id, "name", wait->name));
        json_put_integer(arena, json, "number", wait->number);
        json_put_time(arena, json, "dueAt", wait->kind == WAIT_TIMER ? wait->due_at_ms : 0);
        json_append(arena, waits, json);
    }
    return waits;
}

Json *trial_view(Sandbox *sandbox, const Process *process, Language language, Error *error) {
    Arena *arena = sandbox->arena;
    Json *answer = json_new_object(arena);
    json_put_time(arena, answer, "now", sandbox->world.now_ms);
    json_put(arena, answer, "starts", view_starts(arena, process));
    json_put(arena, answer, "choices", view_choices(arena, process, NULL));
    const Instance *instance = sandbox->instance;
    if (!instance) {
        json_put(arena, answer, "instance", NULL);
        json_put(arena, answer, "passed", json_new_array(arena));
        json_put(arena, answer, "tasks", json_new_array(arena));
        json_put(arena, answer, "waits", json_new_array(arena));
        return answer;
    }
    List tasks = sandbox_open_tasks(sandbox);
    Json *json =
        view_instance(arena, &sandbox->world, instance, instance->root, tasks, NULL, error);
    if (!json) {
        return NULL;
    }
    Instance *copy = sandbox_load(sandbox, error);
    Json *passed =
        copy ? view_passed(arena, &sandbox->world, copy, copy->root->number, error) : NULL;
    if (!passed) {
        return NULL;
    }
    json_put(arena, answer, "passed", passed);
    json_put(arena, answer, "instance", json);
    json_put(arena, answer, "waits", view_waits(sandbox));
    return put_tasks(sandbox, answer, tasks, language, error) ? answer : NULL;
}
