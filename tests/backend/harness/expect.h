/* Assertions that point at the test's own line, and print the whole answer when they fail. */
#pragma once

#include "tests/backend/harness/client.h"

/* Both return the body's JSON. */
#define expect_status(response, status) expect_answer(__FILE__, __LINE__, response, status, NULL)
#define expect_error(response, status, code)                                                       \
    expect_answer(__FILE__, __LINE__, response, status, code)
/* Objects must have the members that `pattern` names, and may have more. Arrays must match item by
 * item. */
#define expect_json(value, pattern) expect_match(__FILE__, __LINE__, value, pattern)
/* Tries `condition` until it holds, for at most 30 seconds. */
#define expect_eventually(condition)                                                               \
    for (int64_t since_us = g_get_monotonic_time(); !(condition);)                                 \
    wait_or_fail(__FILE__, __LINE__, #condition, since_us)

/* By keys and indexes, as in "tasks.0.id". NULL when there is none. */
Json *json_at(const Json *value, const char *path);
const char *text_at(const Json *value, const char *path);
/* A file, by its path from the project's root. */
const char *read_file(const char *path);

Json *expect_answer(const char *file, int line, Response response, int status, const char *code);
void expect_match(const char *file, int line, const Json *value, const char *pattern);
void wait_or_fail(const char *file, int line, const char *condition, int64_t since_us);
