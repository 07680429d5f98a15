/* Reading instances. */
#include "backend/features/requests/changes.h"
#include "backend/features/requests/history.h"
#include "backend/features/requests/rounds.h"
#include "backend/features/requests/search.h"
#include "backend/http/route.h"
#include "engine/api/view/view.h"

static bool reply_ended_call(const Reading *reading, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT final_view FROM hi_process WHERE instance_id = %ld AND number = %d",
                      reading->stored->id, reading->number);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    if (!result) {
        return false;
    }
    Json *view = row_json(reading->arena, result_row(result), 0);
    redact_instance(reading->sight, view);
    return reply_json(reading->request, 200, view);
}

static bool reply_instance(const Reading *reading, Error *error) {
    StoredInstance *stored = reading->stored;
    const Execution *process = instance_find_execution(stored->instance, reading->number);
    if (!process) {
        return reply_ended_call(reading, error);
    }
    List open_tasks = {0};
    if (!stored_instance_open_tasks(stored, &open_tasks, error)) {
        return false;
    }
    const Json *view = view_instance(reading->arena, &stored->world, stored->instance, process,
                                     open_tasks, reading->sight, error);
    return view && reply_json(reading->request, 200, view);
}

static bool fetch(Request *request, Error *error) {
    return read_instance(request, reply_instance, error);
}

static bool list_rounds(Request *request, Error *error) {
    return read_instance(request, history_reply_rounds, error);
}

static bool list_operations(Request *request, Error *error) {
    return read_instance(request, history_reply_audit, error);
}

static bool search(Request *request, Error *error) {
    Page page;
    Cursor cursor;
    if (!cursor_read(request, &page, &cursor, error)) {
        return false;
    }
    Json *items = instances_search(request, page.limit, &cursor, error);
    return items && reply_page(request, items,
                               cursor.instance_id ? cursor_format(request->arena, cursor) : NULL);
}

static const Route ROUTES[] = {
    {"GET", "/instances", ACCESS_SIGNED_IN, search, .summary = "Search the requests that I may see",
     .query = "{" SEARCH_QUERY_MEMBERS ", summary?: boolean}", .reply = "page(InstanceSummary)"},
    {"GET", "/instances/{id}", ACCESS_SIGNED_IN, fetch, .summary = "A request, running or ended",
     .reply = "Instance"},
    {"GET", "/instances/{id}/rounds", ACCESS_SIGNED_IN, list_rounds,
     .summary = "Who was asked at each step, and what they said", .reply = "page(Round)"},
    {"GET", "/instances/{id}/audit", ACCESS_SIGNED_IN, list_operations,
     .summary = "The audit trail, oldest first", .reply = "page(Operation)"},
    {0},
};

#define INSTANCE_MEMBERS                                                                           \
    "id, key, version: integer, definitionId, processName?, name?, businessKey?, initiator?,"      \
    " status: Status, startedAt: time, endedAt?: time"

static const NamedShape SHAPES[] = {
    {"Status", "'in-review'|'returned'|'suspended'|'completed'|'refused'|'cancelled'"},
    {"Decision", "'approved'|'rejected'|'carried'|'withdrawn'|'cancelled'|'skipped'|'refused'"},
    {"Instance", "{" INSTANCE_MEMBERS ", variables: object, tasks: [Task], executions: [Execution],"
                 " timers: [{activityId, dueAt: time}], endActivityId?}"},
    {"Execution", "{id, parentId?, activityId?, active: boolean}"},
    {"InstanceSummary",
     "{" INSTANCE_MEMBERS ", current: [string], summary?: [FieldSummary], urgedAt?: time}"},
    {"Opinion", "{taskId, user?, decision: Decision, comment?, at: time, closedBy?, endReason?,"
                " endedIn: integer, carriedFrom?, " CHANGE_MARK_MEMBERS "}"},
    {"Round", "{id, instanceId, activityId, name?, roundNo: integer, participantSnapshot: [string],"
              " added: [string], removed: [string], basis?, replacements: [Replacement],"
              " sourceTaskId?, decision?: Decision, openedIn: integer, startedAt: time,"
              " endedAt?: time, opinions: [Opinion], cancelled: [Opinion]}"},
    {"Replacement", "{user?, by?, why}"},
    {"VariableChange", "{name, from?: any, to?: any, local?: boolean, instanceId?}"},
    {"Operation", "{seq: integer, at: time, actor?, via?, action, taskId?, instanceId?, comment?,"
                  " variableChanges: [VariableChange],"
                  " events: [OperationEvent], details: OperationDetails}"},
    {"OperationEvent", "{type, activityId?, taskId?, reason?, user?, instanceId?}"},
    {"OperationDetails",
     /* Of a decision, a reject and a move. */
     "{dataVersion?, approvers?: map([string]), source?, targets?: [string], resume?, mode?,"
     " failedVote?: {activityId, name?, against: [VoteAgainst]}, from?: [string], to?: [string],"
     " forced?: boolean, fromVersion?: integer, toVersion?: integer, mapping?: map(string),"
     /* Of handing on, and of a file. */
     " people?: [string], position?, secondSeat?: boolean, id?, name?, size?: integer, sha256?,"
     /* Of what came from outside. */
     " message?, signal?, messageId?, correlationId?, hops?: integer, jobId?, topic?, endpoint?,"
     " workerId?, activityId?, errorCode?, dueAt?: time, skipped?: boolean,"
     /* Of what was taken over from Flowable, or done through its API. */
     " adoptedFrom?: {url, id, definitionId?}, adoptedIds?: map(string), writtenAt?: time,"
     " author?, taskId?, process?: integer, onlyForTask?: boolean, edits?: any, ...}"},
    {"VoteAgainst", "{user?, comment?}"},
    {0},
};

const RouteTable instance_routes = {
    .prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES, .shapes = SHAPES};
