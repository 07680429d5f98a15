#include "backend/http/route.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "designer-api/publish.h"
#include "designer-api/reject_targets.h"
#include "designer-api/versions.h"
#include "engine/definition/model/reader.h"

enum {
    FILE_NAME_MAX = 255,
    COMMENT_MAX = 4000,
};

static bool read_submission(const Request *request, Submission *submission, Error *error) {
    Arena *arena = request->arena;
    const Json *query = params_to_json(arena, PARAMS("profile", request_query(request, "profile"),
                                                     "fileName", request_query(request, "fileName"),
                                                     "comment", request_query(request, "comment")));
    *submission =
        (Submission){{request->body.data, request->body.length}, .language = request->language};
    int profile = 0;
    if (!field_choice(query, "profile", OPTIONAL, PARAMS("strict", "import"), &profile, error)) {
        return false;
    }
    submission->is_import = profile == 1;
    return access_require(&request->caller, submission->is_import ? MAY_IMPORT_MODELS : MAY_PUBLISH,
                          error) &&
           field_text(query, "fileName", OPTIONAL, FILE_NAME_MAX, &submission->file_name, error) &&
           field_text(query, "comment", OPTIONAL, COMMENT_MAX, &submission->comment, error);
}

static bool validate(Request *request, Error *error) {
    ModelStore store = repository_open(request->work);
    Submission submission;
    const Json *answer = read_submission(request, &submission, error)
                             ? designer_validate(request->arena, &store, &submission, error)
                             : NULL;
    return answer && reply_json(request, 200, answer);
}

static bool publish(Request *request, Error *error) {
    ModelStore store = repository_open(request->work);
    Submission submission;
    Json *answer = NULL;
    if (read_submission(request, &submission, error) &&
        designer_publish(request->arena, &store, &submission, &answer, error)) {
        return reply_json(request, 201, answer);
    }
    reply_error_with(request, error, answer);
    return false;
}

static const ModelVersion *find_version(Request *request, Error *error) {
    ModelStore store = repository_open(request->work);
    int64_t number = 0;
    if (!request_query_integer(request, "version", 1, INT32_MAX, &number, error)) {
        return NULL;
    }
    return store.find(store.context, request_path(request, "key"), (int)number, error);
}

static bool list_versions(Request *request, Error *error) {
    ModelStore store = repository_open(request->work);
    const char *key = request_path(request, "key");
    Page page;
    if (!request_page(request, &page, error) ||
        (key && !store.find(store.context, key, 0, error))) {
        return false;
    }
    if (key && page.after && !id_parse(page.after)) {
        return page_refuse_cursor(error);
    }
    const VersionQuery query = {key, request_query(request, "q"), page.after, page.limit};
    const Json *answer = designer_list_versions(request->arena, &store, query, error);
    return answer && reply_json(request, 200, answer);
}

static bool fetch_version(Request *request, Error *error) {
    const ModelVersion *version = find_version(request, error);
    return version && reply_json(request, 200, model_version_to_json(request->arena, version));
}

static bool fetch_file(Request *request, Error *error) {
    ModelStore store = repository_open(request->work);
    const ModelVersion *version = find_version(request, error);
    bool as_translated = false;
    ModelFile file;
    return version && request_query_bool(request, "translated", &as_translated, error) &&
           store.file(store.context, version, as_translated, &file, error) &&
           reply_file(request, arena_printf(request->arena, "%s.bpmn", version->key),
                      "application/xml", file.bytes, file.length);
}

static bool reply_targets(Request *request, List processes, Error *error) {
    Page page;
    if (!request_page(request, &page, error)) {
        return false;
    }
    const TargetQuery query = {request_query(request, "task"), page.after, page.limit,
                               request->language};
    return reply_json(request, 200, designer_reject_targets(request->arena, processes, &query));
}

static bool list_targets_of_file(Request *request, Error *error) {
    const Model *model =
        model_read(request->arena, request->body.data, request->body.length, error);
    return model && reply_targets(request, model->processes, error);
}

static bool list_targets_of_version(Request *request, Error *error) {
    Catalog catalog = catalog_open(request->server, request->arena, request->caller.tenant);
    const ModelVersion *version = find_version(request, error);
    const Definition *definition =
        version ? catalog.by_id(catalog.context, version->id, error) : NULL;
    return definition &&
           reply_targets(request, list_of_one(request->arena, definition->process), error);
}

static bool suspend(Request *request, Error *error) {
    return repository_set_suspended(request->work, request_path(request, "key"), true, error) &&
           fetch_version(request, error);
}

static bool resume(Request *request, Error *error) {
    return repository_set_suspended(request->work, request_path(request, "key"), false, error) &&
           fetch_version(request, error);
}

#define TAKES_MODEL .body = "file(application/xml)", .body_bytes_max = MODEL_BYTES_MAX

static const Route ROUTES[] = {
    {"POST", "/models/validate", MAY_SUBMIT_MODELS, validate, TAKES_MODEL,
     .summary = "Check a model. `strict` needs a designer, and `import` an admin",
     .query = "{profile?: Profile}",
     .reply =
         "{valid: boolean, findings: [Finding], report?: object, processes: [{key?, name?, executable: boolean, verdict}]}"},
    {"POST", "/models/publish", MAY_SUBMIT_MODELS, publish, TAKES_MODEL,
     .summary = "Publish the next version of each process in a file",
     .query = "{profile?: Profile, fileName?, comment?}", .status = 201,
     .reply =
         "{definitions: [ModelVersion], findings: [Finding], report?: object, processes: [{key?, name?, executable: boolean, verdict}]}"},
    {"POST", "/models/reject-targets", MAY_DESIGN, list_targets_of_file, TAKES_MODEL,
     .summary = "Where each task of a file can be rejected to", .query = "{task?}",
     .reply = "page(TaskOutlook)"},
    {"GET", "/models", MAY_READ_MODELS, list_versions,
     .summary = "List the latest version of each process", .query = "{q?}",
     .reply = "page(ModelVersion)"},
    {"GET", "/models/{key}", MAY_READ_MODELS, fetch_version,
     .summary = "Fetch a version, by default the latest", .query = "{version?: integer}",
     .reply = "ModelVersion"},
    {"GET", "/models/{key}/versions", MAY_READ_MODELS, list_versions,
     .summary = "List a process's versions, newest first", .reply = "page(ModelVersion)"},
    {"GET", "/models/{key}/xml", MAY_READ_MODELS, fetch_file,
     .summary = "Download a version as it was sent, or as the import translated it",
     .query = "{version?: integer, translated?: boolean}", .reply = "file(application/xml)"},
    {"GET", "/models/{key}/reject-targets", MAY_READ_MODELS, list_targets_of_version,
     .summary = "Where each task of a version can be rejected to",
     .query = "{version?: integer, task?}", .reply = "page(TaskOutlook)"},
    {"POST", "/models/{key}/suspend", MAY_SUSPEND_MODELS, suspend,
     .summary = "Stop a process from taking new requests", .reply = "ModelVersion"},
    {"POST", "/models/{key}/resume", MAY_SUSPEND_MODELS, resume,
     .summary = "Let it take new requests again", .reply = "ModelVersion"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Profile", "'strict'|'import'"},
    {"Finding",
     "{code, severity: 'error'|'warning'|'info', elementId?, elementName?, processKey?,"
     " line?: integer, message, hint?, trace?: [string], fix?: {title, attribute, value},"
     " name?: {kind: 'user'|'group'|'department'|'endpoint', id, hasLeft: boolean},"
     " import?: 'translated'|'assumed'|'needsPerson'}"},
    {"ModelVersion", "{id, key, version: integer, name?, description?, category?, deploymentId,"
                     " fileName?, profile: Profile, comment?, publishedBy?, publishedAt: time,"
                     " sound: boolean, suspended: boolean}"},
    {"Availability", "'never'|'sometimes'|'always'"},
    {"TaskOutlook", "{processKey?, activityId, name?, rejectTo: [string], certainKinds: [string],"
                    " targets: [{activityId, name?, isStart: boolean, offered: Availability,"
                    " candidate: Availability, kinds: [string], certainKinds: [string],"
                    " obstacle?: {code, message, elementId?}}]}"},
    {0},
};

const RouteTable model_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
