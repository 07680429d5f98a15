#include "backend/features/messages/loop.h"

#include "backend/delivery/outbox/failure.h"
#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "engine/base/duration.h"

enum {
    HOPS_MAX = 100,
    LOOP_THROWS_MAX = 1000,
};

static const int64_t LOOP_LIFE_MS = (int64_t)30 * DAY_MS;

static const ErrorType MESSAGE_LOOP = {
    "message_loop",
    ERROR_REFUSED,
    {"“{name}” comes from a loop that has thrown more than 1,000 messages or signals.",
     "“{name}”来自一个已抛出超过 1000 条消息或信号的回路。"},
    {"Some processes set each other off without end. Put a task, a job or a timer in that loop.",
     "某些流程在无休止地相互触发。请在该回路中加入任务、作业或定时器。"}};

static const Text TOO_DEEP = {
    "“{name}” follows 100 messages or signals, each of which at once made a request throw the next.",
    "“{name}”之前已有 100 条消息或信号，每一条都让申请立即抛出了下一条。"};

static const char *lineage_key(Arena *arena, const Message *message) {
    return arena_printf(arena, "%s %s", message_kind_name(message->kind), message->name);
}

void loop_trace(Arena *arena, Message *thrown, const Message *cause) {
    thrown->hops = cause ? cause->hops + 1 : 1;
    thrown->loop_id = cause ? cause->loop_id : 0;
    if (!cause || thrown->loop_id) {
        return;
    }
    Json *lineage = cause->lineage ? json_copy(arena, cause->lineage) : json_new_object(arena);
    json_put_string(arena, lineage, lineage_key(arena, cause), id_format(arena, cause->id));
    thrown->loop_id = id_parse(json_get_string(lineage, lineage_key(arena, thrown)));
    thrown->lineage = thrown->loop_id ? NULL : lineage;
}

void loop_add_count(Arena *arena, SqlRows *rows, const Message *thrown) {
    if (!thrown->loop_id) {
        return;
    }
    rows->head = "INSERT INTO ru_message_loop (id, tenant, thrown) VALUES";
    rows->tail = " ON DUPLICATE KEY UPDATE thrown = thrown + 1";
    sql_add(sql_row(arena, rows), "(%ld,%s,1)", thrown->loop_id, thrown->sender.tenant);
}

bool loop_check(Server *server, const Message *message, Error *error) {
    if (message->hops > HOPS_MAX) {
        error_raise(error, &MESSAGE_LOOP, PARAMS("name", message->name));
        return failure_reword(error, TOO_DEEP, MESSAGE_LOOP.hint);
    }
    if (!message->loop_id) {
        return true;
    }
    Sql *sql = sql_of(error->arena, "SELECT 1 FROM ru_message_loop WHERE id = %ld AND thrown > %d",
                      message->loop_id, LOOP_THROWS_MAX);
    const Result *spent = database_run(server->database, sql, error);
    return spent &&
           (!spent->rows.count || error_raise(error, &MESSAGE_LOOP, PARAMS("name", message->name)));
}

bool loop_tidy(Server *server, Arena *arena, Error *error) {
    int64_t oldest = id_lowest_at(clock_now_ms() - LOOP_LIFE_MS);
    return tidy_delete(server, sql_of(arena, "DELETE FROM ru_message_loop WHERE id < %ld", oldest),
                       error);
}
