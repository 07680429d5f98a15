#include "backend/delivery/outbox/failure.h"

#include "backend/platform/database/connection.h"

const char *failure_to_stored(Arena *arena, const Error *error) {
    Json *failure = params_to_json(arena, PARAMS("code", error->type->code));
    json_put_text(arena, failure, "message", error->message);
    json_put_text(arena, failure, "hint", error->hint);
    return json_print(arena, failure);
}

Json *failure_from_stored(Arena *arena, const char *stored, Language language) {
    return stored ? params_in(arena, json_parse_stored(arena, stored), language) : NULL;
}

bool failure_is_passing(const Error *error) {
    return error->type->kind == ERROR_UNAVAILABLE || error->type == &DATABASE_CONTENDED ||
           error->type == &DATABASE_FULL;
}

bool failure_reword(Error *error, Text message, Text hint) {
    error->message = text_fill(error->arena, message, error->params);
    error->hint = hint;
    return false;
}

bool scratch_end(bool is_done, Error *scratch, Error *error) {
    if (!is_done) {
        error_copy(error, scratch);
    }
    arena_free(scratch->arena);
    return is_done;
}
