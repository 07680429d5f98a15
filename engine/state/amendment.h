/* A completed request is voided or changed by a later one, its amendment. Each names the other. */
#pragma once

#include "engine/base/base.h"

extern const ErrorType CHANGE_UNAPPROVED;

/* {id, kind} of an Instance's `amends`, without the amounts, which may be hidden. */
static inline Json *amendment_link(Arena *arena, const Json *amends) {
    return params_to_json(arena, PARAMS("id", json_get_string(amends, "id"), "kind",
                                        json_get_string(amends, "kind")));
}
