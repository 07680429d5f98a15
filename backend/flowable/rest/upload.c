#include "backend/flowable/rest/upload.h"

#include "backend/http/multipart.h"
#include "engine/base/memory.h"

static const ErrorType FILE_MISSING = {
    "file_missing",
    ERROR_MALFORMED,
    {"The request must be a whole multipart form, with a file whose name ends in .bpmn20.xml, .bpmn, .bar or .zip.",
     "请求必须是完整的 multipart 表单，其中的文件名须以 .bpmn20.xml、.bpmn、.bar 或 .zip 结尾。"},
    {"With curl: -F file=@model.bpmn", "使用 curl 时：-F file=@model.bpmn"}};

bool file_name_is_of_model(const char *name) {
    return g_str_has_suffix(name, ".bpmn") || g_str_has_suffix(name, ".bpmn20.xml");
}

static bool is_archive(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".zip") || g_str_has_suffix(lower, ".bar");
}

static bool tells_kind(const char *name) {
    return name && (file_name_is_of_model(name) || is_archive(name));
}

bool upload_read(Request *request, Upload *upload, Error *error) {
    Arena *arena = request->arena;
    const FormPart *first_file = NULL;
    *upload = (Upload){.tenant_id = ""};
    List parts = multipart_read(arena, request_header(request, "Content-Type"), request->body);
    LIST_EACH (const FormPart, part, parts) {
        if (!first_file && !string_is_empty(part->file_name)) {
            first_file = part;
            upload->file_name = tells_kind(part->file_name) ? part->file_name : part->name;
        } else if (string_equals(part->name, "tenantId")) {
            const char *text = arena_copy_bytes(arena, part->bytes.data, part->bytes.length);
            upload->tenant_id = arena_own(arena, g_utf8_make_valid(text, -1), g_free);
        }
    }
    if (!first_file || !tells_kind(upload->file_name)) {
        return error_raise(error, &FILE_MISSING, NULL);
    }
    const Bytes bytes = first_file->bytes;
    if (bytes.length > ARCHIVE_BYTES_MAX) {
        return archive_refuse_size(error);
    }
    if (is_archive(upload->file_name)) {
        return archive_unpack(arena, bytes, &upload->files, error);
    }
    if (!memory_expect(bytes.length, error)) {
        return false;
    }
    UploadedFile *file = ARENA_NEW(arena, UploadedFile);
    file->name = upload->file_name;
    file->bytes = (Bytes){arena_copy_bytes(arena, bytes.data, bytes.length), bytes.length};
    upload->files = list_of_one(arena, file);
    return true;
}
