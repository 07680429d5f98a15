#include "tests/property/walk.h"

#include <criterion/criterion.h>

static void walk_plainly(Trial *trial) {
    walk_run(trial, (Walk){0});
}

Test(walk, keeps_the_promise_whatever_people_do) {
    property_check(walk_plainly, 200,
                   PARAMS("model with twists", "reject", "reject to several targets",
                          "reject across a sub-process", "reject across a call",
                          "undo of a parallel join", "undo of an inclusive join",
                          "undo of a countersign", "undo of a finished scope",
                          "undo of a multi-instance scope", "undo of an interrupting event",
                          "undo of a non-interrupting event", "carried", "asked again: changed",
                          "passed as a repeat", "refuse", "cancel", "recall", "take-back",
                          "transfer", "delegate", "resolve", "add-signer", "remove-signer", "copy",
                          "urge", "comment", "attach"));
}

static void walk_with_moves(Trial *trial) {
    walk_run(trial, (Walk){.may_move = true});
}

Test(walk, stays_safe_when_an_admin_moves_tokens) {
    property_check(walk_with_moves, 80,
                   PARAMS("move", "refused: move_unsafe", "reject after a move", "undo of a move"));
}

static void walk_with_the_table(Trial *trial) {
    walk_run(trial, (Walk){.checks_outlook = true});
}

Test(walk, offers_what_the_designers_table_says) {
    property_check(walk_with_the_table, 60,
                   PARAMS("always and offered", "never and not offered", "sometimes and offered",
                          "sometimes and not offered"));
}
