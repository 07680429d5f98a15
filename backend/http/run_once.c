#include "backend/http/run_once.h"

#include "backend/platform/support/ids.h"

static bool answer_with_id(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                           Error *error G_GNUC_UNUSED) {
    operation->body = id_format(operation->arena, operation->id);
    return true;
}

bool command_run_once(Request *request, Operation *operation, Error *error) {
    const Idempotency whole = request->idempotency;
    if (whole.id) {
        operation->idempotency =
            idempotency_of(request->arena, request->caller.tenant, whole.id,
                           command_action(operation->command.kind), whole.request);
    }
    if (!operation->answer) {
        operation->answer = answer_with_id;
    }
    return store_run(request->server, operation, error);
}

static bool answer_with_nothing(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                                Error *error G_GNUC_UNUSED) {
    operation->status = 204;
    return true;
}

bool command_run_and_acknowledge(Request *request, Operation *operation, int status, Error *error) {
    operation->idempotency = request->idempotency;
    operation->answer = status == 204 ? answer_with_nothing : NULL;
    if (!store_run(request->server, operation, error)) {
        return false;
    }
    request->idempotency = (Idempotency){0}; /* nothing is left for dispatch.c to save */
    return reply_bytes(request, status, NULL, "", 0);
}
