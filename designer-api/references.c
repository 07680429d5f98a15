#include "designer-api/references.h"

#include <string.h>

#include "engine/definition/model/xml.h"

typedef struct ReferenceKind {
    const char *attribute;
    const char *declaration; /* the element that it should name */
    const char *naming;      /* that element's attribute for what the reference said */
} ReferenceKind;

static const ReferenceKind KINDS[] = {{"messageRef", "message", "name"},
                                      {"signalRef", "signal", "name"},
                                      {"errorRef", "error", "errorCode"},
                                      {"escalationRef", "escalation", "escalationCode"},
                                      {"itemSubjectRef", "itemDefinition", "structureRef"}};

typedef struct Declaring {
    Arena *arena;
    xmlNode *root;
    List elements;        /* all of BPMN's own */
    GHashTable *by_id;    /* of xmlNode */
    GHashTable *declared; /* the ids that were made here, by kind and name */
    int next_number;
} Declaring;

static const char *attribute_of(const Declaring *declaring, const xmlNode *element,
                                const char *name) {
    return xml_value(declaring->arena, xml_attribute(element, VOCABULARY_BPMN, name));
}

/* The parser bounds the depth of a document, and so of this recursion. */
static void collect(Declaring *declaring, const xmlNode *parent) {
    XML_EACH (child, parent) {
        /* mend_collection may free that one. */
        if (xml_is(child, VOCABULARY_BPMN, "loopDataInputRef")) {
            continue;
        }
        const char *id = attribute_of(declaring, child, "id");
        if (id) {
            g_hash_table_insert(declaring->by_id, (char *)id, (xmlNode *)child);
        }
        if (xml_is(child, VOCABULARY_BPMN, (const char *)child->name)) {
            list_append(declaring->arena, &declaring->elements, child);
        }
        collect(declaring, child);
    }
}

static const char *without_prefix(Arena *arena, xmlNode *element, const char *reference) {
    const char *colon = strchr(reference, ':');
    const char *prefix = colon ? arena_copy_bytes(arena, reference, colon - reference) : NULL;
    return prefix && xmlSearchNs(element->doc, element, BAD_CAST prefix) ? colon + 1 : reference;
}

static const char *declare(Declaring *declaring, const ReferenceKind *kind, const char *name) {
    char *key = arena_printf(declaring->arena, "%s %s", kind->declaration, name);
    char *id = g_hash_table_lookup(declaring->declared, key);
    if (id) {
        return id;
    }
    do {
        id = arena_printf(declaring->arena, "%s_%d", kind->declaration, ++declaring->next_number);
    } while (g_hash_table_contains(declaring->by_id, id));
    g_hash_table_insert(declaring->declared, key, id);

    xmlNode *root = declaring->root;
    xmlNode *declaration = xmlNewDocNode(root->doc, root->ns, BAD_CAST kind->declaration, NULL);
    xmlSetProp(declaration, BAD_CAST "id", BAD_CAST id);
    xmlSetProp(declaration, BAD_CAST kind->naming, BAD_CAST name);
    /* The schema wants it after any import and before the diagrams, which is where a process is. */
    xmlAddPrevSibling((xmlNode *)xml_child(root, VOCABULARY_BPMN, "process"), declaration);
    return id;
}

static void mend_reference(Declaring *declaring, xmlNode *element, const ReferenceKind *kind) {
    const char *reference = attribute_of(declaring, element, kind->attribute);
    if (!reference) {
        return;
    }
    const char *id = without_prefix(declaring->arena, element, reference);
    const xmlNode *target = g_hash_table_lookup(declaring->by_id, id);
    if (!target || !xml_is(target, VOCABULARY_BPMN, kind->declaration)) {
        bool is_type = string_equals(kind->declaration, "itemDefinition");
        id = declare(declaring, kind, is_type ? reference : id);
    }
    xmlSetProp(element, BAD_CAST kind->attribute, BAD_CAST id);
}

/* <loopDataInputRef> names a variable, as flowable:collection does. */
static void mend_collection(Declaring *declaring, xmlNode *loop) {
    xmlNode *input = (xmlNode *)xml_child(loop, VOCABULARY_BPMN, "loopDataInputRef");
    const char *name = xml_text(declaring->arena, input);
    if (!name || g_hash_table_contains(declaring->by_id, name)) {
        return;
    }
    if (!xml_value(declaring->arena, xml_attribute(loop, VOCABULARY_VENDOR, "collection"))) {
        xmlNs *space = xmlSearchNsByHref(loop->doc, loop, BAD_CAST FLOWABLE_NAMESPACE);
        space = space ? space : xmlNewNs(loop, BAD_CAST FLOWABLE_NAMESPACE, BAD_CAST "flowable");
        xmlSetNsProp(loop, space, BAD_CAST "collection", BAD_CAST name);
    }
    xmlUnlinkNode(input);
    xmlFreeNode(input);
}

void references_declare(Arena *arena, xmlDoc *document) {
    Declaring declaring = {.arena = arena,
                           .root = xmlDocGetRootElement(document),
                           .by_id = arena_string_map(arena),
                           .declared = arena_string_map(arena)};
    if (!xml_child(declaring.root, VOCABULARY_BPMN, "process")) {
        return;
    }
    collect(&declaring, declaring.root);
    LIST_EACH (xmlNode, element, declaring.elements) {
        for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
            mend_reference(&declaring, element, &KINDS[i]);
        }
        mend_collection(&declaring, element);
    }
}
