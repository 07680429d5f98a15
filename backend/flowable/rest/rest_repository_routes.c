/* repository/deployments and process-definitions. */
#include <string.h>

#include "backend/flowable/rest/bundle.h"
#include "backend/flowable/rest/definitions.h"
#include "backend/flowable/rest/operation.h"
#include "backend/platform/support/ids.h"

#define DEFINITIONS_PATH "/repository/process-definitions"

static bool deploy(Request *request, Error *error) {
    Upload upload;
    if (!upload_read(request, &upload, error)) {
        return false;
    }
    Bundle bundle = {
        .name = arena_copy_bytes(request->arena, upload.file_name, strcspn(upload.file_name, ".")),
        .files = upload.files,
        .language = request->language};
    return field_text(request->query, "deploymentName", OPTIONAL, FLOWABLE_TEXT_MAX, &bundle.name,
                      error) &&
           field_text(request->query, "deploymentKey", OPTIONAL, FLOWABLE_TEXT_MAX, &bundle.key,
                      error) &&
           flowable_check_tenant(request->work, upload.tenant_id, error) &&
           flowable_check_tenant(request->work, request_query(request, "tenantId"), error) &&
           bundle_deploy(request->work, &bundle, error) &&
           rest_listing_reply_one(request, &DEPLOYMENTS, id_format(request->arena, bundle.id), 201,
                                  error);
}

static bool delete_deployment(Work *work, const Json *input, Error *error) {
    const char *id = json_get_string(input, "id");
    return rest_listing_find(work, &DEPLOYMENTS, id, error) &&
           bundle_delete(work, id_parse(id), filter_is_true(json_get(input, "cascade")), error);
}

/* The array of all, or else the one that the path names. */
static Json *find_resources(Request *request, Error *error) {
    const char *id = request_path(request, "id");
    const char *name = json_get_string(request->path_values, "name");
    Json *resources = rest_listing_find(request->work, &DEPLOYMENTS, id, error)
                          ? rest_listing_select(request, &RESOURCES_OF_DEPLOYMENT, id, NULL, error)
                          : NULL;
    if (!resources || !name) {
        return resources;
    }
    JSON_EACH (resource, resources) {
        if (string_equals(json_get_string(resource, "id"), name)) {
            return resource;
        }
    }
    flowable_not_found(RESOURCES_OF_DEPLOYMENT.what, name, error);
    return NULL;
}

static bool describe_resources(Request *request, Error *error) {
    Json *found = find_resources(request, error);
    if (cJSON_IsArray(found)) {
        JSON_EACH (resource, found) {
            json_remove(resource, "content");
        }
    } else if (found) {
        json_remove(found, "content");
    }
    return found && reply_json(request, 200, found);
}

static bool fetch_resource(Request *request, Error *error) {
    const Json *resource = find_resources(request, error);
    Stream file = {0};
    return resource &&
           content_open(request->work, json_get_integer(resource, "content"), &file, error) &&
           reply_download(request, json_get_string(resource, "id"),
                          json_get_string(resource, "mediaType"), file, error);
}

static bool fetch_model(Request *request, Error *error) {
    Stream file = {0};
    const char *name =
        definition_open_file(request->work, request_path(request, "id"), &file, error);
    return name && reply_download(request, name, "application/xml", file, error);
}

static const Route ROUTES[] = {
    LIST_ROUTES(DEFINITIONS_PATH, &DEFINITIONS),
    REST_ROUTE("GET", DEFINITIONS_PATH "/{id}/resourcedata", fetch_model),
    CHANGE_ROUTE("PUT", DEFINITIONS_PATH "/{id}", &DEFINITIONS, definition_update,
                 .body = "{category?: string(255), ...}", .flags = ROUTE_LONG),
    LIST_ROUTES(DEPLOYMENTS_PATH, &DEPLOYMENTS),
    {"POST", DEPLOYMENTS_PATH, MAY_USE_FLOWABLE_API, deploy, .flags = ROUTE_LONG,
     .body_bytes_max = UPLOAD_BYTES_MAX},
    {"DELETE", DEPLOYMENTS_PATH "/{id}", MAY_USE_FLOWABLE_API, .act = delete_deployment,
     .query = "{cascade?}", .flags = ROUTE_LONG},
    REST_ROUTE("GET", DEPLOYMENTS_PATH "/{id}/resources", describe_resources),
    REST_ROUTE("GET", DEPLOYMENTS_PATH "/{id}/resources/{name*}", describe_resources),
    REST_ROUTE("GET", DEPLOYMENTS_PATH "/{id}/resourcedata/{name*}", fetch_resource),
    {0},
};

const RouteTable rest_repository_routes = {PROCESS_API_TABLE(ROUTES)};
