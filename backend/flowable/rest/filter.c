#include "backend/flowable/rest/filter.h"

#include "backend/people/directory/directory.h"

enum {
    VARIABLE_FILTERS_MAX = 20
};

bool by_user(Work *work, Sql *sql, SqlText condition, const Json *value, Error *error) {
    const char *user = filter_text(value, error);
    Directory directory;
    if (!user ||
        !directory_open(work->server, work->arena, work->caller.tenant, &directory, error)) {
        return false;
    }
    const Person *person = directory.person(directory.context, user);
    condition_add(work, sql, condition, user, person ? person->groups : (List){0});
    return true;
}

bool by_variables(Work *work G_GNUC_UNUSED, Sql *sql, SqlText condition, const Json *value,
                  Error *error) {
    if (!cJSON_IsArray(value) || json_count(value) > VARIABLE_FILTERS_MAX) {
        return field_refuse(value->string,
                            (Text){"an array of at most 20 {name, value, operation}",
                                   "不超过 20 个 {name, value, operation} 的数组"},
                            error);
    }
    JSON_EACH (filter, value) {
        sql_add(sql, " AND (");
        sql_add_text(sql, condition);
        if (!variable_filter_add(sql, filter, error)) {
            return false;
        }
        sql_add(sql, " LIMIT 1)");
    }
    return true;
}
