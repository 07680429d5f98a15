/* A BPMN file flattened for comparison: its elements, each with all its settings as texts. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/base.h"

typedef struct OutlineElement {
    const char *id;
    const char *key; /* its id; for a form or a control, whose ids are their own, with its kind */
    const char *element;  /* "userTask", "sequenceFlow", "form", … */
    List setting_names;   /* in the order of the file */
    GHashTable *settings; /* texts by name */
} OutlineElement;

typedef struct Outline {
    List elements;
    GHashTable *by_key;
} Outline;

Outline outline_of(Arena *arena, const xmlDoc *document);
