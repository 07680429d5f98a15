#pragma once

#include "validator/analysis/mentions.h"

/* Of Mention. */
List process_data_mentions(Arena *arena, const Process *process);
