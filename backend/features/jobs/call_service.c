/* Service tasks that call an endpoint. A call may be repeated, always under its job's id. */
#include <string.h>

#include "backend/delivery/endpoints/lanes.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/features/jobs/call_verdict.h"
#include "backend/features/jobs/job_failure.h"
#include "backend/platform/server/alarm.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/hooks.h"
#include "backend/store/jobs.h"

enum {
    FIRST_BACKOFF_MS = 5000
};

static const ErrorType ANSWER_TOO_LARGE = {
    "answer_too_large",
    ERROR_REFUSED,
    {"The endpoint's answer is larger than 1 MiB.", "接口的响应超过 1 MiB。"},
    {"Have it answer with less.", "请减少其响应内容。"}};

static const ErrorType ERROR_CODE_INVALID = {
    "error_code_invalid",
    ERROR_REFUSED,
    {"The endpoint's answer has a bpmnError that is neither a text nor a number.",
     "接口响应中的 bpmnError 既不是文本也不是数字。"},
    {"Have it give the error's code there, or null.", "请让它在此给出错误码，或给出 null。"}};

static void take_failure(Parcel *call, const Error *failure) {
    bool is_own_fault = !failure_is_passing(failure) && !error_is(failure, "instance_suspended");
    call->fate = is_own_fault ? PARCEL_REFUSED : PARCEL_UNSENT;
    error_copy(&call->failure, failure);
}

/* A call that cannot be made has a failure already. */
static Parcel *prepare_call(const Lane *lane, const Endpoint *endpoint, const Job *job,
                            Arena *arena) {
    Parcel *call = parcel_new(arena, record_id_format(arena, job->id),
                              id_format(arena, job->id.instance_id), NULL);
    call->context = job;
    Error failure = {.arena = arena};
    JobInput input;
    if (!endpoint) {
        error_raise(&failure, &ENDPOINT_NOT_FOUND, PARAMS("name", lane->name));
    } else if (job_read_input(lane->server, job, &input, &failure)) {
        RecordId process = {job->id.instance_id, job->process};
        Json *body = params_to_json(
            arena, PARAMS("id", call->id, "type", "job", "tenant", job->tenant, "instanceId",
                          record_id_format(arena, process), "processKey", job->process_key,
                          "businessKey", job->business_key, "activityId", job->activity_id));
        if (input.amends) {
            json_put_copy(arena, body, "amends", input.amends);
            call->amends = json_get_string(input.amends, "id");
        }
        if (input.undoes) {
            json_put_copy(arena, body, "undoes", input.undoes);
        }
        json_put_copy(arena, body, "variables", input.variables);
        call->body = json_print(arena, input.is_whole_body ? input.variables : body);
        return call;
    }
    take_failure(call, &failure);
    return call;
}

/* An answer that is no JSON object, such as "OK", sets nothing. */
static bool read_answer(const Parcel *call, Json **result, Error *error) {
    if (!call->answer) {
        return !call->answer_length || error_raise(error, &ANSWER_TOO_LARGE, NULL);
    }
    if (call->answer[strspn(call->answer, " \t\r\n\xEF\xBB\xBF")] != '{') {
        return true;
    }
    *result = json_parse(error->arena, call->answer, call->answer_length, error);
    return *result != NULL;
}

/* An error that cannot be read must not pass for a success. */
static bool take_error_code(Json *result, const char **code, Error *error) {
    const Json *given = json_get(result, "bpmnError");
    *code = json_is_number(given) ? json_number_text(given) : json_string(given);
    bool is_readable = *code || json_is_null(given);
    json_remove(result, "bpmnError");
    return is_readable || error_raise(error, &ERROR_CODE_INVALID, NULL);
}

/* Only for the endpoint's own failures: where its answer cannot be stored, its work is done. */
static bool raise_failure(Server *server, Arena *arena, Parcel *call) {
    const Job *job = call->context;
    bool is_raised = (call->fate == PARCEL_DELAYED || call->fate == PARCEL_REFUSED) &&
                     job_raise_failure(server, arena, &(Caller){.tenant = job->tenant}, job,
                                       call->failure.message.english);
    call->fate = is_raised ? PARCEL_ACCEPTED : call->fate;
    return is_raised;
}

static Operation *ending_of(Server *server, Arena *arena, Parcel *call) {
    const Job *job = call->context;
    Error failure = {.arena = arena};
    Json *result = NULL;
    const char *error_code = NULL;
    const Node *step = job_node(server, job, &failure);
    if (!step || !read_answer(call, &result, &failure) ||
        !take_error_code(result, &error_code, &failure)) {
        take_failure(call, &failure);
        return NULL;
    }
    /* A broker only confirms the message, and gives no answer. */
    if (!error_code && call->answer && !call_has_succeeded(call, step, result)) {
        raise_failure(server, arena, call);
        return NULL;
    }
    Operation *ending = job_ending(arena, &(Caller){.tenant = job->tenant}, job,
                                   error_code ? COMMAND_THROW_ERROR : COMMAND_FIRE);
    ending->command.error_code = error_code;
    ending->command.variables = result;
    return ending;
}

static void end_accepted(Server *server, Arena *arena, List calls) {
    List endings = {0};
    List ended_calls = {0};
    LIST_EACH (Parcel, call, calls) {
        if (raise_failure(server, arena, call)) {
            continue;
        }
        Operation *ending = call->fate == PARCEL_ACCEPTED ? ending_of(server, arena, call) : NULL;
        if (ending) {
            list_append(arena, &endings, ending);
            list_append(arena, &ended_calls, call);
        }
    }
    store_run_all(server, endings);
    for (size_t i = 0; i < endings.count; i++) {
        const Operation *ending = endings.items[i];
        if (ending->error.type) {
            take_failure(ended_calls.items[i], &ending->error);
        }
    }
}

static bool release(Server *server, const Parcel *call, Error *error) {
    const Job *job = call->context;
    int64_t now_ms = clock_now_ms();
    if (call->fate == PARCEL_UNSENT) {
        return job_postpone(server, job, now_ms + FIRST_BACKOFF_MS, error);
    }
    const Node *node = job_node(server, job, error);
    if (!node) {
        return false;
    }
    int attempts_left = call->fate == PARCEL_REFUSED ? 0 : job->attempts_left - 1;
    int64_t pause_ms =
        parcel_backoff_ms(call, FIRST_BACKOFF_MS, node->service.attempts - attempts_left);
    return job_release(server, job, attempts_left, now_ms + pause_ms, call->failure.message, error);
}

static bool call_some(Lane *lane, const Endpoint *endpoint, Error *error) {
    Arena *arena = error->arena;
    Claim claim = {.tenant = lane->tenant,
                   .kind = "endpoint",
                   .name = lane->name,
                   .holder = id_format(arena, id_new()),
                   .until_ms = lane_claim_end(endpoint),
                   .count_max = LANE_WIDTH};
    List jobs = {0};
    if (!jobs_claim(lane->server, &claim, &jobs, error) || !jobs.count) {
        return false;
    }
    List calls = {0};
    List ready = {0};
    LIST_EACH (const Job, job, jobs) {
        Parcel *call = prepare_call(lane, endpoint, job, arena);
        list_append(arena, &calls, call);
        if (call->body) {
            list_append(arena, &ready, call);
        }
    }
    if (ready.count) {
        courier_send(lane->courier, arena, endpoint, ready);
        end_accepted(lane->server, arena, ready);
    }
    LIST_EACH (const Parcel, call, calls) {
        if (call->fate != PARCEL_ACCEPTED && !release(lane->server, call, error)) {
            return false;
        }
    }
    return true;
}

static const LaneKind CALL_LANES = {
    "calls",
    {"ru_wait FORCE INDEX (by_lane) WHERE kind = 'endpoint' AND is_dead = 0 AND is_suspended = 0"},
    "name",
    call_some};

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = lanes_start(server, &CALL_LANES);
    return true;
}

const ServerService call_service = {.start = start, .stop = lanes_stop};

/* Has a new service task's call made at once. */
static void wake_calls(Server *server, List operations) {
    LIST_EACH (const Operation, operation, operations) {
        LIST_EACH (const Wait, wait, operation->changes.waits_added) {
            if (wait->kind == WAIT_ENDPOINT) {
                alarm_ring(server, CALL_LANES.name);
                return;
            }
        }
    }
}

const StoreHooks call_hooks = {.committed = wake_calls};
