#include "validator/import/join.h"

#include <string.h>

#include "engine/definition/model/file_kind.h"
#include "engine/definition/model/reader.h"
#include "validator/import/form_files.h"
#include "validator/import/import.h"
#include "validator/import/yudao_list.h"

#define FILES_MISMATCHED_CODE "files_mismatched", ERROR_MALFORMED

static const ErrorType NO_MODEL = {
    FILES_MISMATCHED_CODE,
    {"These files are all forms.", "这些文件都是表单。"},
    {"Choose them together with the model that uses them.", "请把它们和用到它们的模型一起选择。"}};
static const ErrorType SECOND_MODEL = {FILES_MISMATCHED_CODE,
                                       {"It is a second model.", "它是第二个模型。"},
                                       {"Import one model at a time.", "每次只能导入一个模型。"}};
static const ErrorType SECOND_FORM = {
    FILES_MISMATCHED_CODE,
    {"A model of yudao has one form, and this is a second.",
     "芋道模型只有一个表单，而它是第二个。"},
    {"Choose only the form that the model uses.", "请只选择该模型使用的表单。"}};
static const ErrorType FORM_UNUSED = {
    FILES_MISMATCHED_CODE,
    {"No step of the model names any of these forms.", "模型中没有节点用到这些表单。"},
    {"A step's form key must be the key, or the id, that the form has in its file.",
     "节点的表单键必须与表单文件中的 key 或 id 一致。"}};

typedef struct Join {
    Arena *scratch;
    xmlDoc *document;
    const Json *shared_form; /* of form-create */
    List keyed_forms;        /* of Source */
} Join;

/* yudao calls every export model.json. */
static const char *name_of(Arena *arena, const char *path) {
    char *name = arena_own(arena, g_path_get_basename(path ? path : "model"), g_free);
    char *dot = strrchr(name, '.');
    if (dot) {
        *dot = '\0';
    }
    return g_utf8_validate(name, -1, NULL) && !g_str_has_prefix(name, "model") ? name : NULL;
}

static bool share(Join *join, const Json *form, Error *error) {
    bool is_first = !join->shared_form;
    join->shared_form = form;
    return is_first || error_raise(error, &SECOND_FORM, NULL);
}

/* A published definition of yudao's has its form in it. */
static bool take_own_form(Join *join, const Json *model, Error *error) {
    const Json *fields = json_get(model, "formFields");
    if (!json_first(fields)) {
        return true;
    }
    Json *form = params_to_json(join->scratch, PARAMS("name", json_get_string(model, "formName")));
    json_put_copy(join->scratch, form, "rule", fields);
    return share(join, form, error);
}

static bool take(Join *join, const NamedSource *file, Error *error) {
    Arena *scratch = join->scratch;
    JsonFile json = json_file_read(scratch, file->source.bytes, file->source.length);
    if (json.kind == JSON_KIND_FORM_CREATE) {
        return share(join, json.content, error);
    }
    if (json.kind == JSON_KIND_FLOWABLE_FORM || json.kind == JSON_KIND_FORM_JS) {
        list_append(scratch, &join->keyed_forms, &file->source);
        return true;
    }
    bool is_yudaos = json.kind == JSON_KIND_YUDAO_MODEL;
    xmlDoc *document =
        is_yudaos ? yudao_model_to_bpmn(scratch, json.content, name_of(scratch, file->name), error)
                  : model_parse_xml(scratch, file->source.bytes, file->source.length, error);
    if (document && join->document) {
        return error_raise(error, &SECOND_MODEL, NULL);
    }
    join->document = document;
    return document && take_own_form(join, json.content, error);
}

static bool join_files(Arena *arena, Join *join, List files, Source *model, Error *error) {
    LIST_EACH (const NamedSource, file, files) {
        if (!take(join, file, error)) {
            if (files.count > 1) {
                error_add_context(error, (Text){"{file}: ", "{file}："},
                                  PARAMS("file", file->name));
            }
            return false;
        }
    }
    if (!join->document) {
        return error_raise(error, &NO_MODEL, NULL);
    }
    if (join->shared_form) {
        import_add_shared_form(join->scratch, join->document, join->shared_form);
    }
    Source bare = import_write(arena, join->document);
    *model = import_add_forms(arena, bare, join->keyed_forms);
    return !join->keyed_forms.count || model->bytes != bare.bytes ||
           error_raise(error, &FORM_UNUSED, NULL);
}

bool import_join(Arena *arena, List files, Source *model, Error *error) {
    Join join = {.scratch = arena_new()};
    const NamedSource *only = files.count == 1 ? list_first(files) : NULL;
    bool is_whole =
        only && json_file_read(join.scratch, only->source.bytes, only->source.length).kind !=
                    JSON_KIND_YUDAO_MODEL;
    if (is_whole) {
        *model = only->source;
    }
    bool is_joined = is_whole || join_files(arena, &join, files, model, error);
    arena_free(join.scratch);
    return is_joined;
}
