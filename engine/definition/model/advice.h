/* What to do about something that Backflow does not run. */
#pragma once

#include "engine/base/base.h"

/* `feature` is as a fault quotes it, such as <complexGateway>. */
Text advice_for_unsupported(const char *feature);
