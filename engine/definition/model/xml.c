#include "engine/definition/model/xml.h"

#include "engine/definition/model/settings.h"

static const char *const VENDOR_NAMESPACES[] = {
    FLOWABLE_NAMESPACE,
    "http://activiti.org/bpmn",
    "http://camunda.org/schema/1.0/bpmn",
    "http://operaton.org/schema/1.0/bpmn",
    "http://camunda.org/schema/zeebe/1.0",
};

/* Its place in VENDOR_NAMESPACES, or their count. */
static size_t vendor_rank(const xmlNs *space) {
    size_t rank = 0;
    while (rank < G_N_ELEMENTS(VENDOR_NAMESPACES) &&
           !(space && string_equals((const char *)space->href, VENDOR_NAMESPACES[rank]))) {
        rank++;
    }
    return rank;
}

Vocabulary xml_vocabulary(const xmlNs *space) {
    if (!space || string_equals((const char *)space->href, BPMN_NAMESPACE)) {
        return VOCABULARY_BPMN;
    }
    if (string_equals((const char *)space->href, BACKFLOW_NAMESPACE)) {
        return VOCABULARY_BACKFLOW;
    }
    bool is_vendor = vendor_rank(space) < G_N_ELEMENTS(VENDOR_NAMESPACES);
    return is_vendor ? VOCABULARY_VENDOR : VOCABULARY_OTHER;
}

bool xml_is(const xmlNode *element, Vocabulary vocabulary, const char *name) {
    return string_equals((const char *)element->name, name) &&
           xml_vocabulary(element->ns) == vocabulary;
}

const xmlNode *xml_child(const xmlNode *parent, Vocabulary vocabulary, const char *name) {
    XML_EACH (child, parent) {
        if (xml_is(child, vocabulary, name)) {
            return child;
        }
    }
    return NULL;
}

const xmlAttr *xml_attribute(const xmlNode *element, Vocabulary vocabulary, const char *name) {
    const xmlAttr *best = NULL;
    for (const xmlAttr *each = element ? element->properties : NULL; each; each = each->next) {
        if (string_equals((const char *)each->name, name) &&
            xml_vocabulary(each->ns) == vocabulary &&
            (!best || vendor_rank(each->ns) < vendor_rank(best->ns))) {
            best = each;
        }
    }
    return best;
}

char *xml_text(Arena *arena, const xmlNode *element) {
    xmlChar *content = xmlNodeGetContent(element);
    const char *trimmed = content ? g_strstrip((char *)content) : NULL;
    char *text = string_is_empty(trimmed) ? NULL : arena_copy_string(arena, trimmed);
    xmlFree(content);
    return text;
}

char *xml_value(Arena *arena, const xmlAttr *attribute) {
    return xml_text(arena, (const xmlNode *)attribute);
}

const char *xml_naming_attribute(const xmlNode *element) {
    static const char *const NAMINGS[][2] = {{"message", "name"},
                                             {"signal", "name"},
                                             {"error", "errorCode"},
                                             {"escalation", "escalationCode"},
                                             {"itemDefinition", "structureRef"}};
    for (size_t row = 0; row < G_N_ELEMENTS(NAMINGS); row++) {
        if (xml_is(element, VOCABULARY_BPMN, NAMINGS[row][0])) {
            return NAMINGS[row][1];
        }
    }
    return NULL;
}
