/* The first start makes the default tenant and its admin. */
#include <stdio.h>

#include "backend/app/cli/subcommand.h"
#include "backend/people/directory/tenants.h"
#include "backend/platform/support/secrets.h"

static bool create(Work *work, void *password, Error *error) {
    return tenant_create(work, DEFAULT_TENANT, "Default", password, error);
}

static bool start(Server *server, void **state G_GNUC_UNUSED, Error *error) {
    Arena *arena = server->arena;
    Sql *sql = sql_of(arena, "SELECT 1 FROM id_tenant WHERE id = %s", DEFAULT_TENANT);
    const Result *tenants = database_run(server->database, sql, error);
    if (!tenants || result_row(tenants)) {
        return tenants;
    }
    const char *given = g_getenv("BACKFLOW_ADMIN_PASSWORD");
    const char *password = string_is_empty(given) ? secret_new(arena, 15) : given;
    if (!work_run(server, arena, &(Caller){.tenant = DEFAULT_TENANT}, create, (char *)password,
                  error)) {
        return error->type == &DATABASE_DUPLICATE; /* another server came first */
    }
    if (password != given) {
        const Text notice = {"The password of the user admin is shown only this once:",
                             "用户 admin 的密码只显示这一次："};
        printf("%s %s\n", text_in(notice, terminal_language()), password);
    }
    return true;
}

const ServerService first_admin_service = {.start = start};
