/* The operations that people's actions become. */
#pragma once

#include "backend/platform/server/work.h"
#include "backend/store/store.h"

extern const ErrorType CALLED_INSTANCE;

/* The `prepare` of each checks that the caller takes part in the instance, or may start one. */
Operation *operation_on_task(Work *work, const char *id, CommandKind kind, Error *error);
Operation *operation_on_instance(Work *work, const char *id, CommandKind kind, Error *error);
Operation *operation_to_start(Work *work, const char *key, Error *error);
/* Whether the caller may give that start, whose applicant and department it completes. */
bool start_check_filing(Server *server, Arena *arena, const Caller *caller, Command *start,
                        Error *error);
/* From {id, version?, mapping?, comment?}. */
Operation *operation_to_migrate(Work *work, const Json *input, Error *error);

/* These run an operation for each task or request, and each has its own outcome. */
Json *tasks_approve(Work *work, const Json *input, Error *error);
Json *requests_migrate(Work *work, const Json *input, Error *error);
/* Gives `item` its `error`, unless `outcome` has no type. */
Json *outcome_show(const Work *work, Json *item, const Error *outcome);
