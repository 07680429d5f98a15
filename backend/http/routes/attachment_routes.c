#include "backend/features/actions/attach.h"
#include "backend/features/requests/attachments.h"
#include "backend/http/route.h"
#include "backend/store/uploads.h"

static bool attach(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const char *answer =
        input ? request_attach(request->work, input, request->upload, error) : NULL;
    return answer && reply_json_text(request, 201, answer);
}

static bool download(Request *request, Error *error) {
    Stream bytes = {0};
    const Json *file = attachment_fetch(request->work, request->path_values, &bytes, error);
    return file && reply_download(request, json_get_string(file, "name"),
                                  "application/octet-stream", bytes, error);
}

static const Route ROUTES[] = {
    {"POST", "/instances/{id}/attachments", ACCESS_SIGNED_IN, attach,
     .summary = "Add a file of up to 20 MiB", .query = "{name: string(255)}",
     .body = "file(application/octet-stream)", .reply = "Attachment", .status = 201,
     .flags = ROUTE_OWN_IDEMPOTENCY | ROUTE_UPLOAD, .body_bytes_max = UPLOAD_FILE_BYTES_MAX},
    {"GET", "/instances/{id}/attachments", ACCESS_SIGNED_IN, .call = attachments_list,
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
