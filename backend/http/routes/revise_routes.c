/* Fixing a model's file, comparing two, and what a draft would change. */
#include <string.h>

#include "backend/features/models/models.h"
#include "backend/http/route.h"
#include "backend/store/repository/repository.h"
#include "designer-api/repair.h"

static bool fix_model(Request *request, Error *error) {
    RepairFilter filter = {request_query(request, "code"), request_query(request, "elementId"),
                           request_query(request, "pointer")};
    ModelFile file = {request->body.data, request->body.length};
    return designer_repair(request->arena, &file, filter, error) &&
           reply_file(request, "fixed.bpmn", "application/xml", file.bytes, file.length);
}

static Json *compare_files(Work *work, const Json *input, Error *error) {
    const char *before = json_get_string(input, "before");
    const char *after = json_get_string(input, "after");
    return models_compare(work, (ModelFile){before, strlen(before)},
                          (ModelFile){after, strlen(after)}, error);
}

static bool load_version(Work *work, const Json *input, const char *name, ModelFile *file,
                         Error *error) {
    ModelStore store = repository_open(work);
    const ModelVersion *version = store.find(store.context, json_get_string(input, "key"),
                                             (int)json_get_integer(input, name), error);
    return version && store.file(store.context, version, true, file, error);
}

static Json *compare_versions(Work *work, const Json *input, Error *error) {
    ModelFile before;
    ModelFile after;
    return load_version(work, input, "from", &before, error) &&
                   load_version(work, input, "to", &after, error)
               ? models_compare(work, before, after, error)
               : NULL;
}

static const Route ROUTES[] = {
    {"POST", "/models/fix", MAY_DESIGN, fix_model,
     .summary = "Write the findings' fixes into a file", .query = "{code?, elementId?, pointer?}",
     .body = "file(application/xml)", .reply = "file(application/xml)",
     .flags = ROUTE_OWN_IDEMPOTENCY, .body_bytes_max = MODEL_BYTES_MAX},
    {"POST", "/models/compare", MAY_DESIGN, .call = compare_files, .summary = "Compare two files",
     .body = "{before, after}", .reply = "Comparison",
     .body_bytes_max = 3 * MODEL_BYTES_MAX /* two, and their escapes */},
    {"GET", "/models/{key}/compare", MAY_DESIGN, .call = compare_versions,
     .summary = "Compare a version with another, or with the latest",
     .query = "{from: integer(1..2147483647), to?: integer(1..2147483647)}", .reply = "Comparison"},
    {"POST", "/models/cases", MAY_READ_MODELS, .call = models_list_cases,
     .summary = "Who approves what: the cases of a process, and the steps that each passes",
     .body = "{xml, key?: string(200)}", .reply = "Cases", .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"POST", "/models/replay", MAY_DESIGN, .call = models_replay,
     .summary = "Run a draft on a page of its process's past requests, and store nothing",
     .body = "{xml, key?: string(200), after?: string(100), limit?: integer(1..10000)}",
     .reply = "Replay", .flags = ROUTE_LONG, .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Comparison",
     "{changes: [{elementId, earlierId?, element, name?, change: 'added'|'removed'|'changed',"
     " settings: [{name, before?, after?}]}], cases: [string]}"},
    {"Cases", "{items: [{when, steps: [{activityId, name}], end: 'completed'|'refused'|'stuck'}],"
              " complete: boolean}"},
    {"Replay", "{total?: integer, replayed: integer, withheld: integer, items: [ReplayDifference],"
               " next?}"},
    {"ReplayDifference", "{id, name?, businessKey?, initiator?, startedAt: time,"
                         " outcome: 'rerouted'|'stuck'|'control', gained: [AskedStep],"
                         " lost: [AskedStep], refused: boolean,"
                         " error?: {code, message, hint?, params: object}}"},
    {"AskedStep", "{activityId, name, people: [string], groups: [string]}"},
    {0},
};

const RouteTable revise_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
