/* Turns the engine's structs into stored JSON and back, from a table of their fields. A field that
 * is zero or empty is left out, so documents stay small and a new field needs no migration.
 * Keys, their order and the numbers of enums are a stored format: add to them, never change them.
 */
#pragma once

#include <stddef.h>

#include "engine/state/trail.h"

typedef enum FieldType {
    FIELD_INT, /* also a Number or an enum */
    FIELD_TIME,
    FIELD_BOOL,
    FIELD_STRING,
    FIELD_STRINGS,
    FIELD_JSON,
    FIELD_VARIABLES,
    FIELD_INPUTS,
} FieldType;

/* A table ends in a row with no key. */
typedef struct Field {
    const char *key;
    FieldType type;
    size_t offset;
} Field;

Json *document_write(Arena *arena, const Field *fields, const void *record);
/* The record borrows its strings from the document. */
void document_read(Arena *arena, const Field *fields, const Json *document, void *record);

/* `usual_definition` is left out, since nearly every visit has the same. */
Json *visit_to_document(Arena *arena, const Visit *visit, const char *usual_definition);
Visit *visit_from_document(Arena *arena, const Json *document, const char *usual_definition);

/* A large value is only named. */
Json *variables_to_document(Arena *arena, List variables);
List variables_from_document(Arena *arena, const Json *array);
