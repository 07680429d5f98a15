#include "designer-api/outline.h"

#include <string.h>

#include "designer-api/field_text.h"
#include "engine/definition/decision/reading.h"
#include "engine/definition/model/reader.h"
#include "engine/definition/model/settings.h"
#include "engine/definition/model/xml.h"

#define INSTANCE_NAMESPACE "http://www.w3.org/2001/XMLSchema-instance"

typedef struct Walk {
    Arena *arena;
    Outline outline;
    GHashTable *shared_names; /* of messages, errors and their kin, by id */
} Walk;

static bool is_in(const xmlNs *space, const char *uri) {
    return space && xmlStrEqual(space->href, BAD_CAST uri);
}

static bool is_bpmn(const xmlNode *node, const char *const *names) {
    return is_in(node->ns, BPMN_NAMESPACE) && g_strv_contains(names, (const char *)node->name);
}

static const char *attribute_of(Walk *walk, const xmlNode *node, const char *name) {
    return arena_own(walk->arena, xmlGetNoNsProp(node, BAD_CAST name), xmlFree);
}

static const char *text_of(Walk *walk, const xmlNode *node) {
    char *text = arena_own(walk->arena, xmlNodeGetContent(node), xmlFree);
    return text ? g_strstrip(text) : "";
}

/* A prefix is the file's own choice, so it is taken from the namespace where that is known. */
static const char *qualified(Walk *walk, const xmlNs *space, const xmlChar *name) {
    static const char *const VENDORS[] = {"http://flowable.org/bpmn", "http://activiti.org/bpmn",
                                          NULL};
    if (!space || is_in(space, BPMN_NAMESPACE)) {
        return xmlStrEqual(name, BAD_CAST "formalExpression") ? "expression" : (const char *)name;
    }
    const char *prefix = (const char *)(space->prefix ? space->prefix : space->href);
    if (is_in(space, BACKFLOW_NAMESPACE)) {
        prefix = "bf";
    } else if (g_strv_contains(VENDORS, (const char *)space->href)) {
        prefix = "flowable";
    }
    return arena_printf(walk->arena, "%s:%s", prefix, name);
}

static const char *below(Walk *walk, const char *path, const char *name) {
    return path ? arena_printf(walk->arena, "%s/%s", path, name) : name;
}

static void add_setting(Walk *walk, OutlineElement *element, const char *name, const char *value) {
    if (g_hash_table_insert(element->settings, (char *)name, (char *)value)) {
        list_append(walk->arena, &element->setting_names, name);
    }
}

/* NULL for an id that is taken: the validator reports that. */
static OutlineElement *add_element(Walk *walk, const char *id, const xmlNode *node) {
    const char *kind = (const char *)node->name;
    bool is_own = id && is_in(node->ns, BACKFLOW_NAMESPACE);
    const char *key = is_own ? arena_printf(walk->arena, "%s %s", kind, id) : id;
    if (!key || g_hash_table_contains(walk->outline.by_key, key)) {
        return NULL;
    }
    OutlineElement *element = ARENA_NEW(walk->arena, OutlineElement);
    *element = (OutlineElement){id, key, kind, {0}, arena_string_map(walk->arena)};
    g_hash_table_insert(walk->outline.by_key, (char *)key, element);
    list_append(walk->arena, &walk->outline.elements, element);
    return element;
}

static void add_fields(Walk *walk, OutlineElement *form, const Json *parent, GString *order) {
    JSON_EACH (component, json_get(parent, "components")) {
        const char *key = json_get_string(component, "key");
        key = key ? key : json_get_string(component, "path");
        key = key ? key : json_get_string(component, "id");
        key = key ? key : "";
        add_setting(walk, form, arena_printf(walk->arena, "field:%s", key),
                    form_field_text(walk->arena, component));
        g_string_append_printf(order, "%s%s", order->len ? ", " : "", key);
        add_fields(walk, form, component, order);
    }
}

static void add_form(Walk *walk, const xmlNode *node) {
    OutlineElement *form = add_element(walk, attribute_of(walk, node, "id"), node);
    if (!form) {
        return;
    }
    const char *name = attribute_of(walk, node, "name");
    if (name) {
        add_setting(walk, form, "name", name);
    }
    const char *text = text_of(walk, node);
    const Json *schema =
        json_parse(walk->arena, text, strlen(text), &(Error){.arena = walk->arena});
    GString *order = arena_string_buffer(walk->arena);
    add_fields(walk, form, schema, order);
    add_setting(walk, form, schema ? "fields" : "text", schema ? order->str : text);
}

static const char *cells_of(Walk *walk, const xmlNode *parent, const char *name) {
    List cells = {0};
    DMN_EACH (cell, parent, name) {
        const char *words = text_of(walk, cell);
        const char *text = *words ? xml_text(walk->arena, dmn_child(cell, "text")) : "-";
        const char *own = attribute_of(walk, cell, "name");
        if (!text) {
            /* A column: its name or expression, with its allowed values and default. */
            text = strings_join(walk->arena, strings_split(walk->arena, words, "\n"), " ");
        }
        list_append(walk->arena, &cells,
                    !own     ? text
                    : *words ? arena_printf(walk->arena, "%s %s", own, text)
                             : own);
    }
    return strings_join(walk->arena, cells, " | ");
}

static void add_decision(Walk *walk, const xmlNode *node) {
    Arena *arena = walk->arena;
    const char *id = attribute_of(walk, node, "id");
    /* It may have the id of a step, since it comes from another file. */
    OutlineElement *decision =
        add_element(walk, id ? arena_printf(arena, "decision:%s", id) : NULL, node);
    const xmlNode *table = dmn_child(node, "decisionTable");
    if (!decision) {
        return;
    }
    const char *name = attribute_of(walk, node, "name");
    add_setting(walk, decision, "name", name ? name : id);
    if (!table) {
        add_setting(walk, decision, "expression", text_of(walk, node));
        return;
    }
    const char *policy = attribute_of(walk, table, "hitPolicy");
    const char *aggregation = attribute_of(walk, table, "aggregation");
    add_setting(walk, decision, "hitPolicy",
                aggregation ? aggregation
                : policy    ? policy
                            : "UNIQUE");
    add_setting(walk, decision, "columns",
                arena_printf(arena, "%s → %s", cells_of(walk, table, "input"),
                             cells_of(walk, table, "output")));
    int number = 0;
    DMN_EACH (rule, table, "rule") {
        add_setting(walk, decision, arena_printf(arena, "rule:%d", ++number),
                    arena_printf(arena, "%s → %s", cells_of(walk, rule, "inputEntry"),
                                 cells_of(walk, rule, "outputEntry")));
    }
}

/* False if it is no XML, and so can only be compared as text. */
static bool add_decisions(Walk *walk, const xmlNode *node) {
    const char *text = dmn_without_declaration(text_of(walk, node));
    const xmlDoc *file = model_parse_any_xml(walk->arena, text, strlen(text), DMN_BYTES_MAX,
                                             &(Error){.arena = walk->arena});
    DMN_EACH (decision, xmlDocGetRootElement(file), "decision") {
        add_decision(walk, decision);
    }
    return file;
}

/* What only repeats a default, or only describes. The designer drops these when it saves. */
static bool says_nothing(const char *name, const char *value) {
    const char *const *false_by_default = PARAMS(
        "isSequential", "triggeredByEvent", "isClosed", "isForCompensation", "instantiate",
        "parallelMultiple", "isCollection", "testBefore", "bf:passFirstTime", "bf:workingTime");
    if (g_strv_contains(false_by_default, name)) {
        return string_equals(value, "false");
    }
    if (g_strv_contains(PARAMS("startQuantity", "completionQuantity", "bf:approverLevel"), name)) {
        return string_equals(value, "1");
    }
    if (g_strv_contains(PARAMS("cancelActivity", "isInterrupting", "bf:rejectable"), name)) {
        return string_equals(value, "true");
    }
    const char *const *usual =
        PARAMS("bf:onSelf", "leaveOut", "bf:onRepeat", "ask", "bf:onDuplicate", "merge",
               "bf:onTimeLimit", "remind", "bf:outcome", "completed", "bf:attempts", "3");
    for (; *usual; usual += 2) {
        if (string_equals(name, usual[0])) {
            return string_equals(value, usual[1]);
        }
    }
    return g_strv_contains(PARAMS("gatewayDirection", "eventGatewayType", "textFormat",
                                  "associationDirection", "processType"),
                           name);
}

static bool add_attributes(Walk *walk, OutlineElement *element, const xmlNode *node,
                           const char *path) {
    bool has_any = false;
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        const char *name = qualified(walk, attribute->ns, attribute->name);
        const char *value = text_of(walk, (const xmlNode *)attribute);
        if (string_equals(name, "id") || is_in(attribute->ns, INSTANCE_NAMESPACE) || !*value ||
            says_nothing(name, value)) {
            continue;
        }
        if (g_strv_contains(
                PARAMS("messageRef", "signalRef", "errorRef", "escalationRef", "itemSubjectRef"),
                name)) {
            const char *shared = g_hash_table_lookup(walk->shared_names, value);
            value = shared ? shared : value;
        }
        add_setting(walk, element, below(walk, path, name), value);
        has_any = true;
    }
    return has_any;
}

static void add_tree(Walk *walk, const xmlNode *node, const char *owner);

static bool stands_alone(const xmlNode *node) {
    bool is_in_container = is_bpmn(node->parent, PARAMS("process", "subProcess", "transaction",
                                                        "adHocSubProcess", "collaboration"));
    return is_in_container && is_in(node->ns, BPMN_NAMESPACE) && xmlHasProp(node, BAD_CAST "id") &&
           !is_bpmn(node, PARAMS("documentation", "multiInstanceLoopCharacteristics",
                                 "standardLoopCharacteristics"));
}

/* The parser bounds the depth of a document, and so of this recursion. */
static void add_settings(Walk *walk, OutlineElement *element, const xmlNode *node,
                         const char *path) {
    bool has_attributes = add_attributes(walk, element, node, path);
    const xmlNode *first = xmlFirstElementChild((xmlNode *)node);
    if (path && !first) {
        const char *text = text_of(walk, node);
        if (*text || !has_attributes) {
            add_setting(walk, element, path, text);
        }
    }
    GHashTable *counts = g_hash_table_new(g_str_hash, g_str_equal);
    for (const xmlNode *child = first; child; child = xmlNextElementSibling((xmlNode *)child)) {
        const char *name = qualified(walk, child->ns, child->name);
        if (string_equals(name, "bf:decisions") && add_decisions(walk, child)) {
            continue;
        }
        if (string_equals(name, "bf:form")) {
            add_form(walk, child);
        } else if (string_equals(name, "bf:control")) {
            add_tree(walk, child, NULL);
        } else if (stands_alone(child)) {
            add_tree(walk, child, is_bpmn(node, PARAMS("process")) ? NULL : element->id);
        } else if (is_bpmn(child, PARAMS("extensionElements"))) {
            if (xmlFirstElementChild((xmlNode *)child)) {
                add_settings(walk, element, child, path);
            }
        } else if (!is_bpmn(child, PARAMS("incoming", "outgoing"))) {
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, name)) + 1;
            g_hash_table_insert(counts, (char *)name, GINT_TO_POINTER(count));
            name = count > 1 ? arena_printf(walk->arena, "%s[%d]", name, count) : name;
            add_settings(walk, element, child, below(walk, path, name));
        }
    }
    g_hash_table_destroy(counts);
}

static void add_tree(Walk *walk, const xmlNode *node, const char *owner) {
    OutlineElement *element = add_element(walk, attribute_of(walk, node, "id"), node);
    if (!element) {
        return;
    }
    add_setting(walk, element, "element", element->element);
    if (owner) {
        add_setting(walk, element, "inside", owner);
    }
    add_settings(walk, element, node, NULL);
}

static void note_shared_name(Walk *walk, const xmlNode *node) {
    const char *id = attribute_of(walk, node, "id");
    const char *name = attribute_of(walk, node, xml_naming_attribute(node));
    name = name ? name : attribute_of(walk, node, "name");
    if (!id || !name) {
        return;
    }
    for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
        if (attribute->ns) {
            name = arena_printf(walk->arena, "%s (%s)", name,
                                text_of(walk, (const xmlNode *)attribute));
        }
    }
    g_hash_table_insert(walk->shared_names, (char *)id, (char *)name);
}

/* An exclusive gateway tries its routes in the order of the file. */
static void add_route_orders(Walk *walk) {
    LIST_EACH (const OutlineElement, flow, walk->outline.elements) {
        const char *source = g_hash_table_lookup(flow->settings, "sourceRef");
        OutlineElement *gateway = source ? g_hash_table_lookup(walk->outline.by_key, source) : NULL;
        if (gateway && string_equals(gateway->element, "exclusiveGateway") &&
            g_hash_table_contains(flow->settings, "conditionExpression")) {
            const char *before = g_hash_table_lookup(gateway->settings, "routes");
            add_setting(walk, gateway, "routes",
                        before ? arena_printf(walk->arena, "%s, %s", before, flow->id) : flow->id);
        }
    }
}

Outline outline_of(Arena *arena, const xmlDoc *document) {
    Walk walk = {arena, {.by_key = arena_string_map(arena)}, arena_string_map(arena)};
    xmlNode *first = xmlFirstElementChild(xmlDocGetRootElement(document));
    for (xmlNode *node = first; node; node = xmlNextElementSibling(node)) {
        if (xml_naming_attribute(node)) {
            note_shared_name(&walk, node);
        }
    }
    for (xmlNode *node = first; node; node = xmlNextElementSibling(node)) {
        if (is_bpmn(node, PARAMS("process", "collaboration"))) {
            add_tree(&walk, node, NULL);
        }
    }
    add_route_orders(&walk);
    return walk.outline;
}
