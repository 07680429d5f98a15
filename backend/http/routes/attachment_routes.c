/* Files on a request. Nobody can reach their bytes until the command has added their row. */
#include "backend/features/actions/operations.h"
#include "backend/features/requests/access.h"
#include "backend/features/requests/uploads.h"
#include "backend/http/id_page.h"
#include "backend/http/route.h"
#include "backend/platform/support/ids.h"

enum {
    ATTACHMENT_BYTES_MAX = 20 * 1024 * 1024,
    FILE_NAME_MAX = 255,
};

static const ErrorType ATTACHMENT_NOT_FOUND = {
    "attachment_not_found",
    ERROR_NOT_FOUND,
    {"This request has no such attachment.", "此申请没有该附件。"},
    {"Open it from the request's list of attachments.", "请从申请的附件列表中打开。"}};

static bool answer_with_attachment(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                                   Error *error G_GNUC_UNUSED) {
    Arena *arena = operation->arena;
    Json *attachment = json_copy(arena, operation->command.details);
    json_put_string(arena, attachment, "by", operation->caller.user);
    json_put_time(arena, attachment, "at", operation->stored->world.now_ms);
    operation->status = 201;
    operation->body = json_print(arena, attachment);
    return true;
}

static bool write_row(Transaction *transaction, Operation *operation, Error *error G_GNUC_UNUSED) {
    const Json *file = operation->command.details;
    upload_claim(transaction->writes, id_parse(json_get_string(file, "id")));
    sql_statement(transaction->writes,
                  "INSERT INTO hi_attachment (instance_id, id, name, size, sha256, added_by,"
                  " added_at_ms) VALUES (%ld, %ld, %s, %ld, %s, %s, %ld)",
                  operation->instance_id, id_parse(json_get_string(file, "id")),
                  json_get_string(file, "name"), json_get_integer(file, "size"),
                  json_get_string(file, "sha256"), operation->caller.user,
                  operation->stored->world.now_ms);
    return true;
}

static Json *describe_file(Arena *arena, int64_t id, const char *name, Bytes bytes) {
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes.data, bytes.length);
    Json *file =
        params_to_json(arena, PARAMS("id", id_format(arena, id), "name", name, "sha256", digest));
    json_put_integer(arena, file, "size", (int64_t)bytes.length);
    return file;
}

static bool may_attach(const Reading *reading, Error *error) {
    return access_check_contribution(reading->stored, &reading->request->caller, error);
}

static bool attach(Request *request, Error *error) {
    const char *name = NULL;
    if (!field_text(request->query, "name", REQUIRED, FILE_NAME_MAX, &name, error) ||
        !read_instance(request, may_attach, error)) {
        return false;
    }
    Operation *operation =
        operation_on_instance(request->work, request_path(request, "id"), COMMAND_ATTACH, error);
    int64_t id = operation ? upload_save(request->work, request->body, error) : 0;
    if (!id) {
        return false;
    }
    operation->command.details = describe_file(request->arena, id, name, request->body);
    operation->idempotency = request->idempotency;
    operation->answer = answer_with_attachment;
    operation->write = write_row;
    bool is_done = store_run(request->server, operation, error);
    bool may_be_in_use = is_done ? !operation->is_replay : error->type == &DATABASE_LOST;
    if (!may_be_in_use) {
        upload_discard(request->work, id);
    }
    return is_done && reply_json_text(request, operation->status, operation->body);
}

static Json *show_attachment(Arena *arena, const Row *row) {
    Json *item = params_to_json(arena, PARAMS("id", row_text(row, 0), "name", row_text(row, 1),
                                              "sha256", row_text(row, 2), "by", row_text(row, 3)));
    json_put_integer(arena, item, "size", row_integer(row, 4));
    json_put_time(arena, item, "at", row_integer(row, 5));
    return item;
}

/* Narrows a query of hi_attachment to the files that the caller sees in the audit trail. */
static bool add_shown(const Reading *reading, Sql *sql, Error *error) {
    if (sight_shows(reading->sight, ROOT_EXECUTION)) {
        return true;
    }
    Sql *query =
        sql_of(reading->arena,
               "SELECT record FROM hi_operation WHERE instance_id = %ld AND action = 'attach'",
               reading->stored->id);
    const Result *records = stored_instance_query(reading->stored, query, error);
    sql_add_raw(sql, " AND id IN (0");
    LIST_EACH (const Row, row, records ? records->rows : (List){0}) {
        Json *operation = row_json(reading->arena, row, 0);
        if (redact_operation(reading->sight, operation)) {
            sql_add(sql, ",%ld", id_parse(json_get_string(json_get(operation, "details"), "id")));
        }
    }
    sql_add_raw(sql, ")");
    return records;
}

static bool reply_attachments(const Reading *reading, Error *error) {
    Page page;
    if (!request_id_page(reading->request, &page, error)) {
        return false;
    }
    Sql *sql = sql_of(reading->arena,
                      "SELECT id, name, sha256, added_by, size, added_at_ms FROM hi_attachment"
                      " WHERE instance_id = %ld AND id > %ld",
                      reading->stored->id, id_parse(page.after));
    if (!add_shown(reading, sql, error)) {
        return false;
    }
    sql_add(sql, " ORDER BY id LIMIT %d", page.limit + 1);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    return result && reply_rows(reading->request, &page, result, show_attachment);
}

static bool list_attachments(Request *request, Error *error) {
    return read_instance(request, reply_attachments, error);
}

static bool check_file_is_shown(const Reading *reading, Error *error) {
    Sql *sql =
        sql_of(reading->arena, "SELECT 1 FROM hi_attachment WHERE instance_id = %ld AND id = %ld",
               reading->stored->id, id_parse(request_path(reading->request, "attachmentId")));
    const Result *found =
        add_shown(reading, sql, error) ? stored_instance_query(reading->stored, sql, error) : NULL;
    return found && (result_row(found) || error_raise(error, &ATTACHMENT_NOT_FOUND, NULL));
}

static bool download(Request *request, Error *error) {
    Arena *arena = request->arena;
    RecordId instance = {0};
    if (!read_instance(request, check_file_is_shown, error) ||
        !record_id_parse(arena, request_path(request, "id"), &instance)) {
        return false;
    }
    int64_t id = id_parse(request_path(request, "attachmentId"));
    Sql *sql = sql_of(arena, "SELECT name FROM hi_attachment WHERE instance_id = %ld AND id = %ld",
                      instance.instance_id, id);
    const Result *found = work_read(request->work, sql, error);
    if (!found || !result_row(found)) {
        return found && error_raise(error, &ATTACHMENT_NOT_FOUND, NULL);
    }
    Bytes bytes = {0};
    return content_load(request->server->database, arena, request->caller.tenant, id, &bytes,
                        error) &&
           reply_file(request, row_text(result_row(found), 0), "application/octet-stream",
                      bytes.data, bytes.length);
}

static const Route ROUTES[] = {
    {"POST", "/instances/{id}/attachments", ACCESS_SIGNED_IN, attach,
     .summary = "Add a file of up to 20 MiB", .query = "{name}",
     .body = "file(application/octet-stream)", .reply = "Attachment", .status = 201,
     .flags = ROUTE_OWN_IDEMPOTENCY, .body_bytes_max = ATTACHMENT_BYTES_MAX},
    {"GET", "/instances/{id}/attachments", ACCESS_SIGNED_IN, list_attachments,
     .summary = "A request's files, oldest first", .reply = "page(Attachment)"},
    {"GET", "/instances/{id}/attachments/{attachmentId}", ACCESS_SIGNED_IN, download,
     .summary = "Download a file", .reply = "file(application/octet-stream)"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"Attachment", "{id, name, size: integer, sha256, by, at: time}"},
    {0},
};

const RouteTable attachment_routes = {
    .prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES, .shapes = SHAPES};
