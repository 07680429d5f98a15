#include "validator/import/translation.h"

#include <string.h>

enum {
    ATTEMPTS_MAX = 100
};

static void collect_elements(Translation *translation, const xmlNode *scope) {
    XML_EACH (child, scope) {
        if (xml_vocabulary(child->ns) != VOCABULARY_BPMN) {
            continue;
        }
        const char *id = get_plain(translation, child, "id");
        if (id) {
            g_hash_table_insert(translation->elements_by_id, (char *)id, (xmlNode *)child);
        }
        list_append(translation->arena, &translation->elements, child);
        if (element_is(child, "subProcess") || element_is(child, "transaction")) {
            collect_elements(translation, child);
        }
    }
}

Translation *translation_begin(Arena *arena, Arena *document_arena, xmlNode *process) {
    Translation *translation = ARENA_NEW(arena, Translation);
    *translation = (Translation){.arena = arena,
                                 .document_arena = document_arena,
                                 .findings = {.arena = arena, .profile = PROFILE_IMPORT},
                                 .process = process,
                                 .elements_by_id = arena_string_map(document_arena)};
    collect_elements(translation, process);
    return translation;
}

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

bool starts_process(const Translation *translation, const xmlNode *element) {
    return element_is(element, "startEvent") && element->parent == translation->process;
}

bool can_have_form(const xmlNode *element) {
    return element_is(element, "userTask") || element_is(element, "startEvent");
}

xmlNode *extensions_of(const xmlNode *element) {
    return (xmlNode *)xml_child(element, VOCABULARY_BPMN, "extensionElements");
}

xmlNode *extension_of(const xmlNode *element, const char *name) {
    return (xmlNode *)xml_child(extensions_of(element), VOCABULARY_VENDOR, name);
}

const char *free_id(Translation *translation, const char *wanted) {
    const char *id = arena_copy_string(translation->arena, wanted);
    for (int number = 2; g_hash_table_contains(translation->elements_by_id, id); number++) {
        id = arena_printf(translation->arena, "%s%d", wanted, number);
    }
    return id;
}

const char *get_plain(Translation *translation, const xmlNode *element, const char *name) {
    return xml_value(translation->arena, xml_attribute(element, VOCABULARY_BPMN, name));
}

bool is_named_like(Translation *translation, const xmlNode *element, const char *const *words) {
    const char *name = get_plain(translation, element, "name");
    for (; name && *words; words++) {
        if (strcasestr(name, *words)) {
            return true;
        }
    }
    return false;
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

const char *take_setting(Translation *translation, xmlNode *element, const char *name) {
    const char *value = get_setting(translation, element, name);
    xmlRemoveProp((xmlAttr *)xml_attribute(element, VOCABULARY_BACKFLOW, name));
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

const xmlNode *take_extension(Translation *translation, xmlNode *element, const char *name) {
    return list_first(take_extensions(translation, element, name));
}

void take_named_people(Translation *translation, xmlNode *task) {
    take_vendor(translation, task, "assignee");
    take_vendor(translation, task, "candidateUsers");
    take_vendor(translation, task, "candidateGroups");
}

xmlNs *namespace_for(xmlNode *element, const char *uri, const char *prefix) {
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

void replace_setting(xmlNode *element, const char *name, const char *value) {
    xmlSetNsProp(element, namespace_for(element, BACKFLOW_NAMESPACE, "bf"), BAD_CAST name,
                 BAD_CAST value);
}

void put_setting(xmlNode *element, const char *name, const char *value) {
    if (value && !xml_attribute(element, VOCABULARY_BACKFLOW, name)) {
        replace_setting(element, name, value);
    }
}

void put_attempts(Translation *translation, xmlNode *element, guint64 count) {
    if (count > 0) {
        put_setting(element, "attempts",
                    arena_printf(translation->arena, "%d", (int)MIN(count, ATTEMPTS_MAX)));
    }
}

void put_vendor(xmlNode *element, const char *name, const char *value) {
    xmlSetNsProp(element, namespace_for(element, FLOWABLE_NAMESPACE, "flowable"), BAD_CAST name,
                 BAD_CAST value);
}

void make_vendors(xmlNode *element) {
    xmlSetNs(element, namespace_for(element, FLOWABLE_NAMESPACE, "flowable"));
}

void put_plain(xmlNode *element, const char *name, const char *value) {
    xmlSetProp(element, BAD_CAST name, BAD_CAST value);
}

void put_content(xmlNode *holder, const char *text) {
    xmlChar *escaped = xmlEncodeSpecialChars(holder->doc, BAD_CAST text);
    xmlNodeSetContent(holder, escaped);
    xmlFree(escaped);
}

/* BPMN's schema wants it first, after any documentation. */
static xmlNode *ensure_extensions(xmlNode *element) {
    xmlNode *extensions = extensions_of(element);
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
    xmlNode *extensions = ensure_extensions(element);
    return xmlNewTextChild(extensions, namespace_for(extensions, BACKFLOW_NAMESPACE, "bf"),
                           BAD_CAST name, BAD_CAST text);
}

xmlNode *put_vendor_extension(xmlNode *element, const char *name, const char *text) {
    return xmlNewTextChild(ensure_extensions(element),
                           namespace_for(element, FLOWABLE_NAMESPACE, "flowable"), BAD_CAST name,
                           BAD_CAST text);
}

xmlNode *put_mapping(xmlNode *element, const char *direction, const char *expression,
                     const char *target) {
    xmlNode *mapping = put_vendor_extension(element, direction, NULL);
    if (expression) {
        put_plain(mapping, "sourceExpression", expression);
    }
    put_plain(mapping, "target", target);
    return mapping;
}

void put_parameter(xmlNode *step, const char *direction, const char *name, const char *value) {
    xmlNode *parameter = put_extension(step, direction, NULL);
    put_plain(parameter, "name", name);
    put_plain(parameter, "value", value);
}

void put_true_variable(Translation *translation, const char *name) {
    xmlNode *process = translation->process;
    xmlNode *start = (xmlNode *)xml_child(process, VOCABULARY_BPMN, "startEvent");
    const char *key = get_plain(translation, process, "id");
    if (!start || !key) {
        return;
    }
    xmlNode *data = xmlAddPrevSibling(
        start, xmlNewDocNode(start->doc, process->ns, BAD_CAST "dataObject", NULL));
    const xmlNs *schema = namespace_for(data, "http://www.w3.org/2001/XMLSchema", "xsd");
    put_plain(data, "id", arena_printf(translation->arena, "%s%s", key, name));
    put_plain(data, "name", name);
    put_plain(data, "itemSubjectRef",
              arena_printf(translation->arena, "%s:boolean", schema->prefix));
    xmlNewTextChild(ensure_extensions(data), namespace_for(data, FLOWABLE_NAMESPACE, "flowable"),
                    BAD_CAST "value", BAD_CAST "true");
}

bool names_people(Translation *translation, const xmlNode *task) {
    return get_vendor(translation, task, "assignee") ||
           get_vendor(translation, task, "candidateUsers") ||
           get_vendor(translation, task, "candidateGroups") ||
           get_setting(translation, task, "approvers") ||
           get_setting(translation, task, "decision") ||
           xml_child(task, VOCABULARY_BPMN, "humanPerformer") ||
           xml_child(task, VOCABULARY_BPMN, "potentialOwner");
}

void leave_to_admins(Translation *translation, xmlNode *task) {
    take_named_people(translation, task);
    put_setting(task, "approvers", "people");
    put_setting(task, "onNobody", "admin");
}

xmlNode *multi_instance_of(const xmlNode *activity) {
    return (xmlNode *)xml_child(activity, VOCABULARY_BPMN, "multiInstanceLoopCharacteristics");
}

bool asks_in_turn(Translation *translation, const xmlNode *task) {
    return string_equals(get_plain(translation, multi_instance_of(task), "isSequential"), "true");
}

const char *const JAVA_ATTRIBUTES[] = {"class", "delegateExpression", "expression", NULL};

bool is_placeholder(const Translation *translation, const char *code) {
    return code && !translation->is_published &&
           g_regex_match_simple(
               "^[$#]\\{\\s*(true|false|null|-?\\d+(\\.\\d+)?|'[^']*'|\"[^\"]*\")\\s*\\}$", code, 0,
               0);
}

const char *topic_for_code(Arena *arena, const char *code) {
    if (!code) {
        return NULL;
    }
    const char *last_dot = strchr(code, '{') ? NULL : strrchr(code, '.');
    const char *name = last_dot ? last_dot + 1 : code + strspn(code, "$#{ ");
    size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.");
    return length > 0 ? arena_copy_bytes(arena, name, length) : NULL;
}
