/* bf:title: the name of a request that brings none, which follows its data. It is stored whole, and
 * withheld from whoever may not see a part of it (TITLE_NAME). */
#pragma once

#include "engine/runtime/run/run.h"

/* After a command has been carried out. */
void titles_renew(Run *run);
