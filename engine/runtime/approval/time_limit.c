/* bf:timeLimit. It runs from the start of each round and, in a sequence, of each signer's turn. */
#include "engine/base/duration.h"
#include "engine/runtime/approval/holders.h"
#include "engine/runtime/approval/missing_names.h"
#include "engine/runtime/approval/unasked.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/reject/reject.h"

static const ErrorType LIMIT_TOO_LONG = {
    "time_limit_too_long",
    ERROR_REFUSED,
    {"So much working time does not pass before the year 9999.",
     "该工作时长在 9999 年之前无法用完。"},
    {"Shorten the time limit.", "请缩短处理时限。"}};

/* Months have no length in working time, so they go by the calendar. */
static int64_t due_in_working_time(Run *run, Site site) {
    const WorkingCalendar *calendar = run_calendar(run);
    const char *zone = run_time_zone(run, site.execution);
    g_autofree char *text = g_strdup(evaluate_text(run, site, site.node->time_limit));
    int64_t due_at_ms = run->world->now_ms;
    Duration limit = {0};
    bool is_read = text &&
                   duration_parse_working(g_strstrip(text), working_day_ms(calendar),
                                          __builtin_popcount(calendar->weekdays), &limit) &&
                   duration_add((Duration){.months = limit.months}, 1, zone, &due_at_ms);
    int64_t wall_ms = wall_time_of(due_at_ms, zone);
    if (!is_read || !working_time_add(calendar, limit.milliseconds, &wall_ms)) {
        run_fail(run, &LIMIT_TOO_LONG, NULL);
        run_blame(run, site.node);
    }
    return instant_of_wall_time(wall_ms, zone);
}

int64_t time_limit_due(Run *run, Site site) {
    /* This also refuses what is no duration. */
    int64_t due_at_ms = timer_due(run, site, TIMER_DURATION, site.node->time_limit, NULL);
    return site.node->counts_working_time && !run_failed(run) ? due_in_working_time(run, site)
                                                              : due_at_ms;
}

void time_limit_start(Run *run, Execution *step) {
    if (!step->node->time_limit) {
        return;
    }
    if (step->waits.count) {
        wait_remove(run, step, list_first(step->waits), "completed");
    }
    int64_t due_at_ms = time_limit_due(run, site_of(step));
    wait_add(run, step, (Wait){.kind = WAIT_TIMER, .due_at_ms = due_at_ms});
}

static bool escalate(Run *run, const Execution *step, Task *task) {
    const char *manager = escalation_target(run, step, task);
    if (manager) {
        task_hand_over(run, task, manager, "escalated");
    }
    return manager != NULL;
}

static bool reject(Run *run, Execution *step, Task *task) {
    RejectMode mode = step_reject_mode(step);
    if (mode == MODE_RETURN) {
        return reject_unasked(run, step, task, TIME_LIMIT);
    }
    if (execution_undoing(step) || step_awaits_undoing(run, step)) {
        return false;
    }
    vote_cast(run, step, task, mode == MODE_VOTE ? DECISION_REJECTED : DECISION_WITHDRAWN,
              TIME_LIMIT);
    return true;
}

/* False where it cannot be done: there is no manager, nowhere to return to, a required field to
 * fill in, or an earlier run of the step to undo. */
static bool act(Run *run, Execution *step, Task *task) {
    switch (step->node->on_time_limit) {
    case TIME_LIMIT_REMIND:
        return false;
    case TIME_LIMIT_ESCALATE:
        return escalate(run, step, task);
    case TIME_LIMIT_APPROVE:
        if (!task_reaches_somebody(run, task) || !step_may_pass_unasked(run, step) ||
            step_awaits_undoing(run, step)) {
            return false;
        }
        vote_cast(run, step, task, DECISION_SKIPPED, TIME_LIMIT);
        return true;
    case TIME_LIMIT_REJECT:
        return reject(run, step, task);
    }
    return false;
}

void time_limit_expire(Run *run, Execution *step) {
    List late = {0};
    LIST_EACH (Task, task, run_tasks_of(run, step)) {
        if (!task->paused_for) {
            list_append(run->arena, &late, task);
        }
    }
    LIST_EACH (Task, task, late) {
        if (task->decision == DECISION_OPEN && !run_failed(run) && !act(run, step, task)) {
            run_task_event(run, EVENT_TASK_REMINDED, task, TIME_LIMIT);
        }
    }
    /* Those who waited for the late ones get a time of their own. */
    const Task *next = step->is_removed ? NULL : list_first(run_tasks_of(run, step));
    if (next && !list_contains(late, next) && !step->waits.count &&
        ((Task *)list_first(late))->decision != DECISION_OPEN) {
        time_limit_start(run, step);
    }
}
