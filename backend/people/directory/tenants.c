#include "backend/people/directory/tenants.h"

#include "backend/people/directory/organisation.h"
#include "backend/people/directory/user.h"
#include "backend/people/sign_in/password.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/clock.h"

bool tenant_create(Work *work, const char *id, const char *name, const char *admin_password,
                   Error *error) {
    Arena *arena = work->arena;
    if (!identity_check_id(id, error)) {
        return false;
    }
    const User admin = {.person = {.id = FIRST_ADMIN, .name = "Admin"},
                        .password_hash = password_hash(arena, admin_password),
                        .roles = ROLES_ALL,
                        .created_at_ms = clock_now_ms()};
    Sql *sql = sql_of(arena, "INSERT INTO id_tenant (id, name, created_at_ms) VALUES (%s, %s, %ld)",
                      id, name, admin.created_at_ms);
    users_add_writes(sql, id, list_of_one(arena, &admin));
    const Json *details = changes_between(arena, NULL, params_to_json(arena, PARAMS("name", name)));
    return work_write(work, sql, error) &&
           audit_log_add(work, "tenant.created", id, details, error);
}
