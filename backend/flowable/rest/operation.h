/* The commands of Flowable's routes. Their caller is a program, which may act on any task. */
#pragma once

#include "backend/flowable/rest/variables.h"
#include "backend/flowable/rest/wire.h"
#include "backend/http/run_once.h"

enum {
    FLOWABLE_TEXT_MAX = 255,
    FLOWABLE_LONG_TEXT_MAX = 4000,
};

Operation *flowable_operation(Request *request, int64_t instance_id, CommandKind kind);
/* On what the path names as {id}. NULL if that is no id. The instance must be a running one. */
Operation *flowable_instance_operation(Request *request, CommandKind kind, Error *error);
Operation *flowable_task_operation(Request *request, CommandKind kind, Error *error);

/* For steps. They fail with 404. */
Execution *flowable_running_process(const StoredInstance *stored, Number number, Error *error);
Task *flowable_open_task(StoredInstance *stored, Number number, Error *error);

/* Reads `variables` and `transientVariables`. With `has_task`, those of scope `local` are its. */
bool flowable_read_command_variables(const Json *body, bool has_task, Command *command,
                                     Error *error);

/* Runs the command on each of a definition's running root instances, a few hundred at a time.
 * `status` is an SQL condition that picks them. */
bool flowable_run_on_instances(Work *work, const char *definition_id, SqlText status,
                               const Command *command, Error *error);
