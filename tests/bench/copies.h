#pragma once

#include "tests/bench/bench.h"

/* Makes `factor` instances of each, by copying their rows in SQL: a million through the API would
 * take too long. A copy has an earlier id, and its number and a colon before its business key. Its
 * seals are its original's, so its audit chain does not verify. */
void multiply_instances(Bench *bench, int factor);
/* The same in those tables alone, or all for NULL. */
void multiply_tables(Bench *bench, int factor, const char *const *names);
/* The same in the tables that Flowable's lists read. */
void multiply_flowables_instances(Bench *bench, int factor);
