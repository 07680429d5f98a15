/* What the evaluation of decisions and of their tables share. */
#pragma once

#include "engine/definition/decision/dmn.h"
#include "engine/expression/feel/running.h"

/* Fails the decision, and gives null. `cause` may use {detail}. */
Value dmn_fail(Evaluation *evaluation, Text cause, const char *detail);
Value dmn_run(Evaluation *evaluation, const Expression *expression);
bool dmn_passes(Evaluation *evaluation, const Expression *tests, Value value);
/* Null is allowed, and so is all where there are no tests. Otherwise the decision fails. */
void dmn_require_allowed(Evaluation *evaluation, const Expression *tests, Value value);
DmnOutcome dmn_run_table(Evaluation *evaluation, const DmnTable *table);
