/* A part of a stored instance, for a list that shows one task of a request with thousands. */
#pragma once

#include "engine/state/instance.h"

/* The document that is stored as `text`, with only the root, the executions whose numbers are keys
 * of `wanted`, and those above them, which are added to `wanted`. NULL for damaged text. An
 * instance that is read from it can be looked at, but neither run nor stored. */
Json *document_excerpt(Arena *arena, const char *text, GHashTable *wanted);

/* A document can also be kept in parts. Part 0 is the excerpt of the root alone, without what only
 * commands read. Each other part has the executions of a span of numbers, and those above them. */
typedef struct DocumentPart {
    int number;
    Json *content;
} DocumentPart;

int document_part_of(Number execution);
/* Of DocumentPart, with part 0 first. They share their values with `document`. */
List document_split(Arena *arena, const Json *document);
/* The excerpt that the stored texts of part 0 and of some others make. NULL for damaged text. */
Json *document_join(Arena *arena, const char *head, List texts);
