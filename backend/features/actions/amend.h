/* Asking to void or change a completed request. Either is a new request, which names it. */
#pragma once

#include "backend/features/actions/operations.h"

typedef struct Original {
    const Json *amends; /* as in Instance */
    const Process *process;
    const char *initiator;
    const char *business_key;
    List approvers;
    const char *department; /* as in Instance */
} Original;

/* Fails unless the caller may ask that of it. `kind` is COMMAND_ASK_TO_VOID or _CHANGE. */
bool original_read(const Work *work, const char *id, CommandKind kind, Original *original,
                   Error *error);

/* The start of a request that asks all who approved the original. `body` has the `comment`. */
Operation *operation_to_void(Work *work, const char *id, const Json *body, Error *error);
/* The start of the original's process anew, for its applicant, with the form in `body`. */
Operation *operation_to_change(Work *work, const char *id, const Json *body, Error *error);
