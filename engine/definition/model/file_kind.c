#include "engine/definition/model/file_kind.h"

#include <string.h>

#include "engine/definition/model/reader.h"

static const ErrorType OTHER_KIND = {
    XML_INVALID_CODE,
    {"The file is {kind}, not BPMN 2.0.", "该文件是{kind}，不是 BPMN 2.0 模型。"},
    {"{advice}", "{advice}"}};
static const ErrorType BROKEN_JSON = {
    XML_INVALID_CODE,
    {"The file begins like JSON, but cannot be read. {cause}",
     "该文件看起来是 JSON，但无法读取。{cause}"},
    {"Export it again, or choose a .bpmn file.", "请重新导出，或选择 .bpmn 文件。"}};

typedef struct Kind {
    const char *mark; /* its first bytes, or the name of its root */
    Text name;
    const Text *advice;
} Kind;

static const Text EXPORT = {"Export the process as BPMN 2.0 XML, or draw it in the designer.",
                            "请把流程导出为 BPMN 2.0 XML，或在设计器中绘制。"};
static const Text UNPACK = {
    "If it holds a model, unpack it and import the model together with its forms and tables.",
    "如果其中有模型，请先解压，再把模型连同其表单和决策表一起导入。"};
static const Text WITH_MODEL = {"Import it in the designer together with the model that uses it.",
                                "请在设计器中把它和用到它的模型一起导入。"};
static const Text IMPORT = {"Choose Import in the designer, or use the profile “import”.",
                            "请在设计器中选择“导入”，或使用 import 模式。"};
static const Text IN_DESIGNER = {"Choose Import in the designer, with this file alone.",
                                 "请在设计器中选择“导入”，并且只选这一个文件。"};
static const Text REDRAW = {"Backflow does not run these. Draw it as a process in the designer.",
                            "Backflow 不运行这类文件，请在设计器中把它绘制为流程。"};

static const Kind BY_FIRST_BYTES[] = {
    {"PK\3\4", {"a ZIP archive or an Office document", " ZIP 压缩包或 Office 文档"}, &UNPACK},
    {"\x1f\x8b", {"a gzip archive", " gzip 压缩包"}, &UNPACK},
    {"\xd0\xcf\x11\xe0", {"an Office document", " Office 文档"}, &EXPORT},
    {"%PDF-", {"a PDF document", " PDF 文档"}, &EXPORT},
    {"\x89PNG", {"a PNG picture", " PNG 图片"}, &EXPORT},
    {"\xff\xd8\xff", {"a JPEG picture", " JPEG 图片"}, &EXPORT},
    {"GIF8", {"a GIF picture", " GIF 图片"}, &EXPORT},
    {"<!DOCTYPE html", {"a web page", "网页"}, &EXPORT},
    {"<html", {"a web page", "网页"}, &EXPORT},
};

static const Kind BY_NAMESPACE[] = {
    {"/DMN/", {"a DMN file of decision tables", " DMN 决策表文件"}, &WITH_MODEL},
    {"/CMMN/", {"a CMMN case model", " CMMN 案例模型"}, &REDRAW},
    {"XPDL", {"an XPDL process", " XPDL 流程"}, &EXPORT},
    {"jpdl", {"a jPDL process of jBPM", " jBPM 的 jPDL 流程"}, &EXPORT},
    {"/wsbpel/", {"a BPEL process", " BPEL 流程"}, &REDRAW},
};

static const Kind BY_ROOT[] = {
    {"svg", {"an SVG picture", " SVG 图片"}, &EXPORT},
    {"mxfile", {"a drawing of draw.io", " draw.io 图形"}, &EXPORT},
};

static const Kind JSON_KINDS[] = {
    [JSON_KIND_UNKNOWN] = {NULL, {"JSON of an unknown kind", "无法识别的 JSON"}, &EXPORT},
    [JSON_KIND_YUDAO_MODEL] = {NULL, {"a model of yudao, in JSON", "芋道的 JSON 模型"}, &IMPORT},
    [JSON_KIND_FORM_CREATE] = {NULL, {"a form of form-create", " form-create 表单"}, &WITH_MODEL},
    [JSON_KIND_FLOWABLE_FORM] = {NULL, {"a form of Flowable", " Flowable 表单"}, &WITH_MODEL},
    [JSON_KIND_FORM_JS] = {NULL, {"a form of Camunda", " Camunda 表单"}, &WITH_MODEL},
    [JSON_KIND_FLOWABLE_EDITOR] = {NULL,
                                   {"a drawing of Flowable's or Activiti's modeler",
                                    " Flowable 或 Activiti 建模器的内部文件"},
                                   &EXPORT},
    [JSON_KIND_BACKFLOW_EXPORT] = {NULL,
                                   {"an export of Backflow for another server",
                                    " Backflow 导出给其他服务器的流程"},
                                   &IN_DESIGNER},
};

/* Its length, or 0. */
static size_t byte_order_mark(const char *bytes, size_t length) {
    return length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static size_t blank_prefix(const char *bytes, size_t length) {
    size_t at = byte_order_mark(bytes, length);
    while (at < length && g_ascii_isspace(bytes[at])) {
        at++;
    }
    return at;
}

static bool file_begins_like_json(const char *bytes, size_t length) {
    size_t at = blank_prefix(bytes, length);
    return at < length && (bytes[at] == '{' || bytes[at] == '[');
}

static Json *parse(Arena *arena, const char *bytes, size_t length, Error *error) {
    size_t mark = byte_order_mark(bytes, length);
    return json_parse(arena, bytes + mark, length - mark, error);
}

static JsonKind kind_of(const Json *json) {
    const Json *fields = json_get(json, "fields");
    bool is_step = json_is_integer(json_get(json, "type")) && json_get(json, "childNode");
    if (is_step || !json_is_null(json_get(json, "simpleModel")) ||
        json_get_string(json, "bpmnXml")) {
        return JSON_KIND_YUDAO_MODEL;
    }
    if (json_get(json, "childShapes")) {
        return JSON_KIND_FLOWABLE_EDITOR;
    }
    if (cJSON_IsArray(json) ? json_get_string(json_first(json), "type") != NULL
                            : json_string(json_first(fields)) ||
                                  (fields && json_get(json, "conf")) || json_get(json, "rule")) {
        return JSON_KIND_FORM_CREATE;
    }
    if (json_get_string(json, "key") && (cJSON_IsArray(fields) || json_get(json, "outcomes"))) {
        return JSON_KIND_FLOWABLE_FORM;
    }
    return cJSON_IsArray(json_get(json, "components")) ? JSON_KIND_FORM_JS
           : string_equals(json_get_string(json, "format"), "backflow-process-1")
               ? JSON_KIND_BACKFLOW_EXPORT
               : JSON_KIND_UNKNOWN;
}

static JsonFile unwrap(Arena *arena, Json *json) {
    Json *edited = json_get(json, "editorJson"); /* in an app that Flowable's modeler exports */
    if (cJSON_IsObject(edited)) {
        for (const char *const *name = PARAMS("key", "name"); *name; name++) {
            if (json_get_string(json, *name)) {
                json_set(arena, edited, *name, json_copy(arena, json_get(json, *name)));
            }
        }
        json = edited;
    } else if (json_get(json, "code") && cJSON_IsObject(json_get(json, "data"))) {
        json = json_get(json, "data");
    }
    return (JsonFile){kind_of(json), json};
}

JsonFile json_file_read(Arena *arena, const char *bytes, size_t length) {
    bool is_readable = length <= MODEL_BYTES_MAX && file_begins_like_json(bytes, length);
    return unwrap(arena,
                  is_readable ? parse(arena, bytes, length, &(Error){.arena = arena}) : NULL);
}

static const Kind *kind_of_xml(const xmlNode *root) {
    for (size_t i = 0; root->ns && root->ns->href && i < G_N_ELEMENTS(BY_NAMESPACE); i++) {
        if (strstr((const char *)root->ns->href, BY_NAMESPACE[i].mark)) {
            return &BY_NAMESPACE[i];
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BY_ROOT); i++) {
        if (xmlStrEqual(root->name, BAD_CAST BY_ROOT[i].mark)) {
            return &BY_ROOT[i];
        }
    }
    return NULL;
}

static const Kind *kind_of_bytes(const char *bytes, size_t length) {
    size_t at = blank_prefix(bytes, length);
    for (size_t i = 0; i < G_N_ELEMENTS(BY_FIRST_BYTES); i++) {
        size_t size = strlen(BY_FIRST_BYTES[i].mark);
        if (length - at >= size && !g_ascii_strncasecmp(bytes + at, BY_FIRST_BYTES[i].mark, size)) {
            return &BY_FIRST_BYTES[i];
        }
    }
    return NULL;
}

void file_kind_explain(const char *bytes, size_t length, const xmlNode *root, Error *error) {
    Arena *arena = error->arena;
    Json *params = json_new_object(arena);
    json_put_integer(arena, params, "line", root ? model_xml_line(root) : 1);
    const Kind *kind = root ? kind_of_xml(root) : NULL;
    kind = kind ? kind : kind_of_bytes(bytes, length);
    if (file_begins_like_json(bytes, length)) {
        Arena *scratch = arena_new();
        Error cause = {.arena = arena};
        Json *json = parse(scratch, bytes, length, &cause);
        kind = json ? &JSON_KINDS[unwrap(scratch, json).kind] : NULL;
        arena_free(scratch);
        if (!kind) {
            json_put_text(arena, params, "cause", cause.message);
            error_set(error, &BROKEN_JSON, params);
        }
    }
    if (kind) {
        json_put_text(arena, params, "kind", kind->name);
        json_put_text(arena, params, "advice", *kind->advice);
        error_set(error, &OTHER_KIND, params);
    }
}
