/* Forgets idempotency keys after a day. */
#include "backend/platform/server/tidy.h"
#include "backend/platform/support/clock.h"

static const int64_t KEY_LIFE_MS = 24 * 60 * 60 * 1000;

static bool tidy(Server *server, Arena *arena, Error *error) {
    Sql *deletion = sql_of(arena, "DELETE FROM ge_idempotency WHERE created_at_ms < %ld",
                           clock_now_ms() - KEY_LIFE_MS);
    return tidy_delete(server, deletion, error);
}

const ServerService idempotency_service = {.tidy = tidy};
