/* Finding things in a BPMN document by namespace, whatever its prefixes are. */
#pragma once

#include <libxml/tree.h>

#include "engine/base/base.h"

#define BPMN_NAMESPACE "http://www.omg.org/spec/BPMN/20100524/MODEL"
#define FLOWABLE_NAMESPACE "http://flowable.org/bpmn"

typedef enum Vocabulary {
    VOCABULARY_BPMN,     /* for an attribute: no namespace */
    VOCABULARY_BACKFLOW, /* bf: */
    VOCABULARY_VENDOR,   /* Flowable, Activiti, Camunda and its kin, in that order of precedence */
    VOCABULARY_OTHER,    /* a drawing tool's own */
} Vocabulary;

#define XML_EACH(child, parent)                                                                    \
    for (const xmlNode *child = xmlFirstElementChild((xmlNode *)(parent)); child;                  \
         child = xmlNextElementSibling((xmlNode *)child))

Vocabulary xml_vocabulary(const xmlNs *space);
bool xml_is(const xmlNode *element, Vocabulary vocabulary, const char *name);
/* The first such child. NULL when there is none, or `parent` is NULL. */
const xmlNode *xml_child(const xmlNode *parent, Vocabulary vocabulary, const char *name);
const xmlAttr *xml_attribute(const xmlNode *element, Vocabulary vocabulary, const char *name);
/* The text in an element or an attribute, trimmed. NULL when it is empty or absent. */
char *xml_text(Arena *arena, const xmlNode *element);
char *xml_value(Arena *arena, const xmlAttr *attribute);
/* Of a message, an error or their kin: the attribute with its name or code. Otherwise NULL. */
const char *xml_naming_attribute(const xmlNode *element);
