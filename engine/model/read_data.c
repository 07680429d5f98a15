/* The values that a model carries: its forms, and the variables that a scope begins with. */
#include <string.h>

#include "engine/form/form.h"
#include "engine/model/reading.h"

static const FaultType FORM_INVALID = {
    "form-invalid",
    true,
    {"The form “{form}” cannot be used: {english}", "表单“{form}”无法使用：{chinese}"},
    {"Open it in the form editor, and save it again.", "请在表单编辑器中打开并重新保存。"}};
static const FaultType FORM_REPEATED = {"id-duplicate",
                                        true,
                                        {"“{subject}” has two forms with the id “{form}”.",
                                         "“{subject}”中有两个表单的 id 都是“{form}”。"},
                                        {"Give one of them another id.", "请修改其中一个的 id。"}};
static const FaultType VALUE_INVALID = {
    "attribute-invalid",
    true,
    {"The data object “{subject}” has the value “{value}”, which is not of its type {type}.",
     "数据对象“{subject}”的值“{value}”不符合其类型 {type}。"},
    {"Change the value or the type.", "请修改值或类型。"}};

static void read_form(Reader *reader, const xmlNode *element, const char *id) {
    Error error = {.arena = reader->scratch};
    const char *text = xml_text(reader->scratch, element);
    const Json *schema =
        json_parse(reader->arena, text ? text : "", text ? strlen(text) : 0, &error);
    const Form *form = schema ? form_from_schema(reader->arena, id, schema, &error) : NULL;
    g_hash_table_insert(reader->forms_by_id, (char *)id, (Form *)form);
    if (form) {
        list_append(reader->arena, &reader->process->forms, form);
    } else {
        reader_fault(
            reader, element, &FORM_INVALID,
            PARAMS("form", id, "english", error.message.english, "chinese", error.message.chinese));
    }
}

void read_forms(Reader *reader, const xmlNode *element) {
    g_hash_table_remove_all(reader->forms_by_id);
    LIST_EACH (const xmlNode, form, read_extensions(reader, element, VOCABULARY_BACKFLOW, "form")) {
        const char *id = read_text(reader, form, VOCABULARY_BPMN, "id");
        if (!id) {
            reader_missing(reader, form, "<bf:form> id");
        } else if (g_hash_table_contains(reader->forms_by_id, id)) {
            reader_fault(reader, form, &FORM_REPEATED, PARAMS("form", id));
        } else {
            read_form(reader, form, id);
        }
    }
}

/* `type` is a name such as xsd:int. NULL where the text is not of that type. */
static const Json *typed_value(Reader *reader, const char *type, const char *text) {
    static const char *const NUMBERS[] = {"int", "long", "double", NULL};
    const char *colon = strchr(type, ':');
    const char *name = colon ? colon + 1 : type;
    if (!text) {
        return json_new_null(reader->arena);
    }
    if (string_equals(name, "boolean")) {
        return json_new_bool(reader->arena, g_ascii_strcasecmp(text, "true") == 0);
    }
    bool is_number = g_strv_contains(NUMBERS, name);
    if (!is_number && !string_equals(name, "json")) {
        return json_new_string(reader->arena, text);
    }
    Error ignored = {.arena = reader->scratch};
    const Json *value = json_parse(reader->arena, text, strlen(text), &ignored);
    return !is_number || json_is_number(value) ? value : NULL;
}

void read_data_object(Reader *reader, const xmlNode *element, Scope *scope) {
    const char *name = read_text(reader, element, VOCABULARY_BPMN, "name");
    const char *type = read_text(reader, element, VOCABULARY_BPMN, "itemSubjectRef");
    const xmlNode *holder =
        list_first(read_extensions(reader, element, VOCABULARY_VENDOR, "value"));
    if (!name || (!type && !holder)) {
        return; /* only a picture of a document */
    }
    const Declaration *item = type ? g_hash_table_lookup(reader->declarations, type) : NULL;
    type = item ? item->name : type;
    const char *text = xml_text(reader->scratch, holder);
    InitialVariable *variable = ARENA_NEW(reader->arena, InitialVariable);
    *variable = (InitialVariable){name, typed_value(reader, type ? type : "string", text)};
    if (variable->value) {
        list_append(reader->arena, &scope->initial_variables, variable);
    } else {
        reader_fault(reader, element, &VALUE_INVALID, PARAMS("value", text, "type", type));
    }
}
