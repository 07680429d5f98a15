/* What a draft would have done with a past request.
 *
 * The request is rehearsed twice, on its own version and on the draft, both with today's people.
 * So a difference is the draft's doing, and not that of a transfer or a new manager. */
#pragma once

#include "engine/api/rehearsal.h"

typedef struct Replay {
    const Definition *draft;
    World draft_world;
    Catalog published;
    Language language;
} Replay;

/* Sets `difference` to {outcome, gained, lost, refused, error}, or to NULL if there is none. The
 * outcome is `rerouted`, `stuck` or `control`. It fails only for a fault of the server. */
bool replay_request(Arena *arena, const Replay *replay, const PastRequest *past, Json **difference,
                    Error *error);
