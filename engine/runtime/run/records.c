/* The tasks and rounds that a command works on. Each is read at most once, and only if needed. */
#include "engine/runtime/run/run.h"

static const ErrorType ROUND_MISSING = {
    "round_missing",
    ERROR_INTERNAL,
    {"The record of round {round} is missing.", "轮次 {round} 的记录缺失。"},
    {"Tell an administrator: the database has lost a row.", "请告知管理员：数据库丢失了记录。"}};

Task *run_task(Run *run, Number number) {
    const Records *records = &run->world->records;
    Task *task = g_tree_lookup(run->tasks, NUMBER_KEY(number));
    if (task || number <= 0 || number >= run->changes->first_number || run_failed(run) ||
        !records->task(records->context, number, &task, run->error)) {
        return task;
    }
    if (task) {
        g_tree_insert(run->tasks, NUMBER_KEY(number), task);
    }
    return task;
}

static void read_open_tasks(Run *run) {
    const Records *records = &run->world->records;
    bool is_new_instance = run->changes->first_number == ROOT_EXECUTION;
    List stored = {0};
    if (!run->has_all_open_tasks && !is_new_instance && !run_failed(run)) {
        run->has_all_open_tasks = records->open_tasks(records->context, &stored, run->error);
    }
    LIST_EACH (Task, task, stored) {
        if (!g_tree_lookup(run->tasks, NUMBER_KEY(task->number))) {
            g_tree_insert(run->tasks, NUMBER_KEY(task->number), task);
        }
    }
}

List run_open_tasks(Run *run) {
    read_open_tasks(run);
    List open = {0};
    LIST_EACH (Task, task, number_tree_values(run->arena, run->tasks)) {
        if (task->decision == DECISION_OPEN) {
            list_append(run->arena, &open, task);
        }
    }
    return open;
}

List run_tasks_of(Run *run, const Execution *execution) {
    List tasks = {0};
    if (!execution_asks_people(execution) || execution->tally.active == 0) {
        return tasks;
    }
    bool has_only_one = execution->task && execution->tally.seats == 1;
    Task *only = has_only_one ? run_task(run, execution->task) : NULL;
    LIST_EACH (Task, task, only ? list_of_one(run->arena, only) : run_open_tasks(run)) {
        if (task->decision == DECISION_OPEN && task->execution == execution->number) {
            list_append(run->arena, &tasks, task);
        }
    }
    return tasks;
}

void run_save_task(Run *run, Task *task) {
    if (g_hash_table_add(run->changed, task)) {
        g_tree_insert(run->tasks, NUMBER_KEY(task->number), task);
        list_append(run->arena, &run->changes->tasks, task);
    }
}

void run_task_event(Run *run, EventType type, const Task *task, const char *reason) {
    Event *event = ARENA_NEW(run->arena, Event);
    *event = (Event){type, task->process, task->activity_id, task->number, task->assignee, reason};
    list_append(run->arena, &run->changes->events, event);
}

void task_close(Run *run, Task *task, Decision decision, Cause cause) {
    bool is_automatic = decision == DECISION_SKIPPED || decision == DECISION_CARRIED;
    task->decision = decision;
    task->closed_by = is_automatic ? NULL : run->command->actor.user;
    task->ended_at_ms = run->world->now_ms;
    task->ended_in = run->instance->revision;
    task->end_reason = cause.reason;
    task->end_detail = cause.detail;
    run_save_task(run, task);
    if (decision == DECISION_CANCELLED) {
        run_task_event(run, EVENT_TASK_CANCELLED, task, cause.reason);
    } else {
        run_task_event(run, EVENT_TASK_COMPLETED, task, decision_name(decision));
    }
}

Round *run_round(Run *run, Number number) {
    const Records *records = &run->world->records;
    Round *round = g_hash_table_lookup(run->rounds, NUMBER_KEY(number));
    if (round || run_failed(run) || !records->round(records->context, number, &round, run->error)) {
        return round;
    }
    if (round) {
        g_hash_table_insert(run->rounds, NUMBER_KEY(number), round);
    } else {
        run_fail(run, &ROUND_MISSING, PARAMS("round", run_id(run, number)));
    }
    return round;
}

void run_save_round(Run *run, Round *round) {
    if (g_hash_table_add(run->changed, round)) {
        g_hash_table_insert(run->rounds, NUMBER_KEY(round->number), round);
        list_append(run->arena, &run->changes->rounds, round);
    }
}

List run_round_tasks(Run *run, Number round) {
    const Records *records = &run->world->records;
    List *tasks = g_hash_table_lookup(run->round_tasks, NUMBER_KEY(round));
    if (!tasks) {
        tasks = ARENA_NEW(run->arena, List);
        g_hash_table_insert(run->round_tasks, NUMBER_KEY(round), tasks);
        if (!run_failed(run)) {
            records->round_tasks(records->context, round, tasks, run->error);
        }
    }
    return *tasks;
}

void round_end(Run *run, Number round, Decision decision) {
    if (round && g_hash_table_add(run->changed, NUMBER_KEY(round))) {
        RoundEnd *end = ARENA_NEW(run->arena, RoundEnd);
        *end = (RoundEnd){round, decision, run->world->now_ms};
        list_append(run->arena, &run->changes->round_ends, end);
    }
}
