/* What comes from outside: timers, messages, signals and the results of jobs. */
#include "engine/api/command/handlers.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/behaviour/failures.h"
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/run/record.h"

const ErrorType WAIT_GONE = {
    "wait_gone",
    ERROR_CONFLICT,
    {"The request no longer waits for {waitId}: it has come already, or was cancelled.",
     "申请已不再等待 {waitId}：它已经到达，或已被取消。"},
    {"Nothing has changed. Do not send it again.", "数据没有改变，无需重发。"}};

static const ErrorType NOT_WAITING = {
    "execution_not_waiting",
    ERROR_REFUSED,
    {"The execution {executionId} is at no receive task or catch event.",
     "执行 {executionId} 不在接收任务或捕获事件上。"},
    {"Name one that waits at such a step.", "请指定在此类节点上等待的执行。"}};

static const Wait *find_wait(Run *run) {
    const Wait *wait = instance_find_wait(run->instance, run->command->wait);
    if (!wait) {
        run_fail(run, &WAIT_GONE, PARAMS("waitId", run_id(run, run->command->wait)));
    }
    return wait;
}

void command_fire(Run *run, Subject subject G_GNUC_UNUSED) {
    const Wait *wait = find_wait(run);
    if (wait) {
        json_put_string(run->arena, run_details(run), "activityId", wait->activity_id);
        Execution *execution = instance_find_execution(run->instance, wait->execution);
        if (execution->node->trigger.name_expression) {
            json_put_bool(run->arena, run_details(run), "madeName", true);
        }
        trigger_fire(run, execution, wait, run->command->variables);
    }
}

void command_throw_error(Run *run, Subject subject G_GNUC_UNUSED) {
    const Wait *job = find_wait(run);
    if (!job) {
        return;
    }
    Execution *execution = instance_find_execution(run->instance, job->execution);
    json_put_string(run->arena, run_details(run), "activityId", job->activity_id);
    MappedFailure raised = run->command->failure
                               ? failure_mapped(execution, run->command->failure)
                               : (MappedFailure){run->command->error_code, execution};
    if (run->command->failure && !raised.error_code) {
        run_fail(run, &WAIT_GONE, PARAMS("waitId", run_id(run, job->number))); /* by a migration */
        return;
    }
    json_put_string(run->arena, run_details(run), "errorCode", raised.error_code);
    wait_remove(run, execution, job, NULL);
    if (execution->effect) {
        undoing_give_up(run, execution, "error");
        return;
    }
    record_receive(run, execution, run->command->variables);
    error_throw(run, raised.thrower, raised.error_code);
}

void command_reschedule(Run *run, Subject subject G_GNUC_UNUSED) {
    Wait *job = (Wait *)find_wait(run);
    if (job) {
        job->due_at_ms = job->kind == WAIT_TIMER ? run->command->due_at_ms : 0;
        json_put_string(run->arena, run_details(run), "activityId", job->activity_id);
        json_put_time(run->arena, run_details(run), "dueAt", run->command->due_at_ms);
    }
}

void command_drop_job(Run *run, Subject subject G_GNUC_UNUSED) {
    const Wait *job = find_wait(run);
    Execution *execution = job ? instance_find_execution(run->instance, job->execution) : NULL;
    if (execution && execution_undoing(execution) &&
        (execution->kind != EXECUTION_LISTENER || execution->node->is_handler)) {
        undoing_give_up(run, execution_undoing(execution), "dropped");
    } else if (execution) {
        wait_remove(run, execution, job, "dropped");
    }
}

void command_trigger(Run *run, Subject subject G_GNUC_UNUSED) {
    Execution *execution = command_execution(run);
    if (!execution) {
        return;
    }
    bool waits =
        execution->kind != EXECUTION_GROUP && execution->node && !execution->is_held &&
        !execution->effect &&
        (execution->node->kind == NODE_RECEIVE_TASK || execution->node->kind == NODE_CATCH_EVENT);
    if (execution->node && execution->node->trigger.kind == TRIGGER_CONDITION) {
        record_receive(run, execution, run->command->variables); /* its condition decides */
    } else if (waits) {
        trigger_fire(run, execution, list_first(execution->waits), run->command->variables);
    } else {
        run_fail(run, &NOT_WAITING, PARAMS("executionId", run_id(run, execution->number)));
    }
}
