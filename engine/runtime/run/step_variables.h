/* What a step sets by itself: its own variables as it begins, and the request's as it finishes.
 * In a multi-instance activity each element or signer does that, and the group does not. */
#pragma once

#include "engine/runtime/run/variables.h"

#define LOOP_COUNTER "loopCounter"

/* Sets its bf:inputs, and a loop's counter. It keeps those that it has. */
void step_variables_open(Run *run, Execution *step);
/* A signer's element, index and inputs. `seat` counts from 1. */
Json *signer_variables_at(Run *run, Execution *step, const Json *element, int seat);
/* What a job, a table or a call gives: the step's own with bf:keepsAnswer, else the request's. */
void step_receive(Run *run, Execution *step, const Json *answer, bool is_unchecked);
/* The variables that its bf:outputs give. `outer` has the objects whose members they set. */
Json *step_results(Run *run, Site site, const Execution *outer);
/* Sets them. `extra` has a signer's variables, or is NULL. */
void step_give_results(Run *run, Execution *step, const Json *extra);

/* How many passes of its loop came before the one that has these variables. */
int loop_passes_before(List variables);
void loop_count_passes(Run *run, Execution *step, int passes);
/* Whether the loop of `node` has another pass after that many. */
bool loop_goes_on(Run *run, Execution *scope, const Node *node, int passes);
