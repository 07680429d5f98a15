#include "validator/import/form_files.h"

#include <string.h>

#include "engine/definition/form/form.h"
#include "engine/definition/model/file_kind.h"
#include "validator/import/foreign_form.h"
#include "validator/import/import.h"

#define CARRIER "importedForm"

static const FindingType TRANSLATED = {
    "import-form",
    GRAVITY_TRANSLATED,
    {"The form “{form}” is now part of “{element}”.", "表单“{form}”现在是“{element}”的一部分。"},
    {"To change it, publish a new version of the process.", "如需修改，请发布流程的新版本。"}};

bool file_name_is_of_form(const char *name) {
    return g_str_has_suffix(name, ".form");
}

/* Flowable's forms have a key, and Camunda's an id. */
static const char *key_of_form(const Json *form) {
    return json_get_string(form, json_get(form, "components") ? "id" : "key");
}

static const xmlNode *link_of(const xmlNode *step) {
    XML_EACH (extension, extensions_of(step)) {
        if (xmlStrEqual(extension->name, BAD_CAST "formDefinition")) {
            return extension;
        }
    }
    return NULL;
}

/* NULL for an element that names no form, or has one already. */
static const char *key_wanted(Translation *translation, const xmlNode *step) {
    if (!can_have_form(step) || get_setting(translation, step, "form")) {
        return NULL;
    }
    const char *key = get_plain(translation, link_of(step), "formId");
    key = key ? key : get_vendor(translation, step, "formRef");
    return key ? key : get_vendor(translation, step, "formKey");
}

static size_t carry(Translation *translation, const Json *form, const char *key) {
    const char *text = json_print(translation->arena, form);
    xmlNode *carrier = put_vendor_extension(translation->process, CARRIER, text);
    if (key) {
        put_plain(carrier, "key", key);
    }
    return strlen(text);
}

/* Returns how many bytes it added. Past the limit it stops, and the reader refuses the file. */
static size_t add_forms(Arena *arena, xmlDoc *document, GHashTable *by_key, const Json *for_all) {
    size_t added = 0;
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (!element_is(child, "process") || added > MODEL_BYTES_MAX) {
            continue;
        }
        Translation *translation = translation_begin(arena, arena, (xmlNode *)child);
        GHashTable *seen = arena_string_map(arena);
        XML_EACH (carrier, extensions_of(child)) {
            if (xml_is(carrier, VOCABULARY_VENDOR, CARRIER) &&
                get_plain(translation, carrier, "key")) {
                g_hash_table_add(seen, (char *)get_plain(translation, carrier, "key"));
            }
        }
        added += for_all ? carry(translation, for_all, NULL) : 0;
        LIST_EACH (const xmlNode, step, translation->elements) {
            const char *key = key_wanted(translation, step);
            const Json *form = key ? g_hash_table_lookup(by_key, key) : NULL;
            added +=
                form && g_hash_table_add(seen, (char *)key) ? carry(translation, form, key) : 0;
        }
    }
    return added;
}

void import_add_shared_form(Arena *arena, xmlDoc *document, const Json *form) {
    add_forms(arena, document, arena_string_map(arena), form);
}

Source import_add_forms(Arena *arena, Source model, List files) {
    Arena *scratch = arena_new();
    GHashTable *by_key = arena_string_map(scratch);
    LIST_EACH (const Source, source, files) {
        JsonFile file = json_file_read(scratch, source->bytes, source->length);
        if ((file.kind == JSON_KIND_FLOWABLE_FORM || file.kind == JSON_KIND_FORM_JS) &&
            key_of_form(file.content)) {
            g_hash_table_insert(by_key, (char *)key_of_form(file.content), (Json *)file.content);
        }
    }
    xmlDoc *document =
        g_hash_table_size(by_key)
            ? model_parse_xml(scratch, model.bytes, model.length, &(Error){.arena = scratch})
            : NULL;
    if (add_forms(scratch, document, by_key, NULL) > 0) {
        model = import_write(arena, document);
    }
    arena_free(scratch);
    return model;
}

bool import_carries_forms(const xmlDoc *document) {
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (extension_of(child, CARRIER)) {
            return true;
        }
    }
    return false;
}

static const Json *schema_of(ForeignForm *form, JsonFile file) {
    if (file.kind == JSON_KIND_FORM_JS) {
        return file.content;
    }
    Json *schema = params_to_json(form->arena, PARAMS("type", "default"));
    Json *components = json_put(form->arena, schema, "components", json_new_array(form->arena));
    (file.kind == JSON_KIND_FLOWABLE_FORM ? read_flowable_form
                                          : read_form_create)(form, file.content, components);
    return schema;
}

/* Returns the id of the `bf:form`. `number` keeps apart the keys that no id could spell. */
static const char *translate_form(Translation *translation, const xmlNode *carrier, size_t number) {
    Arena *arena = translation->document_arena;
    const char *text = xml_text(arena, carrier);
    const char *key = get_plain(translation, carrier, "key");
    JsonFile file = json_file_read(arena, text, text ? strlen(text) : 0);
    const char *process = get_plain(translation, translation->process, "id");
    const char *name = json_get_string(file.content, "name");
    if (!process || !file.content) {
        return NULL;
    }
    name = !string_is_empty(name) ? name
           : key                  ? key
                                  : get_plain(translation, translation->process, "name");
    name = text_in_brief(arena, name ? name : process);
    ForeignForm form = {translation, arena, name, 0};
    const char *id = arena_printf(translation->arena, "%s_imported_form_%zu", process, number);
    xmlNode *holder =
        put_extension(translation->process, "form", json_print(arena, schema_of(&form, file)));
    put_plain(holder, "id", id);
    put_plain(holder, "name", name);
    translation_report(translation, &TRANSLATED, translation->process, PARAMS("form", name));
    return id;
}

/* The variables of the `bf:form` with this id. */
static GHashTable *variables_of(Translation *translation, const char *id) {
    Arena *arena = translation->document_arena;
    GHashTable *variables = arena_string_map(arena);
    XML_EACH (holder, extensions_of(translation->process)) {
        const Form *form =
            string_equals(get_plain(translation, holder, "id"), id)
                ? form_from_schema(arena, id, json_parse_stored(arena, xml_text(arena, holder)),
                                   &(Error){.arena = arena})
                : NULL;
        LIST_EACH (const FormField, field, form ? form->fields : (List){0}) {
            g_hash_table_add(variables, (char *)field->variable);
        }
    }
    return variables;
}

static gboolean name_field(const GMatchInfo *match, GString *result, gpointer variables) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_string_append(result, g_hash_table_contains(variables, name) ? name : whole);
    return false;
}

/* yudao guards each read against a missing variable. A field that is left out is null anyway, and
 * without the guard the designer can show the condition in words. */
static void name_fields_plainly(Translation *translation, const char *id) {
    GHashTable *variables = variables_of(translation, id);
    g_autoptr(GRegex) guard = g_regex_new(
        "(?:\"[^\"]*\"|'[^']*')(*SKIP)(*FAIL)|var:getOrDefault\\((\\w+), null\\)", 0, 0, NULL);
    LIST_EACH (const xmlNode, flow, translation->elements) {
        xmlNode *condition = (xmlNode *)xml_child(flow, VOCABULARY_BPMN, "conditionExpression");
        const char *text = xml_text(translation->document_arena, condition);
        g_autofree char *plain =
            text && strlen(text) <= EXPRESSION_BYTES_MAX
                ? g_regex_replace_eval(guard, text, -1, 0, 0, name_field, variables, NULL)
                : NULL;
        if (plain) {
            put_content(condition, plain);
        }
    }
}

/* In yudao a step that does not say which fields it may change only reads them. */
void share_form(Translation *translation, const char *id) {
    name_fields_plainly(translation, id);
    LIST_EACH (xmlNode, step, translation->elements) {
        bool is_task = element_is(step, "userTask");
        if (get_setting(translation, step, "form") ||
            !(is_task || starts_process(translation, step))) {
            continue;
        }
        put_setting(step, "form", id);
        if (is_task && !string_equals(get_setting(translation, step, "passFirstTime"), "true")) {
            put_setting(step, "writes", "none");
        } else {
            list_append(translation->arena, &translation->steps_with_forms, step);
        }
    }
}

static void give_to_step(Translation *translation, xmlNode *step, const char *id) {
    put_setting(step, "form", id);
    list_append(translation->arena, &translation->steps_with_forms, step);
    if (get_plain(translation, link_of(step), "formId")) {
        take_element(translation, link_of(step));
    }
    for (const char *const *name = PARAMS("formRef", "formRefBinding", "formRefVersion"); *name;
         name++) {
        take_vendor(translation, step, *name);
    }
}

const char *translate_form_files(Translation *translation) {
    GHashTable *ids = arena_string_map(translation->document_arena);
    const char *for_all = NULL;
    size_t count = 0;
    LIST_EACH (const xmlNode, carrier,
               take_extensions(translation, translation->process, CARRIER)) {
        const char *key = get_plain(translation, carrier, "key");
        const char *id = translate_form(translation, carrier, ++count);
        if (key) {
            g_hash_table_insert(ids, (char *)key, (char *)id);
        } else {
            for_all = id;
        }
    }
    LIST_EACH (xmlNode, step, count ? translation->elements : (List){0}) {
        const char *key = key_wanted(translation, step);
        const char *id = key ? g_hash_table_lookup(ids, key) : NULL;
        if (id) {
            give_to_step(translation, step, id);
        }
    }
    return for_all;
}
