#include "backend/platform/server/caller.h"

#include "backend/platform/server/server.h"

static const ErrorType ROLE_REQUIRED = {
    "role_required",
    ERROR_FORBIDDEN,
    {"This needs the role {roles}.", "此操作需要 {roles} 角色。"},
    {"Ask an admin for it.", "请联系管理员授予该角色。"}};

static const ErrorType DEFAULT_TENANT_REQUIRED = {
    "default_tenant_required",
    ERROR_FORBIDDEN,
    {"This concerns the whole server, so only users of the default tenant may do it.",
     "此操作涉及整个服务器，只有默认租户的用户可以执行。"},
    {"Ask whoever runs the server.", "请联系服务器的运维人员。"}};

/* In the order of their bits, which is also that of the column id_user.roles. */
static const char *const ROLE_NAMES[] = {"designer", "auditor", "admin", "service"};

bool caller_require(const Caller *caller, unsigned roles, Error *error) {
    if (caller_has(caller, roles)) {
        return true;
    }
    const char *names = strings_join(error->arena, role_names(error->arena, roles), " / ");
    return error_raise(error, &ROLE_REQUIRED, PARAMS("roles", names));
}

bool caller_require_default_tenant(const Caller *caller, Error *error) {
    return string_equals(caller->tenant, DEFAULT_TENANT) ||
           error_raise(error, &DEFAULT_TENANT_REQUIRED, NULL);
}

List role_names(Arena *arena, unsigned roles) {
    List names = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(ROLE_NAMES); i++) {
        if (roles & 1U << i) {
            list_append(arena, &names, ROLE_NAMES[i]);
        }
    }
    return names;
}

unsigned role_from_name(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(ROLE_NAMES); i++) {
        if (string_equals(name, ROLE_NAMES[i])) {
            return 1U << i;
        }
    }
    return 0;
}
