/* Walks one XML part of an .xlsx file as it is unpacked, so that none is in memory whole. */
#pragma once

#include <zip.h>

#include "backend/platform/support/stream.h"

typedef struct Package {
    zip_t *zip;
    size_t unpacked_bytes; /* of all the parts that were walked */
} Package;

typedef struct Element {
    const char *name; /* without its prefix */
    const char **attributes;
    int attribute_count;
} Element;

typedef struct PartWalker {
    void (*begin)(void *context, const Element *element);
    /* `text` is what came since the last tag. May be NULL. */
    void (*end)(void *context, const char *name, const char *text);
    void *context;
} PartWalker;

extern const ErrorType WORKBOOK_UNREADABLE;
extern const ErrorType WORKBOOK_TOO_LARGE;

bool package_open(Arena *arena, Bytes file, Package *package, Error *error);
/* A part that is absent counts as empty. It stops once `error` is set, also by the walker. */
bool package_walk(Package *package, const char *path, PartWalker walker, Error *error);
/* NULL when it is absent. */
char *element_text(Arena *arena, const Element *element, const char *attribute);
/* A short one, in `buffer`. "" when it is absent. */
const char *element_word(const Element *element, const char *attribute, char buffer[static 32]);
