/* A part of a stored instance, for a list that shows one task of a request with thousands. */
#pragma once

#include "engine/state/instance.h"

/* The document that is stored as `text`, with only the root, the executions whose numbers are keys
 * of `wanted`, and those above them, which are added to `wanted`. NULL for damaged text. An
 * instance that is read from it can be looked at, but neither run nor stored. */
Json *document_excerpt(Arena *arena, const char *text, GHashTable *wanted);
