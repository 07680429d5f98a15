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
    Standing standing = stored_standing(stored, caller);
    if ((!access_allows(caller, MAY_SEE_ALL_REQUESTS) && standing == STANDING_NONE) ||
        standing == STANDING_OWNER || access_allows(caller, MAY_ADD_TO_ANY_REQUEST)) {
        return true;
    }
    Caller as_member = access_without_roles(*caller);
    Sight *sight = NULL;
    return stored_sight(stored, &as_member, &sight, error) &&
           (sight_shows(sight, sight_entry(sight)) || error_raise(error, &ONLY_READING, NULL));
}

bool access_check_trial(Sight *sight, Error *error) {
    return !sight_hides_anything(sight) || error_raise(error, &TRIAL_NOT_ALLOWED, NULL);
}

static bool guard_instance(Reading *reading, Error *error) {
    if (!access_check(reading->stored, &reading->work->caller, reading->number, &reading->sight,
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

typedef struct GuardedReading {
    Reading reading;
    bool is_of_task;
    Reader *reader;
    Json *answer;
} GuardedReading;

static bool guard_and_read(StoredInstance *stored, void *context, Error *error) {
    GuardedReading *guarded = context;
    Reading *reading = &guarded->reading;
    reading->stored = stored;
    if (guarded->is_of_task ? !access_check_task(stored, &reading->work->caller, reading->number,
                                                 &reading->sight, error)
                            : !guard_instance(reading, error)) {
        return false;
    }
    guarded->answer = guarded->reader(reading, error);
    if (!guarded->answer && sight_hides_anything(reading->sight)) {
        error_withhold_data(error, stored->instance);
    }
    return guarded->answer;
}

static Json *read_guarded(const Work *work, const Json *input, GuardedReading guarded,
                          Error *error) {
    RecordId id = {0};
    if (!record_id_parse(work->arena, json_get_string(input, "id"), &id)) {
        error_raise(error, &INSTANCE_NOT_FOUND, NULL);
        return NULL;
    }
    guarded.reading = (Reading){work, input, work->arena, .number = id.number,
                                .context = guarded.reading.context};
    stored_instance_read(work->server, work->arena, work->caller.tenant, id.instance_id,
                         guard_and_read, &guarded, error);
    return guarded.answer;
}

Json *read_instance(const Work *work, const Json *input, Reader *reader, Error *error) {
    return read_guarded(work, input, (GuardedReading){.reader = reader}, error);
}

Json *read_instance_with(const Work *work, const Json *input, Reader *reader, void *context,
                         Error *error) {
    return read_guarded(work, input, (GuardedReading){.reading.context = context, .reader = reader},
                        error);
}

Json *read_task(const Work *work, const Json *input, Reader *reader, Error *error) {
    Json *answer =
        read_guarded(work, input, (GuardedReading){.is_of_task = true, .reader = reader}, error);
    if (!answer && error->type == &INSTANCE_NOT_FOUND) {
        error_raise(error, &TASK_NOT_FOUND, NULL);
    }
    return answer;
}
