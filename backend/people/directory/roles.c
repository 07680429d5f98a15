#include "backend/people/directory/roles.h"

/* In the order of their bits, which is also that of the column id_user.roles. */
static const char *const ROLE_NAMES[] = {"designer", "auditor", "admin", "service"};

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
