/* Large bodies, for the workloads that grow them. */
#pragma once

#include "tests/bench/worker.h"

/* `count` copies of `format`, in which a # stands for the number of each, from 1. */
const char *numbered(Arena *arena, const char *format, int count, const char *separator);
/* A table of line items, which differs with `first_cost`. */
const char *line_items(Arena *arena, int count, int first_cost);
/* A CSV file with the people p1, p2 and so on. */
const char *people_sheet(Arena *arena, int count);
void import_people(Worker *worker, int count);
/* The headers with which the admin acts for that person. */
const char *acting_for(const Worker *worker, const char *user);
/* The endpoint `erp`, which is sent nothing. */
const char *paused_endpoint(const Worker *worker);
