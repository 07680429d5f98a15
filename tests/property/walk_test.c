#include "tests/property/walk.h"

#include <criterion/criterion.h>

static void walk_plainly(Trial *trial) {
    walk_run(trial, (Walk){0});
}

Test(walk, keeps_the_promise_whatever_people_do) {
    property_check(
        walk_plainly, 260,
        PARAMS(
            "model with twists", "reject", "reject to several targets",
            "reject across a sub-process", "reject across a call", "undo of a parallel join",
            "undo of an inclusive join", "undo of a countersign", "undo of a finished scope",
            "undo of a multi-instance scope", "undo of a pass of a loop",
            "undo of an interrupting event", "undo of a non-interrupting event",
            "undo of an escalation", "undo of a conditional event", "carried",
            "asked again: changed", "passed as a repeat", "refuse", "cancel", "recall", "take-back",
            "transfer", "delegate", "resolve", "add-signer", "remove-signer", "copy", "urge",
            "comment", "attach", "hand-over", "the initiator is asked, as the step says",
            "the initiator is left out", "the initiator's manager is asked",
            "the initiator is a leaver's manager", "the initiator is a leaver's substitute",
            "the initiator is refused their group's task", "transfer to the initiator is refused",
            "reassign to the initiator is refused", "add-signer to the initiator is refused",
            "passed: self", "passed with nobody", "refused: second_seat",
            "a second seat, confirmed", "no from a holder who was added",
            "no from a holder who was transferred", "no from a holder who was reassigned",
            "no from a holder who was away", "asked again, straight back",
            "asked again, in a replay", "take-back leaves: approved", "take-back leaves: rejected",
            "take-back leaves: withdrawn", "take-back leaves: delegation",
            "take-back reopens a delegation", "take-back leaves: added signer",
            "a copy from a person", "a copy from an admin", "a copy from a step",
            "hidden by the person's steps", "hidden in a task's name", "hidden inside a call",
            "hidden outside the called process", "hidden from the sender of a copy",
            "hidden despite a copy", "hidden in a caller, despite a copy"));
}

static void walk_with_moves(Trial *trial) {
    walk_run(trial, (Walk){.may_move = true});
}

Test(walk, stays_safe_when_an_admin_moves_tokens) {
    property_check(walk_with_moves, 80,
                   PARAMS("move", "refused: move_unsafe", "reject after a move", "undo of a move"));
}

static void walk_with_migrations(Trial *trial) {
    walk_run(trial, (Walk){.may_migrate = true, .may_move = random_chance(trial->random, 25)});
}

Test(walk, stays_safe_when_the_request_moves_to_newer_versions) {
    property_check(walk_with_migrations, 80,
                   PARAMS("migrate", "a newer version hides more", "reject after a migration",
                          "undo of a step of an earlier version"));
}

static void walk_with_handlers(Trial *trial) {
    bool has_admin = random_chance(trial->random, 30);
    walk_run(trial, (Walk){.has_handlers = true,
                           .may_move = has_admin,
                           .may_migrate = has_admin,
                           .checks_outlook = !has_admin && random_chance(trial->random, 30)});
}

Test(walk, compensates_each_undone_effect_once) {
    property_check(walk_with_handlers, 150,
                   PARAMS("undone by: reject", "undone by: recall", "undone by: take-back",
                          "undone by: refuse", "undone by: cancel", "undone by: void",
                          "undone by: compensate", "undone by: transaction",
                          "undone by: late-answer", "a handler runs for a call",
                          "a handler runs for a sub-process", "a step waits for its handler"));
}

static void walk_with_the_table(Trial *trial) {
    walk_run(trial, (Walk){.checks_outlook = true});
}

Test(walk, offers_what_the_designers_table_says) {
    property_check(walk_with_the_table, 60,
                   PARAMS("always and offered", "never and not offered", "sometimes and offered",
                          "sometimes and not offered"));
}
