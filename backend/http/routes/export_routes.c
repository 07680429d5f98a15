#include "backend/features/requests/search.h"
#include "backend/features/requests/spreadsheets.h"
#include "backend/http/route.h"
#include "backend/platform/support/csv_writer.h"

static bool send_part(void *context, const GString *part) {
    Request *request = context;
    if (!request->reply.is_streaming) {
        reply_add_header(request, "Content-Disposition", "attachment; filename=\"requests.csv\"");
        if (!reply_stream_begin(request, 200, CSV_CONTENT_TYPE)) {
            return false;
        }
    }
    return reply_stream_write(request, part->str, part->len);
}

static bool export_requests(Request *request, Error *error) {
    const Json *filter = request_input(request, error);
    return filter && spreadsheet_of_requests(request->work, filter, send_part, request, error);
}

static bool export_trail(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Stream file = {0};
    const char *name = input ? spreadsheet_of_trail(request->work, input, &file, error) : NULL;
    return name && reply_download(request, name, CSV_CONTENT_TYPE, file, error);
}

static const Route ROUTES[] = {
    {"GET", "/instances/export.csv", ACCESS_SIGNED_IN, export_requests,
     .summary = "All that a search finds, as a spreadsheet",
     .query = "{" SEARCH_QUERY_MEMBERS ", timeZone?}", .reply = "file(text/csv)",
     .flags = ROUTE_LONG},
    {"GET", "/instances/{id}/audit.csv", ACCESS_SIGNED_IN, export_trail,
     .summary = "The audit trail, as a spreadsheet", .query = "{timeZone?}",
     .reply = "file(text/csv)", .flags = ROUTE_LONG},
    {0},
};

const RouteTable export_routes = {.prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES};
