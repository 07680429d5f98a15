/* Listing and reading tasks. */
#include "backend/features/actions/input.h"
#include "backend/features/requests/changes.h"
#include "backend/features/tasks/task_list.h"
#include "backend/features/tasks/task_page.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/tasks", ACCESS_SIGNED_IN, .call = tasks_open,
     .summary = "My open tasks, or for an admin or auditor those of `assignee`",
     .query = "{assignee?, " TASK_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {"GET", "/tasks/done", ACCESS_SIGNED_IN, .call = tasks_done,
     .summary = "The tasks that I decided", .query = "{" TASK_QUERY_MEMBERS "}",
     .reply = "page(TaskRow)"},
    {"GET", "/tasks/passed", ACCESS_SIGNED_IN, .call = tasks_passed,
     .summary = "Tasks that were mine, and that others hold, have decided or must sign first",
     .query = "{" REQUEST_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {"GET", "/tasks/count", ACCESS_SIGNED_IN, .call = tasks_count,
     .summary = "How many open tasks I have, up to 1,000", .reply = "{open: integer, newest?}"},
    {"GET", "/tasks/stuck", MAY_MEND_REQUESTS, .call = tasks_stuck,
     .summary = "Open tasks that reach nobody, or only people who have left",
     .query = "{" TASK_QUERY_MEMBERS "}", .reply = "page(TaskRow)"},
    {"GET", "/tasks/{id}", ACCESS_SIGNED_IN, .call = task_fetch,
     .summary = "A task, open or closed, with its form and what I may do", .reply = "TaskDetail"},
    {"GET", "/tasks/{id}/reject-targets", ACCESS_SIGNED_IN, .call = task_reject_targets,
     .summary = "Where a reject can return to, and what it would do", .reply = "RejectTargets"},
    {"POST", "/tasks/{id}/compute", ACCESS_SIGNED_IN, .call = task_compute,
     .summary = "The form's values, states and errors, if I approved with this data",
     .body = "{variables?: object, ...}", .reply = "ComputedForm"},
    {"POST", "/tasks/{id}/preview", ACCESS_SIGNED_IN, .call = task_preview,
     .summary = "Who would be asked, and why, if I approved with this data",
     .body = "{" FORM_MEMBERS ", ...}", .reply = "PredictedRoute"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Task", "{id, instanceId, activityId, name?, assignee?, candidateUsers: [string],"
             " candidateGroups: [string], roundNo: integer, createdAt: time, dueAt?: time,"
             " decision?: Decision, closedBy?, comment?, endedAt?: time, endReason?,"
             " endedIn?: integer, carriedFrom?, paused?: boolean, delegated?: boolean, owner?,"
             " addedTo?, position?: 'beside'|'before'|'after', askedAgainFor?,"
             " changedVariables?: [string]}"},
    {"TaskRow", "{...Task, processKey, processName?, businessKey?, instanceName?,"
                " initiator?, instanceStatus: Status, summary?: [FieldSummary], urgedAt?: time,"
                " dataVersion?, isSubmission?: boolean, changedLabels?: [string],"
                " takenBack?: boolean, isRecalled: boolean, " CHANGE_MARK_MEMBERS "}"},
    {"FieldSummary", "{label, value: any, appearance?: object, field?: object}"},
    {"TaskDetail",
     "{...Task, step: Step, states: map(FieldState), actions: [string],"
     " removableSigners: [string], choices: [ApproverChoice], changes: [VariableChange],"
     " variables?: object, attachmentCount: integer, dataVersion?, laterChanges?: [VariableChange]}"},
    {"Step", "{activityId, name?, description?, form?: object, hidden: [string], writes?: [string],"
             " fields: [{name, type?: 'text'|'number'|'boolean'|'list'|'object'}],"
             " reads: [string], othersColumns: [string],"
             " decision?: {variable, options: [{name?, value: any}]}}"},
    {"RejectTargets", "{mode: 'return'|'vote'|'withdraw', items: [Target],"
                      " resume: 'replay'|'carry'|'choose', reason?, reasonCode?}"},
    {"Target", "{id, activityId, name?, kinds: [string], participants: [string], finishedAt: time,"
               " participantPolicy: 'snapshot'|'recompute'|'choose', isStart: boolean,"
               " effect: {cancels: [Task], redoes: [string], keeps: [string], repeats: [string],"
               " undoes: [string], names: map(string)}}"},
    {0},
};

const RouteTable task_routes = {
    .prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES, .shapes = SHAPES};
