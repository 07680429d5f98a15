#include "backend/features/actions/attach.h"

#include "backend/features/actions/operations.h"
#include "backend/features/requests/access.h"
#include "backend/platform/support/ids.h"
#include "backend/store/uploads.h"
#include "engine/base/time.h"

static bool answer_with_attachment(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                                   Error *error G_GNUC_UNUSED) {
    Arena *arena = operation->arena;
    Json *attachment = json_copy(arena, operation->command.details);
    json_put_string(arena, attachment, "by", operation->caller.user);
    json_put_time(arena, attachment, "at", operation->stored->world.now_ms);
    operation->status = 201;
    operation->body = json_print(arena, attachment);
    return true;
}

static Json *may_attach(const Reading *reading, Error *error) {
    bool may = access_check_contribution(reading->stored, &reading->work->caller, error);
    return may ? json_new_bool(reading->arena, true) : NULL;
}

const char *request_attach(Work *work, const Json *input, Stream bytes, Error *error) {
    if (!read_instance(work, input, may_attach, error)) {
        return NULL;
    }
    Operation *operation =
        operation_on_instance(work, json_get_string(input, "id"), COMMAND_ATTACH, error);
    Json *file = operation ? upload_save(work, json_get_string(input, "name"), bytes, error) : NULL;
    if (!file) {
        return NULL;
    }
    operation->command.details = file;
    operation->idempotency = work->idempotency;
    operation->answer = answer_with_attachment;
    operation->write = upload_claim;
    bool is_done = store_run(work->server, operation, error);
    bool may_be_in_use = is_done ? !operation->is_replay : error->type == &DATABASE_LOST;
    if (!may_be_in_use) {
        upload_discard(work, id_parse(json_get_string(file, "id")));
    }
    return is_done ? operation->body : NULL;
}
