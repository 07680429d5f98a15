/* Fixing a model's file, and comparing two. */
#include <string.h>

#include "backend/features/models/models.h"
#include "backend/http/route.h"
#include "backend/store/repository/repository.h"
#include "designer-api/compare.h"
#include "designer-api/repair.h"

static bool fix_model(Request *request, Error *error) {
    RepairFilter filter = {request_query(request, "code"), request_query(request, "elementId")};
    ModelFile file = {request->body.data, request->body.length};
    return designer_repair(request->arena, &file, filter, error) &&
           reply_file(request, "fixed.bpmn", "application/xml", file.bytes, file.length);
}

static bool field_model(const Json *object, const char *name, ModelFile *file, Error *error) {
    bool is_read = field_text(object, name, REQUIRED, MODEL_BODY_BYTES_MAX, &file->bytes, error);
    file->length = is_read ? strlen(file->bytes) : 0;
    return is_read;
}

static bool reply_comparison(Request *request, ModelFile before, ModelFile after, Error *error) {
    const Json *comparison = designer_compare(request->arena, before, after, error);
    return comparison && reply_json(request, 200, comparison);
}

static bool compare_files(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    ModelFile before;
    ModelFile after;
    return body && fields_only(body, PARAMS("before", "after"), error) &&
           field_model(body, "before", &before, error) &&
           field_model(body, "after", &after, error) &&
           reply_comparison(request, before, after, error);
}

static bool load_version(Request *request, const char *parameter, ModelFile *file, Error *error) {
    ModelStore store = repository_open(request->work);
    int64_t number = 0;
    if (!request_query_integer(request, parameter, 1, INT32_MAX, &number, error)) {
        return false;
    }
    const ModelVersion *version =
        store.find(store.context, request_path(request, "key"), (int)number, error);
    return version && store.file(store.context, version, true, file, error);
}

static bool compare_versions(Request *request, Error *error) {
    const char *from = NULL;
    ModelFile before;
    ModelFile after;
    return field_text(request->query, "from", REQUIRED, SIZE_MAX, &from, error) &&
           load_version(request, "from", &before, error) &&
           load_version(request, "to", &after, error) &&
           reply_comparison(request, before, after, error);
}

static const Route ROUTES[] = {
    {"POST", "/models/fix", MAY_DESIGN, fix_model,
     .summary = "Write the findings' safe defaults into a file", .query = "{code?, elementId?}",
     .body = "file(application/xml)", .reply = "file(application/xml)",
     .flags = ROUTE_OWN_IDEMPOTENCY, .body_bytes_max = MODEL_BYTES_MAX},
    {"POST", "/models/compare", MAY_DESIGN, compare_files, .summary = "Compare two files",
     .body = "{before, after}", .reply = "Comparison", .body_bytes_max = 2 * MODEL_BODY_BYTES_MAX},
    {"GET", "/models/{key}/compare", MAY_DESIGN, compare_versions,
     .summary = "Compare a version with another, or with the latest",
     .query = "{from: integer, to?: integer}", .reply = "Comparison"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Comparison", "{changes: [{elementId, element, name?, change: 'added'|'removed'|'changed',"
                   " settings: [{name, before?, after?}]}]}"},
    {0},
};

const RouteTable revise_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
