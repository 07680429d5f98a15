/* Translates HTTP requests into operations of the store. The routes of these handlers need
 * ROUTE_OWN_IDEMPOTENCY, and their last segment names the command. */
#pragma once

#include "backend/http/route.h"
#include "backend/store/store.h"

bool handle_start(Request *request, Error *error);
/* For /tasks/{id}/… and /instances/{id}/… */
bool handle_task_command(Request *request, Error *error);
bool handle_instance_command(Request *request, Error *error);

/* An operation whose `prepare` checks that the caller takes part in the instance. NULL if `id` is
 * not of the right form. */
Operation *operation_on_task(Request *request, const char *id, CommandKind kind, Error *error);
Operation *operation_on_instance(Request *request, const char *id, CommandKind kind, Error *error);

/* A row of a route table. */
#define COMMAND_ROUTE(path, access, handler, ...)                                                  \
    {                                                                                              \
        "POST", path, access, handler, .flags = ROUTE_OWN_IDEMPOTENCY, .reply = "Instance",        \
                                       .query = "{dryRun?: boolean}", __VA_ARGS__                  \
    }
