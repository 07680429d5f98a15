/* A countersign's quorum, {kind, amount, isVote}, and the conditions that stand for it in a model,
 * {completion, pass, isVote}. The amount is a percentage for `ratio`, and people for `count`.
 *
 * The engine ends a round early only by its completion condition. So a vote's condition holds as
 * soon as the result is certain: once it is won, and once it can no longer be won. */
#pragma once

#include "engine/base/base.h"

/* NULL for conditions that somebody wrote by hand. */
Json *quorum_read(Arena *arena, const Json *conditions);
Json *quorum_write(Arena *arena, const Json *quorum);
