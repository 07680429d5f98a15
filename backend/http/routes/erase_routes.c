#include "backend/features/actions/input.h"
#include "backend/features/archive/erase.h"
#include "backend/http/route.h"
#include "backend/store/stored_instance.h"

static bool erase(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    const char *comment = NULL;
    RecordId id = {0};
    if (!body || !fields_only(body, PARAMS("comment"), error) ||
        !field_text(body, "comment", REQUIRED, COMMENT_LENGTH_MAX, &comment, error)) {
        return false;
    }
    if (!record_id_parse(request->arena, request_path(request, "id"), &id)) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    return request_erase(request->work, id, comment, error) && reply_nothing(request);
}

static const Route ROUTES[] = {
    {"POST", "/instances/{id}/erase", MAY_ERASE_HISTORY, erase,
     .summary = "Erase an ended request for good, with its files and its audit trail",
     .body = "{comment}"},
    {0},
};

const RouteTable erase_routes = {.prefix = API_PREFIX, .tag = "Requests", .routes = ROUTES};
