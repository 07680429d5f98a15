#include <string.h>

#include "backend/delivery/channels/mail.h"
#include "backend/delivery/outbox/broadcast.h"
#include "backend/delivery/outbox/failure.h"
#include "backend/people/directory/directory.h"
#include "backend/platform/server/alarm.h"
#include "backend/platform/support/ids.h"

#define ALARM "broadcasts"

enum {
    PAUSE_MS = 1000,
    READERS_AT_ONCE = 200,
};

Sql *letter_readers(Arena *arena, const char *tenant, List users) {
    Sql *sql = sql_of(arena,
                      "SELECT id, name, email, language, (SELECT GROUP_CONCAT(s.provider)"
                      " FROM id_subject s WHERE s.tenant = u.tenant AND s.kind = 'user'"
                      " AND s.local_id = u.id) AS providers FROM id_user u FORCE INDEX (PRIMARY)"
                      " WHERE tenant = %s AND NOT has_left AND NOT is_service_account AND id IN ",
                      tenant);
    sql_add_strings(sql, users);
    return sql;
}

static List endpoints_reaching(const Posting *posting, const Row *reader) {
    const char *linked = row_text(reader, "providers");
    List providers = linked ? strings_split(posting->arena, linked, ",") : (List){0};
    List reaching = {0};
    LIST_EACH (const Endpoint, endpoint, *posting->endpoints) {
        if (!endpoint->provider || strings_contain(providers, endpoint->provider)) {
            list_append(posting->arena, &reaching, endpoint);
        }
    }
    return reaching;
}

void letter_post(Server *server, const Posting *posting, const char *type, const Json *letter,
                 const Row *reader) {
    Arena *arena = posting->arena;
    const char *email = row_text(reader, "email");
    const char *tag = row_text(reader, "language");
    Language language = tag ? language_from_tag(tag) : mail_default_language(server);
    Json *content = params_in(arena, letter, language);
    json_put(
        arena, content, "recipient",
        params_to_json(arena, PARAMS("id", row_text(reader, "id"), "name", row_text(reader, "name"),
                                     "email", string_is_empty(email) ? NULL : email, "language",
                                     language == LANGUAGE_CHINESE ? "zh-CN" : "en")));
    const List endpoints = endpoints_reaching(posting, reader);
    Posting personal = *posting;
    personal.endpoints = &endpoints;
    posting_add(&personal, type, content);
}

void broadcast_add(Sql *writes, const char *tenant, const Broadcast *broadcast) {
    Arena *arena = writes->arena;
    Json *document = params_to_json(arena, PARAMS("type", broadcast->type));
    json_put_strings(arena, document, "users", broadcast->users);
    json_put_strings(arena, document, "groups", broadcast->groups);
    json_put_strings(arena, document, "leftOut", broadcast->left_out);
    json_put_copy(arena, document, "letter", broadcast->letter);
    sql_statement(writes, "INSERT INTO ru_broadcast (id, tenant, document) VALUES (%ld, %s, %s)",
                  id_new(), tenant, json_print(arena, document));
}

static int compare_ids(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* In order, and once each. */
static List recipients_after(Arena *arena, const Json *document, const Directory *directory,
                             const char *last_user) {
    List asked = json_strings(arena, json_get(document, "users"));
    JSON_EACH (group, json_get(document, "groups")) {
        list_append_all(arena, &asked,
                        directory->group_members(directory->context, json_string(group)));
    }
    List left = {0};
    LIST_EACH (const char, id,
               strings_without(arena, asked, json_strings(arena, json_get(document, "leftOut")))) {
        if (strcmp(id, last_user) > 0) {
            list_append(arena, &left, id);
        }
    }
    list_sort(&left, compare_ids);
    return left;
}

typedef struct Page {
    int64_t id;
    const Json *document;
    const List *endpoints;
    const char *last_user; /* before this page */
    List users;
    bool is_last;
    bool was_ours; /* false if another server came first */
} Page;

static bool post_page(Work *work, void *context, Error *error) {
    Page *page = context;
    Arena *arena = work->arena;
    Sql *claim = page->is_last ? sql_of(arena, "DELETE FROM ru_broadcast")
                               : sql_of(arena, "UPDATE ru_broadcast SET last_user = %s",
                                        (const char *)list_last(page->users));
    sql_add(claim, " WHERE id = %ld AND last_user = %s", page->id, page->last_user);
    sql_append_batch(claim, letter_readers(arena, work->caller.tenant, page->users));
    const Result *results = work_write(work, claim, error);
    page->was_ours = results && results->affected;
    if (!page->was_ours) {
        return results;
    }
    SqlRows rows = {0};
    const Posting posting = {arena, work->caller.tenant, page->endpoints, .rows = &rows};
    LIST_EACH (const Row, reader, results[1].rows) {
        letter_post(work->server, &posting, json_get_string(page->document, "type"),
                    json_get(page->document, "letter"), reader);
    }
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    return work_write(work, sql, error);
}

static bool post_pages(Server *server, const Row *row, Error *error) {
    Arena *arena = error->arena;
    const Caller caller = {.tenant = row_text(row, "tenant")};
    Page page = {row_integer(row, "id"), row_json(arena, row, "document"),
                 endpoints_open(server, arena, caller.tenant, error), row_text(row, "last_user"),
                 .was_ours = true};
    Directory directory;
    if (!page.endpoints || !directory_open(server, arena, caller.tenant, &directory, error)) {
        return false;
    }
    List left = recipients_after(arena, page.document, &directory, page.last_user);
    /* Each endpoint's row repeats the letter, and one statement holds only so much. */
    size_t page_size = MAX(1, READERS_AT_ONCE / MAX(1, page.endpoints->count / 4));
    bool is_well = true;
    for (size_t done = 0; is_well && page.was_ours && !page.is_last && !server->is_stopping;) {
        Arena *scratch = arena_new();
        page.users = (List){0};
        while (done < left.count && page.users.count < page_size) {
            list_append(scratch, &page.users, left.items[done++]);
        }
        page.is_last = done == left.count;
        is_well = work_run(server, scratch, &caller, post_page, &page, error);
        page.last_user = list_last(page.users);
        arena_free(scratch);
        alarm_ring(server, OUTBOX_ALARM);
    }
    return is_well;
}

/* One that fails waits for the next round, and holds back no other. */
static bool post_each(void *context, Error *error) {
    Server *server = context;
    int64_t after = 0;
    for (bool has_more = true; has_more && !server->is_stopping;) {
        Error scratch = {.arena = arena_new()};
        Sql *sql = sql_of(scratch.arena,
                          "SELECT id, tenant, last_user, document FROM ru_broadcast"
                          " WHERE id > %ld ORDER BY id LIMIT 1",
                          after);
        const Result *found = database_run(server->database, sql, &scratch);
        const Row *row = found ? result_row(found) : NULL;
        has_more = row;
        after = row ? row_integer(row, "id") : after;
        scratch_end(found && (!row || post_pages(server, row, &scratch)), &scratch, error);
    }
    return false;
}

static bool start(Server *server, void **state, Error *error G_GNUC_UNUSED) {
    *state = server;
    alarm_set(server, ALARM, PAUSE_MS, post_each, server);
    return true;
}

static void stop(void *server) {
    alarm_clear(server, ALARM);
}

const ServerService broadcast_service = {.start = start, .stop = stop};
