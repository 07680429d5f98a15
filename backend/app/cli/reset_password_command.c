#include <stdio.h>

#include "backend/app/cli/maintenance.h"
#include "backend/people/directory/tenants.h"
#include "backend/people/directory/users.h"
#include "backend/people/sign_in/second_factor.h"
#include "backend/platform/support/secrets.h"

typedef struct Reset {
    const char *user;
    const char *password;
} Reset;

static bool save_password(Work *work, void *context, Error *error) {
    const Reset *reset = context;
    const Json *fields = params_to_json(work->arena, PARAMS("password", reset->password));
    return second_factor_remove(work, params_to_json(work->arena, PARAMS("id", reset->user)),
                                error) &&
           user_save(work, reset->user, fields, error);
}

static bool reset_password(Server *server, List arguments, Error *error) {
    Reset reset = {arguments.count ? list_first(arguments) : FIRST_ADMIN,
                   secret_new(server->arena, 15)};
    const Caller caller = {.tenant = arguments.count > 1 ? list_last(arguments) : DEFAULT_TENANT};
    if (!maintenance_connect(server, error) ||
        !work_run(server, server->arena, &caller, save_password, &reset, error)) {
        return false;
    }
    puts(reset.password);
    return true;
}

const Subcommand reset_password_command = {
    "reset-password",
    {"Give the admin, or another user, a new password", "为管理员或其他用户重置密码"},
    .usage = "[USER [TENANT]] - give a user, by default admin, a new password, and print it",
    .arguments_max = 2,
    .work = reset_password};
