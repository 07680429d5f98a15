/* Gives the engine an instance's tasks, rounds, trail and large values from their tables. */
#pragma once

#include "backend/store/stored_instance.h"

Records records_of(StoredInstance *stored);
