/* A request whose salary holds a marker, and which has carried it along every way that a value can
 * go: a move to a version that hides more, a call and back, names, a business key and copies. */
#pragma once

#include "tests/backend/access/strangers/company.h"

#define MARKER "Swordfish"

/* Those from whom it is hidden, each for another reason. It ends in NULL. `hr` sees it. */
extern const char *const UNINFORMED[];

/* Adds the people. */
void payroll_staff(Site *site);
/* Returns a new request, in which several of them have an open task. */
Json *payroll_request(Site *site);
/* What attempts_on needs to aim at the request, with all its processes and tasks. */
const Company *payroll_target(Site *site, const char *id);
