#include "backend/http/sheet_route.h"

#include "backend/http/contract.h"

bool take_sheet(Request *request, Error *error) {
    /* With `dryRun` misspelt, the file would be written. */
    bool is_known = fields_only(
        request->query, (const char *const *)list_items(request->contract->query->words), error);
    const Json *input = is_known ? request_input(request, error) : NULL;
    const SheetRoute *route = request->route->subject;
    const Json *report = NULL;
    if (input && route->run(request->work, request->body, input, &report, error)) {
        return reply_json(request, 200, report);
    }
    if (report) {
        reply_error_with(request, error, report);
    }
    return false;
}
