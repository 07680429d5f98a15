#include "backend/features/drafts/drafts.h"
#include "backend/features/models/models.h"
#include "backend/http/route.h"

static bool import_draft(Request *request, Error *error) {
    const Json *draft =
        drafts_import(request->work, (ModelFile){request->body.data, request->body.length}, error);
    return draft && reply_json(request, 201, draft);
}

static bool publish_draft(Request *request, Error *error) {
    const Json *input = request_input(request, error);
    Json *answer = NULL;
    if (input && drafts_publish(request->work, input, &answer, error)) {
        return reply_json(request, 201, answer);
    }
    if (answer) {
        reply_error_with(request, error, answer);
    }
    return false;
}

static const Route ROUTES[] = {
    {"GET", "/drafts", MAY_DESIGN, .listing = &DRAFTS, .summary = "List drafts, newest first",
     .query = "{q?}", .reply = "page(DraftSummary)"},
    {"POST", "/drafts", MAY_DESIGN, .call = drafts_create,
     .summary = "Begin a draft from `xml`, or from a published version of `key`",
     .body = "{xml?, key?: string(200), version?: Ordinal}", .reply = "Draft", .status = 201,
     .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"POST", "/drafts/import", MAY_DESIGN, import_draft,
     .summary = "Begin a draft from any tool's file", .body = "file(application/xml)",
     .reply = "Draft", .status = 201, .body_bytes_max = MODEL_BYTES_MAX},
    {"POST", "/drafts/import-files", MAY_DESIGN, .call = drafts_import_several,
     .summary = "Begin a draft from another tool's model and its forms",
     .body = "{files: [{name: string(255), text}](1..200)}", .reply = "Draft", .status = 201,
     .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"GET", "/drafts/{id}", MAY_DESIGN, .call = drafts_fetch, .summary = "Read a draft",
     .reply = "Draft"},
    {"PUT", "/drafts/{id}", MAY_DESIGN, .call = drafts_save,
     .summary = "Save a draft over the revision that is named", .body = "{xml, revision: Ordinal}",
     .reply = "DraftSummary", .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"DELETE", "/drafts/{id}", MAY_DESIGN, .act = drafts_delete, .summary = "Delete a draft",
     .query = "{revision: Ordinal}"},
    {"GET", "/drafts/{id}/unseen-versions", MAY_DESIGN, .call = drafts_list_unseen,
     .summary = "The latest versions of these processes that the draft did not begin from",
     .query = "{keys}", .reply = "{items: [ModelVersion], next?}"},
    {"POST", "/drafts/{id}/publish", MAY_DESIGN, publish_draft,
     .summary = "Publish a draft, which ends it",
     .body = "{revision: Ordinal, comment?: " TEXT_UP_TO(
         DRAFT_COMMENT_MAX) ","
                            " replaces?: map(integer), replacesVersion?: Ordinal}",
     .reply = "Publication", .status = 201},
    {0},
};

static const NamedShape SHAPES[] = {
    {"DraftSummary", "{id, key, name?, baseVersion?: integer, revision: integer, createdBy?,"
                     " savedBy?, savedByName?, savedAt: time}"},
    {"Draft", "{...DraftSummary, xml, importReport?: [Finding]}"},
    {0},
};

const RouteTable draft_routes = {
    .prefix = API_PREFIX, .tag = "Drafts", .routes = ROUTES, .shapes = SHAPES};
