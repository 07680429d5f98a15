/* What approvers and initiators do beside deciding: handing on, adding signers, taking back. */
#include "backend/features/requests/access.h"
#include "backend/http/command_body.h"
#include "backend/http/command_route.h"
#include "engine/api/view/view.h"

static bool reply_preview(const Reading *reading, Error *error) {
    Request *request = reading->request;
    StoredInstance *stored = reading->stored;
    Command approval = {
        .kind = COMMAND_APPROVE, .actor = access_actor(&request->caller), .task = reading->number};
    const Json *body = request_json(request, error);
    if (!body || !command_read_form(body, &approval, error)) {
        return false;
    }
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
     .body = "{variables?: object, approvers?: map([string])}", .reply = "PredictedRoute"},
    COMMAND_ROUTE("/tasks/{id}/take-back", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Take back my approval, while nobody after me has acted",
                  .body = "{comment?}"),
    COMMAND_ROUTE("/tasks/{id}/transfer", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Give my task to somebody else",
                  .body = "{user, comment?, secondSeat?: boolean}"),
    COMMAND_ROUTE("/tasks/{id}/delegate", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Ask somebody to work on my task and give it back",
                  .body = "{user, comment?}"),
    COMMAND_ROUTE("/tasks/{id}/resolve", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Give a delegated task back",
                  .body = "{comment?, variables?: object, dataVersion?}"),
    COMMAND_ROUTE("/tasks/{id}/add-signer", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Add signers before, after or beside me",
                  .body = "{users: [string], position?: 'before'|'after'|'beside', comment?}"),
    COMMAND_ROUTE("/tasks/{id}/remove-signer", ACCESS_SIGNED_IN, handle_task_command,
                  .summary = "Remove a signer whom I added; an admin may remove any",
                  .body = "{user, comment?}"),
    COMMAND_ROUTE("/instances/{id}/recall", ACCESS_SIGNED_IN, handle_instance_command,
                  .summary = "Take my request back, to amend it", .body = "{comment?}"),
    COMMAND_ROUTE("/instances/{id}/urge", ACCESS_SIGNED_IN, handle_instance_command,
                  .summary = "Remind those who hold my request", .body = "{comment?}"),
    COMMAND_ROUTE("/instances/{id}/copy", ACCESS_SIGNED_IN, handle_instance_command,
                  .summary = "Let more people read a request",
                  .body = "{users: [string], comment?}"),
    COMMAND_ROUTE("/instances/{id}/comments", ACCESS_SIGNED_IN, handle_instance_command,
                  .summary = "Add a comment to the audit trail", .body = "{comment}"),
    {0},
};

const RouteTable approver_action_routes = {.prefix = API_PREFIX, .tag = "Tasks", .routes = ROUTES};
