/* Flowable's and Camunda's decision tasks become business rule tasks, where the process carries
 * their decision. Others are left to become a worker's job. */
#include "validator/import/decision_tasks.h"

#include <string.h>

#include "engine/definition/decision/reading.h"
#include "validator/import/dmn_dialects.h"
#include "validator/import/import.h"
#include "validator/import/translation.h"

static const FindingType TRANSLATED = {
    "import-decision",
    GRAVITY_TRANSLATED,
    {"“{element}” evaluates the decision “{key}”, which is now part of the process.",
     "“{element}”使用决策“{key}”，它现在是流程的一部分。"},
    {"To change the table, publish a new version of the process.",
     "如需修改该决策表，请发布流程的新版本。"}};

static const FindingType NOT_CARRIED = {
    "import-decision",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” evaluates the decision “{key}”, whose file did not come with the model.",
     "“{element}”使用决策“{key}”，但它的文件没有随模型一起导入。"},
    {"Import the model together with its .dmn file, or deploy both in one archive.",
     "请把模型和它的 .dmn 文件一起导入，或放在同一个压缩包中部署。"}};

/* A DMN file of a process. */
typedef struct Carried {
    xmlNode *holder;
    xmlNode *root;
    bool is_translated;
} Carried;

bool file_name_is_of_decisions(const char *name) {
    return g_str_has_suffix(name, ".dmn") || g_str_has_suffix(name, ".dmn.xml") ||
           g_str_has_suffix(name, ".dmn11.xml");
}

static const char *field_of(Translation *translation, const xmlNode *task, const char *name) {
    XML_EACH (field, extensions_of(task)) {
        if (xml_is(field, VOCABULARY_VENDOR, "field") &&
            string_equals(get_plain(translation, field, "name"), name)) {
            const char *value = get_plain(translation, field, "stringValue");
            value = value ? value : get_plain(translation, field, "expression");
            return value ? value : xml_text(translation->arena, field);
        }
    }
    return NULL;
}

static bool is_flowables(Translation *translation, const xmlNode *task) {
    return element_is(task, "serviceTask") &&
           string_equals(get_vendor(translation, task, "type"), "dmn");
}

/* Camunda 8's. */
static const xmlNode *called_decision(const xmlNode *task) {
    return extension_of(task, "calledDecision");
}

/* NULL for any other element. */
static const char *key_of(Translation *translation, const xmlNode *task) {
    if (element_is(task, "businessRuleTask") && called_decision(task)) {
        return get_plain(translation, called_decision(task), "decisionId");
    }
    return is_flowables(translation, task)
               ? field_of(translation, task, "decisionTableReferenceKey")
           : element_is(task, "businessRuleTask") ? get_vendor(translation, task, "decisionRef")
                                                  : NULL;
}

/* NULL for what is no XML, which the reader reports. */
static xmlNode *root_of(Arena *arena, const char *bytes, size_t length) {
    return xmlDocGetRootElement(
        model_parse_any_xml(arena, bytes, length, DMN_BYTES_MAX, &(Error){.arena = arena}));
}

static const char *text_of(Arena *arena, xmlNode *root) {
    return dmn_without_declaration(import_write(arena, root->doc).bytes);
}

static void index_decisions(Arena *arena, GHashTable *by_key, Carried file) {
    Carried *kept = ARENA_NEW(arena, Carried);
    *kept = file;
    DMN_EACH (decision, file.root, "decision") {
        char *key = xml_value(arena, xml_attribute(decision, VOCABULARY_BPMN, "id"));
        if (key && !g_hash_table_contains(by_key, key)) {
            g_hash_table_insert(by_key, key, kept);
        }
    }
}

/* Carried, by the id of each decision. */
static GHashTable *carried_by(Translation *translation) {
    Arena *arena = translation->document_arena;
    GHashTable *by_key = arena_string_map(arena);
    XML_EACH (holder, extensions_of(translation->process)) {
        const char *text =
            xml_is(holder, VOCABULARY_BACKFLOW, "decisions") ? xml_text(arena, holder) : NULL;
        if (text) {
            text = dmn_without_declaration(text);
            index_decisions(
                arena, by_key,
                (Carried){(xmlNode *)holder, .root = root_of(arena, text, strlen(text))});
        }
    }
    return by_key;
}

static bool collects(Translation *translation, const Carried *file, const char *key) {
    DMN_EACH (decision, file->root, "decision") {
        const xmlNode *table = dmn_child(decision, "decisionTable");
        const char *policy = get_plain(translation, table, "hitPolicy");
        if (policy && string_equals(get_plain(translation, decision, "id"), key)) {
            return g_strv_contains(PARAMS("COLLECT", "RULE ORDER", "OUTPUT ORDER"), policy) &&
                   !get_plain(translation, table, "aggregation");
        }
    }
    return false;
}

static void translate_flowables(Translation *translation, xmlNode *task, const Carried *file,
                                const char *key) {
    const char *throws = field_of(translation, task, "decisionTaskThrowErrorOnNoHits");
    bool is_list = collects(translation, file, key);
    /* One that depends on an expression fails, which is the safer guess. */
    bool fails = throws && g_ascii_strcasecmp(throws, "false") != 0;
    put_setting(task, "onNoRule", fails ? "fail" : is_list ? "empty" : "keep");
    put_setting(task, "result", is_list ? key : NULL);
    put_setting(task, "resultAs", is_list ? "rows" : NULL);
    take_extensions(translation, task, "field");
    take_vendor(translation, task, "type");
    xmlNodeSetName(task, BAD_CAST "businessRuleTask");
}

static void translate_camundas(Translation *translation, xmlNode *task) {
    const char *mapper = take_vendor(translation, task, "mapDecisionResult");
    const char *result = take_vendor(translation, task, "resultVariable");
    put_setting(task, "onNoRule", "empty");
    /* With no variable, its listeners and output mappings knew the result by this name. */
    put_setting(task, "result", result ? result : "decisionResult");
    put_setting(task, "resultAs",
                string_equals(mapper, "singleEntry")      ? "entry"
                : string_equals(mapper, "singleResult")   ? "row"
                : string_equals(mapper, "collectEntries") ? "entries"
                                                          : "rows");
    for (const char *const *name = PARAMS("decisionRef", "decisionRefBinding", "decisionRefVersion",
                                          "decisionRefVersionTag", "decisionRefTenantId");
         *name; name++) {
        take_vendor(translation, task, *name);
    }
}

/* In Camunda 8 the table gives the result its shape. */
static void translate_zeebes(Translation *translation, xmlNode *task, const Carried *file,
                             const char *key) {
    int outputs = 0;
    DMN_EACH (decision, file->root, "decision") {
        DMN_EACH (output, dmn_child(decision, "decisionTable"), "output") {
            outputs += string_equals(get_plain(translation, decision, "id"), key);
        }
    }
    static const char *const SHAPES[2][2] = {{"entry", "row"}, {"entries", "rows"}};
    put_setting(task, "onNoRule", "empty");
    put_setting(task, "result", get_plain(translation, called_decision(task), "resultVariable"));
    put_setting(task, "resultAs", SHAPES[collects(translation, file, key)][outputs > 1]);
    take_element(translation, called_decision(task));
}

static void translate_file(Translation *translation, Carried *file, bool is_flowable) {
    Arena *arena = translation->document_arena;
    file->is_translated = true;
    (is_flowable ? dmn_translate_flowable : dmn_translate_camunda)(arena, file->root);
    xmlNodeSetContent(file->holder, NULL);
    xmlNodeAddContent(file->holder, BAD_CAST text_of(arena, file->root));
}

void translate_decision_tasks(Translation *translation) {
    GHashTable *carried = NULL;
    LIST_EACH (xmlNode, task, translation->elements) {
        const char *key = key_of(translation, task);
        if (!key || get_setting(translation, task, "topic")) {
            continue;
        }
        carried = carried ? carried : carried_by(translation);
        Carried *file = g_hash_table_lookup(carried, key);
        translation_report(translation, file ? &TRANSLATED : &NOT_CARRIED, task,
                           PARAMS("key", key));
        if (!file) {
            continue;
        }
        if (!file->is_translated) {
            translate_file(translation, file, is_flowables(translation, task));
        }
        put_setting(task, "decision", key);
        if (is_flowables(translation, task)) {
            translate_flowables(translation, task, file, key);
        } else if (called_decision(task)) {
            translate_zeebes(translation, task, file, key);
        } else {
            translate_camundas(translation, task);
        }
    }
}

static bool add_to_process(Translation *translation, GHashTable *offered) {
    Arena *arena = translation->document_arena;
    GHashTable *carried = carried_by(translation);
    bool has_added = false;
    LIST_EACH (const xmlNode, task, translation->elements) {
        const char *key = key_of(translation, task);
        const Carried *file =
            key && !g_hash_table_contains(carried, key) ? g_hash_table_lookup(offered, key) : NULL;
        if (file) {
            put_extension(translation->process, "decisions", text_of(arena, file->root));
            index_decisions(arena, carried, *file);
            has_added = true;
        }
    }
    return has_added;
}

Source import_add_decisions(Arena *arena, Source model, List files) {
    Arena *scratch = arena_new();
    GHashTable *offered = arena_string_map(scratch);
    LIST_EACH (const Source, file, files) {
        index_decisions(scratch, offered,
                        (Carried){.root = root_of(scratch, file->bytes, file->length)});
    }
    xmlDoc *document = files.count ? model_parse_xml(scratch, model.bytes, model.length,
                                                     &(Error){.arena = scratch})
                                   : NULL;
    bool has_added = false;
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (element_is(child, "process")) {
            has_added |=
                add_to_process(translation_begin(scratch, scratch, (xmlNode *)child), offered);
        }
    }
    model = has_added ? import_write(arena, document) : model;
    arena_free(scratch);
    return model;
}
