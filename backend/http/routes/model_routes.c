#include "backend/features/models/models.h"
#include "backend/http/route.h"

static ModelFile sent_file(const Request *request) {
    return (ModelFile){request->body.data, request->body.length};
}

static bool validate(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Json *answer =
        input ? models_validate(request->work, input, sent_file(request), error) : NULL;
    return answer && reply_json(request, 200, answer);
}

static bool publish(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Json *answer = NULL;
    if (input && models_publish(request->work, input, sent_file(request), &answer, error)) {
        return reply_json(request, 201, answer);
    }
    reply_error_with(request, error, answer);
    return false;
}

static bool list_targets_of_file(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Json *page =
        input ? models_list_targets_of_file(request->work, input, sent_file(request), error) : NULL;
    return page && reply_json(request, 200, page);
}

static bool fetch_file(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    ModelFile file;
    return input && models_read_file(request->work, input, &file, error) &&
           reply_file(request,
                      arena_printf(request->arena, "%s.bpmn", request_path(request, "key")),
                      "application/xml", file.bytes, file.length);
}

#define TAKES_MODEL .body = "file(application/xml)", .body_bytes_max = MODEL_BYTES_MAX

static const Route ROUTES[] = {
    {"POST", "/models/validate", MAY_SUBMIT_MODELS, validate, TAKES_MODEL,
     .summary = "Check a model. `strict` needs a designer, and `import` an admin",
     .query = "{profile?: Profile}", .reply = "Validation"},
    {"POST", "/models/publish", MAY_SUBMIT_MODELS, publish, TAKES_MODEL,
     .summary = "Publish the next version of each process in a file",
     .query = "{profile?: Profile, fileName?: string(255), comment?: string(4000)}", .status = 201,
     .reply = "Publication"},
    {"POST", "/models/reject-targets", MAY_DESIGN, list_targets_of_file, TAKES_MODEL,
     .summary = "Where each task of a file can be rejected to", .query = "{task?}",
     .reply = "page(TaskOutlook)"},
    {"POST", "/models/trial", MAY_DESIGN, .call = models_try,
     .summary = "Play steps on a model in memory, and store nothing",
     .body = "{xml, key?: string(200), startedAt?: time, steps?: [TrialStep](0..500)}",
     .reply = "Trial", .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"GET", "/models", MAY_READ_MODELS, .call = models_list,
     .summary = "List the latest version of each process", .query = "{q?}",
     .reply = "page(ModelVersion)"},
    {"GET", "/models/{key}", MAY_READ_MODELS, .call = models_fetch,
     .summary = "Fetch a version, by default the latest", .query = "{version?: Ordinal}",
     .reply = "ModelVersion"},
    {"GET", "/models/{key}/versions", MAY_READ_MODELS, .call = models_list,
     .summary = "List a process's versions, newest first", .query = "{q?}",
     .reply = "page(ModelVersion)"},
    {"GET", "/models/{key}/xml", MAY_READ_MODELS, fetch_file,
     .summary = "Download a version as it was sent, or as the import translated it",
     .query = "{version?: Ordinal, translated?: boolean}", .reply = "file(application/xml)"},
    {"GET", "/models/{key}/reject-targets", MAY_READ_MODELS, .call = models_list_targets,
     .summary = "Where each task of a version can be rejected to",
     .query = "{version?: Ordinal, task?}", .reply = "page(TaskOutlook)"},
    {"POST", "/models/{key}/suspend", MAY_SUSPEND_MODELS, .call = models_suspend,
     .summary = "Stop a process from taking new requests", .reply = "ModelVersion"},
    {"POST", "/models/{key}/resume", MAY_SUSPEND_MODELS, .call = models_resume,
     .summary = "Let it take new requests again", .reply = "ModelVersion"},
    {0},
};

#define CHECKED_MEMBERS                                                                            \
    "findings: [Finding], processes: [ProcessVerdict], report?: TranslationReport"

static const NamedShape SHAPES[] = {
    {"Ordinal", "integer(1..2147483647)"},
    {"Validation", "{valid: boolean, " CHECKED_MEMBERS "}"},
    {"Publication", "{definitions: [ModelVersion], " CHECKED_MEMBERS "}"},
    {"ProcessVerdict", "{key?, name?, executable: boolean, verdict,"
                       " controls: [{id, verdict: 'holds'|'violated'|'undecided'}]}"},
    {"TranslationReport", "{translated: [integer], assumed: [integer], needsPerson: [integer]}"},
    {"Profile", "'strict'|'import'"},
    {"Finding", "{code, severity: 'error'|'warning'|'info', elementId?, elementName?, processKey?,"
                " line?: integer, message, hint?, params?: object,"
                " terms?: [{kind: 'setting'|'element'|'shape', text, name, value?}],"
                " trace?: [string], fix?: {title, value, attribute?, form?, pointer?, condition?},"
                " run?: [TrialStep], story?: [{activityId?, text}],"
                " cures?: [{title, elementId, attribute, value}],"
                " name?: {kind: 'user'|'group'|'department'|'post'|'endpoint'|'list'|'ledger'"
                "|'column'|'process',"
                " id, hasLeft: boolean},"
                " import?: 'translated'|'assumed'|'needsPerson'}"},
    {"ModelVersion", "{id, key, version: integer, name?, description?, category?, icon?,"
                     " deploymentId, fileName?, profile: Profile, comment?, publishedBy?,"
                     " publishedAt: time, sound: boolean, suspended: boolean}"},
    {"Availability", "'never'|'sometimes'|'always'"},
    {"TaskOutlook", "{processKey?, activityId, name?, rejectTo: [string], certainKinds: [string],"
                    " targets: [{activityId, name?, isStart: boolean, offered: Availability,"
                    " candidate: Availability, kinds: [string], certainKinds: [string],"
                    " obstacle?: {code, message, elementId?}}]}"},
    {"TrialStep",
     "{action: 'start'|'approve'|'reject'|'refuse'|'reassign'|'fire'|'throw-error'"
     "|'take-back'|'recall', examplePeople?: 'some'|'none',"
     " user?: string(128), task?: string(4000), wait?: Ordinal, comment?: string(4000),"
     " variables?: object, people?: [string(128)], targets?: [string(4000)],"
     " resume?: 'replay'|'carry', errorCode?: string(4000), startEvent?: string(4000),"
     " businessKey?: string(4000), approvers?: object}"},
    {"Trial", "{now: time, starts: [TrialStart], choices: [ApproverChoice], instance?: Instance,"
              " tasks: [TrialTask], waits: [TrialWait], passed: [string],"
              " operations: [TrialOperation]}"},
    {"TrialStart", "{...Step, byPerson: boolean}"},
    {"TrialTask", "{...Task, people: [string], actions: [string], variables: object,"
                  " step: Step, reject: RejectTargets}"},
    {"TrialWait",
     "{number: integer, kind: 'timer'|'message'|'signal'|'condition'|'worker'|'endpoint',"
     " activityId, name?, dueAt?: time}"},
    {"TrialOperation",
     "{action, actor?, activityId?, comment?, at: time, details?: OperationDetails,"
     " events: [OperationEvent]}"},
    {0},
};

const RouteTable model_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
