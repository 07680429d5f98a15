/* What is done to a request as a whole. */
#include "engine/api/command/handlers.h"
#include "engine/definition/model/patterns.h"
#include "engine/runtime/adopt/adopt.h"
#include "engine/runtime/approval/approval.h"
#include "engine/runtime/behaviour/behaviour.h"
#include "engine/runtime/behaviour/gather.h"
#include "engine/runtime/control/controls.h"
#include "engine/runtime/move/move.h"
#include "engine/runtime/reject/reject.h"
#include "engine/state/amendment.h"

static const ErrorType EXECUTION_NOT_FOUND = {
    "execution_not_found",
    ERROR_NOT_FOUND,
    {"There is no execution {executionId}, or it has ended.",
     "执行 {executionId} 不存在或已结束。"},
    {"Fetch the request again.", "请重新获取该申请。"}};

static const ErrorType NOT_SUSPENDED = {"instance_not_suspended",
                                        ERROR_CONFLICT,
                                        {"This request is not suspended.", "此申请没有被挂起。"},
                                        {"Refresh to see its status.", "请刷新，查看其状态。"}};

Execution *command_execution(Run *run) {
    Number number = run->command->execution ? run->command->execution : ROOT_EXECUTION;
    Execution *execution = instance_find_execution(run->instance, number);
    if (!execution) {
        run_fail(run, &EXECUTION_NOT_FOUND, PARAMS("executionId", run_id(run, number)));
    }
    return execution;
}

static const char *business_key_of_start(Run *run, const Execution *root) {
    const char *pattern = root->definition->process->number_pattern;
    if (run->command->start.business_key || !pattern) {
        return run->command->start.business_key;
    }
    return serial_number(run->arena, pattern,
                         wall_time_of(run->world->now_ms, run_time_zone(run, root)),
                         MAX(run->world->serial_count, 1));
}

static void note_applicant(Run *run) {
    const Command *command = run->command;
    const Directory *directory = &run->world->directory;
    Instance *instance = run->instance;
    const char *user = command->start.applicant ? command->start.applicant : command->actor.user;
    const Person *person = user ? directory->person(directory->context, user) : NULL;
    instance->initiator = user;
    instance->department = command->start.department;
    if (!instance->department && person && person->other_departments.count) {
        instance->department = person->department;
    }
    instance->applicant = applicant_describe(run->arena, directory, user, instance->department);
    if (!string_equals(user, command->actor.user)) {
        instance->filed_by = command->actor.user;
        json_put_string(run->arena, run_details(run), "filedFor", user);
    }
    if (instance->department) {
        json_put_string(run->arena, run_details(run), "department", instance->department);
    }
}

void command_start(Run *run, Subject subject G_GNUC_UNUSED) {
    const Command *command = run->command;
    if (command->adoption) {
        adopt_request(run);
        return;
    }
    const Node *start = command->start.event ? command->start.event
                                             : command->start.definition->process->scope.start;
    note_applicant(run);
    run->instance->amends = command->start.amends;
    if (command->start.amends) {
        json_put(run->arena, run_details(run), "amends",
                 amendment_link(run->arena, command->start.amends));
    }
    Execution *root = process_open(run, NULL, command->start.definition);
    root->process_state->business_key = business_key_of_start(run, root);
    root->process_state->name = command->start.name;
    if (start) {
        record_open(run, root, start, input_write(run, root, true));
    }
    input_choose_people(run, command->start.chosen_people);
    scope_start_at(run, root, start);
}

void command_cancel(Run *run, Subject subject G_GNUC_UNUSED) {
    run->instance->root->process_state->end_reason = run->command->comment;
    Cause cause = {"cancel", quote_shortened(run->arena, run->command->comment)};
    instance_end(run, STATUS_CANCELLED, cause);
}

void command_recall(Run *run, Subject subject G_GNUC_UNUSED) {
    recall_request(run);
}

void command_move(Run *run, Subject subject G_GNUC_UNUSED) {
    Execution *execution = command_execution(run);
    if (execution) {
        move_tokens(run, execution_process(execution));
    }
}

/* Without a control's id it only asks whether there is one to waive. */
void check_may_waive(Run *run, Subject subject) {
    check_may_mend(run, subject);
    if (!run_failed(run) && !run->command->control) {
        controls_check_some_to_waive(run);
    }
}

void command_waive(Run *run, Subject subject G_GNUC_UNUSED) {
    Execution *execution = command_execution(run);
    if (execution) {
        control_waive(run, execution_process(execution), run->command->control);
    }
}

void command_set_variables(Run *run, Subject subject) {
    const Command *command = run->command;
    if (subject.task) {
        check_may_reassign(run, subject);
    }
    Execution *execution = subject.task ? subject.step : command_execution(run);
    if (run_failed(run)) {
        return;
    }
    input_check_reserved(run, execution, command->variables);
    if (subject.task && command->set.is_local) {
        variables_put(run, &subject.task->locals, command->variables);
        LIST_EACH (const char, name, command->set.removed) {
            variable_remove(run, &subject.task->locals, name);
        }
        run_save_task(run, subject.task);
        return;
    }
    if (!command->set.is_local || execution->kind == EXECUTION_PROCESS) {
        record_write(run, execution,
                     (Write){.variables = command->variables, .removed = command->set.removed});
        if (subject.task && node_is_countersign(execution->node)) {
            signer_takes_variables(run, execution, subject.task);
            run_save_task(run, subject.task);
        }
        return;
    }
    variables_put(run, &execution->variables, command->variables);
    LIST_EACH (const char, name, command->set.removed) {
        variable_remove(run, &execution->variables, name);
    }
}

void command_suspend(Run *run, Subject subject G_GNUC_UNUSED) {
    run->instance->is_suspended = true;
    run_event(run, EVENT_PROCESS_SUSPENDED, run->instance->root, NULL);
}

void command_resume(Run *run, Subject subject G_GNUC_UNUSED) {
    if (!run->instance->is_suspended) {
        run_fail(run, &NOT_SUSPENDED, NULL);
    }
    run->instance->is_suspended = false;
    run_event(run, EVENT_PROCESS_RESUMED, run->instance->root, NULL);
}

void command_copy(Run *run, Subject subject) {
    readers_add(run, subject.step ? subject.step : run->instance->root, input_people(run));
}

void command_urge(Run *run, Subject subject G_GNUC_UNUSED) {
    run->instance->urged_at_ms = run->world->now_ms;
    LIST_EACH (const Task, task, run_open_tasks(run)) {
        if (!task->paused_for) {
            run_task_event(run, EVENT_TASK_REMINDED, task, "urged");
        }
    }
}

/* The audit trail keeps every command's comment. */
void command_comment(Run *run G_GNUC_UNUSED, Subject subject G_GNUC_UNUSED) {
}

void command_attach(Run *run, Subject subject G_GNUC_UNUSED) {
    run->instance->attachment_count++;
}
