/* A DMN file's inputs and decisions, and the order in which they can be evaluated. */
#include <string.h>

#include "engine/definition/decision/reading.h"
#include "engine/definition/model/reader.h"

enum {
    ELEMENTS_MAX = 5000
};

static const Text NOT_DMN = {"the root is <{detail}>, and not DMN's <definitions>",
                             "根元素是 <{detail}>，而不是 DMN 的 <definitions>"};
static const Text TOO_LARGE = {
    "the file is larger than 4 MiB, or has over 5,000 decisions and inputs",
    "文件超过 4 MiB，或决策与输入超过 5000 个"};
static const Text NAME_MISSING = {"a decision or an input has no name", "决策或输入缺少名称"};
static const Text NAME_REPEATED = {"two decisions or inputs are named “{detail}”",
                                   "有两个决策或输入都名为“{detail}”"};
static const Text NOT_FOUND = {"it requires “{detail}”, which is no decision or input of this file",
                               "它依赖的“{detail}”不是本文件中的决策或输入"};
static const Text NO_LOGIC = {
    "only a literal expression or a decision table can be evaluated, with no knowledge model",
    "只能计算字面表达式或决策表，且不能依赖业务知识模型"};
static const Text CIRCULAR = {"“{detail}” rests on decisions that require each other",
                              "“{detail}”所依赖的决策构成了循环"};
static const Text EDITOR_HINT = {
    "Save the file again from a DMN editor, as UTF-8 and with no DOCTYPE.",
    "请用 DMN 编辑器将文件重新保存为 UTF-8，且不含 DOCTYPE。"};

typedef struct Drafted {
    DmnElement element;
    const xmlNode *xml;
    bool is_decision;
    List dependents; /* of Drafted */
    size_t waits_for;
} Drafted;

typedef struct Graph {
    List drafts;
    GHashTable *by_id;
    GHashTable *by_name;
} Graph;

static void draft_element(DmnReader *reader, Graph *graph, const xmlNode *xml, bool is_decision) {
    const char *id = dmn_attribute(reader, xml, "id");
    const char *name = dmn_attribute(reader, xml, "name");
    const xmlNode *variable = dmn_child(xml, "variable");
    const char *variable_name = dmn_attribute(reader, variable, "name");
    Drafted *draft = ARENA_NEW(reader->arena, Drafted);
    name = name ? name : id;
    *draft = (Drafted){{name, variable_name ? variable_name : name, graph->drafts.count,
                        .id = id ? id : name,
                        .type = dmn_type(reader, dmn_attribute(reader, variable, "typeRef"))},
                       xml,
                       .is_decision = is_decision};
    if (!name || !g_hash_table_insert(graph->by_name, (void *)name, draft)) {
        dmn_fault(reader, xml, name ? NAME_REPEATED : NAME_MISSING, name);
    }
    if (graph->drafts.count == ELEMENTS_MAX) {
        dmn_fault(reader, xml, TOO_LARGE, NULL);
    }
    if (id) {
        g_hash_table_insert(graph->by_id, (void *)id, draft);
    }
    dmn_note_name(reader, xml, draft->element.variable);
    DMN_EACH (output, dmn_child(xml, "decisionTable"), "output") {
        dmn_note_name(reader, output, dmn_attribute(reader, output, "name"));
    }
    list_append(reader->arena, &graph->drafts, draft);
}

static void read_requirement(DmnReader *reader, Graph *graph, Drafted *draft, const xmlNode *xml) {
    const xmlNode *link = dmn_child(xml, "requiredDecision");
    const char *href = dmn_attribute(reader, link ? link : dmn_child(xml, "requiredInput"), "href");
    const char *sign = href ? strrchr(href, '#') : NULL;
    Drafted *required = href ? g_hash_table_lookup(graph->by_id, sign ? sign + 1 : href) : NULL;
    /* What stands before the sign is the namespace of a file. */
    if (required && sign && sign != href) {
        xmlChar *own = xmlGetNoNsProp(reader->root, BAD_CAST "namespace");
        bool is_own =
            xmlStrlen(own) == sign - href && !xmlStrncmp(own, BAD_CAST href, (int)(sign - href));
        required = is_own ? required : NULL;
        xmlFree(own);
    }
    if (!required) {
        dmn_fault(reader, xml, NOT_FOUND, href ? href : "");
        return;
    }
    list_append(reader->arena, &draft->element.requirements, &required->element);
    list_append(reader->arena, &required->dependents, draft);
    draft->waits_for++;
}

static void read_decision(DmnReader *reader, Graph *graph, Drafted *draft) {
    DmnElement *decision = &draft->element;
    reader->decision = decision;
    DMN_EACH (requirement, draft->xml, "informationRequirement") {
        read_requirement(reader, graph, draft, requirement);
    }
    const xmlNode *table = dmn_child(draft->xml, "decisionTable");
    const xmlNode *literal = dmn_child(draft->xml, "literalExpression");
    if ((!table && !literal) || dmn_child(draft->xml, "knowledgeRequirement")) {
        dmn_fault(reader, draft->xml, NO_LOGIC, NULL);
    } else if (table) {
        decision->table = dmn_read_table(reader, table);
    } else {
        decision->literal = dmn_read_feel(reader, literal, false, "null");
    }
    if (!decision->type) {
        decision->type = dmn_type(reader, dmn_attribute(reader, literal, "typeRef"));
    }
    reader->decision = NULL;
}

static void put_in_order(DmnReader *reader, const Graph *graph) {
    Arena *arena = reader->arena;
    List ready = {0};
    LIST_EACH (const Drafted, draft, graph->drafts) {
        if (draft->waits_for == 0) {
            list_append(arena, &ready, draft);
        }
    }
    for (size_t i = 0; i < ready.count; i++) {
        const Drafted *draft = ready.items[i];
        list_append(arena, draft->is_decision ? &reader->file->decisions : &reader->file->inputs,
                    &draft->element);
        LIST_EACH (Drafted, dependent, draft->dependents) {
            if (--dependent->waits_for == 0) {
                list_append(arena, &ready, dependent);
            }
        }
    }
    LIST_EACH (const Drafted, draft, graph->drafts) {
        if (draft->waits_for > 0) {
            dmn_fault(reader, draft->xml, CIRCULAR, draft->element.name);
        }
    }
}

static void read_file(DmnReader *reader, size_t length) {
    Arena *arena = reader->arena;
    const xmlNode *root = reader->root;
    if (!xmlStrEqual(root->name, BAD_CAST "definitions") || !root->ns ||
        !xmlStrstr(root->ns->href, BAD_CAST "www.omg.org/spec/DMN/")) {
        dmn_fault(reader, root, NOT_DMN, (const char *)root->name);
    } else if (length > DMN_BYTES_MAX) {
        dmn_fault(reader, root, TOO_LARGE, NULL);
    } else {
        dmn_read_types(reader);
    }
    Graph graph = {.by_id = arena_string_map(arena), .by_name = arena_string_map(arena)};
    DMN_EACH (input, reader->has_failed ? NULL : root, "inputData") {
        draft_element(reader, &graph, input, false);
    }
    DMN_EACH (decision, reader->has_failed ? NULL : root, "decision") {
        draft_element(reader, &graph, decision, true);
    }
    LIST_EACH (Drafted, draft, graph.drafts) {
        if (draft->is_decision && !reader->has_failed) {
            read_decision(reader, &graph, draft);
        }
    }
    put_in_order(reader, &graph);
}

const DmnFile *dmn_read(Arena *arena, const char *bytes, size_t length, Error *error) {
    Arena *scratch = arena_new();
    const xmlDoc *document = model_parse_any_xml(scratch, bytes, length, MODEL_BYTES_MAX, error);
    DmnReader reader = {arena,
                        xmlDocGetRootElement(document),
                        ARENA_NEW(arena, DmnFile),
                        arena_string_map(arena),
                        .error = error,
                        .has_failed = !document};
    reader.file->restrictions = arena_pointer_map(arena);
    if (document) {
        read_file(&reader, length);
    } else if (error_is(error, "xml_invalid")) {
        error->hint = EDITOR_HINT;
    }
    arena_free(scratch);
    return reader.has_failed ? NULL : reader.file;
}

const char *dmn_without_declaration(const char *text) {
    text += g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    const char *end = g_str_has_prefix(text, "<?xml ") ? strstr(text, "?>") : NULL;
    return end ? end + strlen("?>") : text;
}

const DmnFile *dmn_read_text(Arena *arena, const char *text, Error *error) {
    text = dmn_without_declaration(text);
    return dmn_read(arena, text, strlen(text), error);
}
