/* The roles that a user can have. None implies another, and access/ says what each brings. */
#pragma once

#include "engine/base/base.h"

typedef enum Role {
    ROLE_DESIGNER = 1 << 0,
    ROLE_AUDITOR = 1 << 1,
    ROLE_ADMIN = 1 << 2,
    ROLE_SERVICE = 1 << 3,
    ROLES_ALL = (1 << 4) - 1,
} Role;

List role_names(Arena *arena, unsigned roles);
/* 0 for an unknown name. */
unsigned role_from_name(const char *name);
