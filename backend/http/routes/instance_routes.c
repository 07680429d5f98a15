/* Finding, reading and erasing requests. */
#include "backend/features/actions/input.h"
#include "backend/features/archive/erase.h"
#include "backend/features/requests/changes.h"
#include "backend/features/requests/history.h"
#include "backend/features/requests/request_page.h"
#include "backend/features/requests/rounds.h"
#include "backend/features/requests/search.h"
#include "backend/http/route.h"

static const Route ROUTES[] = {
    {"GET", "/instances", ACCESS_SIGNED_IN, .call = requests_search,
     .summary = "Search the requests that I may see",
     .query = "{" SEARCH_QUERY_MEMBERS ", summary?: boolean}", .reply = "page(InstanceSummary)"},
    {"GET", "/instances/{id}", ACCESS_SIGNED_IN, .call = request_fetch,
     .summary = "A request, running or ended", .reply = "Instance"},
    {"GET", "/instances/{id}/rounds", ACCESS_SIGNED_IN, .call = request_rounds,
     .summary = "Who was asked at each step, and what they said", .reply = "page(Round)"},
    {"GET", "/instances/{id}/audit", ACCESS_SIGNED_IN, .call = request_trail,
     .summary = "The audit trail, oldest first", .reply = "page(Operation)"},
    {"GET", "/instances/{id}/page", ACCESS_SIGNED_IN, .call = request_overview,
     .summary = "A request's form, what I may do, and who returned it", .reply = "InstancePage"},
    {"GET", "/instances/{id}/progress", ACCESS_SIGNED_IN, .call = request_progress,
     .summary = "The nodes that a request has passed, and the steps that are expected to follow",
     .reply = "Progress"},
    {"GET", "/instances/{id}/activities", ACCESS_SIGNED_IN, .call = request_activities,
     .summary = "The nodes of a request's model", .reply = "{items: [Activity], next?}"},
    {"POST", "/instances/{id}/erase", MAY_ERASE_HISTORY, .act = request_erase,
     .summary = "Erase an ended request for good, with its files and its audit trail",
     .body = "{comment: " COMMENT_TEXT "}"},
    {0},
};

#define INSTANCE_MEMBERS                                                                           \
    "id, key, version: integer, definitionId, processName?, name?, businessKey?, initiator?,"      \
    " status: Status, startedAt: time, endedAt?: time"

static const NamedShape SHAPES[] = {
    {"Status", "'in-review'|'returned'|'suspended'|'completed'|'refused'|'cancelled'|'voided'"},
    {"Decision", "'approved'|'rejected'|'carried'|'withdrawn'|'cancelled'|'skipped'|'refused'"},
    {"Instance", "{" INSTANCE_MEMBERS ", filedBy?,"
                 " variables: object, tasks: [Task], executions: [Execution],"
                 " timers: [{activityId, dueAt: time}], endActivityId?,"
                 " controls?: [ControlState], undoing?: [Undoing],"
                 " amends?: Amendment, amendment?: Amendment}"},
    {"Undoing",
     "{activityId, name?, handlerId, handlerName?, state: 'unanswered'|'queued'|'running'}"},
    {"Amendment", "{id, kind: 'void'|'change'}"},
    {"ControlState", "{id, name, state: 'pending'|'met'|'not-applicable'|'waived', at?: time,"
                     " lacks?: 'approval'|'changed'|'same-person',"
                     " approvals: [{activityId, name, user, at: time, carried: boolean}],"
                     " waiver?: {by?, reason?, at: time}}"},
    {"Execution", "{id, parentId?, activityId?, active: boolean}"},
    {"InstanceSummary",
     "{" INSTANCE_MEMBERS ", current: [string], summary?: [FieldSummary], urgedAt?: time,"
     " isRecalled: boolean, hasDeadJob: boolean}"},
    /* Only an audit pack has `saw`. */
    {"Opinion", "{taskId, user?, decision: Decision, comment?, at: time, closedBy?, endReason?,"
                " endedIn: integer, carriedFrom?, saw?: integer, " CHANGE_MARK_MEMBERS "}"},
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
     /* Of the controls that it judged, and of a waiver. */
     " controls?: [ControlState], control?,"
     /* Of the tables that it applied. */
     " decisions?: [{activityId, id, name, rules: [integer]}],"
     /* The steps whose handlers have finished. */
     " compensated?: [{activityId, name, handlerName}],"
     /* Of voiding and changing, and what the request now draws. */
     " amends?: Amendment, amendment?: Amendment, outcome?: Status,"
     " draws?: [{process: integer, ledger, account, amount: number}],"
     /* What it read of lists, ledgers and other requests. */
     " read?: [{kind: 'row'|'request'|'balance', source, key, value?: any}],"
     /* Of what came from outside. */
     " message?, signal?, messageId?, correlationId?, hops?: integer, jobId?, topic?, endpoint?,"
     " workerId?, activityId?, errorCode?, dueAt?: time, skipped?: boolean,"
     /* Of what was taken over from Flowable, or done through its API. */
     " adoptedFrom?: {url, id, definitionId?}, adoptedIds?: map(string), writtenAt?: time,"
     " author?, taskId?, process?: integer, onlyForTask?: boolean, edits?: any, ...}"},
    {"VoteAgainst", "{user?, comment?}"},
    {"InstancePage",
     "{step?: Step, states: map(FieldState), rootId, department?,"
     " actions: [string], takeBack: [string], deadJobsAt: [string], undoes: [string],"
     " recallUndoes?: [string], takeBackUndoes?: [string],"
     " returned?: {by?, at: time, action, comment?, activityId?, name?,"
     " against?: [VoteAgainst]}}"},
    {"Progress", "{passed: [string], undone: [string], ahead?: PredictedRoute}"},
    {"Activity",
     "{id, name?, type, byInitiator?: boolean, onlyFillsIn?: boolean, inHandler?: boolean,"
     " initiatorVariable?}"},
    {0},
};

const RouteTable instance_routes = {
    .prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES, .shapes = SHAPES};
