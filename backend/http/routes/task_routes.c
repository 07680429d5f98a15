/* Reading one task. */
#include "backend/features/actions/input.h"
#include "backend/features/requests/changes.h"
#include "backend/features/tasks/task_page.h"
#include "backend/http/route.h"
#include "engine/api/view/view.h"

static bool reply_reject_targets(const Reading *reading, Error *error) {
    StoredInstance *stored = reading->stored;
    Request *request = reading->request;
    Actor actor = access_actor(&request->caller);
    Json *targets = view_reject_targets(reading->arena, &stored->world, stored->instance,
                                        reading->number, &actor, request->language, error);
    JSON_EACH (target, json_get(targets, "items")) {
        redact_tasks(reading->sight, json_get(json_get(target, "effect"), "cancels"));
    }
    return targets && reply_json(request, 200, targets);
}

static bool list_reject_targets(Request *request, Error *error) {
    return read_task(request, reply_reject_targets, error);
}

static bool fetch(Request *request, Error *error) {
    return read_task(request, task_page_reply, error);
}

static bool reply_preview(const Reading *reading, Error *error) {
    Request *request = reading->request;
    StoredInstance *stored = reading->stored;
    Command approval = {
        .kind = COMMAND_APPROVE, .actor = access_actor(&request->caller), .task = reading->number};
    const Json *body = request_input(request, error);
    if (!body) {
        return false;
    }
    command_read_form(body, &approval);
    const Json *route = view_route(reading->arena, &stored->world, stored->instance, &approval,
                                   reading->sight, request->language, error);
    return route && reply_json(request, 200, route);
}

static bool preview(Request *request, Error *error) {
    return read_task(request, reply_preview, error);
}

static const Route ROUTES[] = {
    {"POST", "/tasks/{id}/preview", ACCESS_SIGNED_IN, preview,
     .summary = "Who would be asked, and why, if I approved with this data",
     .body = "{" FORM_MEMBERS ", ...}", .reply = "PredictedRoute"},
    {"GET", "/tasks/{id}", ACCESS_SIGNED_IN, fetch,
     .summary = "A task, open or closed, with its form and what I may do", .reply = "TaskDetail"},
    {"GET", "/tasks/{id}/reject-targets", ACCESS_SIGNED_IN, list_reject_targets,
     .summary = "Where a reject can return to, and what it would do", .reply = "RejectTargets"},
    {0},
};

#define TASK_MEMBERS                                                                               \
    "id, instanceId, activityId, name?, assignee?, candidateUsers: [string],"                      \
    " candidateGroups: [string], roundNo: integer, createdAt: time, dueAt?: time,"                 \
    " decision?: Decision, closedBy?, comment?, endedAt?: time, endReason?, endedIn?: integer,"    \
    " carriedFrom?, paused?: boolean, delegated?: boolean, owner?, addedTo?,"                      \
    " position?: 'beside'|'before'|'after',"                                                       \
    " askedAgainFor?, changedVariables?: [string]"

static const NamedShape SHAPES[] = {
    {"Task", "{" TASK_MEMBERS "}"},
    {"TaskRow", "{" TASK_MEMBERS ", processKey, processName?, businessKey?, instanceName?,"
                " initiator?, instanceStatus: Status, summary?: [FieldSummary], urgedAt?: time,"
                " dataVersion?, isSubmission?: boolean, changedLabels?: [string],"
                " takenBack?: boolean, " CHANGE_MARK_MEMBERS "}"},
    {"FieldSummary", "{label, value: any, appearance?: object}"},
    {"TaskDetail",
     "{" TASK_MEMBERS ", step: Step, actions: [string],"
     " removableSigners: [string], choices: [ApproverChoice], changes: [VariableChange],"
     " variables?: object, attachmentCount: integer, dataVersion?, laterChanges?: [VariableChange]}"},
    {"Step", "{activityId, name?, form?: object, hidden: [string], writes?: [string],"
             " fields: [{name, type?: 'text'|'number'|'boolean'|'list'|'object'}],"
             " reads: [string], othersColumns: [string],"
             " decision?: {variable, options: [{name?, value: any}]}}"},
    {"RejectTargets", "{mode: 'return'|'vote'|'withdraw', items: [Target],"
                      " resume: 'replay'|'carry'|'choose', reason?, reasonCode?}"},
    {"Target",
     "{id, activityId, name?, kinds: [string], participants: [string], finishedAt: time,"
     " participantPolicy: 'snapshot'|'recompute'|'choose', isStart: boolean,"
     " effect: {cancels: [Task], redoes: [string], keeps: [string], repeats: [string], names: map(string)}}"},
    {0},
};

const RouteTable task_routes = {
    .prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES, .shapes = SHAPES};
