/* Bytes to a document. libxml2 decodes the encoding; nothing outside the bytes is ever read. */
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/definition/model/file_kind.h"
#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"

enum {
    ATTRIBUTES_MAX = 500,
    SLOTS_PER_ATTRIBUTE = 5, /* in the parser's table, which grows by doubling */
    SLOTS_PER_NAMESPACE = 2,
};

static const ErrorType FILE_TOO_LARGE = {
    MODEL_TOO_LARGE_CODE,
    {"The model file is larger than the limit of 10 MiB.", "模型文件超过了 10 MiB 的上限。"},
    {"Split it into processes that call each other.", "请将其拆分为相互调用的多个流程。"}};
static const ErrorType TOO_MANY_ATTRIBUTES = {
    MODEL_TOO_LARGE_CODE,
    {"Line {line}: an element has more than the limit of 500 attributes or namespaces.",
     "第 {line} 行：某个元素的属性或命名空间超过了 500 个的上限。"},
    {"Save the file again from a BPMN editor.", "请用 BPMN 编辑器重新保存该文件。"}};
static const ErrorType NOT_WELL_FORMED = {
    XML_INVALID_CODE,
    {"Line {line}: the file is not well-formed XML: {reason}",
     "第 {line} 行：文件不是格式正确的 XML：{reason}"},
    {"Mend that line, or save the file again from a BPMN editor.",
     "请修正该行，或用 BPMN 编辑器重新保存该文件。"}};
static const ErrorType WRONG_ENCODING = {
    XML_INVALID_CODE,
    {"Line {line}: the file is not in the encoding that it declares, or in UTF-8 where it declares none.",
     "第 {line} 行：文件的实际编码与声明的不符（未声明时应为 UTF-8）。"},
    {"Save it as UTF-8, or name its real encoding in the first line, such as <?xml version=\"1.0\" encoding=\"GBK\"?>.",
     "请另存为 UTF-8，或在首行写明实际编码，例如 <?xml version=\"1.0\" encoding=\"GBK\"?>。"}};
static const ErrorType TOO_DEEP = {
    XML_INVALID_CODE,
    {"Line {line}: elements are nested more than 256 deep.", "第 {line} 行：元素嵌套超过 256 层。"},
    {"Save the file again from a BPMN editor.", "请用 BPMN 编辑器重新保存该文件。"}};
static const ErrorType HAS_DOCTYPE = {
    XML_INVALID_CODE,
    {"Line {line}: a model may not have a DOCTYPE.", "第 {line} 行：模型中不允许出现 DOCTYPE。"},
    {"Remove the <!DOCTYPE …> declaration; BPMN needs none.",
     "请删除 <!DOCTYPE …> 声明，BPMN 不需要它。"}};
static const ErrorType NOT_BPMN = {
    XML_INVALID_CODE,
    {"Line {line}: the file is XML, but not BPMN 2.0: its root is <{reason}>.",
     "第 {line} 行：文件是 XML，但不是 BPMN 2.0：其根元素为 <{reason}>。"},
    {"The root must be <definitions> in the namespace " BPMN_NAMESPACE ".",
     "根元素必须是命名空间 " BPMN_NAMESPACE " 中的 <definitions>。"}};
static const ErrorType EMPTY_FILE = {
    XML_INVALID_CODE,
    {"The model file is empty.", "模型文件为空。"},
    {"Send the content of a .bpmn file.", "请提交 .bpmn 文件的内容。"}};

typedef struct Parse {
    const char *unread;
    size_t unread_length;
    xmlParserCtxt *context;
    Error *error;
    bool has_failed;
    List *keys; /* when set, it gets the processes' ids, and no tree is built */
    bool skips_shapes;
    const xmlNode *drawn_plane; /* it has a shape, and gets no more in the tree */
    int skipped_depth;
} Parse;

/* Keeps the first cause: the later ones follow from it. */
static void refuse(Parse *parse, const ErrorType *type, int line, const char *reason) {
    if (parse->has_failed) {
        return;
    }
    Arena *arena = parse->error->arena;
    Json *params = json_new_object(arena);
    json_put_integer(arena, params, "line", MAX(line, 1));
    if (reason) {
        g_autofree char *valid = g_utf8_make_valid(reason, -1);
        json_put_string(arena, params, "reason", g_strstrip(g_strdelimit(valid, "\n", ' ')));
    }
    error_set(parse->error, type, params);
    parse->has_failed = true;
}

static bool is_about_encoding(const xmlError *problem) {
    return problem->domain == XML_FROM_I18N || problem->code == XML_ERR_INVALID_ENCODING ||
           (problem->message && strstr(problem->message, "not proper UTF-8"));
}

static void on_error(void *data, xmlError *problem) {
    Parse *parse = data;
    if (problem->level == XML_ERR_FATAL && is_about_encoding(problem)) {
        refuse(parse, &WRONG_ENCODING, xmlSAX2GetLineNumber(parse->context), NULL);
    }
    /* With an undeclared prefix libxml2 goes on, and the attribute would be lost. */
    if (problem->level == XML_ERR_FATAL || problem->code == XML_NS_ERR_UNDEFINED_NAMESPACE ||
        problem->code == XML_NS_ERR_ATTRIBUTE_REDEFINED || problem->code == XML_ERR_NO_MEMORY) {
        bool is_too_deep = parse->context->nameNr > 256;
        refuse(parse, is_too_deep ? &TOO_DEEP : &NOT_WELL_FORMED,
               xmlSAX2GetLineNumber(parse->context), is_too_deep ? NULL : problem->message);
    }
}

static void on_doctype(void *context, const xmlChar *name G_GNUC_UNUSED,
                       const xmlChar *public_id G_GNUC_UNUSED,
                       const xmlChar *system_id G_GNUC_UNUSED) {
    refuse(((xmlParserCtxt *)context)->_private, &HAS_DOCTYPE, xmlSAX2GetLineNumber(context), NULL);
    xmlStopParser(context);
}

/* The parser stands at the end of the tag, which may span several lines. */
static int line_where_tag_opens(const xmlParserInput *input) {
    int line = input->line;
    for (const xmlChar *at = input->cur; at > input->base && at[-1] != '<'; at--) {
        line -= at[-1] == '\n';
    }
    return line;
}

static bool is_shape_on_plane(const xmlNode *parent, const xmlChar *name) {
    return xmlStrEqual(name, BAD_CAST "BPMNShape") && parent &&
           xmlStrEqual(parent->name, BAD_CAST "BPMNPlane");
}

static void on_element(void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                       int namespace_count, const xmlChar **namespaces, int attribute_count,
                       int defaulted_count, const xmlChar **attributes) {
    xmlParserCtxt *context = data;
    int line = line_where_tag_opens(context->input);
    if (attribute_count > ATTRIBUTES_MAX || context->nsNr > ATTRIBUTES_MAX * SLOTS_PER_NAMESPACE) {
        refuse(context->_private, &TOO_MANY_ATTRIBUTES, line, NULL);
    }
    Parse *parse = context->_private;
    if (parse->drawn_plane && parse->drawn_plane == context->node) {
        parse->skipped_depth++;
        return;
    }
    if (parse->skips_shapes && is_shape_on_plane(context->node, name)) {
        parse->drawn_plane = context->node;
    }
    xmlSAX2StartElementNs(context, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          defaulted_count, attributes);
    if (context->node) {
        context->node->_private = GINT_TO_POINTER(line); // NOLINT(performance-no-int-to-ptr)
    }
}

static void on_element_end(void *data, const xmlChar *name, const xmlChar *prefix,
                           const xmlChar *uri) {
    Parse *parse = ((xmlParserCtxt *)data)->_private;
    if (parse->skipped_depth > 0) {
        parse->skipped_depth--;
    } else {
        xmlSAX2EndElementNs(data, name, prefix, uri);
    }
}

/* The processes come before the diagram, which is most of a file. */
static void on_element_for_keys(void *data, const xmlChar *name,
                                const xmlChar *prefix G_GNUC_UNUSED, const xmlChar *uri,
                                int namespace_count G_GNUC_UNUSED,
                                const xmlChar **namespaces G_GNUC_UNUSED, int attribute_count,
                                int defaulted_count G_GNUC_UNUSED, const xmlChar **attributes) {
    Parse *parse = ((xmlParserCtxt *)data)->_private;
    Arena *arena = parse->error->arena;
    if (xmlStrEqual(name, BAD_CAST "BPMNDiagram") && parse->keys->count > 0) {
        xmlStopParser(data);
        return;
    }
    bool is_process =
        xmlStrEqual(name, BAD_CAST "process") && xmlStrEqual(uri, BAD_CAST BPMN_NAMESPACE);
    for (int i = 0; is_process && i < attribute_count; i++) {
        /* Its name, prefix, namespace, and the two ends of its value. */
        const xmlChar **parts = attributes + i * SLOTS_PER_ATTRIBUTE;
        if (xmlStrEqual(parts[0], BAD_CAST "id") && !parts[1]) {
            list_append(arena, parse->keys, arena_copy_bytes(arena, parts[3], parts[4] - parts[3]));
        }
    }
}

/* libxml2 compares each attribute of a tag with all the others before on_element hears of it.
 * Feeding it in pieces lets us stop a tag that would take minutes. */
static int feed(void *data, char *buffer, int capacity) {
    Parse *parse = data;
    if (parse->context->maxatts > 2 * ATTRIBUTES_MAX * SLOTS_PER_ATTRIBUTE ||
        parse->context->nsNr > ATTRIBUTES_MAX * SLOTS_PER_NAMESPACE) {
        refuse(parse, &TOO_MANY_ATTRIBUTES, xmlSAX2GetLineNumber(parse->context), NULL);
    }
    size_t length = parse->has_failed ? 0 : MIN((size_t)capacity, parse->unread_length);
    memcpy(buffer, parse->unread, length);
    parse->unread += length;
    parse->unread_length -= length;
    return (int)length;
}

static xmlDoc *run_parser(Parse *parse) {
    parse->context = xmlNewParserCtxt();
    parse->context->_private = parse;
    if (parse->keys) {
        *parse->context->sax = (xmlSAXHandler){.initialized = XML_SAX2_MAGIC};
    }
    parse->context->sax->internalSubset = on_doctype;
    parse->context->sax->startElementNs = parse->keys ? on_element_for_keys : on_element;
    if (parse->skips_shapes) {
        parse->context->sax->endElementNs = on_element_end;
    }
    xmlSetStructuredErrorFunc(parse, on_error); /* for this thread only */
    xmlDoc *document =
        xmlCtxtReadIO(parse->context, feed, NULL, parse, NULL, NULL, XML_PARSE_NONET);
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlResetLastError();
    xmlFreeParserCtxt(parse->context);
    return document;
}

/* About what libxml2's tree takes: a tag brings a node and the text after it, and so does an
 * attribute. */
static size_t tree_weight(const char *bytes, size_t length) {
    size_t weight = length;
    for (size_t i = 0; i < length; i++) {
        weight += bytes[i] == '<' || bytes[i] == '=' ? 2 * sizeof(xmlNode) : 0;
    }
    return weight;
}

static xmlDoc *parse_file(Arena *arena, Parse parse, size_t length_max) {
    const char *bytes = parse.unread;
    size_t length = parse.unread_length;
    Error *error = parse.error;
    if (length == 0 || length > length_max) {
        refuse(&parse, length == 0 ? &EMPTY_FILE : &FILE_TOO_LARGE, 1, NULL);
        return NULL;
    }
    size_t weight = tree_weight(bytes, length);
    /* The rest is for the model that is read from it, and for what is made of that. */
    if (!memory_expect(3 * weight, error)) {
        return NULL;
    }
    arena_count(arena, weight);
    xmlDoc *document = arena_own(arena, run_parser(&parse), (GDestroyNotify)xmlFreeDoc);
    if (!xmlDocGetRootElement(document)) {
        refuse(&parse, &EMPTY_FILE, 1, NULL);
    }
    return parse.has_failed ? NULL : document;
}

xmlDoc *model_parse_any_xml(Arena *arena, const char *bytes, size_t length, size_t length_max,
                            Error *error) {
    return parse_file(arena, (Parse){.unread = bytes, .unread_length = length, .error = error},
                      length_max);
}

static xmlDoc *only_bpmn(xmlDoc *document, const char *bytes, size_t length, Error *error) {
    const xmlNode *root = xmlDocGetRootElement(document);
    if (root && (!root->ns || !xml_is(root, VOCABULARY_BPMN, "definitions"))) {
        refuse(&(Parse){.error = error}, &NOT_BPMN, model_xml_line(root), (const char *)root->name);
        document = NULL;
    }
    if (!document && error_is(error, "xml_invalid")) {
        file_kind_explain(bytes, length, root, error);
    }
    return document;
}

xmlDoc *model_parse_xml_within(Arena *arena, const char *bytes, size_t length, size_t length_max,
                               Error *error) {
    return only_bpmn(model_parse_any_xml(arena, bytes, length, length_max, error), bytes, length,
                     error);
}

xmlDoc *model_parse_undrawn_xml(Arena *arena, const char *bytes, size_t length, Error *error) {
    Parse parse = {.unread = bytes, .unread_length = length, .error = error, .skips_shapes = true};
    return only_bpmn(parse_file(arena, parse, MODEL_BYTES_MAX), bytes, length, error);
}

xmlDoc *model_parse_xml(Arena *arena, const char *bytes, size_t length, Error *error) {
    return model_parse_xml_within(arena, bytes, length, MODEL_BYTES_MAX, error);
}

List model_process_keys(Arena *arena, const char *bytes, size_t length) {
    List keys = {0};
    Error ignored = {.arena = arena};
    Parse parse = {.unread = bytes, .unread_length = length, .error = &ignored, .keys = &keys};
    xmlFreeDoc(run_parser(&parse));
    return keys;
}

int model_xml_line(const xmlNode *element) {
    return GPOINTER_TO_INT(element->_private);
}
