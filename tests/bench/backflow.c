/* Plays a script through Backflow's own API. */
#include "tests/bench/script.h"

static void deploy(Bench *bench, const Server *server G_GNUC_UNUSED, const Script *script) {
    for (int position = 0; position < script->step_count; position++) {
        if (script->steps[position].person) {
            bench_add_user(bench, script->steps[position].person);
        }
    }
    if (script->extras) {
        script->extras->prepare(bench);
    }
    bench_publish(bench, script->sketch);
}

static void take_step(Worker *worker, Case *request, const Step *step) {
    Arena *arena = worker->arena;
    const char *key = request->script->key;
    const char *caller = step->person ? worker_as(worker, step->person) : worker->bench->admin;
    if (step->action == ACTION_START) {
        const Extras *extras = request->script->extras;
        const char *body = arena_printf(
            arena, "{\"key\":\"%s\",\"businessKey\":\"%s-%d\",\"variables\":%s}", key, key,
            request->number, extras ? extras->variables(arena, request->number) : START_VARIABLES);
        case_note_start(worker, request,
                        worker_send(worker, caller, "POST", "/api/v1/instances", body, 201));
    } else if (step->action == ACTION_MESSAGE) {
        const char *body = arena_printf(
            arena, "{\"messageName\":\"paid\",\"correlationKey\":\"%s-%d\"}", key, request->number);
        worker_send(worker, caller, "POST", "/api/v1/process-messages", body, 200);
    } else if (step->action == ACTION_READ_INBOX) {
        const char *path = arena_printf(arena, "/api/v1/tasks?limit=%d", INBOX_PAGE_SIZE);
        expect_inbox_page(worker, worker_send(worker, caller, "GET", path, NULL, 200), "items",
                          step->person);
    } else {
        const char *path = arena_printf(arena, "/api/v1/tasks/%s/%s", request->wait_id,
                                        step->action == ACTION_REJECT ? "reject" : "approve");
        worker_send(worker, caller, "POST", path, "{\"comment\":\"Checked against the budget\"}",
                    200);
    }
}

static const char *count_finished(Arena *arena, const Script *script) {
    int command_count = 0;
    for (int position = 0; position < script->step_count; position++) {
        command_count += script->steps[position].action != ACTION_READ_INBOX;
    }
    return arena_printf(
        arena,
        "SELECT COUNT(*) FROM hi_process p WHERE process_key = '%s' AND status = 'completed'"
        " AND '%s' = IFNULL((SELECT GROUP_CONCAT(activity_id ORDER BY activity_id) FROM hi_task"
        " WHERE instance_id = p.instance_id), '')"
        " AND %d = (SELECT COUNT(*) FROM hi_operation WHERE instance_id = p.instance_id)",
        script->key, script->closed_tasks, command_count);
}

const Engine BACKFLOW = {
    .deploy = deploy,
    .take_step = take_step,
    .waits_query = "SELECT instance_id AS instance, assignee AS person,"
                   " CONCAT(instance_id, '-', number) AS id FROM ru_task",
    .count_finished = count_finished,
};
