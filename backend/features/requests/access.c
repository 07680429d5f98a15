#include "backend/features/requests/access.h"

#include "engine/sight/quoting.h"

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

bool access_check(const StoredInstance *stored, const Caller *caller, Number process, Sight **sight,
                  Error *error) {
    return stored_sight(stored, caller, sight, error) &&
           (sight_shows(*sight, process) || error_raise(error, &INSTANCE_NOT_FOUND, NULL));
}

bool access_check_task(StoredInstance *stored, const Caller *caller, Number task, Sight **sight,
                       Error *error) {
    const Task *found = stored_sight(stored, caller, sight, error)
                            ? stored_instance_task(stored, task, error)
                            : NULL;
    return found &&
           (sight_shows(*sight, found->process) || error_raise(error, &TASK_NOT_FOUND, NULL));
}

bool access_check_contribution(const StoredInstance *stored, const Caller *caller, Error *error) {
    if (!access_allows(caller, MAY_SEE_ALL_REQUESTS) ||
        access_allows(caller, MAY_ADD_TO_ANY_REQUEST)) {
        return true;
    }
    Caller as_member = *caller;
    as_member.roles = 0;
    Sight *sight = NULL;
    return stored_sight(stored, &as_member, &sight, error) &&
           (sight_shows(sight, sight_entry(sight)) || error_raise(error, &ONLY_READING, NULL));
}

bool access_check_trial(Sight *sight, Error *error) {
    return !sight_hides_anything(sight) || error_raise(error, &TRIAL_NOT_ALLOWED, NULL);
}

typedef struct GuardedReading {
    Reading reading;
    bool (*guard)(Reading *reading, Error *error);
    Reader reader;
} GuardedReading;

static bool guard_and_read(StoredInstance *stored, void *context, Error *error) {
    GuardedReading *guarded = context;
    guarded->reading.stored = stored;
    if (!guarded->guard(&guarded->reading, error)) {
        return false;
    }
    bool is_read = guarded->reader(&guarded->reading, error);
    if (!is_read && sight_hides_anything(guarded->reading.sight)) {
        error_withhold_data(error, stored->instance);
    }
    return is_read;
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
    return access_check_task(reading->stored, &reading->request->caller, reading->number,
                             &reading->sight, error);
}

static bool guard_instance(Reading *reading, Error *error) {
    if (!access_check(reading->stored, &reading->request->caller, reading->number, &reading->sight,
                      error)) {
        return false;
    }
    if (reading->number == ROOT_EXECUTION || reading->sight) {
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
           (error->type == &INSTANCE_NOT_FOUND && error_raise(error, &TASK_NOT_FOUND, NULL));
}
