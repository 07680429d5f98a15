/* The engine's errors that the server also raises, where it finds out before the engine would. */
#pragma once

#include "engine/base/error.h"

extern const ErrorType INSTANCE_SUSPENDED;
extern const ErrorType WAIT_GONE;
