/* Runs the program under test. */
#pragma once

#include "engine/base/base.h"

typedef struct Outcome {
    int status;
    const char *output;
    const char *errors;
} Outcome;

/* Runs `backflow` with these arguments, to its end. */
Outcome run_backflow(const char *const *arguments);

/* Starts `backflow`, which appends all that it prints to the file `log`. It ends with the test. */
int program_start(List arguments, const char *log);
/* Its exit status, or 128 and the signal that ended it. */
int program_wait(int process);
bool program_is_running(int process);

/* What tests/backend/with-server has set: "URL", "FOLDER" or "PROGRAM". */
const char *suite_setting(const char *name);
/* A new, empty folder, which is removed with the suite's. */
const char *temporary_folder(void);
/* A port on 127.0.0.1 that nothing listens on. A listener there must set SO_REUSEADDR. */
int free_port(void);
