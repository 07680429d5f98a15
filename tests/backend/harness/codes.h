/* The command line, a job's last error and Flowable's routes give an error's message and no code.
 * docs/errors.md, which is made from the source, says which messages a code has. */
#pragma once

#include "tests/backend/harness/harness.h"

bool has_message_of(const char *text, const char *code);

#define expect_code(text, code)                                                                    \
    do {                                                                                           \
        const char *said = (text);                                                                 \
        cr_assert(has_message_of(said, code), "expected %s but found “%s”", code, said);           \
    } while (0)
/* As expect_error, for an answer in Flowable's form. */
#define expect_exception(response, status, code)                                                   \
    expect_code(text_at(expect_status(response, status), "exception"), code)
/* For a run of the program. */
#define expect_ending(outcome, exit_status, code)                                                  \
    do {                                                                                           \
        Outcome ended = (outcome);                                                                 \
        expect_code(ended.errors, code);                                                           \
        cr_assert_eq(ended.status, exit_status, "exit %d: %s", ended.status, ended.errors);        \
    } while (0)
