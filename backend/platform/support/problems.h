/* What a verification has found wrong. It goes on after each, so these are gathered, not raised. */
#pragma once

#include "engine/base/base.h"

typedef struct Problems {
    Arena *arena;
    List found; /* of Error */
} Problems;

/* A problem's ErrorType needs only a code and a message. */
#define PROBLEM(code, english, chinese)                                                            \
    {                                                                                              \
        code, ERROR_CONFLICT, {english, chinese}, {                                                \
            "", ""                                                                                 \
        }                                                                                          \
    }

void problems_add(Problems *problems, const ErrorType *type, const char *const *params);
/* For a message whose one parameter is {number}. */
void problems_add_number(Problems *problems, const ErrorType *type, int64_t number);
/* [{code, message}] */
Json *problems_to_json(const Problems *problems, Language language);
