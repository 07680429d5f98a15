/* Who approves what: the cases that a process's routes tell apart, and the steps that each passes.
 *
 * It follows the routes from the start, and splits the case at hand whenever a condition reads
 * something that is still open. Cases that pass the same steps are joined again. It takes the data
 * to stay as it is, everybody to approve, and no boundary event to come but a transaction's
 * cancellation. */
#pragma once

#include "designer-api/case_words.h"

/* {items: [{when, steps: [{activityId, name}], end: "completed" | "refused" | "stuck"}], complete}.
 * The steps are the approvals and calls. It is not `complete` if the cases are too many. */
Json *cases_of_process(const Wording *wording, const Process *process);
/* The same for a terminal, a line for each case. */
const char *cases_to_text(const Wording *wording, const Process *process);

/* Of strings: "Requests where Amount is over 5,000 and up to 10,000 no longer reach “Committee”."
 */
List cases_compare(const Wording *wording, const Process *before, const Process *after);
