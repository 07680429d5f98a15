#include "backend/features/requests/attachments.h"

#include "backend/features/requests/history.h"
#include "backend/platform/support/ids.h"

static const ErrorType ATTACHMENT_NOT_FOUND = {
    "attachment_not_found",
    ERROR_NOT_FOUND,
    {"This request has no such attachment.", "此申请没有该附件。"},
    {"Open it from the request's list of attachments.", "请从申请的附件列表中打开。"}};

static const Member MEMBERS[] = {
    {"id", AS_TEXT, "id"},
    {"name", AS_TEXT, "name"},
    {"sha256", AS_TEXT, "sha256"},
    {"by", AS_TEXT, "added_by"},
    {"size", AS_INTEGER, "size"},
    {"at", AS_TIME, "added_at_ms"},
    {0},
};

static const Filter FILTERS[] = {
    {"root", by_integer, "instance_id = ? AND NOT in_field"},
    {"shown", by_texts, "id IN #"},
    {"only", by_integer, "id = ?"},
    {0},
};

/* It keeps to the tenant by `root`, which read_filter gives. */
static const Listing FILES = {"hi_attachment", NULL,        MEMBERS,
                              FILTERS,         .key = "id", .order = OLDEST_FIRST};

/* The filter for the files that the caller sees in the audit trail. */
static Json *read_filter(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    Json *filter = json_copy(arena, reading->input);
    json_set(arena, filter, "root", json_new_integer(arena, reading->stored->id));
    if (sight_shows(reading->sight, ROOT_EXECUTION)) {
        return filter;
    }
    const Json *files = history_files(reading, 0, error);
    /* No file has that id, but a filter's list must not be empty. */
    List ids = list_of_one(arena, "0");
    JSON_EACH (file, files) {
        list_append(arena, &ids, json_get_string(json_get(file, "details"), "id"));
    }
    json_set(arena, filter, "shown", json_new_strings(arena, ids));
    return files ? filter : NULL;
}

Json *attachments_list(Work *work, const Json *input, Error *error) {
    const Json *filter = read_instance(work, input, read_filter, error);
    return filter ? listing_page(work, &FILES, filter, error) : NULL;
}

Json *attachment_fetch(Work *work, const Json *input, Stream *bytes, Error *error) {
    Arena *arena = work->arena;
    int64_t id = id_parse(json_get_string(input, "attachmentId"));
    Json *filter = json_copy(arena, input);
    json_set(arena, filter, "only", json_new_integer(arena, id));
    const Json *page = attachments_list(work, filter, error);
    Json *file = json_first(json_get(page, "items"));
    if (page && !file) {
        error_raise(error, &ATTACHMENT_NOT_FOUND, NULL);
    }
    return file && content_open(work, id, bytes, error) ? file : NULL;
}
