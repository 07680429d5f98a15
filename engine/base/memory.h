/* One budget for the memory of the whole program.
 *
 * Arenas count what they hold. An allocation never fails, so work asks before it takes in something
 * whose size its caller decides: a body, rows, a model, one more step. A thread asks on a claim,
 * which is open for one request or one transaction. Without a claim or a budget it is never
 * refused.
 *
 * What always holds:
 * - A claim that stays small is refused nothing. The number of threads bounds those.
 * - Large claims leave them a quarter of the budget.
 * - Past the budget, only one large claim at a time goes on allocating.
 * - A refusal sticks to its claim, so code that ignores one cannot commit or cache its result. */
#pragma once

#include "engine/base/error.h"

#define MEBIBYTE ((size_t)1024 * 1024)

/* 503: others hold the memory. */
extern const ErrorType MEMORY_SPENT;

/* Before any thread starts. */
void memory_set_budget(size_t bytes);
size_t memory_budget(void);
/* With what has been promised. */
size_t memory_in_use(void);
/* The most that each claim has held, summed over all that have ended and were not outgrown. */
size_t memory_claimed(void);
/* Whether large work could begin now. */
bool memory_has_room(void);
/* For arenas. Negative for what was freed. */
void memory_count(ptrdiff_t bytes);

/* Opens this thread's claim. It may hold `bytes_max`, and never more than 5/8 of the budget. */
void memory_claim_begin(size_t bytes_max);
void memory_claim_end(void);
bool memory_claim_is_large(void);
/* Whether it was refused for passing its own `bytes_max`. */
bool memory_claim_is_outgrown(void);
/* For code that cannot fail. If so, the claim counts as refused from now on. */
bool memory_claim_is_past_its_limit(void);
/* While it is exempt, nothing is refused or charged to it: for loading what all share, and after a
 * commit. Returns what it was before. */
bool memory_claim_exempt(bool is_exempt);

/* Sets that much aside for what this thread allocates next, or fails. */
bool memory_expect(size_t bytes, Error *error);
/* Fails if the claim has been refused anything. */
bool memory_check(Error *error);
