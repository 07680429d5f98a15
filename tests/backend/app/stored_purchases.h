/* Purchases that a release leaves in mid-flight. They have a formula, a list, a unique field, a
 * draw, a control, a decision table, a loop and a handler. */
#pragma once

#include "tests/backend/harness/site.h"

void purchases_begin(Site *site);
void purchases_carry_on(Site *site);
