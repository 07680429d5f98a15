/* What a store holds, once it has applied each command's changes, agrees with the tokens. */
#include "tests/property/walk.h"

static const char *shown(Walk *walk, const Instance *instance) {
    return json_print(walk->arena,
                      view_instance(walk->arena, &walk->sandbox->world, instance, instance->root,
                                    walk->open_tasks, NULL, &walk->error));
}

static void check_round_trip(Walk *walk) {
    const Instance *loaded = sandbox_load(walk->sandbox, &walk->error);
    if (!loaded ||
        !string_equals(json_print(walk->arena, instance_to_document(walk->arena, loaded)),
                       walk->sandbox->document) ||
        !string_equals(shown(walk, loaded), shown(walk, walk->sandbox->instance))) {
        trial_fail(walk->trial, "the document does not survive a round trip");
    }
}

static void check_waits(Walk *walk) {
    const Changes *changes = &walk->sandbox->changes;
    bool agree = true;
    LIST_EACH (const Wait, wait, changes->waits_removed) {
        agree &= g_hash_table_remove(walk->stored_waits, NUMBER_KEY(wait->number));
    }
    LIST_EACH (const Wait, wait, changes->waits_added) {
        agree &= g_hash_table_add(walk->stored_waits, NUMBER_KEY(wait->number));
    }
    List waits = sandbox_waits(walk->sandbox);
    LIST_EACH (const Wait, wait, waits) {
        agree &= g_hash_table_contains(walk->stored_waits, NUMBER_KEY(wait->number));
    }
    if (!agree || waits.count != g_hash_table_size(walk->stored_waits)) {
        trial_fail(walk->trial, "the stored timers and jobs are not those of the tokens");
    }
}

static void check_closed_tasks_stay_closed(Walk *walk) {
    LIST_EACH (const Task, task, walk->sandbox->changes.tasks) {
        if (g_hash_table_contains(walk->closed_tasks, NUMBER_KEY(task->number))) {
            trial_fail(walk->trial, "the closed task of %s has changed", task->activity_id);
        }
        if (task->decision != DECISION_OPEN) {
            g_hash_table_add(walk->closed_tasks, NUMBER_KEY(task->number));
        }
    }
}

static bool votes_are_counted(Walk *walk, const Execution *step) {
    int approved = 0;
    int rejected = 0;
    LIST_EACH (const Task, task, sandbox_round_tasks(walk->sandbox, step->visit->round)) {
        rejected += task->decision == DECISION_REJECTED;
        approved += task->decision == DECISION_APPROVED || task->decision == DECISION_CARRIED ||
                    task->decision == DECISION_SKIPPED;
    }
    const Tally *tally = &step->tally;
    return tally->approved == approved && tally->rejected == rejected &&
           tally->completed == approved + rejected &&
           tally->completed + tally->active <= tally->instances;
}

/* Returns how many open tasks are the step's. */
static size_t check_step(Walk *walk, const Execution *step) {
    int open = 0;
    int ready = 0;
    LIST_EACH (const Task, task, walk->open_tasks) {
        bool is_its = task->execution == step->number && task->round == step->visit->round;
        open += is_its;
        ready += is_its && !task->paused_for;
    }
    if (!ready || open != step->tally.active || !votes_are_counted(walk, step)) {
        trial_fail(walk->trial, "%s has nobody who can act, or its counters are wrong",
                   step->node->id);
    }
    return (size_t)open;
}

static void check_tasks_and_rounds(Walk *walk) {
    size_t tasks = 0;
    size_t rounds = 0;
    LIST_EACH (const Execution, step,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        if (execution_asks_people(step)) {
            tasks += check_step(walk, step);
            rounds++;
        }
    }
    LIST_EACH (const Round, round, sandbox_rounds(walk->sandbox)) {
        rounds -= round->decision == DECISION_OPEN;
    }
    if (tasks != walk->open_tasks.count || rounds != 0) {
        trial_fail(walk->trial, "the open tasks and rounds are not those of the tokens");
    }
}

void check_records(Walk *walk) {
    check_round_trip(walk);
    check_waits(walk);
    check_closed_tasks_stay_closed(walk);
    check_tasks_and_rounds(walk);
}
