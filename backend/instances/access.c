#include "backend/instances/access.h"

static const ErrorType NOT_YOUR_TASK = {
    "not_your_task",
    ERROR_FORBIDDEN,
    {"This task is not yours.", "这不是您的任务。"},
    {"Your inbox lists the tasks that you may act on.", "您可以处理的任务都在待办列表中。"}};

const ErrorType ONLY_READING = {
    "not_a_participant",
    ERROR_FORBIDDEN,
    {"You may read this request, but you take no part in it.",
     "您可以查看此申请，但不是其参与人。"},
    {"Ask somebody who does to send you a copy.", "可请参与人抄送给您。"}};

static const ErrorType TRIAL_NOT_ALLOWED = {
    "trial_not_allowed",
    ERROR_FORBIDDEN,
    {"Some of this request's data is hidden from you, so you cannot try out what would follow.",
     "此申请的部分数据对您不可见，因此不能试运行。"},
    {"You can still act on the request.", "您仍可以正常处理此申请。"}};

static List hidden_by_all(Arena *arena, const Result *steps) {
    List hidden = row_strings(arena, result_row(steps), 0);
    LIST_EACH (const Row, row, steps->rows) {
        List shown = strings_without(arena, hidden, row_strings(arena, row, 0));
        hidden = strings_without(arena, hidden, shown);
    }
    return hidden;
}

bool access_check(const StoredInstance *stored, const Caller *caller, List *hidden, Error *error) {
    *hidden = (List){0};
    if (!caller->user || caller_has(caller, ROLES_THAT_SEE_ALL)) {
        return true;
    }
    Sql *sql = sql_of(stored->arena,
                      "SELECT hidden FROM hi_participant WHERE tenant = %s AND instance_id = %ld"
                      " AND (is_group = 0 AND principal = %s OR is_group = 1 AND principal IN ",
                      caller->tenant, stored->id, caller->user);
    sql_add_strings(sql, caller->groups);
    sql_add_raw(sql, ")");
    const Result *steps = stored_instance_query(stored, sql, error);
    if (!steps) {
        return false;
    }
    if (!steps->rows.count) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    *hidden = hidden_by_all(stored->arena, steps);
    return true;
}

static bool restate(const ErrorType *type, Error *error) {
    return error->type == &INSTANCE_NOT_FOUND && error_raise(error, type, NULL);
}

bool access_check_task(const StoredInstance *stored, const Caller *caller, List *hidden,
                       Error *error) {
    return access_check(stored, caller, hidden, error) || restate(&NOT_YOUR_TASK, error);
}

bool access_check_contribution(const StoredInstance *stored, const Caller *caller, Error *error) {
    Caller as_member = *caller;
    as_member.roles &= ~(unsigned)ROLE_AUDITOR;
    List hidden = {0};
    return as_member.roles == caller->roles || access_check(stored, &as_member, &hidden, error) ||
           restate(&ONLY_READING, error);
}

bool access_check_trial(List hidden, Error *error) {
    return !hidden.count || error_raise(error, &TRIAL_NOT_ALLOWED, NULL);
}

typedef struct GuardedReading {
    Reading reading;
    bool (*guard)(Reading *reading, Error *error);
    Reader reader;
} GuardedReading;

static bool guard_and_read(StoredInstance *stored, void *context, Error *error) {
    GuardedReading *guarded = context;
    guarded->reading.stored = stored;
    return guarded->guard(&guarded->reading, error) && guarded->reader(&guarded->reading, error);
}

static bool read_guarded(Request *request, GuardedReading guarded, Error *error) {
    RecordId id = {0};
    if (!record_id_parse(request->arena, request_path(request, "id"), &id)) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    guarded.reading = (Reading){.request = request, .arena = request->arena, .number = id.number};
    return stored_instance_read(request->server, request->arena, request->caller.tenant,
                                id.instance_id, guard_and_read, &guarded, error);
}

static bool guard_task(Reading *reading, Error *error) {
    return access_check(reading->stored, &reading->request->caller, &reading->hidden, error);
}

static bool guard_own_task(Reading *reading, Error *error) {
    return access_check_task(reading->stored, &reading->request->caller, &reading->hidden, error);
}

static bool guard_instance(Reading *reading, Error *error) {
    if (!access_check(reading->stored, &reading->request->caller, &reading->hidden, error)) {
        return false;
    }
    if (reading->number == ROOT_EXECUTION) {
        return true;
    }
    Sql *sql =
        sql_of(reading->arena, "SELECT 1 FROM hi_process WHERE instance_id = %ld AND number = %d",
               reading->stored->id, reading->number);
    const Result *found = stored_instance_query(reading->stored, sql, error);
    return found && (found->rows.count || error_raise(error, &INSTANCE_NOT_FOUND, NULL));
}

bool read_instance(Request *request, Reader reader, Error *error) {
    return read_guarded(request, (GuardedReading){.guard = guard_instance, .reader = reader},
                        error);
}

bool read_task(Request *request, Reader reader, Error *error) {
    return read_guarded(request, (GuardedReading){.guard = guard_task, .reader = reader}, error) ||
           restate(&TASK_NOT_FOUND, error);
}

bool read_own_task(Request *request, Reader reader, Error *error) {
    return read_guarded(request, (GuardedReading){.guard = guard_own_task, .reader = reader},
                        error) ||
           restate(&TASK_NOT_FOUND, error);
}
