/* Plays a script through Flowable's REST API, with one request for each step. */
#include "tests/bench/script.h"
#include "tests/support/model_sketch.h"

#define RUNTIME "/process-api/runtime"

/* START_VARIABLES, as Flowable takes them. */
static const char VARIABLES[] = "[{\"name\":\"title\",\"value\":\"Office lease\"},"
                                "{\"name\":\"counterparty\",\"value\":\"Example Ltd\"},"
                                "{\"name\":\"amount\",\"value\":12800.50},"
                                "{\"name\":\"category\",\"value\":\"rent\"},"
                                "{\"name\":\"urgent\",\"value\":false},"
                                "{\"name\":\"signers\",\"value\":[\"s1\",\"s2\",\"s3\"]}]";

Server flowable_start(Bench *bench) {
    return server_start(bench,
                        PARAMS(bench->settings.peer, "run", "0", bench->socket,
                               "--peer.countersigns-without-jobs=true"),
                        "Tomcat started on port ");
}

static void deploy(Bench *bench, const Server *server, const Script *script) {
    Worker worker;
    worker_open(&worker, bench, server);
    const char *body = arena_printf(
        worker.arena,
        "--part\r\nContent-Disposition: form-data; name=\"file\"; filename=\"%s.bpmn\"\r\n\r\n"
        "%s\r\n--part--\r\n",
        script->key, sketch_to_xml(worker.arena, script->sketch));
    worker_send(&worker, "Content-Type: multipart/form-data; boundary=part\r\n", "POST",
                "/process-api/repository/deployments", body, 201);
    worker_close(&worker);
}

static const char *header_of(Arena *arena, const char *person) {
    GString *credentials = arena_string_buffer(arena);
    g_string_printf(credentials, "%s:", person ? person : "admin");
    g_autofree char *encoded = g_base64_encode((guchar *)credentials->str, credentials->len);
    return arena_printf(arena, "Authorization: Basic %s\r\n", encoded);
}

static void take_step(Worker *worker, Case *request, const Step *step) {
    Arena *arena = worker->arena;
    const char *key = request->script->key;
    const char *caller = header_of(arena, step->person);
    if (step->action == ACTION_START) {
        const char *body = arena_printf(
            arena, "{\"processDefinitionKey\":\"%s\",\"businessKey\":\"%s-%d\",\"variables\":%s}",
            key, key, request->number, VARIABLES);
        case_note_start(
            worker, request,
            worker_send(worker, caller, "POST", RUNTIME "/process-instances", body, 201));
    } else if (step->action == ACTION_MESSAGE) {
        worker_send(worker, caller, "PUT",
                    arena_printf(arena, RUNTIME "/executions/%s", request->wait_id),
                    "{\"action\":\"messageEventReceived\",\"messageName\":\"paid\"}", 204);
    } else if (step->action == ACTION_READ_INBOX) {
        const char *path =
            arena_printf(arena, RUNTIME "/tasks?assignee=%s&sort=createTime&order=desc&size=%d",
                         step->person, INBOX_PAGE_SIZE);
        expect_inbox_page(worker, worker_send(worker, caller, "GET", path, NULL, 200), "data",
                          step->person);
    } else if (step->action == ACTION_REJECT) {
        const char *path =
            arena_printf(arena, RUNTIME "/process-instances/%s/change-state", request->instance_id);
        worker_send(worker, caller, "POST", path,
                    "{\"cancelActivityIds\":[\"legal\",\"finance\"],"
                    "\"startActivityIds\":[\"manager\"]}",
                    200);
    } else {
        worker_send(worker, caller, "POST",
                    arena_printf(arena, RUNTIME "/tasks/%s", request->wait_id),
                    "{\"action\":\"complete\"}", 200);
    }
}

static const char *count_finished(Arena *arena, const Script *script) {
    return arena_printf(
        arena,
        "SELECT COUNT(*) FROM flowable.ACT_HI_PROCINST p WHERE BUSINESS_KEY_ LIKE '%s-%%'"
        " AND END_ACT_ID_ = 'end' AND DELETE_REASON_ IS NULL"
        " AND '%s' = IFNULL((SELECT GROUP_CONCAT(TASK_DEF_KEY_ ORDER BY TASK_DEF_KEY_)"
        " FROM flowable.ACT_HI_TASKINST WHERE PROC_INST_ID_ = p.ID_ AND END_TIME_ IS NOT NULL), '')",
        script->key, script->closed_tasks);
}

const Engine FLOWABLE = {
    .deploy = deploy,
    .take_step = take_step,
    .waits_query =
        "SELECT PROC_INST_ID_ AS instance, ASSIGNEE_ AS person, ID_ AS id FROM flowable.ACT_RU_TASK"
        " UNION ALL SELECT PROC_INST_ID_, '', EXECUTION_ID_ FROM flowable.ACT_RU_EVENT_SUBSCR",
    .count_finished = count_finished,
};
