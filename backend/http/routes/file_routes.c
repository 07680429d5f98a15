#include "backend/features/requests/files.h"
#include "backend/http/route.h"
#include "backend/platform/support/ids.h"

enum {
    FILE_BYTES_MAX = 20 * 1024 * 1024
};

static bool upload(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Json *file =
        input ? file_upload(request->work, json_get_string(input, "name"), request->body, error)
              : NULL;
    return file && reply_json(request, 201, file);
}

static bool download(Request *request, Error *error) {
    Work *work = request->work;
    const Json *input = request_input(request, error);
    const Json *file = input ? file_fetch(work, json_get_string(input, "id"), error) : NULL;
    Bytes bytes = {0};
    if (!file || !content_load(work->server->database, work->arena, work->caller.tenant,
                               id_parse(json_get_string(file, "id")), &bytes, error)) {
        return false;
    }
    return reply_file(request, json_get_string(file, "name"), "application/octet-stream",
                      bytes.data, bytes.length);
}

static const Route ROUTES[] = {
    {"POST", "/files", ACCESS_SIGNED_IN, upload,
     .summary = "Upload a file of up to 20 MiB, for a field of a form",
     .query = "{name: string(255)}", .body = "file(application/octet-stream)",
     .reply = "StoredFile", .status = 201, .body_bytes_max = FILE_BYTES_MAX},
    {"GET", "/files/{id}", ACCESS_SIGNED_IN, download,
     .summary = "Download a field's file or an attachment. `preview` shows a PDF in the browser",
     .query = "{preview?: boolean}", .reply = "file(application/octet-stream)"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"StoredFile", "{id, name, size: integer, sha256}"},
    {0},
};

const RouteTable file_routes = {
    .prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES, .shapes = SHAPES};
