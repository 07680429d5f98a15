#include "backend/http/route.h"
#include "backend/people/directory/organisation.h"
#include "backend/people/directory/tenants.h"
#include "backend/people/sign_in/password.h"

static const Route ROUTES[] = {
    {"GET", "/tenants", ACCESS_OPERATOR, .listing = &TENANT_LIST, .summary = "List tenants",
     .query = "{q?}", .reply = "page(Tenant)"},
    {"POST", "/tenants", ACCESS_OPERATOR, .call = tenant_add,
     .summary = "Add a tenant, with its first user, admin",
     .body = "{id: " ID_SHAPE ", name: " NAME_SHAPE ", adminPassword: " PASSWORD_SHAPE "}",
     .reply = "Tenant", .status = 201},
    {"PATCH", "/tenants/{id}", ACCESS_OPERATOR, .call = tenant_change,
     .summary = "Rename a tenant, or shut its users out", .body = "{name?, disabled?: boolean}",
     .reply = "Tenant"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Tenant", "{id, name, disabled: boolean, createdAt: time, userCount: integer}"},
    {0},
};

const RouteTable tenant_routes = {
    .prefix = API_PREFIX, .tag = "Operations", .routes = ROUTES, .shapes = SHAPES};
