/* Rewrites another engine's conventions as Backflow's own, in the document, before the model is
 * read from it. The engine knows nothing of them. */
#pragma once

#include <libxml/tree.h>

#include "validator/validator.h"

typedef struct ImportReport {
    List findings;
    List listener_variables; /* names that listeners set, and no longer can */
} ImportReport;

/* One ImportReport for each process, in the order of the file. They live in `arena`.
 * `document_arena` is the one that owns the document. `replacements` may be NULL: see
 * call_replacements.h. */
List import_translate(Arena *arena, Arena *document_arena, xmlDoc *document,
                      const Json *replacements);
/* For a model that is already published: it adds no step, and reports nothing. */
void import_translate_in_place(Arena *arena, xmlDoc *document);
/* In UTF-8. */
Source import_write(Arena *arena, xmlDoc *document);
