#include "backend/features/requests/files.h"
#include "backend/http/route.h"
#include "backend/store/uploads.h"

static bool upload(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    const Json *file =
        input ? file_upload(request->work, json_get_string(input, "name"), request->upload, error)
              : NULL;
    return file && reply_json(request, 201, file);
}

static bool download(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Stream bytes = {0};
    const Json *file =
        input ? file_fetch(request->work, json_get_string(input, "id"), &bytes, error) : NULL;
    Bytes head = {"", 0};
    if (!file || (json_get_bool(input, "preview") && bytes.length &&
                  !bytes.read(bytes.context, 0, request->arena, &head, error))) {
        return false;
    }
    const char *name = json_get_string(file, "name");
    return g_str_has_prefix(head.data, "%PDF-")
               ? reply_pdf(request, name, bytes, error)
               : reply_download(request, name, "application/octet-stream", bytes, error);
}

static const Route ROUTES[] = {
    {"POST", "/files", ACCESS_SIGNED_IN, upload,
     .summary = "Upload a file of up to 20 MiB, for a field of a form",
     .query = "{name: string(255)}", .body = "file(application/octet-stream)",
     .reply = "StoredFile", .status = 201, .flags = ROUTE_UPLOAD,
     .body_bytes_max = UPLOAD_FILE_BYTES_MAX},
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
