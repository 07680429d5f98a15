#include "designer-api/trial.h"

#include "designer-api/trial_view.h"
#include "validator/names.h"
#include "validator/proof/example_people.h"

/* So that the timeline shows an order. */
static const int64_t STEP_DURATION_MS = 1000;

static const ErrorType TRIAL_MODEL_INVALID = {
    MODEL_INVALID_CODE,
    {"The model cannot be tried yet. {cause}", "模型暂时无法试运行。{cause}"},
    {"Mend its errors first.", "请先修正其中的错误。"}};

const ErrorType TRIAL_PROCESS_UNKNOWN = {
    DEFINITION_NOT_FOUND_CODE,
    {"The file has no executable process “{key}”.", "文件中没有可执行的流程“{key}”。"},
    {"Leave `key` out to try the first one.", "省略 key 即可试运行第一个流程。"}};

static const ErrorType TRIAL_STEP_INVALID = {
    "trial_step_invalid",
    ERROR_REFUSED,
    {"This step does not fit the run: {cause}.", "这一步与当前的运行不符：{cause}。"},
    {"Start the trial again.", "请重新开始试运行。"}};

typedef struct Run {
    const Trial *trial;
    Sandbox *sandbox;
    Catalog drafted;
    const Definition *definition;
} Run;

static const Definition *definition_by_id(void *context, const char *id, Error *error) {
    const Run *run = context;
    const Catalog *published = &run->trial->published;
    const Definition *drafted =
        run->drafted.by_id(run->drafted.context, id, &(Error){.arena = error->arena});
    return drafted ? drafted : published->by_id(published->context, id, error);
}

static const Definition *latest_definition(void *context, const char *key, Error *error) {
    const Run *run = context;
    const Catalog *published = &run->trial->published;
    const Definition *drafted =
        run->drafted.latest(run->drafted.context, key, &(Error){.arena = error->arena});
    return drafted ? drafted : published->latest(published->context, key, error);
}

/* A broken control is no obstacle: a trial is how its designer sees it break. */
static const Finding *first_obstacle(const Validation *validation) {
    LIST_EACH (const Finding, finding, validation->findings) {
        if (finding->severity == SEVERITY_ERROR &&
            !string_equals(finding->code, "control-violated")) {
            return finding;
        }
    }
    return NULL;
}

static bool load_draft(Run *run, Error *error) {
    const Trial *trial = run->trial;
    Arena *arena = run->sandbox->arena;
    const Validation *validation =
        validator_check(arena, trial->file, (ValidationOptions){.is_for_publishing = true});
    validation = validation_with_names(arena, validation, trial->registry, error);
    if (!validation) {
        return false;
    }
    const Finding *obstacle = first_obstacle(validation);
    if (obstacle) {
        Json *params = json_new_object(error->arena);
        json_put_text(error->arena, params, "cause", obstacle->message);
        return error_raise_with(error, &TRIAL_MODEL_INVALID, params);
    }
    LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
        if (!verdict->process->is_executable) {
            continue;
        }
        const Definition *definition =
            sandbox_publish(run->sandbox, verdict->process, verdict->is_sound);
        if (!run->definition && (!trial->key || string_equals(trial->key, verdict->process->key))) {
            run->definition = definition;
        }
    }
    return run->definition || error_raise(error, &TRIAL_PROCESS_UNKNOWN, PARAMS("key", trial->key));
}

static bool refuse_step(Text cause, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "cause", cause);
    return error_raise_with(error, &TRIAL_STEP_INVALID, params);
}

static bool aim_at_start(const Run *run, const TrialStep *step, Command *command,
                         const char **activity_id, Error *error) {
    const Process *process = run->definition->process;
    const Node *start =
        step->start_event ? process_find_node(process, step->start_event) : process->scope.start;
    if (!start || !list_contains(process->scope.start_events, start)) {
        return refuse_step((Text){"there is no such start event", "没有这个开始事件"}, error);
    }
    if (step->example_people) {
        run->sandbox->world.directory = example_directory(
            run->sandbox->arena, process, string_equals(step->example_people, "some"));
    }
    command->start.definition = run->definition;
    command->start.event =
        start->trigger.kind == TRIGGER_NONE && start == process->scope.start ? NULL : start;
    *activity_id = start->id;
    return true;
}

static bool aim_at_wait(const Run *run, const Command *command, const char **activity_id,
                        Error *error) {
    const Wait *wait = instance_find_wait(run->sandbox->instance, command->wait);
    if (!wait) {
        return refuse_step((Text){"nothing waits for it", "没有节点在等待它"}, error);
    }
    if (wait->kind == WAIT_TIMER) {
        run->sandbox->world.now_ms = MAX(run->sandbox->world.now_ms, wait->due_at_ms);
    }
    *activity_id = wait->activity_id;
    return true;
}

static bool aim_at_task(const Run *run, const TrialStep *step, Command *command,
                        const char **activity_id, Error *error) {
    Sandbox *sandbox = run->sandbox;
    List tasks = sandbox_open_tasks(sandbox);
    LIST_EACH (const Round, round,
               command->kind == COMMAND_TAKE_BACK ? sandbox_rounds(sandbox) : (List){0}) {
        list_append_all(sandbox->arena, &tasks, sandbox_round_tasks(sandbox, round->number));
    }
    LIST_EACH (const Task, task, tasks) {
        if (string_equals(instance_id_of(sandbox->arena, sandbox->instance, task->number),
                          step->task_id)) {
            command->task = task->number;
            *activity_id = task->activity_id;
            return true;
        }
    }
    return refuse_step((Text){"that task is not open", "该任务不在待办中"}, error);
}

static bool aim(const Run *run, const TrialStep *step, Command *command, const char **activity_id,
                Error *error) {
    if ((command->kind == COMMAND_START) == (run->sandbox->instance != NULL)) {
        return refuse_step(
            (Text){"the first step, and only that, is a start", "有且只有第一步是发起"}, error);
    }
    switch (command->kind) {
    case COMMAND_START:
        return aim_at_start(run, step, command, activity_id, error);
    case COMMAND_FIRE:
    case COMMAND_THROW_ERROR:
        return aim_at_wait(run, command, activity_id, error);
    case COMMAND_RECALL:
        return true;
    default:
        return aim_at_task(run, step, command, activity_id, error);
    }
}

/* Nothing of a trial is stored, so its designer also plays the system, and the admin who reassigns.
 */
static Actor actor_of(const Sandbox *sandbox, const TrialStep *step) {
    if (!step->user) {
        return (Actor){.powers = POWERS_OF_PROGRAM};
    }
    return step->command.kind == COMMAND_REASSIGN
               ? (Actor){.user = step->user, .powers = POWER_MEND}
               : sandbox_actor(sandbox, step->user);
}

static Json *play(const Run *run, const TrialStep *step, Error *error) {
    Sandbox *sandbox = run->sandbox;
    Command command = step->command;
    command.actor = actor_of(sandbox, step);
    sandbox->world.now_ms += STEP_DURATION_MS;
    const char *activity_id = NULL;
    if (!aim(run, step, &command, &activity_id, error) || !sandbox_run(sandbox, &command, error)) {
        return NULL;
    }
    return trial_view_operation(sandbox, &command, activity_id);
}

Sandbox *trial_open(Arena *arena, const Trial *trial, const Definition **draft, Error *error) {
    Sandbox *sandbox = sandbox_new(arena, trial->started_at_ms);
    Run *run = ARENA_NEW(arena, Run);
    *run = (Run){.trial = trial, .sandbox = sandbox, .drafted = sandbox->world.catalog};
    sandbox->world.tenant = trial->tenant;
    sandbox->world.time_zone = trial->time_zone;
    sandbox->world.calendar = trial->calendar;
    sandbox->world.facts = trial->facts;
    sandbox->world.directory = trial->directory;
    sandbox->world.catalog = (Catalog){definition_by_id, latest_definition, run};
    if (!load_draft(run, error)) {
        return NULL;
    }
    *draft = run->definition;
    return sandbox;
}

Json *designer_trial(Arena *arena, const Trial *trial, Error *error) {
    Run run = {.trial = trial};
    Sandbox *sandbox = run.sandbox = trial_open(arena, trial, &run.definition, error);
    if (!sandbox) {
        return NULL;
    }
    Json *operations = json_new_array(arena);
    int number = 1;
    LIST_EACH (const TrialStep, step, trial->steps) {
        Json *operation = play(&run, step, error);
        if (!operation) {
            json_set(error->arena, error->params, "step", json_new_integer(error->arena, number));
            return NULL;
        }
        json_append(arena, operations, operation);
        number++;
    }
    Json *answer = trial_view(sandbox, run.definition->process, trial->language, error);
    if (answer) {
        json_put(arena, answer, "operations", operations);
    }
    return answer;
}
