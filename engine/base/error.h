/* An error tells a program what happened (its code) and a person what to do next.
 *
 * Each kind of error is a constant beside the code that raises it:
 *
 *     static const ErrorType TASK_GONE = {"task_gone", ERROR_CONFLICT,
 *         {"“{task}” is closed.", "“{task}”已结束。"}, {"Refresh the page.", "请刷新页面。"}};
 *     return error_raise(error, &TASK_GONE, PARAMS("task", task->name));
 *
 * A code is defined once. If it has several wordings, each begins with one macro:
 * `#define TASK_GONE_CODE "task_gone", ERROR_CONFLICT`. scripts/list-errors writes docs/errors.md.
 *
 * A function that can fail returns false or NULL, and takes an `Error *` last. */
#pragma once

#include "engine/base/text.h"

/* Whose fault it is. The HTTP layer has a status for each. */
typedef enum ErrorKind {
    ERROR_MALFORMED,       /* 400 */
    ERROR_UNAUTHENTICATED, /* 401 */
    ERROR_FORBIDDEN,       /* 403 */
    ERROR_NOT_FOUND,       /* 404 */
    ERROR_CONFLICT,        /* 409: the state has moved on */
    ERROR_GONE,            /* 410 */
    ERROR_TOO_LARGE,       /* 413 */
    ERROR_REFUSED,         /* 422: understood, but not allowed by the model or the data */
    ERROR_TOO_OFTEN,       /* 429 */
    ERROR_INTERNAL,        /* 500: our own fault, never bad input */
    ERROR_UNAVAILABLE,     /* 503: try again */
} ErrorKind;

typedef struct ErrorType {
    const char *code; /* part of the API: never rename one */
    ErrorKind kind;
    Text message;
    Text hint;
} ErrorType;

/* Begin with `Error error = {.arena = arena}`. */
struct Error {
    Arena *arena;          /* holds the rest */
    const ErrorType *type; /* NULL until something fails */
    Text message;
    Text hint;
    Json *params;
};

/* `params` must live in the error's arena. */
void error_set(Error *error, const ErrorType *type, Json *params);
/* Says where it happened: puts `prefix` before the message, and adds its parameters. */
void error_add_context(Error *error, Text prefix, const char *const *params);
/* Copies an error into another's arena. */
void error_copy(Error *to, const Error *from);
bool error_is(const Error *error, const char *code);
/* {code, message, hint, params} */
Json *error_to_json(Arena *arena, const Error *error, Language language);

/* Both return false, to be passed on. */
static inline bool error_raise_with(Error *error, const ErrorType *type, Json *params) {
    error_set(error, type, params);
    return false;
}

static inline bool error_raise(Error *error, const ErrorType *type, const char *const *params) {
    return error_raise_with(error, type, params_to_json(error->arena, params));
}
