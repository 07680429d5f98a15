#include "backend/flowable/upload.h"

#include <civetweb.h>
#include <string.h>

#include "backend/http/watchdog.h"

static const ErrorType FILE_MISSING = {
    "file_missing",
    ERROR_MALFORMED,
    {"The request must be a whole multipart form, with a file whose name ends in .bpmn20.xml, .bpmn, .bar or .zip.",
     "请求必须是完整的 multipart 表单，其中的文件名须以 .bpmn20.xml、.bpmn、.bar 或 .zip 结尾。"},
    {"With curl: -F file=@model.bpmn", "使用 curl 时：-F file=@model.bpmn"}};

typedef struct Form {
    Request *request;
    const char *file_name;
    GString *file;
    GString *tenant_id;
    GString *present; /* where the bytes of the present part go; NULL drops them */
    size_t byte_count;
    Watch watch;
} Form;

bool file_name_is_of_model(const char *name) {
    return g_str_has_suffix(name, ".bpmn") || g_str_has_suffix(name, ".bpmn20.xml");
}

static bool is_archive(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".zip") || g_str_has_suffix(lower, ".bar");
}

// NOLINTNEXTLINE(readability-non-const-parameter): civetweb fixes the signature
static int begin_part(const char *key, const char *file_name, char *path G_GNUC_UNUSED,
                      size_t path_size G_GNUC_UNUSED, void *context) {
    Form *form = context;
    form->present = string_equals(key, "tenantId") ? form->tenant_id : NULL;
    if (!string_is_empty(file_name) && !form->file_name) {
        bool tells_kind = file_name_is_of_model(file_name) || is_archive(file_name);
        form->file_name = arena_own(form->request->arena,
                                    g_utf8_make_valid(tells_kind ? file_name : key, -1), g_free);
        form->present = form->file;
    }
    return MG_FORM_FIELD_STORAGE_GET;
}

/* Each piece has its own time limit. */
static int take_piece(const char *key G_GNUC_UNUSED, const char *bytes, size_t length,
                      void *context) {
    Form *form = context;
    watch_end(&form->watch);
    watch_begin(&form->watch, form->request->connection, length);
    form->byte_count += length;
    if (form->present && form->byte_count <= ARCHIVE_BYTES_MAX) {
        g_string_append_len(form->present, bytes, (gssize)length);
    }
    return form->byte_count > ARCHIVE_BYTES_MAX ? MG_FORM_FIELD_HANDLE_ABORT
                                                : MG_FORM_FIELD_HANDLE_GET;
}

static bool read_form(Form *form, Error *error) {
    Request *request = form->request;
    const char *type = request_header(request, "Content-Type");
    if (!type || g_ascii_strncasecmp(type, "multipart/", strlen("multipart/")) != 0) {
        return error_raise(error, &FILE_MISSING, NULL);
    }
    struct mg_form_data_handler handler = {
        .field_found = begin_part, .field_get = take_piece, .user_data = form};
    watch_begin(&form->watch, request->connection, 0);
    int part_count = mg_handle_form_request(request->connection, &handler);
    watch_end(&form->watch);
    if (form->byte_count > ARCHIVE_BYTES_MAX) {
        request->must_close = true;
        return archive_refuse_size(error);
    }
    request->must_close |= part_count < 0;
    request->has_unread_body = false;
    return (part_count > 0 && form->file_name &&
            (file_name_is_of_model(form->file_name) || is_archive(form->file_name))) ||
           error_raise(error, &FILE_MISSING, NULL);
}

bool upload_read(Request *request, Upload *upload, Error *error) {
    Arena *arena = request->arena;
    Form form = {.request = request,
                 .file = arena_string_buffer(arena),
                 .tenant_id = arena_string_buffer(arena)};
    if (!read_form(&form, error)) {
        return false;
    }
    *upload = (Upload){.file_name = form.file_name, .tenant_id = form.tenant_id->str};
    const Bytes bytes = {form.file->str, form.file->len};
    if (is_archive(form.file_name)) {
        return archive_unpack(arena, bytes, &upload->files, error);
    }
    UploadedFile *file = ARENA_NEW(arena, UploadedFile);
    *file = (UploadedFile){form.file_name, bytes};
    upload->files = list_of_one(arena, file);
    return true;
}
