#include "backend/people/directory/privileged.h"

enum {
    PRIVILEGED_ROLES = ROLE_ADMIN | ROLE_SERVICE
};

bool user_is_privileged(const User *user) {
    return user->roles & PRIVILEGED_ROLES;
}

bool user_is_admin(const User *user) {
    return user->roles & ROLE_ADMIN && !user->is_service_account;
}

bool users_load_privileged(Work *work, List *users, Error *error) {
    Sql *sql = sql_new(work->arena);
    user_add_select(sql, work->caller.tenant);
    sql_add(sql, " AND (u.roles & %d OR u.is_service_account)", PRIVILEGED_ROLES);
    const Result *found = work_read(work, sql, error);
    LIST_EACH (const Row, row, found ? found->rows : (List){0}) {
        list_append(work->arena, users, user_from_row(work->arena, row));
    }
    return found;
}
