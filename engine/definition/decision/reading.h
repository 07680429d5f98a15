/* What the parts of the DMN reader share. */
#pragma once

#include "engine/definition/decision/dmn.h"
#include "engine/definition/model/xml.h"

typedef struct DmnReader {
    Arena *arena;
    const xmlNode *root;
    DmnFile *file;
    GHashTable *types;    /* ValueType by name */
    List odd_names;       /* those that FEEL's parser must be told */
    size_t text_bytes;    /* of all expressions so far */
    DmnElement *decision; /* that is being read, or NULL */
    Error *error;
    bool has_failed;
} DmnReader;

#define DMN_EACH(child, parent, name)                                                              \
    for (const xmlNode *child = dmn_child(parent, name); child; child = dmn_next(child))

/* Elements are in the namespace of their parent, whichever version's that is. */
const xmlNode *dmn_child(const xmlNode *parent, const char *name);
/* The next sibling of the same name. */
const xmlNode *dmn_next(const xmlNode *element);
const char *dmn_attribute(DmnReader *reader, const xmlNode *element, const char *name);
/* The fault is the decision's, if one is being read, and else the file's. `cause` may use {detail}.
 */
void dmn_fault(DmnReader *reader, const xmlNode *element, Text cause, const char *detail);
void dmn_note_name(DmnReader *reader, const xmlNode *element, const char *name);
/* The FEEL in an element's <text>, or `when_empty`, or NULL. */
const Expression *dmn_read_feel(DmnReader *reader, const xmlNode *element, bool is_tests,
                                const char *when_empty);

const char *dmn_without_declaration(const char *text);
void dmn_read_types(DmnReader *reader);
/* NULL, which is any type, for no name or an unknown one. */
const ValueType *dmn_type(DmnReader *reader, const char *name);
const DmnTable *dmn_read_table(DmnReader *reader, const xmlNode *element);
