/* Changing who holds a task, and who reads along. */
#include "engine/runtime/approval/approval.h"

void task_assign(Run *run, Task *task, const char *user, const char *why) {
    task->assignee = user;
    run_save_task(run, task);
    run_task_event(run, EVENT_TASK_ASSIGNED, task, why);
}

void task_hand_over(Run *run, Task *task, const char *user, const char *why) {
    Round *round = run_round(run, task->round);
    if (!round) {
        return;
    }
    round_replace(run, round, task->seat, task->is_delegated ? task->owner : task->assignee, user,
                  why);
    task->is_delegated = false;
    task->owner = NULL;
    task_assign(run, task, user, why);
}

void readers_add(Run *run, const Execution *execution, List people) {
    LIST_EACH (const char, user, strings_without(run->arena, people, (List){0})) {
        run_event(run, EVENT_COPIED, execution, NULL)->user = user;
    }
}
