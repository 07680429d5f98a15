/* All that people, admins and the outside world do to a request, drawn at random. */
#include "tests/property/secrets.h"

enum {
    LOCK_MS = 10 * 60 * 1000
};

static const Actor ADMIN = {.user = "admin", .powers = POWERS_OF_ADMIN};

static bool chance(const Walk *walk, int percent) {
    return random_chance(walk->random, percent);
}

static List somebody(const Walk *walk) {
    return list_of_one(walk->arena,
                       RANDOM_WORD(walk->random, "ann", "bob", "cai", "dee", "eve", INITIATOR));
}

static Command on_task(const Walk *walk, CommandKind kind, const Task *task) {
    return (Command){.kind = kind, .actor = walk_holder(walk, task), .task = task->number};
}

/* Few values, so that a changed one often changes back. */
static const Json *draw_data(const Walk *walk, int percent) {
    if (!chance(walk, percent)) {
        return NULL;
    }
    Json *data = json_new_object(walk->arena);
    json_put_integer(walk->arena, data, RANDOM_WORD(walk->random, "amount", "note"),
                     g_rand_int_range(walk->random, 0, 3));
    return data;
}

/* Now and then a new secret, in a variable that the step does not hide. */
static const Json *with_secret(Walk *walk, const Task *task, const Json *data) {
    const char *name = RANDOM_WORD(walk->random, "salary", "score", "score");
    if (!chance(walk, task->process == ROOT_EXECUTION ? 3 : 50) ||
        strings_contain(walk_node(walk, task->activity_id)->fields.hidden, name)) {
        return data;
    }
    Json *more = data ? json_copy(walk->arena, data) : json_new_object(walk->arena);
    json_put_string(walk->arena, more, name,
                    arena_printf(walk->arena, SECRET_PREFIX "-%d", ++walk->secret_count));
    return more;
}

/* Publishing makes sure that a failed vote has its target, but for a caller or a move. */
const char *walk_vote_refusals(const Walk *walk, Number process) {
    return walk->has_moved || process != ROOT_EXECUTION ? "no_target" : "";
}

static void approve(Walk *walk, const Task *task) {
    Command command = on_task(walk, task->is_delegated ? COMMAND_RESOLVE : COMMAND_APPROVE, task);
    command.variables = with_secret(walk, task, draw_data(walk, 15));
    command.approve.is_batch = chance(walk, 10);
    const char *refusals =
        arena_printf(walk->arena, "%s %s", walk_vote_refusals(walk, task->process),
                     command.approve.is_batch ? "batch_needs_decision batch_own_request" : "");
    if (!walk_give(walk, command, refusals)) {
        if (error_is(&walk->error, "no_target")) {
            trial_count(walk->trial, "a failed vote with no target, ended by an admin");
            walk_give(walk, (Command){.kind = COMMAND_CANCEL, .actor = ADMIN}, "");
        }
    } else if (!task->is_delegated) {
        Task *approved = ARENA_NEW(walk->arena, Task);
        *approved = *task;
        approved->assignee = command.actor.user;
        list_append(walk->arena, &walk->approvals, approved);
    }
}

/* The last step often rejects, since it has the most to undo. */
static void decide(Walk *walk, const Task *task) {
    const Node *node = walk_node(walk, task->activity_id);
    const Flow *onward = list_first(node->outgoing);
    bool is_last = onward && !onward->target->outgoing.count && walk->open_tasks.count == 1;
    (is_last && chance(walk, 60) ? walk_reject : approve)(walk, task);
}

/* Only the initiator is turned away as the initiator, and only where the step bars them. */
static void give_to(Walk *walk, const Task *task, Command command, List people) {
    command.people = people;
    bool is_barred = strings_contain(people, INITIATOR) && walk_bars_initiator(walk, task) &&
                     command.kind != COMMAND_DELEGATE;
    const char *refusals = arena_printf(walk->arena, "already_signer person_unknown %s %s",
                                        is_barred ? "self_approval" : "",
                                        command_accepts_second_seat(&command) ? "" : "second_seat");
    if (!walk_give(walk, command, refusals) && error_is(&walk->error, "self_approval")) {
        trial_count(walk->trial, arena_printf(walk->arena, "%s to the initiator is refused",
                                              command_action(command.kind)));
    }
}

static void hand_on(Walk *walk, const Task *task) {
    static const CommandKind kinds[] = {COMMAND_TRANSFER, COMMAND_DELEGATE, COMMAND_REASSIGN};
    Command command = on_task(walk, kinds[g_rand_int_range(walk->random, 0, 3)], task);
    command.actor = command.kind == COMMAND_REASSIGN ? ADMIN : command.actor;
    command.hand_over.accepts_second_seat = command.kind != COMMAND_DELEGATE && chance(walk, 30);
    give_to(walk, task, command, somebody(walk));
}

/* The initiator tries a task of their group, which the checks then judge. */
static void claim(Walk *walk, const Task *task) {
    List candidates = walk_candidates(walk, task);
    Command command = on_task(walk, task->assignee ? COMMAND_RELEASE : COMMAND_CLAIM, task);
    if (!task->assignee && strings_contain(candidates, INITIATOR) &&
        walk_bars_initiator(walk, task)) {
        command.kind = chance(walk, 50) ? COMMAND_CLAIM : COMMAND_APPROVE;
        command.actor = sandbox_actor(walk->sandbox, INITIATOR);
        if (!walk_give(walk, command, "self_approval not_your_task")) {
            trial_count(walk->trial, "the initiator is refused their group's task");
        }
    } else if (candidates.count) {
        walk_give(walk, command, "second_seat");
    }
}

static void add_signer(Walk *walk, const Task *task) {
    Command command = on_task(walk, COMMAND_ADD_SIGNER, task);
    command.position = (SignerPosition)g_rand_int_range(walk->random, 0, 3);
    give_to(walk, task, command, somebody(walk));
}

static void remove_signer(Walk *walk, const Task *unused) {
    (void)unused;
    const Task *task = random_item(walk->random, walk->open_tasks);
    Command command = on_task(walk, COMMAND_REMOVE_SIGNER, task);
    command.actor = chance(walk, 60) ? ADMIN : command.actor;
    const Task *other = random_item(walk->random, walk->open_tasks);
    command.people =
        chance(walk, 70) ? list_of_one(walk->arena, walk_holder(walk, other).user) : somebody(walk);
    walk_give(walk, command,
              arena_printf(walk->arena, "not_possible_now signer_not_removable %s %s",
                           task->is_delegated ? "task_delegated" : "",
                           walk_vote_refusals(walk, task->process)));
}

static void refuse(Walk *walk, const Task *task) {
    Command cancel = {.kind = COMMAND_CANCEL, .actor.user = INITIATOR};
    if (chance(walk, 25)) {
        walk_give(walk, chance(walk, 50) ? on_task(walk, COMMAND_REFUSE, task) : cancel,
                  "past_barrier");
    }
}

static void take_back(Walk *walk) {
    const Task *task =
        chance(walk, 70) ? list_last(walk->approvals) : random_item(walk->random, walk->approvals);
    if (task) {
        walk_give(walk, on_task(walk, COMMAND_TAKE_BACK, task),
                  "too_late_to_take_back cannot_take_back");
    }
}

static const Task *other_signers_task(const Walk *walk, const Task *own) {
    LIST_EACH (const Task, task, walk->open_tasks) {
        if (task->round == own->round && task->number != own->number && task->assignee &&
            !task->paused_for && !task->is_delegated) {
            return task;
        }
    }
    return NULL;
}

/* By chance alone, another signer would seldom act between an approval and its take-back. */
static void think_again(Walk *walk, const Task *task) {
    approve(walk, task);
    const Task *other = other_signers_task(walk, task);
    if (!other) {
        return;
    }
    if (chance(walk, 50)) {
        walk_reject(walk, other);
    } else {
        give_to(walk, other, on_task(walk, COMMAND_DELEGATE, other), somebody(walk));
    }
    const Task *third = other_signers_task(walk, other);
    if (third && chance(walk, 60)) {
        approve(walk, third);
    }
    if (!walk_is_over(walk)) {
        take_back(walk);
    }
}

static void recall(Walk *walk) {
    walk_give(walk, (Command){.kind = COMMAND_RECALL, .actor.user = INITIATOR}, "cannot_recall");
}

static void remark(Walk *walk) {
    static const CommandKind kinds[] = {COMMAND_URGE, COMMAND_COMMENT, COMMAND_ATTACH};
    Command command = {.kind = kinds[g_rand_int_range(walk->random, 0, 3)],
                       .actor.user = INITIATOR};
    walk_give(walk, command, "urged_lately");
}

static void send_copy(Walk *walk) {
    Actor sender = chance(walk, 15) ? ADMIN : sandbox_actor(walk->sandbox, walk_participant(walk));
    walk_give(walk, (Command){.kind = COMMAND_COPY, .actor = sender, .people = somebody(walk)},
              "person_unknown");
}

static void administer(Walk *walk) {
    if (chance(walk, 70)) {
        walk_give(walk,
                  (Command){.kind = COMMAND_SET_VARIABLES,
                            .actor = ADMIN,
                            .variables = draw_data(walk, 100)},
                  "");
    } else if (walk_give(walk, (Command){.kind = COMMAND_SUSPEND, .actor = ADMIN}, "")) {
        walk_give(walk, (Command){.kind = COMMAND_RESUME, .actor = ADMIN}, "");
    }
}

static void go_away(Walk *walk) {
    Person *person = random_item(walk->random, walk->sandbox->people);
    person->has_left = chance(walk, 40);
    person->substitute = chance(walk, 70) ? list_first(somebody(walk)) : NULL;
    strings_add_once(walk->arena, &walk->absentees, person->id);
    g_string_append_printf(walk->trial->story, "%s is %s, with the substitute %s\n", person->id,
                           person->has_left ? "gone" : "away",
                           person->substitute ? person->substitute : "nobody");
}

/* Somebody leaves, and an admin gives each of their tasks to one heir. */
static void hand_over(Walk *walk, const Task *theirs) {
    Person *leaver = walk_person(walk, theirs->assignee);
    List heir = somebody(walk);
    if (!leaver || strings_contain(heir, leaver->id)) {
        return;
    }
    leaver->has_left = true;
    strings_add_once(walk->arena, &walk->absentees, leaver->id);
    g_string_append_printf(walk->trial->story, "%s hands over\n", leaver->id);
    trial_count(walk->trial, "hand-over");
    Command command = {.kind = COMMAND_REASSIGN,
                       .actor = ADMIN,
                       .hand_over.leaver = leaver->id,
                       .hand_over.accepts_second_seat = chance(walk, 50)};
    LIST_EACH (const Task, task, walk->open_tasks) {
        command.task = task->number;
        if (string_equals(task->assignee, leaver->id) ||
            string_equals(walk_decider(task), leaver->id)) {
            give_to(walk, task, command, heir);
        }
    }
}

static void fire(Walk *walk, const Wait *wait) {
    World *world = &walk->sandbox->world;
    world->now_ms = MAX(world->now_ms, wait->due_at_ms);
    Command command = {.kind = COMMAND_FIRE, .wait = wait->number};
    const Execution *waiter = instance_find_execution(walk->sandbox->instance, wait->execution);
    /* What an event of the model waits for may write, which the ledger does not follow. */
    bool may_write = !waiter->parent->effect || !waiter->parent->effect->thrower;
    int data_percent = waiter->node->handler || waiter->node->is_handler ? 70 : 15;
    if (wait->kind == WAIT_WORKER && chance(walk, 25)) {
        command.kind = COMMAND_THROW_ERROR;
        command.error_code = "NO";
        const Execution *step = instance_find_execution(walk->sandbox->instance, wait->execution);
        command.failure = step && step->node->failure_mappings.count ? "It broke." : NULL;
        walk_give(walk, command, "error_not_caught");
    } else {
        command.variables =
            wait->kind == WAIT_TIMER || !may_write ? NULL : draw_data(walk, data_percent);
        walk_give(walk, command, walk_vote_refusals(walk, wait->process));
    }
}

static void fire_any(Walk *walk) {
    const Wait *wait = random_item(walk->random, sandbox_waits(walk->sandbox));
    if (wait) {
        fire(walk, wait);
    }
}

/* A worker takes each job that is free. Now and then the request is recalled under their hands. */
static void take_jobs(Walk *walk) {
    bool has_taken = false;
    LIST_EACH (const Wait, job, sandbox_waits(walk->sandbox)) {
        if (job->kind == WAIT_WORKER &&
            !g_hash_table_contains(walk->sandbox->leases, NUMBER_KEY(job->number))) {
            int64_t *until_ms = ARENA_NEW(walk->arena, int64_t);
            *until_ms = walk->sandbox->world.now_ms + LOCK_MS;
            g_hash_table_insert(walk->sandbox->leases, NUMBER_KEY(job->number), until_ms);
            has_taken = true;
        }
    }
    if (has_taken && chance(walk, 20)) {
        recall(walk);
    }
}

static void move(Walk *walk) {
    List tokens = {0};
    LIST_EACH (Execution, execution,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        if (execution->node && execution->kind != EXECUTION_LISTENER &&
            !execution_undoing(execution)) {
            list_append(walk->arena, &tokens, execution);
        }
    }
    const Execution *first = random_item(walk->random, tokens);
    const Execution *process = execution_process(first);
    Command command = {.kind = COMMAND_MOVE, .actor = ADMIN, .execution = process->number};
    bool moves_all = chance(walk, 30);
    LIST_EACH (const Execution, token, tokens) {
        if (token == first || (token->parent == first->parent && (moves_all || chance(walk, 20)))) {
            list_append(walk->arena, &command.move.from, token->node->id);
        }
    }
    do {
        const Node *target = random_item(walk->random, process->definition->process->all_nodes);
        list_append(walk->arena, &command.move.to, target->id);
    } while (chance(walk, 20));
    g_string_append_printf(walk->trial->story,
                           "from %s to %s: ", strings_join(walk->arena, command.move.from, " "),
                           strings_join(walk->arena, command.move.to, " "));
    walk_give(walk, command, "move_unsafe move_invalid no_target");
}

static void move_if_allowed(Walk *walk) {
    if (walk->may_move) {
        move(walk);
    }
}

static const struct {
    int weight;
    void (*on_task)(Walk *walk, const Task *task);
    void (*on_request)(Walk *walk);
} ACTIONS[] = {
    {45, decide, NULL},       {10, think_again, NULL}, {14, walk_reject, NULL},
    {8, hand_on, NULL},       {5, claim, NULL},        {7, add_signer, NULL},
    {4, remove_signer, NULL}, {1, refuse, NULL},       {16, NULL, fire_any},
    {9, NULL, take_back},     {1, NULL, recall},       {2, NULL, remark},
    {5, NULL, send_copy},     {2, NULL, administer},   {2, NULL, go_away},
    {2, hand_over, NULL},     {4, NULL, walk_migrate}, {12, NULL, move_if_allowed},
};

/* A task with no candidate left who may vote is stuck, until an admin reassigns it. */
static bool rescue(Walk *walk, const Task *task) {
    bool is_offered = task->candidate_groups.count || task->candidate_users.count;
    if (!is_offered || !walk_holder(walk, task).powers) {
        return false;
    }
    Person *clerk = ARENA_NEW(walk->arena, Person);
    clerk->id = clerk->name = arena_printf(walk->arena, "clerk%d", task->number);
    list_append(walk->arena, &walk->sandbox->people, clerk);
    give_to(walk, task, (Command){.kind = COMMAND_REASSIGN, .actor = ADMIN, .task = task->number},
            list_of_one(walk->arena, clerk->id));
    return true;
}

static const Task *draw_task(const Walk *walk) {
    List ready = {0};
    LIST_EACH (const Task, task, walk->open_tasks) {
        if (!task->paused_for) {
            list_append(walk->arena, &ready, task);
        }
    }
    return random_item(walk->random, ready);
}

void walk_act(Walk *walk) {
    int total = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        total += ACTIONS[i].weight;
    }
    size_t drawn = 0;
    for (int lot = g_rand_int_range(walk->random, 0, total); lot >= ACTIONS[drawn].weight;
         drawn++) {
        lot -= ACTIONS[drawn].weight;
    }
    const Task *task = draw_task(walk);
    if (walk->has_handlers && chance(walk, 10)) {
        take_jobs(walk);
    } else if (ACTIONS[drawn].on_request) {
        ACTIONS[drawn].on_request(walk);
    } else if (!task) {
        fire_any(walk);
    } else if (!task->assignee && task->candidate_groups.count && chance(walk, 25)) {
        claim(walk, task);
    } else if (!rescue(walk, task)) {
        (task->is_delegated ? approve : ACTIONS[drawn].on_task)(walk, task);
    }
}

/* An event that only starts a side path is never needed to finish. */
void walk_act_toward_the_end(Walk *walk) {
    List waits = {0};
    LIST_EACH (const Wait, wait, sandbox_waits(walk->sandbox)) {
        const Node *node = walk_node(walk, wait->activity_id);
        bool is_event = node->kind == NODE_BOUNDARY_EVENT || node->kind == NODE_START_EVENT;
        if (is_event ? node->trigger.is_interrupting : node->kind != NODE_USER_TASK) {
            list_append(walk->arena, &waits, wait);
        }
    }
    const Task *task = draw_task(walk);
    if (task && rescue(walk, task)) {
        return;
    }
    if (task && (!waits.count || chance(walk, 85))) {
        approve(walk, task);
    } else if (waits.count) {
        fire(walk, random_item(walk->random, waits));
    } else {
        trial_fail(walk->trial, "nobody can act, and nothing is awaited");
    }
}

void walk_finish_undoings(Walk *walk) {
    Sandbox *sandbox = walk->sandbox;
    if (walk->has_handlers && !walk->trial->has_failed && chance(walk, 50) &&
        instance_status(sandbox->instance, sandbox->instance->root) == STATUS_COMPLETED) {
        const char *granted = "{\"amendment\":{\"kind\":\"void\"},\"outcome\":\"completed\"}";
        walk_give(
            walk,
            (Command){.kind = COMMAND_SETTLE, .details = json_parse_stored(walk->arena, granted)},
            "");
    }
    while (!walk->trial->has_failed && sandbox->instance->root->undoings.count) {
        if (!sandbox_waits(sandbox).count) {
            trial_fail(walk->trial, "an undoing waits for nothing");
        }
        fire_any(walk);
    }
}
