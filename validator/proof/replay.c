/* Plays a run's deeds on the engine. The search guessed them, so one that finds nothing to do is
 * passed over, and what is open at the end is approved as it is. */
#include "engine/api/sandbox.h"
#include "engine/api/view/view.h"
#include "engine/definition/form/paths.h"
#include "validator/proof/example_people.h"
#include "validator/proof/search.h"

enum {
    COMMANDS_MAX = 1000,
    COMMANDS_AFTER_DEEDS = 50,
    CASTINGS_MAX = 4,
};

static const int64_t START_MS = 1893456000000; /* 2030 */

typedef struct Replay {
    const Ground *ground;
    const Control *control;
    Arena *arena;
    Sandbox *sandbox;
    const Definition *definition;
    Catalog own;
    Error error;
    const char *initiator;
    bool has_people;
    bool is_recast; /* it has learnt who must play a part, and is to begin again */
    Deed *last_approval;
    const char *first_signer; /* of the steps that are for different people */
    const Node *first_signed;
    bool has_signed_twice;
    List commands;
    Json *steps;
} Replay;

static const Definition *find_latest(void *context, const char *key, Error *error) {
    Replay *replay = context;
    const CalledProcesses *called = replay->ground->called;
    const Definition *known =
        replay->own.latest(replay->own.context, key, &(Error){.arena = replay->arena});
    const Process *process = known ? NULL : called->find(called->context, key);
    return process ? sandbox_publish(replay->sandbox, process, true)
                   : replay->own.latest(replay->own.context, key, error);
}

static const Definition *find_by_id(void *context, const char *id, Error *error) {
    const Replay *replay = context;
    return replay->own.by_id(replay->own.context, id, error);
}

static void set_stage(Replay *replay, const Control *only) {
    Sandbox *sandbox = replay->sandbox = sandbox_new(replay->arena, START_MS);
    replay->own = sandbox->world.catalog;
    replay->definition = sandbox_publish(sandbox, replay->ground->process, true);
    replay->error = (Error){.arena = replay->arena};
    sandbox->world.catalog = (Catalog){find_by_id, find_latest, replay};
    sandbox->world.directory =
        example_directory(replay->arena, replay->ground->process, replay->has_people);
    sandbox->world.only_control = only;
}

static bool goes_on(const Replay *replay) {
    const Instance *instance = replay->sandbox->instance;
    return !replay->error.type && !replay->is_recast && replay->commands.count < COMMANDS_MAX &&
           !(instance && instance_has_ended(instance));
}

static bool carry_out(Replay *replay, Command command) {
    Sandbox *sandbox = replay->sandbox;
    const Wait *wait = command.wait ? instance_find_wait(sandbox->instance, command.wait) : NULL;
    sandbox->world.now_ms = MAX(sandbox->world.now_ms + 1000, wait ? wait->due_at_ms : 0);
    if (command.kind == COMMAND_START) {
        command.start.definition = replay->definition;
    }
    return sandbox_run(sandbox, &command, &replay->error);
}

/* Returns the trial's step, for members that only this kind has. The actors are the trial's. */
static Json *play(Replay *replay, const char *user, Command command) {
    Arena *arena = replay->arena;
    command.actor = !user                              ? (Actor){.powers = POWERS_OF_PROGRAM}
                    : command.kind == COMMAND_REASSIGN ? (Actor){.user = user, .powers = POWER_MEND}
                                                       : sandbox_actor(replay->sandbox, user);
    Json *step = params_to_json(arena, PARAMS("action", command_action(command.kind)));
    if (!goes_on(replay)) {
        return step;
    }
    if (user) {
        json_put_string(arena, step, "user", user);
    }
    if (command.task) {
        json_put_string(arena, step, "task",
                        instance_id_of(arena, replay->sandbox->instance, command.task));
    }
    if (command.wait) {
        json_put_integer(arena, step, "wait", command.wait);
    }
    if (json_first(command.variables)) {
        json_put_copy(arena, step, "variables", command.variables);
    }
    if (command.people.count) {
        json_put_strings(arena, step, "people", command.people);
    }
    Command *kept = ARENA_NEW(arena, Command);
    *kept = command;
    list_append(arena, &replay->commands, kept);
    carry_out(replay, command);
    return json_append(arena, replay->steps, step);
}

static Json *variables_for(Replay *replay, const Deed *deed, const Execution *at) {
    Error ignored = {.arena = replay->arena};
    const Json *stored =
        at ? view_variables(replay->arena, &replay->sandbox->world, at, &ignored) : NULL;
    return deed_variables(replay->arena, deed, stored);
}

static Json *choices_of_initiator(const Replay *replay) {
    Json *choices = json_new_object(replay->arena);
    LIST_EACH (const Node, node,
               replay->has_people ? replay->ground->process->all_nodes : (List){0}) {
        if (node->assignment.rule == APPROVERS_INITIATOR_CHOICE) {
            json_put_strings(replay->arena, choices, node->id,
                             list_of_one(replay->arena, EXAMPLE_STAND_IN));
        }
    }
    return choices;
}

static void start(Replay *replay, const Deed *deed) {
    bool is_plain = deed->node->trigger.kind == TRIGGER_NONE;
    Json *choices = choices_of_initiator(replay);
    Json *step =
        play(replay, is_plain ? replay->initiator : NULL,
             (Command){.kind = COMMAND_START,
                       .variables = variables_for(replay, deed, NULL),
                       .start = {.event = is_plain ? NULL : deed->node, .chosen_people = choices}});
    json_put_string(replay->arena, step, "examplePeople", replay->has_people ? "some" : "none");
    if (!is_plain) {
        json_put_string(replay->arena, step, "startEvent", deed->node->id);
    }
    if (json_first(choices)) {
        json_put_copy(replay->arena, step, "approvers", choices);
    }
}

static const char *holder_of(const Replay *replay, const Task *task) {
    const Directory *directory = &replay->sandbox->world.directory;
    const char *group = list_first(task->candidate_groups);
    const char *member =
        group ? list_first(directory->group_members(directory->context, group)) : NULL;
    const char *candidate =
        task->candidate_users.count ? list_first(task->candidate_users) : member;
    return task->assignee                           ? task->assignee
           : string_equals(candidate, task->barred) ? NULL
                                                    : candidate;
}

/* Gives the task to `wanted`, or to somebody if it has nobody. Returns who has it. */
static const char *seat(Replay *replay, const Task *task, const char *wanted) {
    const char *holder = holder_of(replay, task);
    const char *person = wanted ? wanted : holder ? holder : EXAMPLE_STAND_IN;
    if (!string_equals(person, holder)) {
        play(replay, replay->initiator,
             (Command){.kind = COMMAND_REASSIGN,
                       .task = task->number,
                       .people = list_of_one(replay->arena, person)});
    }
    return person;
}

static bool lies_in(const Execution *execution, const Execution *outer) {
    while (execution && execution != outer) {
        execution = execution->parent;
    }
    return execution != NULL;
}

static const Task *task_in(const Replay *replay, const Execution *outer) {
    LIST_EACH (const Task, task, sandbox_open_tasks(replay->sandbox)) {
        if (lies_in(instance_find_execution(replay->sandbox->instance, task->execution), outer)) {
            return task;
        }
    }
    return NULL;
}

static Execution *execution_at(const Replay *replay, const Node *node) {
    LIST_EACH (Execution, execution,
               execution_subtree(replay->arena, replay->sandbox->instance->root)) {
        if (execution->node == node) {
            return execution;
        }
    }
    return NULL;
}

static const Wait *wait_in(const Replay *replay, Execution *outer) {
    LIST_EACH (const Execution, execution, execution_subtree(replay->arena, outer)) {
        bool is_aside = execution != outer && execution->kind == EXECUTION_LISTENER &&
                        execution->parent->node &&
                        execution->parent->node->kind != NODE_EVENT_GATEWAY;
        /* A condition is left to the run's own data. */
        if (execution->waits.count && !is_aside && !execution->node->trigger.condition) {
            return list_first(execution->waits);
        }
    }
    return NULL;
}

static void approve(Replay *replay, Deed *deed, const Task *task, bool is_first) {
    const Execution *step = instance_find_execution(replay->sandbox->instance, task->execution);
    bool is_own = deed->node == step->node;
    bool signs = is_own && is_first && list_contains(replay->control->different, deed->node);
    const char *wanted = deed->passing == BY_INITIATOR && is_first ? replay->initiator
                         : is_own && is_first                      ? deed->person
                                                                   : NULL;
    bool edits = is_own && !(is_first && deed->is_edited_late);
    Json *variables = variables_for(replay, edits ? deed : &(Deed){.node = step->node}, step);

    if (signs && replay->has_signed_twice && !wanted) {
        wanted =
            string_equals(holder_of(replay, task), replay->first_signer) ? EXAMPLE_STAND_IN : NULL;
    } else if (signs && replay->first_signer && !wanted) {
        /* The engine refuses that while the control applies, which is no end to the run. */
        Command handing = {.kind = COMMAND_REASSIGN,
                           .actor = {.user = replay->initiator, .powers = POWER_MEND},
                           .task = task->number,
                           .people = list_of_one(replay->arena, replay->first_signer)};
        Error error = {.arena = replay->arena};
        Instance *copy = sandbox_load(replay->sandbox, &error);
        bool is_allowed = copy && engine_decide(replay->arena, &replay->sandbox->world, copy,
                                                &handing, &(Changes){0}, &error);
        wanted = is_allowed ? replay->first_signer : NULL;
        replay->has_signed_twice = is_allowed && deed->node != replay->first_signed;
    }
    bool is_initiators = step->visit->is_initiators;
    const char *person = seat(replay, task, wanted);
    if (signs && !replay->first_signer) {
        replay->first_signer = person;
        replay->first_signed = deed->node;
    }
    bool comes_in_time = true; /* for an approver's step to pass as a repeat of it */
    LIST_EACH (const Node, approver, replay->control->approved_by) {
        comes_in_time &= approver == deed->node || !execution_at(replay, approver);
    }
    replay->last_approval =
        is_own && !is_initiators && comes_in_time ? deed : replay->last_approval;
    play(replay, person,
         (Command){.kind = COMMAND_APPROVE, .task = task->number, .variables = variables});
}

/* Does one thing in `outer`. False if nothing there waits. */
static bool push(Replay *replay, Deed *deed, Execution *outer, bool is_first) {
    const Task *task = deed->passing == BY_TIME_LIMIT ? NULL : task_in(replay, outer);
    const Wait *wait = task ? NULL : wait_in(replay, outer);
    if (task) {
        approve(replay, deed, task, is_first);
    } else if (wait) {
        bool brings_data = wait->kind != WAIT_TIMER && deed->node;
        play(replay, NULL,
             (Command){.kind = COMMAND_FIRE,
                       .wait = wait->number,
                       .variables = brings_data ? variables_for(replay, deed, outer) : NULL});
    }
    return task || wait;
}

static void throw_error(Replay *replay, const Deed *deed, const Execution *catcher) {
    const Wait *job = wait_in(replay, catcher->parent);
    const char *code = deed->node->trigger.name ? deed->node->trigger.name : "error";
    if (job) {
        Json *step = play(replay, NULL,
                          (Command){.kind = COMMAND_THROW_ERROR,
                                    .wait = job->number,
                                    .error_code = code,
                                    .variables = variables_for(replay, deed, catcher)});
        json_put_string(replay->arena, step, "errorCode", code);
    }
}

/* A step that passes for its own person's sake shows who that is by not passing. */
static void recast(Replay *replay, const Deed *deed, const Task *task) {
    const char *holder = holder_of(replay, task);
    if (deed->passing == BY_SELF && holder) {
        replay->initiator = holder;
        replay->is_recast = true;
    } else if (deed->passing == BY_REPEAT && holder && replay->last_approval) {
        replay->last_approval->person = holder;
        replay->is_recast = true;
    }
}

static void finish(Replay *replay, Deed *deed) {
    Execution *execution = execution_at(replay, deed->node);
    const Task *task = execution ? task_in(replay, execution) : NULL;
    if (task) {
        recast(replay, deed, task);
    }
    if (execution && deed->node->trigger.kind == TRIGGER_ERROR) {
        throw_error(replay, deed, execution);
        return;
    }
    Number visit = execution && execution->visit ? execution->visit->number : 0;
    for (bool is_first = true;
         execution && goes_on(replay) && push(replay, deed, execution, is_first);
         is_first = false) {
        execution = execution_at(replay, deed->node);
        execution =
            execution && execution->visit && execution->visit->number == visit ? execution : NULL;
    }
}

static void say_no(Replay *replay, const Deed *deed, const Task *task) {
    Arena *arena = replay->arena;
    Sandbox *sandbox = replay->sandbox;
    Actor onlooker = {.powers = POWER_SEE_ANY_TARGETS};
    const Json *offer = view_reject_targets(arena, &sandbox->world, sandbox->instance, task->number,
                                            &onlooker, LANGUAGE_ENGLISH, &replay->error);
    List targets = {0};
    JSON_EACH (target, json_get(offer, "items")) {
        if (deed->target &&
            string_equals(json_get_string(target, "activityId"), deed->target->id)) {
            targets = list_of_one(arena, json_get_string(target, "id"));
        }
    }
    const char *resume = !deed->target ? NULL : deed->carries ? "carry" : "replay";
    Json *step =
        play(replay, seat(replay, task, NULL),
             (Command){.kind = COMMAND_REJECT, .task = task->number, .reject = {targets, resume}});
    if (deed->target) {
        json_put_strings(arena, step, "targets", targets);
        json_put_string(arena, step, "resume", resume);
    }
}

/* Where a no is only a vote, or a signer's withdrawal, all who are left say it. */
static void reject(Replay *replay, const Deed *deed) {
    for (const Execution *step = NULL;
         goes_on(replay) && (step = execution_at(replay, deed->node));) {
        const Task *task = task_in(replay, step);
        if (task) {
            say_no(replay, deed, task);
        }
        if (!task || !node_is_countersign(deed->node)) {
            return;
        }
    }
}

static void take_back(Replay *replay, const Deed *deed) {
    const Task *latest = NULL;
    LIST_EACH (const Round, round, sandbox_rounds(replay->sandbox)) {
        LIST_EACH (const Task, task, sandbox_round_tasks(replay->sandbox, round->number)) {
            if (task->decision == DECISION_APPROVED &&
                string_equals(task->activity_id, deed->node->id)) {
                latest = task;
            }
        }
    }
    if (latest) {
        play(replay, latest->assignee,
             (Command){.kind = COMMAND_TAKE_BACK, .task = latest->number});
    }
}

/* One signer approves. The next changes a value, takes that approval back, and says no. */
static void outvote(Replay *replay, Deed *deed) {
    Deed *const votes[] = {&(Deed){.node = deed->node}, deed};
    for (size_t i = 0; i < G_N_ELEMENTS(votes); i++) {
        Execution *step = goes_on(replay) ? execution_at(replay, deed->node) : NULL;
        if (step) {
            push(replay, votes[i], step, false);
        }
    }
    replay->last_approval = NULL;
    take_back(replay, deed);
    reject(replay, deed);
}

static void read_formulas(Replay *replay, const Deed *deed) {
    const Ground *ground = replay->ground;
    Sandbox *sandbox = replay->sandbox;
    LIST_EACH (Entry, entry, deed->entries) {
        entry->computed = NULL;
        if (!replay->error.type && record_computes(ground->process->record, entry->cut->name)) {
            const Json *stored = view_variables(replay->arena, &sandbox->world,
                                                sandbox->instance->root, &replay->error);
            const Json *value = member_at(stored, entry->cut->path);
            entry->computed = value ? json_copy(ground->arena, value) : NULL;
        }
    }
}

/* The search has no deeds for handlers, and the request may be waiting for them. */
static void finish_handlers(Replay *replay) {
    for (bool has_pushed = true; has_pushed && goes_on(replay);) {
        has_pushed = false;
        LIST_EACH (Execution, undoing, replay->sandbox->instance->root->undoings) {
            has_pushed = has_pushed || push(replay, &(Deed){0}, undoing, true);
        }
    }
}

static void play_deeds(Replay *replay, List deeds, const Control *judged) {
    set_stage(replay, judged);
    replay->is_recast = false;
    replay->last_approval = NULL;
    replay->first_signer = NULL;
    replay->has_signed_twice = false;
    replay->commands = (List){0};
    replay->steps = json_new_array(replay->arena);
    LIST_EACH (Deed, deed, deeds) {
        if (!goes_on(replay)) {
            return;
        }
        if (deed->kind == DEED_START) {
            start(replay, deed);
        } else if (deed->kind == DEED_REJECT) {
            reject(replay, deed);
        } else if (deed->kind == DEED_TAKE_BACK) {
            take_back(replay, deed);
        } else if (deed->kind == DEED_RECALL) {
            play(replay, replay->initiator, (Command){.kind = COMMAND_RECALL});
        } else if (deed->passing == BY_VOTES) {
            outvote(replay, deed);
        } else {
            finish(replay, deed);
        }
        read_formulas(replay, deed);
        finish_handlers(replay);
    }
    for (int i = 0; i < COMMANDS_AFTER_DEEDS && goes_on(replay); i++) {
        push(replay, &(Deed){0}, replay->sandbox->instance->root, true);
    }
}

/* A person who is turned away from a task has broken nothing yet. */
static bool is_violation(const Error *error) {
    return error_is(error, "control_violated") && !json_get(error->params, "user");
}

/* A server enforces all controls, and refuses some changes at once, so it may stop sooner. */
static Json *steps_until_refused(Replay *replay) {
    set_stage(replay, NULL);
    Json *steps = json_new_array(replay->ground->arena);
    const Json *step = json_first(replay->steps);
    LIST_EACH (const Command, command, replay->commands) {
        json_append(replay->ground->arena, steps, json_copy(replay->ground->arena, step));
        step = step->next;
        if (!carry_out(replay, *command)) {
            break;
        }
    }
    return error_is(&replay->error, "control_violated") ? steps : NULL;
}

bool replay_breaks(const Ground *ground, const Control *control, Proof *proof) {
    Replay replay = {.ground = ground,
                     .control = control,
                     .arena = arena_new(),
                     .initiator = EXAMPLE_INITIATOR,
                     .has_people = true,
                     .is_recast = true};
    LIST_EACH (const Deed, deed, proof->deeds) {
        replay.has_people &= deed->passing != BY_NOBODY;
    }
    for (int casting = 0; casting < CASTINGS_MAX && replay.is_recast; casting++) {
        play_deeds(&replay, proof->deeds, control);
        LIST_EACH (Deed, deed, proof->deeds) {
            deed->person = arena_copy_string(ground->arena, deed->person);
        }
    }
    if (is_violation(&replay.error)) {
        proof->lack =
            arena_copy_string(ground->arena, json_get_string(replay.error.params, "lacks"));
        proof->run = steps_until_refused(&replay);
        /* A refused command computes nothing that the story could tell. */
        play_deeds(&replay, proof->deeds, &(Control){0});
    }
    arena_free(replay.arena);
    return proof->run != NULL;
}
