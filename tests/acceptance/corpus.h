/* Files that other engines' users have saved. They are not part of the project. */
#pragma once

#include "tests/backend/harness/harness.h"

#define APPROVALS_FOLDER "../shared/corpus/approvals"

static inline void skip_without_corpus(void) {
    if (!g_file_test(APPROVALS_FOLDER, G_FILE_TEST_IS_DIR)) {
        cr_skip_test("there is no " APPROVALS_FOLDER);
    }
}

static inline const char *read_approval(const char *name) {
    skip_without_corpus();
    return read_file(TEXT(APPROVALS_FOLDER "/%s.bpmn", name));
}
