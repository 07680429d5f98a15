#include "backend/features/drafts/draft_table.h"
#include "backend/features/drafts/model_field.h"
#include "backend/http/id_page.h"
#include "backend/http/route.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "designer-api/replacement.h"

enum {
    COMMENT_LENGTH_MAX = 2000
};

static bool reply_draft(Request *request, int status, const Draft *draft) {
    return draft &&
           reply_json(request, status, draft_to_json(request->arena, draft, request->language));
}

static bool list_drafts(Request *request, Error *error) {
    Page page;
    if (!request_id_page(request, &page, error)) {
        return false;
    }
    DraftStore store = draft_table_open(request->work);
    DraftQuery query = {request_query(request, "q"), page.after, page.limit + 1};
    List drafts = {0};
    if (!store.list(store.context, &query, &drafts, error)) {
        return false;
    }
    bool has_more = page_trim(&page, &drafts);
    Json *items = json_new_array(request->arena);
    LIST_EACH (const Draft, draft, drafts) {
        json_append(request->arena, items, draft_summary_to_json(request->arena, draft));
    }
    return reply_page(request, items, has_more ? ((Draft *)list_last(drafts))->id : NULL);
}

static bool create_from_version(Request *request, const Json *body, Error *error) {
    const char *key = NULL;
    int64_t version = 0;
    if (!fields_only(body, PARAMS("key", "version"), error) ||
        !field_text(body, "key", REQUIRED, PROCESS_KEY_MAX, &key, error) ||
        !field_integer(body, "version", OPTIONAL, 1, INT32_MAX, &version, error)) {
        return false;
    }
    DraftStore drafts = draft_table_open(request->work);
    ModelStore models = repository_open(request->work);
    return reply_draft(
        request, 201,
        draft_create_from_version(request->arena, &drafts, &models, key, (int)version, error));
}

static bool create_draft(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    if (json_get(body, "key")) {
        return create_from_version(request, body, error);
    }
    DraftStore drafts = draft_table_open(request->work);
    ModelFile file;
    return body && fields_only(body, PARAMS("xml"), error) &&
           field_model(body, "xml", &file, error) &&
           reply_draft(request, 201, draft_create(request->arena, &drafts, file, error));
}

static bool import_draft(Request *request, Error *error) {
    DraftStore drafts = draft_table_open(request->work);
    ModelFile file = {request->body.data, request->body.length};
    return reply_draft(request, 201, draft_import(request->arena, &drafts, file, error));
}

static bool get_draft(Request *request, Error *error) {
    DraftStore drafts = draft_table_open(request->work);
    return reply_draft(request, 200,
                       draft_find(request->arena, &drafts, request_path(request, "id"), error));
}

static bool save_draft(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    ModelFile file;
    int64_t revision = 0;
    if (!body || !fields_only(body, PARAMS("xml", "revision"), error) ||
        !field_model(body, "xml", &file, error) ||
        !field_integer(body, "revision", REQUIRED, 1, INT32_MAX, &revision, error)) {
        return false;
    }
    DraftStore drafts = draft_table_open(request->work);
    const Draft *draft = draft_save(request->arena, &drafts, request_path(request, "id"),
                                    (int)revision, file, error);
    return draft && reply_json(request, 200, draft_summary_to_json(request->arena, draft));
}

static bool delete_draft(Request *request, Error *error) {
    DraftStore drafts = draft_table_open(request->work);
    const char *text = NULL;
    int64_t revision = 0;
    return field_text(request->query, "revision", REQUIRED, SIZE_MAX, &text, error) &&
           request_query_integer(request, "revision", 1, INT32_MAX, &revision, error) &&
           draft_delete(&drafts, request_path(request, "id"), (int)revision, error) &&
           reply_nothing(request);
}

static bool list_unseen(Request *request, Error *error) {
    Arena *arena = request->arena;
    DraftStore drafts = draft_table_open(request->work);
    ModelStore models = repository_open(request->work);
    const char *keys = NULL;
    const Draft *draft =
        field_text(request->query, "keys", REQUIRED, SIZE_MAX, &keys, error)
            ? draft_find(request->arena, &drafts, request_path(request, "id"), error)
            : NULL;
    Json *versions =
        draft ? draft_unseen_versions(arena, &models, draft, strings_split(arena, keys, ","), error)
              : NULL;
    return versions && reply_page(request, versions, NULL);
}

static bool publish_draft(Request *request, Error *error) {
    const Json *body = request_json(request, error);
    DraftPublication publication = {.id = request_path(request, "id"),
                                    .language = request->language};
    int64_t revision = 0;
    int64_t replaces_version = 0;
    if (!body ||
        !fields_only(body, PARAMS("revision", "replaces", "replacesVersion", "comment"), error) ||
        !field_object(body, "replaces", OPTIONAL, &publication.replaces, error) ||
        !field_integer(body, "revision", REQUIRED, 1, INT32_MAX, &revision, error) ||
        !field_integer(body, "replacesVersion", OPTIONAL, 1, INT32_MAX, &replaces_version, error) ||
        !field_text(body, "comment", OPTIONAL, COMMENT_LENGTH_MAX, &publication.comment, error)) {
        return false;
    }
    publication.revision = (int)revision;
    publication.replaces_version = (int)replaces_version;
    DraftStore drafts = draft_table_open(request->work);
    ModelStore models = repository_open(request->work);
    Json *answer = NULL;
    if (draft_publish(request->arena, &drafts, &models, &publication, &answer, error)) {
        return reply_json(request, 201, answer);
    }
    if (answer) {
        reply_error_with(request, error, answer);
    }
    return false;
}

static const Route ROUTES[] = {
    {"GET", "/drafts", MAY_DESIGN, list_drafts, .summary = "List drafts, newest first",
     .query = "{q?}", .reply = "page(DraftSummary)"},
    {"POST", "/drafts", MAY_DESIGN, create_draft,
     .summary = "Begin a draft from `xml`, or from a published version of `key`",
     .body = "{xml?, key?, version?: integer}", .reply = "Draft", .status = 201,
     .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"POST", "/drafts/import", MAY_DESIGN, import_draft,
     .summary = "Begin a draft from any tool's file", .body = "file(application/xml)",
     .reply = "Draft", .status = 201, .body_bytes_max = MODEL_BYTES_MAX},
    {"GET", "/drafts/{id}", MAY_DESIGN, get_draft, .summary = "Read a draft", .reply = "Draft"},
    {"PUT", "/drafts/{id}", MAY_DESIGN, save_draft,
     .summary = "Save a draft over the revision that is named", .body = "{xml, revision: integer}",
     .reply = "DraftSummary", .body_bytes_max = MODEL_BODY_BYTES_MAX},
    {"DELETE", "/drafts/{id}", MAY_DESIGN, delete_draft, .summary = "Delete a draft",
     .query = "{revision: integer}"},
    {"GET", "/drafts/{id}/unseen-versions", MAY_DESIGN, list_unseen,
     .summary = "The latest versions of these processes that the draft did not begin from",
     .query = "{keys}", .reply = "{items: [ModelVersion], next?}"},
    {"POST", "/drafts/{id}/publish", MAY_DESIGN, publish_draft,
     .summary = "Publish a draft, which ends it",
     .body = "{revision: integer, comment?, replaces?: map(integer), replacesVersion?: integer}",
     .reply = "{definitions: [{id, key, version: integer}], findings: [Finding]}", .status = 201},
    {0},
};

#define SUMMARY_MEMBERS                                                                            \
    "id, key, name?, baseVersion?: integer, revision: integer, createdBy?, savedBy?, "             \
    "savedByName?, savedAt: time"

static const NamedShape SHAPES[] = {
    {"DraftSummary", "{" SUMMARY_MEMBERS "}"},
    {"Draft", "{" SUMMARY_MEMBERS ", xml, importReport?: [Finding]}"},
    {0},
};

const RouteTable draft_routes = {
    .prefix = API_PREFIX, .tag = "Drafts", .routes = ROUTES, .shapes = SHAPES};
