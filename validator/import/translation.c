#include "validator/import/translation.h"

#include <string.h>

#define FLOWABLE_NAMESPACE "http://flowable.org/bpmn"

Finding *translation_report(Translation *translation, const FindingType *type,
                            const xmlNode *element, const char *const *params) {
    Place place = {get_plain(translation, element, "id"), get_plain(translation, element, "name"),
                   model_xml_line(element)};
    return findings_add(&translation->findings, type, place,
                        params_to_json(translation->arena, params));
}

bool element_is(const xmlNode *element, const char *name) {
    return element && xml_is(element, VOCABULARY_BPMN, name);
}

const char *get_plain(Translation *translation, const xmlNode *element, const char *name) {
    return xml_value(translation->arena, xml_attribute(element, VOCABULARY_BPMN, name));
}

const char *get_vendor(Translation *translation, const xmlNode *element, const char *name) {
    return xml_value(translation->arena, xml_attribute(element, VOCABULARY_VENDOR, name));
}

const char *get_setting(Translation *translation, const xmlNode *element, const char *name) {
    return xml_value(translation->arena, xml_attribute(element, VOCABULARY_BACKFLOW, name));
}

const char *get_either(Translation *translation, const xmlNode *element, const char *name) {
    const char *value = get_plain(translation, element, name);
    return value ? value : get_vendor(translation, element, name);
}

const char *take_vendor(Translation *translation, xmlNode *element, const char *name) {
    const char *value = get_vendor(translation, element, name);
    for (const xmlAttr *attribute; (attribute = xml_attribute(element, VOCABULARY_VENDOR, name));) {
        xmlRemoveProp((xmlAttr *)attribute);
    }
    return value;
}

void take_element(Translation *translation, const xmlNode *element) {
    if (element) {
        xmlUnlinkNode((xmlNode *)element);
        arena_own(translation->document_arena, (xmlNode *)element, (GDestroyNotify)xmlFreeNode);
    }
}

List take_extensions(Translation *translation, xmlNode *element, const char *name) {
    List found = {0};
    XML_EACH (child, element) {
        XML_EACH (extension, element_is(child, "extensionElements") ? child : NULL) {
            if (xml_is(extension, VOCABULARY_VENDOR, name)) {
                list_append(translation->arena, &found, extension);
            }
        }
    }
    LIST_EACH (const xmlNode, extension, found) {
        take_element(translation, extension);
    }
    return found;
}

void take_named_people(Translation *translation, xmlNode *task) {
    take_vendor(translation, task, "assignee");
    take_vendor(translation, task, "candidateUsers");
    take_vendor(translation, task, "candidateGroups");
}

static xmlNs *namespace_for(xmlNode *element, const char *uri, const char *prefix) {
    xmlNs *space = xmlSearchNsByHref(element->doc, element, BAD_CAST uri);
    if (space && space->prefix) {
        return space;
    }
    g_autoptr(GString) free_prefix = g_string_new(prefix);
    while (xmlSearchNs(element->doc, element, BAD_CAST free_prefix->str)) {
        g_string_append_c(free_prefix, '_');
    }
    return xmlNewNs(xmlDocGetRootElement(element->doc), BAD_CAST uri, BAD_CAST free_prefix->str);
}

void put_setting(xmlNode *element, const char *name, const char *value) {
    if (value && !xml_attribute(element, VOCABULARY_BACKFLOW, name)) {
        xmlSetNsProp(element, namespace_for(element, BACKFLOW_NAMESPACE, "bf"), BAD_CAST name,
                     BAD_CAST value);
    }
}

void put_vendor(xmlNode *element, const char *name, const char *value) {
    xmlSetNsProp(element, namespace_for(element, FLOWABLE_NAMESPACE, "flowable"), BAD_CAST name,
                 BAD_CAST value);
}

void put_plain(xmlNode *element, const char *name, const char *value) {
    xmlSetProp(element, BAD_CAST name, BAD_CAST value);
}

/* BPMN's schema wants it first, after any documentation. */
static xmlNode *extensions_of(xmlNode *element) {
    xmlNode *extensions = (xmlNode *)xml_child(element, VOCABULARY_BPMN, "extensionElements");
    if (extensions) {
        return extensions;
    }
    extensions = xmlNewDocNode(element->doc, element->ns, BAD_CAST "extensionElements", NULL);
    XML_EACH (child, element) {
        if (!element_is(child, "documentation")) {
            return xmlAddPrevSibling((xmlNode *)child, extensions);
        }
    }
    return xmlAddChild(element, extensions);
}

xmlNode *put_extension(xmlNode *element, const char *name, const char *text) {
    xmlNode *extensions = extensions_of(element);
    return xmlNewTextChild(extensions, namespace_for(extensions, BACKFLOW_NAMESPACE, "bf"),
                           BAD_CAST name, BAD_CAST text);
}

xmlNode *multi_instance_of(const xmlNode *activity) {
    return (xmlNode *)xml_child(activity, VOCABULARY_BPMN, "multiInstanceLoopCharacteristics");
}

const char *const JAVA_ATTRIBUTES[] = {"class", "delegateExpression", "expression", NULL};

const char *topic_for_code(Arena *arena, const char *code) {
    if (!code) {
        return NULL;
    }
    const char *last_dot = strchr(code, '{') ? NULL : strrchr(code, '.');
    const char *name = last_dot ? last_dot + 1 : code + strspn(code, "$#{ ");
    size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.");
    return length > 0 ? arena_copy_bytes(arena, name, length) : NULL;
}
