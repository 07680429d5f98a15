/* Deployments, and their files. */
#include "backend/flowable/rest/listing.h"

static const Member MEMBERS[] = {
    LINKED("id", "url", DEPLOYMENTS_PATH, "id"),
    {"name", AS_TEXT, "name"},
    {"deploymentTime", AS_TIME, "deployed_at_ms"},
    {"parentDeploymentId", AS_TEXT, "id"},
    {"tenantId", AS_TEXT, "tenant_id"},
    {0},
};

static const Filter FILTERS[] = {
    {"name", by_column, "name"},
    {"category", by_column, "NULL"},
    {"parentDeploymentId", by_column, "CONCAT(id)"},
    TENANT_FILTERS,
    {0},
};

const RestListing DEPLOYMENTS = {
    .what = {"a deployment", "部署"},
    .view = "fl_deployment",
    .has_id = "id IN # AND CONCAT(id) = ?",
    .members = MEMBERS,
    .null_members = "category",
    .filters = FILTERS,
    .sorts = PARAMS("id", "", "name", "name", "deployTime", "deployed_at_ms", "tenantId", ""),
    .unique_columns = "id",
};

static const Member RESOURCE_MEMBERS[] = {
    {"id", AS_TEXT, "name"},
    {"url", AS_LINK, "CONCAT('" DEPLOYMENTS_PATH "/', deployment_id, '/resources/', name)"},
    {"contentUrl", AS_LINK,
     "CONCAT('" DEPLOYMENTS_PATH "/', deployment_id, '/resourcedata/', name)"},
    {"mediaType", AS_TEXT,
     "CASE LOWER(SUBSTRING_INDEX(name, '.', -1)) WHEN 'bpmn' THEN 'text/xml' WHEN 'xml' THEN 'text/xml'"
     " WHEN 'png' THEN 'image/png' WHEN 'txt' THEN 'text/plain' WHEN 'json' THEN 'application/json'"
     " ELSE 'application/octet-stream' END"},
    {"type", AS_TEXT, "IF(file_id IS NULL, 'resource', 'processDefinition')"},
    {"content", AS_INTEGER, "content"},
    {0},
};

const RestListing RESOURCES_OF_DEPLOYMENT = {
    .what = {"a resource", "资源"},
    .view = "fl_resource",
    .has_id = "deployment_id IN #",
    .members = RESOURCE_MEMBERS,
    .unique_columns = "name",
};
