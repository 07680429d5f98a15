/* Everything that people do to a request or a task. */
#include <string.h>

#include "backend/features/actions/amend.h"
#include "backend/features/actions/answer.h"
#include "backend/features/actions/input.h"
#include "backend/features/actions/operations.h"
#include "backend/features/leavers/hand_over.h"
#include "backend/http/contract.h"
#include "backend/store/repository/catalog.h"

static bool run(Request *request, Operation *operation, bool is_minimal, Error *error) {
    operation->answer = is_minimal ? answer_briefly : answer_with_instance;
    operation->needs_open_tasks = !is_minimal;
    operation->idempotency = operation->is_trial ? (Idempotency){0} : request->idempotency;
    if (!store_run(request->server, operation, error)) {
        return false;
    }
    if (is_minimal && !operation->is_replay) {
        reply_add_header(request, "Preference-Applied", "return=minimal");
    }
    return reply_json_text(request, operation->status, operation->body);
}

/* A trial needs no comment. */
static const Shape *shape_for_trial(Arena *arena, const Shape *body) {
    Shape *relaxed = ARENA_NEW(arena, Shape);
    *relaxed = *body;
    relaxed->parts = list_copy(arena, body->parts);
    for (size_t i = 0; i < body->parts.count; i++) {
        if (string_equals(body->words.items[i], "comment")) {
            Shape *comment = ARENA_NEW(arena, Shape);
            *comment = *(const Shape *)body->parts.items[i];
            comment->is_optional = true;
            relaxed->parts.items[i] = comment;
        }
    }
    return relaxed;
}

/* The body is kept apart from the path and the query, since a variable may be named `id`. */
static const Json *read_body(Request *request, bool *is_trial, Error *error) {
    const Contract *contract = request->contract;
    const Json *query = shape_from_texts(request->arena, contract->query, request->query);
    const Json *body =
        shape_check(contract->query, query, error) ? request_json(request, error) : NULL;
    *is_trial = json_get_bool(query, "dryRun");
    const Shape *shape =
        *is_trial ? shape_for_trial(request->arena, contract->body) : contract->body;
    return body && shape_check(shape, body, error) ? body : NULL;
}

static Operation *operation_for(Request *request, const Json *body, Error *error) {
    CommandKind kind = *(const CommandKind *)request->route->subject;
    if (kind == COMMAND_START) {
        return operation_to_start(request->work, json_get_string(body, "key"), error);
    }
    const char *id = request_path(request, "id");
    return command_has(kind, NEEDS_TASK) ? operation_on_task(request->work, id, kind, error)
                                         : operation_on_instance(request->work, id, kind, error);
}

static bool act(Request *request, Error *error) {
    bool is_trial = false;
    const Json *body = read_body(request, &is_trial, error);
    Operation *operation = body ? operation_for(request, body, error) : NULL;
    if (!operation) {
        return false;
    }
    operation->is_trial = is_trial;
    command_read(request->arena, body, &operation->command);
    const char *preference = request_header(request, "Prefer");
    return run(request, operation, preference && strstr(preference, "return=minimal"), error);
}

static bool amend(Request *request, Error *error) {
    bool is_void = *(const CommandKind *)request->route->subject == COMMAND_ASK_TO_VOID;
    bool is_trial = false;
    const Json *body = read_body(request, &is_trial, error);
    Operation *start = body ? (is_void ? operation_to_void : operation_to_change)(
                                  request->work, request_path(request, "id"), body, error)
                            : NULL;
    if (start) {
        start->is_trial = is_trial;
    }
    return start && run(request, start, false, error);
}

static bool migrate(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Operation *migration = input ? operation_to_migrate(request->work, input, error) : NULL;
    return migration && run(request, migration, false, error);
}

#define AS_COMMAND                                                                                 \
    .flags = ROUTE_OWN_IDEMPOTENCY, .query = "{dryRun?: boolean}", .reply = "Instance"
#define ACTION(path, kind, access, ...)                                                            \
    { "POST", path, access, act, .subject = &(const CommandKind){kind}, AS_COMMAND, __VA_ARGS__ }

#define COMMENT "comment?: " COMMENT_TEXT
#define REASON "comment: " COMMENT_TEXT
#define USER "user: " PERSON_TEXT
#define USERS "users: [" PERSON_TEXT "](1.." G_STRINGIFY(SIGNERS_MAX) ")"
#define IDS "[string(255)]"
#define DATA_VERSION "string(64)"
#define VERSION "integer(1..2147483647)"
#define PLAN "version?: " VERSION ", mapping?: map(string), " COMMENT

static const Route ACTIONS[] = {
    ACTION("/tasks/{id}/approve", COMMAND_APPROVE, ACCESS_SIGNED_IN, .summary = "Approve a task",
           .body = "{" COMMENT ", " FORM_MEMBERS ", dataVersion?: " DATA_VERSION "}"),
    ACTION("/tasks/{id}/reject", COMMAND_REJECT, ACCESS_SIGNED_IN,
           .summary = "Return a request to an earlier step",
           .body = "{" REASON ", targets?: " IDS ", participants?: [" PERSON_TEXT
                   "], resume?: 'replay'|'carry'}"),
    ACTION("/tasks/{id}/refuse", COMMAND_REFUSE, ACCESS_SIGNED_IN,
           .summary = "Refuse a request for good", .body = "{" REASON "}"),
    ACTION("/tasks/{id}/claim", COMMAND_CLAIM, ACCESS_SIGNED_IN, .summary = "Take a group's task",
           .body = "{" COMMENT "}"),
    ACTION("/tasks/{id}/release", COMMAND_RELEASE, ACCESS_SIGNED_IN,
           .summary = "Give a claimed task back to its group", .body = "{" COMMENT "}"),
    ACTION("/tasks/{id}/reassign", COMMAND_REASSIGN, MAY_MEND_OWNED,
           .summary = "Give anybody's task to another person",
           .body = "{" COMMENT ", " USER ", secondSeat?: boolean}"),
    ACTION("/tasks/{id}/take-back", COMMAND_TAKE_BACK, ACCESS_SIGNED_IN,
           .summary = "Take back my approval, while nobody after me has acted",
           .body = "{" COMMENT "}"),
    ACTION("/tasks/{id}/transfer", COMMAND_TRANSFER, ACCESS_SIGNED_IN,
           .summary = "Give my task to somebody else",
           .body = "{" COMMENT ", " USER ", secondSeat?: boolean}"),
    ACTION("/tasks/{id}/delegate", COMMAND_DELEGATE, ACCESS_SIGNED_IN,
           .summary = "Ask somebody to work on my task and give it back",
           .body = "{" COMMENT ", " USER "}"),
    ACTION("/tasks/{id}/resolve", COMMAND_RESOLVE, ACCESS_SIGNED_IN,
           .summary = "Give a delegated task back",
           .body = "{" COMMENT ", variables?: object, dataVersion?: " DATA_VERSION "}"),
    ACTION("/tasks/{id}/add-signer", COMMAND_ADD_SIGNER, ACCESS_SIGNED_IN,
           .summary = "Add signers before, after or beside me",
           .body = "{" COMMENT ", " USERS ", position?: 'beside'|'before'|'after'}"),
    ACTION("/tasks/{id}/remove-signer", COMMAND_REMOVE_SIGNER, ACCESS_SIGNED_IN,
           .summary = "Remove a signer whom I added; an admin may remove any",
           .body = "{" COMMENT ", " USER "}"),
    ACTION("/instances/{id}/recall", COMMAND_RECALL, ACCESS_SIGNED_IN,
           .summary = "Take my request back, to amend it", .body = "{" COMMENT "}"),
    ACTION("/instances/{id}/urge", COMMAND_URGE, ACCESS_SIGNED_IN,
           .summary = "Remind those who hold my request", .body = "{" COMMENT "}"),
    ACTION("/instances/{id}/copy", COMMAND_COPY, ACCESS_SIGNED_IN,
           .summary = "Let more people read a request", .body = "{" COMMENT ", " USERS "}"),
    ACTION("/instances/{id}/comments", COMMAND_COMMENT, ACCESS_SIGNED_IN,
           .summary = "Add a comment to the audit trail", .body = "{" REASON "}"),
    {"POST", "/tasks/approve", ACCESS_SIGNED_IN, .call = tasks_approve,
     .summary = "Approve several tasks, with a result for each",
     .body = "{tasks: " IDS "(1000), dataVersions?: map(" DATA_VERSION "), " COMMENT "}",
     .reply = "{items: [TaskOutcome]}"},
    {"GET", "/users/{id}/hand-over", MAY_MANAGE_PEOPLE, .call = hand_over_survey,
     .summary = "What a person would leave behind", .reply = "Holdings"},
    {"POST", "/users/{id}/hand-over", MAY_MEND_REQUESTS, .call = hand_over,
     .summary = "Give a person's tasks, reports, posts and processes to another",
     .body = "{to: " PERSON_TEXT ", " COMMENT ", secondSeat?: boolean, parts?: [HandOverPart]}",
     .reply = "{moved: integer, failed: integer, failures: [{...HeldTask, error: Refusal}],"
              " parts: [HandOverPart]}"},
    {0},
};

static const Route STEERING[] = {
    ACTION(
        "/instances", COMMAND_START, ACCESS_SIGNED_IN, .summary = "Start a request",
        .body = "{" COMMENT ", key: " TEXT_UP_TO(PROCESS_KEY_MAX) ", businessKey?: " TEXT_UP_TO(
            BUSINESS_KEY_MAX) ", name?: string(255), applicant?: string(128), department?: string(128), " FORM_MEMBERS
                              "}",
        .status = 201),
    ACTION("/instances/{id}/cancel", COMMAND_CANCEL, ACCESS_SIGNED_IN,
           .summary = "End my request for good", .body = "{" REASON "}"),
    {"POST", "/instances/{id}/void", ACCESS_SIGNED_IN, amend, AS_COMMAND,
     .subject = &(const CommandKind){COMMAND_ASK_TO_VOID},
     .summary = "Start a request to void my completed one", .body = "{" REASON "}", .status = 201},
    {"POST", "/instances/{id}/change", ACCESS_SIGNED_IN, amend, AS_COMMAND,
     .subject = &(const CommandKind){COMMAND_ASK_TO_CHANGE},
     .summary = "Start a request that is to replace my completed one",
     .body = "{" COMMENT ", name?: string(255), " FORM_MEMBERS "}", .status = 201},
    ACTION("/instances/{id}/suspend", COMMAND_SUSPEND, MAY_MEND_OWNED,
           .summary = "Hold a request's tasks and timers", .body = "{" COMMENT "}"),
    ACTION("/instances/{id}/resume", COMMAND_RESUME, MAY_MEND_OWNED,
           .summary = "Let a suspended request go on", .body = "{" COMMENT "}"),
    ACTION("/instances/{id}/move", COMMAND_MOVE, MAY_MEND_OWNED,
           .summary = "Move tokens to other steps",
           .body =
               "{" REASON ", from?: " IDS ", executions?: " IDS ", to: " IDS ", force?: boolean}"),
    ACTION("/instances/{id}/waive", COMMAND_WAIVE, MAY_MEND_REQUESTS,
           .summary = "Let one request pass without meeting a control",
           .body = "{" REASON ", control: string(4000)}"),
    {"PATCH", "/instances/{id}/variables", MAY_SET_OWNED_VARIABLES, act,
     .subject = &(const CommandKind){COMMAND_SET_VARIABLES}, .summary = "Set variables",
     .query = "{dryRun?: boolean}", .body = "object", .reply = "Instance"},
    {0},
};

static const Route MIGRATIONS[] = {
    {"POST", "/instances/{id}/migrate", MAY_MEND_OWNED, migrate, AS_COMMAND,
     .summary = "Move a running request to a newer version; by default the latest",
     .body = "{" PLAN "}"},
    {"POST", "/processes/{key}/migrate", MAY_MEND_REQUESTS, .call = requests_migrate,
     .summary = "Move a page of one version's running requests, with a result for each",
     .query = "{dryRun?: boolean}", .body = "{fromVersion: " VERSION ", " PLAN "}",
     .reply = "page({id, name?, businessKey?, initiator?, startedAt: time, error?: Refusal})"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Refusal", "{code, message, hint?, params: object}"},
    {"HandOverPart", "'tasks'|'reports'|'departments'|'posts'|'groups'|'processes'|'steps'"},
    {"HeldTask", "{id, name?, instanceId, instanceName?, processName?}"},
    {"Holding", "{id, name, detail?}"},
    {"Holdings",
     "{taskCount: integer, tasks: [HeldTask], reports: [Holding], departments: [Holding],"
     " posts: [Holding], groups: [Holding], processes: [Holding], steps: [Holding]}"},
    {"TaskOutcome", "{id, error?: Refusal}"},
    {0},
};

const RouteTable action_routes = {
    .prefix = API_PREFIX, .tag = "Tasks", .routes = ACTIONS, .shapes = SHAPES};
const RouteTable steering_routes = {.prefix = API_PREFIX, .tag = "Requests", .routes = STEERING};
const RouteTable migration_routes = {
    .prefix = API_PREFIX, .tag = "Instances", .routes = MIGRATIONS};
