/* How much work an expression or a pattern may do. It is counted and not timed, so the same input
 * is refused on every machine, or on none. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    BUDGET_STEPS_MAX = 5 * 1000 * 1000, /* a step is about one operator, or one item of a list */
    BUDGET_BYTES_MAX = 32 * 1024 * 1024,
    BYTES_IN_A_STEP = 16, /* of text that is searched, compared or converted */
};

/* What has been spent. Begin with `Budget budget = {0}`. */
typedef struct Budget {
    size_t steps;
    size_t bytes;
} Budget;

/* False once the steps have run out. */
static inline bool budget_spend(Budget *budget, size_t steps) {
    budget->steps += steps;
    return budget->steps <= BUDGET_STEPS_MAX;
}
