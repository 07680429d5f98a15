/* Item definitions. They may name each other in any order, and a component its own whole. */
#include <string.h>

#include "engine/definition/decision/reading.h"

enum {
    NARROWINGS_MAX = 32
};

static const Text NAME_MISSING = {"a type or one of its components has no name",
                                  "类型或其成员缺少名称"};
static const Text NAME_REPEATED = {"two types are named “{detail}”", "有两个类型都名为“{detail}”"};
static const Text CIRCULAR = {"the type “{detail}” is defined by itself, or through over 32 others",
                              "类型“{detail}”的定义引用了自身，或经过了 32 个以上的其他类型"};

/* A type whose kind is known only when all have been read. */
typedef struct Narrowing {
    const xmlNode *element;
    ValueType *type;
} Narrowing;

const ValueType *dmn_type(DmnReader *reader, const char *name) {
    const ValueType *type = feel_parse_type(reader->arena, name, reader->types);
    /* DMN 1.1 writes feel:number. */
    const char *colon = name ? strchr(name, ':') : NULL;
    return type || !colon ? type : feel_parse_type(reader->arena, colon + 1, reader->types);
}

static void restrict_type(DmnReader *reader, const ValueType *type, const ValueType *base,
                          const xmlNode *tests) {
    DmnRestriction *restriction = ARENA_NEW(reader->arena, DmnRestriction);
    *restriction = (DmnRestriction){base, dmn_read_feel(reader, tests, true, NULL)};
    g_hash_table_insert(reader->file->restrictions, (void *)type, restriction);
}

static void read_type(DmnReader *reader, const xmlNode *element, ValueType *type,
                      List *narrowings) {
    Arena *arena = reader->arena;
    const xmlNode *allowed = dmn_child(element, "allowedValues");
    const xmlNode *constraint = dmn_child(element, "typeConstraint");
    if (string_equals(dmn_attribute(reader, element, "isCollection"), "true")) {
        ValueType *item = ARENA_NEW(arena, ValueType);
        *type = (ValueType){VALUE_LIST, .item = item};
        restrict_type(reader, type, NULL, constraint);
        type = item;
    } else if (constraint) {
        allowed = constraint;
    }
    const ValueType *base = dmn_type(reader, xml_text(arena, dmn_child(element, "typeRef")));
    type->kind = dmn_child(element, "functionItem")    ? VALUE_FUNCTION
                 : dmn_child(element, "itemComponent") ? VALUE_CONTEXT
                                                       : VALUE_ANY;
    restrict_type(reader, type, base, allowed);
    if (base) {
        Narrowing *narrowing = ARENA_NEW(arena, Narrowing);
        *narrowing = (Narrowing){element, type};
        list_append(arena, narrowings, narrowing);
    }
    DMN_EACH (component, element, "itemComponent") {
        const char *name = dmn_attribute(reader, component, "name");
        if (!name) {
            dmn_fault(reader, component, NAME_MISSING, NULL);
            return;
        }
        ValueType *member = ARENA_NEW(arena, ValueType);
        dmn_note_name(reader, component, name);
        read_type(reader, component, member, narrowings);
        value_type_add_member(arena, type, name, member);
    }
}

static void take_shape_of_base(DmnReader *reader, const Narrowing *narrowing) {
    const ValueType *type = narrowing->type;
    for (int count = 0; count <= NARROWINGS_MAX; count++) {
        const DmnRestriction *restriction = g_hash_table_lookup(reader->file->restrictions, type);
        if (!restriction || !restriction->base) {
            *narrowing->type = *type;
            return;
        }
        type = restriction->base;
    }
    dmn_fault(reader, narrowing->element, CIRCULAR,
              dmn_attribute(reader, narrowing->element, "name"));
}

void dmn_read_types(DmnReader *reader) {
    DMN_EACH (element, reader->root, "itemDefinition") {
        const char *name = dmn_attribute(reader, element, "name");
        if (!name || !g_hash_table_insert(reader->types, (void *)name,
                                          ARENA_NEW(reader->arena, ValueType))) {
            dmn_fault(reader, element, name ? NAME_REPEATED : NAME_MISSING, name);
            return;
        }
        dmn_note_name(reader, element, name);
    }
    List narrowings = {0};
    DMN_EACH (element, reader->root, "itemDefinition") {
        const char *name = dmn_attribute(reader, element, "name");
        read_type(reader, element, g_hash_table_lookup(reader->types, name), &narrowings);
    }
    LIST_EACH (const Narrowing, narrowing, narrowings) {
        take_shape_of_base(reader, narrowing);
    }
}
