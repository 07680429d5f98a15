#include "engine/definition/decision/reading.h"

#include <string.h>

#include "engine/base/memory.h"
#include "engine/definition/model/reader.h"
#include "engine/expression/feel/tree.h"

enum {
    TEXT_BYTES_MAX = 512 * 1024,
    ODD_NAMES_MAX = 200,
    ODD_NAME_BYTES_MAX = 255,
};

static const ErrorType DECISION_INVALID = {
    "decision_invalid",
    ERROR_REFUSED,
    {"Line {line}: {cause}.", "第 {line} 行：{cause}。"},
    {"Correct it in a DMN editor.", "请在 DMN 编辑器中修正。"}};

static const Text TOO_MUCH_TEXT = {"the file has more than 512 KiB of expressions",
                                   "文件中的表达式超过 512 KiB"};
static const Text TOO_MANY_ODD_NAMES = {
    "at most 200 names, of 255 bytes each, may hold a sign or a keyword",
    "含有符号或关键字的名称最多 200 个，且每个不超过 255 字节"};

static const xmlNode *find_from(const xmlNode *element, const char *name) {
    for (; element; element = xmlNextElementSibling((xmlNode *)element)) {
        if (xmlStrEqual(element->name, BAD_CAST name) && element->ns && element->parent->ns &&
            xmlStrEqual(element->ns->href, element->parent->ns->href)) {
            return element;
        }
    }
    return NULL;
}

const xmlNode *dmn_child(const xmlNode *parent, const char *name) {
    return find_from(xmlFirstElementChild((xmlNode *)parent), name);
}

const xmlNode *dmn_next(const xmlNode *element) {
    return find_from(xmlNextElementSibling((xmlNode *)element), (const char *)element->name);
}

const char *dmn_attribute(DmnReader *reader, const xmlNode *element, const char *name) {
    return xml_value(reader->arena, xml_attribute(element, VOCABULARY_BPMN, name));
}

static void raise_fault(Error *error, const xmlNode *element, Text cause, const char *detail) {
    Arena *arena = error->arena;
    Json *params = json_new_object(arena);
    Json *details = params_to_json(arena, PARAMS("detail", quote_shortened(arena, detail)));
    json_put_integer(arena, params, "line", model_xml_line(element));
    json_put_text(arena, params, "cause", text_fill(arena, cause, details));
    error_set(error, &DECISION_INVALID, params);
}

static void fail_file(DmnReader *reader, const xmlNode *element, Text cause, const char *detail) {
    if (!reader->has_failed) {
        reader->has_failed = true;
        raise_fault(reader->error, element, cause, detail);
    }
}

void dmn_fault(DmnReader *reader, const xmlNode *element, Text cause, const char *detail) {
    if (!reader->decision) {
        fail_file(reader, element, cause, detail);
    } else if (!reader->decision->fault) {
        Error *fault = ARENA_NEW(reader->arena, Error);
        fault->arena = reader->arena;
        raise_fault(fault, element, cause, detail);
        reader->decision->fault = fault;
    }
}

void dmn_note_name(DmnReader *reader, const xmlNode *element, const char *name) {
    if (!name || reader->has_failed || feel_name_is_plain(name)) {
        return;
    }
    strings_add_once(reader->arena, &reader->odd_names, name);
    if (reader->odd_names.count > ODD_NAMES_MAX || strlen(name) > ODD_NAME_BYTES_MAX) {
        fail_file(reader, element, TOO_MANY_ODD_NAMES, NULL);
    }
}

const Expression *dmn_read_feel(DmnReader *reader, const xmlNode *element, bool is_tests,
                                const char *when_empty) {
    const char *text = xml_text(reader->arena, dmn_child(element, "text"));
    /* A dash is also how tables leave an output empty. */
    text = !text || (!is_tests && string_equals(text, "-")) ? when_empty : text;
    reader->text_bytes += text ? strlen(text) : 0;
    if (reader->text_bytes > TEXT_BYTES_MAX) {
        fail_file(reader, element ? element : reader->root, TOO_MUCH_TEXT, NULL);
    }
    if (text && !reader->has_failed &&
        !memory_expect(strlen(text) * sizeof(FeelNode), reader->error)) {
        reader->has_failed = true;
    }
    if (!text || reader->has_failed || (reader->decision && reader->decision->fault)) {
        return NULL;
    }
    /* Flowable's tables, and Camunda's older ones, may hold JUEL. */
    bool is_juel = g_str_has_prefix(text, "${") || g_str_has_prefix(text, "#{");
    const Expression *expression =
        is_juel ? expression_parse(reader->arena, text)
                : feel_parse_with(reader->arena, text,
                                  (FeelSyntax){reader->odd_names, reader->types, is_tests});
    const Error *fault = expression_fault(expression);
    if (fault && reader->decision) {
        reader->decision->fault = fault;
    } else if (fault) {
        reader->has_failed = true;
        error_copy(reader->error, fault);
    }
    return expression;
}
