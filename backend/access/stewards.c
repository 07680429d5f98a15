#include "backend/access/stewards.h"

const Stewardship *access_stewardship(const Caller *caller, const char *key, Standing standing) {
    const Stewardship *widest = NULL;
    LIST_EACH (const Stewardship, held, caller->stewardships) {
        if (held->standing >= standing && string_equals(held->key, key) &&
            (!widest || widest->is_limited)) {
            widest = held;
        }
    }
    return widest;
}

const Stewardship *access_stewardship_over(const Caller *caller, const char *key,
                                           const char *department) {
    const Stewardship *highest = NULL;
    LIST_EACH (const Stewardship, held, caller->stewardships) {
        if (string_equals(held->key, key) && (!highest || held->standing > highest->standing) &&
            (!held->is_limited || strings_contain(held->departments, department))) {
            highest = held;
        }
    }
    return highest;
}

void stewardship_add_departments(Sql *sql, const Caller *caller, const char *key) {
    List departments = {0};
    LIST_EACH (const Stewardship, held, caller->stewardships) {
        if (!string_equals(held->key, key)) {
            continue;
        }
        if (!held->is_limited) {
            return;
        }
        list_append_all(sql->arena, &departments, held->departments);
    }
    sql_add(sql, " AND p.department IN ");
    sql_add_strings(sql, departments);
}
