/* An instance's timers, and the jobs that keep it from being adopted. */
#include "backend/flowable/adopt/reader.h"

#define TIMER "trigger-timer"
#define STEP_TO_BEGIN "async-continuation"
#define STEP_FOR_WORKER "external-worker-complete"

static const ErrorType JOB_UNDER_WAY = {
    "flowable_job_under_way",
    ERROR_CONFLICT,
    {"Flowable has yet to finish a job at “{activityId}”.",
     "Flowable 尚未完成“{activityId}”处的作业。"},
    {"Retry it there if it has failed. Let its job executor run until no job is due, and run this "
     "again.",
     "如果该作业已失败，请在 Flowable 中重试。让其作业执行器处理完所有到期作业，再重新运行。"}};

static bool list_jobs(const InstanceReader *reader, const char *list, const char *filter,
                      List *jobs) {
    const char *pattern = arena_printf(reader->request->arena,
                                       "/management/%s?processInstanceId={id}%s", list, filter);
    return instance_list(reader, pattern, jobs);
}

static bool has_job(List jobs, const Json *job) {
    LIST_EACH (const Json, other, jobs) {
        if (string_equals(json_get_string(other, "id"), json_get_string(job, "id"))) {
            return true;
        }
    }
    return false;
}

/* Flowable 6 does not tell a job's handler, but filters by its type. A job of the type message
 * begins its step, unless history has that as begun: then it is given no handler. */
static bool name_handlers(const InstanceReader *reader, const char *list, List jobs) {
    List timers = {0};
    List messages = {0};
    if (!list_jobs(reader, list, "&timersOnly=true", &timers) ||
        !list_jobs(reader, list, "&messagesOnly=true", &messages)) {
        return false;
    }
    LIST_EACH (Json, job, jobs) {
        const Branch *branch = branch_of(reader, job);
        const char *handler = has_job(timers, job) ? TIMER : STEP_FOR_WORKER;
        if (has_job(messages, job)) {
            handler = branch && !branch->adopted.entered_at_ms ? STEP_TO_BEGIN : NULL;
        }
        json_put_string(reader->request->arena, job, "handlerType", handler);
    }
    return true;
}

/* A job that is due may be running at this moment, and one that ends a step has done its work. One
 * that has a service task's work before it becomes that task's job here. */
static bool read_list(const InstanceReader *reader, const char *list) {
    List jobs = {0};
    if (!list_jobs(reader, list, "", &jobs) ||
        (jobs.count && !json_get(list_first(jobs), "handlerType") &&
         !name_handlers(reader, list, jobs))) {
        return false;
    }
    LIST_EACH (const Json, job, jobs) {
        const char *handler = json_get_string(job, "handlerType");
        Branch *branch = branch_of(reader, job);
        bool has_work_ahead =
            string_equals(handler, STEP_TO_BEGIN) || string_equals(handler, STEP_FOR_WORKER);
        if (string_equals(handler, TIMER) && branch) {
            int64_t due_at_ms = origin_time(job, "dueDate");
            branch->adopted.timer_due_at_ms =
                due_at_ms ? due_at_ms : origin_time(job, "createTime");
        } else if (string_equals(list, "jobs") || !has_work_ahead) {
            return error_raise(reader->request->error, &JOB_UNDER_WAY,
                               PARAMS("activityId", json_get_string(job, "elementId")));
        }
    }
    return true;
}

bool jobs_read(const InstanceReader *reader, bool is_suspended) {
    return read_list(reader, is_suspended ? "suspended-jobs" : "timer-jobs") &&
           read_list(reader, "jobs") && read_list(reader, "deadletter-jobs");
}
