/* The proof of controls against a search of all that the engine can do, and their enforcement
 * against a witness. */
#include <criterion/criterion.h>
#include <string.h>

#include "engine/api/view/view.h"
#include "tests/property/control_model.h"

enum {
    WALK_COMMANDS = 30,
    FINISHING_COMMANDS = 200,
};

typedef struct Reached {
    Sandbox *sandbox;
    Witness witness;
    const char *way;
} Reached;

static const char *describe(Sandbox *sandbox, const Command *command) {
    const char *step = "";
    LIST_EACH (const Task, task, sandbox->changes.tasks) {
        step = task->number == command->task ? task->activity_id : step;
    }
    return arena_printf(
        sandbox->arena, "%s %s %s %s\n", command->actor.user ? command->actor.user : "-",
        command_action(command->kind), step,
        json_print(sandbox->arena,
                   sandbox->changes.details ? sandbox->changes.details : command->variables));
}

static gint by_text(gconstpointer left, gconstpointer right) {
    return g_strcmp0(*(const char *const *)left, *(const char *const *)right);
}

static void note_approvals(const Reached *reached, const Control *control, List *parts) {
    Sandbox *sandbox = reached->sandbox;
    const Process *process = sandbox->instance->root->definition->process;
    const Json *offers = json_get(sandbox->instance->approvals, "carry");
    LIST_EACH (const Given, given, reached->witness.given) {
        bool has_passed = false;
        bool stands = witness_standing(&reached->witness, sandbox, given, &has_passed) != 0;
        bool is_named = control_names_step(control, process_find_node(process, given->step));
        if (stands || json_get_integer(offers, given->step) == given->round) {
            list_append(sandbox->arena, parts,
                        arena_printf(sandbox->arena, "%s %s %d%d %s", given->step, given->user,
                                     stands, has_passed,
                                     is_named || process->can_carry
                                         ? json_print(sandbox->arena, given->values)
                                         : ""));
        }
    }
}

/* What tells states apart: all but the numbers, and how often a loop was gone round. */
static const char *key_of(const Reached *reached, const Control *control) {
    Sandbox *sandbox = reached->sandbox;
    Arena *arena = sandbox->arena;
    const Instance *instance = sandbox->instance;
    List parts = list_of_one(
        arena, arena_printf(arena, "by %s %d", instance->initiator, instance->is_past_barrier));
    list_append(arena, &parts,
                json_print(arena, view_variables(arena, &sandbox->world, instance->root,
                                                 &(Error){.arena = arena})));
    LIST_EACH (const Execution, token, execution_subtree(arena, instance->root)) {
        list_append(arena, &parts,
                    arena_printf(arena, "at %s %s %d %d %d %zu", token->node ? token->node->id : "",
                                 token->arrival.flow_id ? token->arrival.flow_id : "",
                                 token->is_returned, token->tally.rejected, token->tally.instances,
                                 token->waits.count));
    }
    LIST_EACH (const Task, task, sandbox_open_tasks(sandbox)) {
        list_append(arena, &parts,
                    arena_printf(arena, "task %s %s", task->activity_id,
                                 task->assignee ? task->assignee : ""));
    }
    LIST_EACH (const Json, visit, reached->witness.visits) {
        list_append(arena, &parts,
                    arena_printf(arena, "past %s %d", json_get_string(visit, "node"),
                                 (int)json_get_integer(visit, "end")));
    }
    JSON_EACH (objection, json_get(instance->approvals, "objections")) {
        list_append(arena, &parts, arena_printf(arena, "no at %s", objection->string));
    }
    JSON_EACH (repeat, json_get(instance->approvals, "repeats")) {
        list_append(arena, &parts, arena_printf(arena, "yes from %s", repeat->string));
    }
    note_approvals(reached, control, &parts);
    list_sort(&parts, by_text);
    return strings_join(arena, strings_without(arena, parts, (List){0}), ";");
}

static void free_arena(void *arena) {
    arena_free(arena);
}

/* "holds", "violated", or "too large". */
static const char *search_everything(Trial *trial, const Process *process) {
    const Control *control = list_first(process->controls);
    GHashTable *seen = arena_string_map(trial->arena);
    List queue = list_of_one(
        trial->arena, &(Reached){control_sandbox(trial->arena, process, false), {{0}, {0}}, ""});
    for (size_t done = 0; done < queue.count; done++) {
        const Reached *from = queue.items[done];
        if (queue.count > property_setting("PROPERTY_STATES", 250)) {
            return "too large";
        }
        LIST_EACH (const Command, command,
                   control_commands(from->sandbox, &from->witness, process)) {
            Arena *arena = arena_new();
            Reached *next = ARENA_NEW(arena, Reached);
            *next = (Reached){sandbox_fork(arena, from->sandbox), from->witness, NULL};
            if (!sandbox_run(next->sandbox, command, &(Error){.arena = arena})) {
                arena_free(arena);
                continue;
            }
            next->way = arena_printf(arena, "%s%s", from->way, describe(next->sandbox, command));
            if (witness_watch(&next->witness, next->sandbox, control)) {
                g_string_append(trial->story, next->way);
                arena_free(arena);
                return "violated";
            }
            const char *key =
                instance_has_ended(next->sandbox->instance) ? NULL : key_of(next, control);
            if (key && !g_hash_table_contains(seen, key)) {
                g_hash_table_add(seen, (char *)key);
                arena_own(trial->arena, arena, free_arena);
                list_append(trial->arena, &queue, next);
            } else {
                arena_free(arena);
            }
        }
    }
    return "holds";
}

static int model_count;
static int undecided_count;

static void compare_with_brute_force(Trial *trial, const Validation *validation) {
    const char *claim =
        list_first(((const ProcessVerdict *)list_first(validation->verdicts))->controls);
    model_count++;
    undecided_count += string_equals(claim, "undecided");
    const char *truth = search_everything(trial, control_model_process(validation));
    trial_count(trial, string_equals(truth, "too large")
                           ? arena_printf(trial->arena, "%s, but too large to confirm", claim)
                           : claim);
    bool is_settled =
        !string_equals(truth, "too large") &&
        (!string_equals(claim, "undecided") || property_setting("PROPERTY_DECIDED", 0));
    if (is_settled && !string_equals(claim, truth)) {
        const Finding *first = list_first(validation->findings);
        trial_fail(trial, "the proof says %s, and brute force %s. %s", claim, truth,
                   first && first->run ? first->message.english : "");
    }
}

static void compare_verdicts(Trial *trial) {
    compare_with_brute_force(trial, control_model_draw(trial, EXTRA_NONE));
}

static void compare_verdicts_with_handlers(Trial *trial) {
    compare_with_brute_force(trial, control_model_draw(trial, EXTRA_HANDLERS));
}

Test(control, verdict_with_handlers_is_never_wrong) {
    property_check(compare_verdicts_with_handlers, 25, PARAMS("holds", "violated"));
}

static void compare_verdicts_with_loops(Trial *trial) {
    compare_with_brute_force(trial, control_model_draw(trial, EXTRA_LOOPS));
}

Test(control, verdict_with_loops_is_never_wrong) {
    property_check(compare_verdicts_with_loops, 25, PARAMS("holds", "violated"));
}

static void compare_verdicts_with_events(Trial *trial) {
    compare_with_brute_force(trial, control_model_draw(trial, EXTRA_EVENTS));
}

Test(control, verdict_with_events_is_never_wrong) {
    property_check(compare_verdicts_with_events, 20, PARAMS("holds", "violated"));
}

Test(control, verdict_equals_brute_force) {
    property_check(compare_verdicts, 40, PARAMS("holds", "violated"));
    cr_expect_leq(undecided_count, (model_count + 99) / 100, "%d of %d are undecided",
                  undecided_count, model_count);
}

typedef struct Walker {
    Trial *trial;
    const Process *process;
    const Control *control;
    Sandbox *sandbox;
    Witness witness;
    bool is_waived;
    bool was_moved;
} Walker;

static const Actor ADMIN = {.user = "admin", .powers = POWERS_OF_ADMIN};

/* These models name their nodes in the order in which a request first passes them. */
static bool goes_back_over(const Walker *walker, const Node *target, const char *step) {
    Arena *arena = walker->trial->arena;
    bool is_past_target = false;
    LIST_EACH (const Node, node, walker->process->all_nodes) {
        if (string_equals(node->id, step)) {
            List ahead = nodes_ahead(arena, list_of_one(arena, target), NULL);
            return (is_past_target || node == target) && list_contains(ahead, node);
        }
        is_past_target |= node == target;
    }
    return false;
}

static void follow_move(Walker *walker, const Command *move) {
    List kept = {0};
    LIST_EACH (const Given, given, walker->witness.given) {
        if (!goes_back_over(walker, process_find_node(walker->process, list_first(move->move.to)),
                            given->step)) {
            list_append(walker->trial->arena, &kept, given);
        }
    }
    walker->witness.given = kept;
    walker->was_moved = true;
}

/* A refusal at the control's moment must be one that the witness would make. */
static void check_refusal(Walker *walker, const Command *command, const Error *error) {
    Arena *arena = walker->trial->arena;
    trial_count(walker->trial,
                json_get(error->params, "lacks") ? "refused at the moment" : "refused sooner");
    Sandbox *unguarded = sandbox_fork(arena, walker->sandbox);
    unguarded->world.only_control = &(Control){0};
    Witness witness = walker->witness;
    bool is_comparable =
        json_get(error->params, "lacks") && !walker->was_moved && command->kind != COMMAND_MOVE;
    if (walker->is_waived ||
        (is_comparable && sandbox_run(unguarded, command, &(Error){.arena = arena}) &&
         !witness_watch(&witness, unguarded, walker->control))) {
        trial_fail(walker->trial, "%s was refused for nothing: %s", command_action(command->kind),
                   error->message.english);
    }
}

static bool carry_out(Walker *walker, const Command *command, Error *error) {
    if (!sandbox_run(walker->sandbox, command, error)) {
        if (error_is(error, "control_violated")) {
            check_refusal(walker, command, error);
        }
        return false;
    }
    g_string_append(walker->trial->story, describe(walker->sandbox, command));
    trial_count(walker->trial, command_action(command->kind));
    walker->is_waived |= command->kind == COMMAND_WAIVE;
    if (command->kind == COMMAND_MOVE) {
        follow_move(walker, command);
    }
    if (witness_watch(&walker->witness, walker->sandbox, walker->control) && !walker->is_waived) {
        trial_fail(walker->trial, "the control was broken");
    }
    return true;
}

static Command draw_admins_command(const Walker *walker) {
    Trial *trial = walker->trial;
    if (random_chance(trial->random, 50)) {
        List edits = control_model_edits(trial->arena, walker->process->scope.start);
        return (Command){.kind = COMMAND_SET_VARIABLES,
                         .actor = ADMIN,
                         .variables = random_item(trial->random, edits)};
    }
    const Task *task = list_first(sandbox_open_tasks(walker->sandbox));
    const Node *target = random_item(trial->random, walker->process->all_nodes);
    return (Command){
        .kind = COMMAND_MOVE,
        .actor = ADMIN,
        .move = {.from = list_of_one(trial->arena, task ? task->activity_id : target->id),
                 .to = list_of_one(trial->arena, target->id)}};
}

/* Whatever keeps it from ending must name the control, and a waiver must then let it end. */
static void finish(Walker *walker) {
    Trial *trial = walker->trial;
    for (int i = 0; i < FINISHING_COMMANDS && !instance_has_ended(walker->sandbox->instance); i++) {
        List forward = {0};
        LIST_EACH (const Command, command,
                   control_commands(walker->sandbox, &walker->witness, walker->process)) {
            if (command->kind == COMMAND_APPROVE || command->kind == COMMAND_FIRE ||
                command->kind == COMMAND_REASSIGN) {
                list_append(trial->arena, &forward, command);
            }
        }
        if (!forward.count) {
            trial_fail(trial, "nobody can do anything");
            return;
        }
        Error error = {.arena = trial->arena};
        if (!carry_out(walker, random_item(trial->random, forward), &error) &&
            error_is(&error, "control_violated")) {
            carry_out(walker,
                      &(Command){.kind = COMMAND_WAIVE,
                                 .actor = ADMIN,
                                 .control = json_get_string(error.params, "control")},
                      &error);
        }
    }
    bool has_loop = strstr(trial->story->str, "x -[default]> manual:") != NULL;
    if (!instance_has_ended(walker->sandbox->instance) && !has_loop) {
        trial_fail(trial, "it does not end");
    }
}

static void walk(Trial *trial) {
    const Process *process = control_model_process(control_model_draw(trial, EXTRA_NONE));
    Walker walker = {trial,
                     process,
                     list_first(process->controls),
                     control_sandbox(trial->arena, process, true),
                     {{0}, {0}},
                     false,
                     false};
    for (int i = 0; i < WALK_COMMANDS && !trial->has_failed; i++) {
        List commands = control_commands(walker.sandbox, &walker.witness, process);
        if (!commands.count) {
            break;
        }
        Command command = walker.sandbox->instance && random_chance(trial->random, 25)
                              ? draw_admins_command(&walker)
                              : *(const Command *)random_item(trial->random, commands);
        carry_out(&walker, &command, &(Error){.arena = trial->arena});
    }
    if (walker.sandbox->instance) {
        finish(&walker);
    }
}

Test(control, no_request_gets_past_one) {
    property_check(walk, 150,
                   PARAMS("move", "set-variables", "waive", "take-back", "refused at the moment",
                          "refused sooner"));
}
