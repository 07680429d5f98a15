/* The variables that a step sets by its model alone. */
#pragma once

#include "engine/definition/model/model.h"

/* Its bf:inputs. */
List node_input_names(Arena *arena, const Node *node);
/* Those, and what each of its instances keeps to itself. */
List node_local_names(Arena *arena, const Node *node);
/* What it sets in the request as it finishes: its bf:outputs and the lists that it collects. */
List node_result_names(Arena *arena, const Node *node);
