#include "backend/features/jobs/job_failure.h"

#include "engine/runtime/behaviour/failures.h"

typedef struct Inquiry {
    const Job *job;
    const char *failure;
    bool is_mapped;
} Inquiry;

static bool inquire(StoredInstance *stored, void *context, Error *error G_GNUC_UNUSED) {
    Inquiry *inquiry = context;
    Execution *step = instance_find_execution(stored->instance, inquiry->job->execution);
    inquiry->is_mapped = step && step->node && failure_mapped(step, inquiry->failure).error_code;
    return true;
}

bool job_raise_failure(Server *server, Arena *arena, const Caller *caller, const Job *job,
                       const char *failure) {
    Error error = {.arena = arena};
    const Node *node = job_node(server, job, &error);
    /* Only the request knows which step has called the job's process. */
    bool may_be_mapped = node && (node->failure_mappings.count || job->process != ROOT_EXECUTION);
    Inquiry inquiry = {job, failure, false};
    if (!may_be_mapped ||
        !stored_instance_read(server, arena, job->tenant, job->id.instance_id, inquire, &inquiry,
                              &error) ||
        !inquiry.is_mapped) {
        return false;
    }
    Operation *raising = job_ending(arena, caller, job, COMMAND_THROW_ERROR);
    raising->command.failure = failure;
    return store_run(server, raising, &error);
}
