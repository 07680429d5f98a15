#include "backend/features/drafts/draft_table.h"

#include <string.h>

#include "backend/platform/server/audit_log.h"
#include "backend/platform/server/content.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/repository/call_replacements.h"

static Draft *draft_from_row(Arena *arena, const Row *row) {
    Draft *draft = ARENA_NEW(arena, Draft);
    *draft = (Draft){.id = row_text(row, "id"),
                     .key = row_text(row, "process_key"),
                     .name = row_text(row, "name"),
                     .base_key = row_text(row, "base_key"),
                     .base_version = (int)row_integer(row, "base_version"),
                     .revision = (int)row_integer(row, "revision"),
                     .created_by = row_text(row, "created_by"),
                     .saved_by = row_text(row, "saved_by"),
                     .saved_by_name = row_text(row, "saved_by_name"),
                     .saved_at_ms = row_integer(row, "saved_at_ms")};
    return draft;
}

static bool audit(Work *work, const char *action, const Draft *draft, Error *error) {
    Json *details = params_to_json(work->arena, PARAMS("key", draft->key, "name", draft->name));
    return audit_log_add(work, action, draft->id, details, error);
}

/* Stamps the next revision, and returns the id of its file, or 0. */
static int64_t save_revision(Work *work, Draft *draft, Error *error) {
    draft->revision++;
    draft->saved_by = work->caller.user;
    draft->saved_by_name = work->caller.name;
    draft->saved_at_ms = clock_now_ms();
    return content_save(work, (Bytes){draft->file.bytes, draft->file.length}, error);
}

static bool add(void *context, Draft *draft, Error *error) {
    Work *work = context;
    int64_t id = id_new();
    draft->id = id_format(work->arena, id);
    draft->created_by = work->caller.user;
    int64_t content = save_revision(work, draft, error);
    if (!content) {
        return false;
    }
    int64_t report = 0;
    if (draft->import_report) {
        const char *text = json_print(work->arena, draft->import_report);
        report = content_save(work, (Bytes){text, strlen(text)}, error);
        if (!report) {
            return false;
        }
    }
    Sql *sql = sql_of(work->arena,
                      "INSERT INTO re_draft (tenant, id, process_key, name, base_key, base_version,"
                      " revision, content, created_by, saved_by, saved_at_ms, import_report)"
                      " VALUES (%s, %ld, %s, %s, %s, %d, %d, %ld, %s, %s, %ld, ",
                      work->caller.tenant, id, draft->key, draft->name, draft->base_key,
                      draft->base_version, draft->revision, content, draft->created_by,
                      draft->saved_by, draft->saved_at_ms);
    sql_add_optional(sql, report);
    sql_add(sql, ")");
    return work_write(work, sql, error) && audit(work, "draft.created", draft, error);
}

static void delete_content(Sql *sql, const Work *work, const Draft *draft, const char *column) {
    sql_statement(sql, "DELETE c FROM re_draft d JOIN ge_content c ON c.id = d.");
    sql_add_name(sql, column);
    sql_add(sql, " WHERE d.tenant = %s AND d.id = %ld", work->caller.tenant, id_parse(draft->id));
}

static bool replace(void *context, Draft *draft, Error *error) {
    Work *work = context;
    int64_t content = save_revision(work, draft, error);
    if (!content) {
        return false;
    }
    Sql *sql = sql_new(work->arena);
    delete_content(sql, work, draft, "content");
    sql_statement(sql,
                  "UPDATE re_draft SET process_key = %s, name = %s, revision = %d, content = %ld,"
                  " saved_by = %s, saved_at_ms = %ld WHERE tenant = %s AND id = %ld",
                  draft->key, draft->name, draft->revision, content, draft->saved_by,
                  draft->saved_at_ms, work->caller.tenant, id_parse(draft->id));
    return work_write(work, sql, error);
}

static size_t select_content(Sql *sql, const Work *work, int64_t id, const char *column) {
    size_t index =
        sql_statement(sql, "SELECT c.bytes FROM re_draft d JOIN ge_content c ON c.id = d.");
    sql_add_name(sql, column);
    sql_add(sql, " WHERE d.tenant = %s AND d.id = %ld ORDER BY c.part", work->caller.tenant, id);
    return index;
}

/* A reader takes no lock. It reads the revision before the file, so a save in between can only
 * make its own next save fail. */
static bool find(void *context, const char *id_text, bool for_change, Draft **draft, Error *error) {
    Work *work = context;
    int64_t id = id_parse(id_text);
    Sql *sql = sql_new(work->arena);
    if (for_change) {
        sql_statement(sql, "SELECT id FROM re_draft WHERE tenant = %s AND id = %ld FOR UPDATE",
                      work->caller.tenant, id);
    }
    size_t head = sql_statement(
        sql,
        "SELECT d.id, d.process_key, d.name, d.base_key, d.base_version, d.revision, d.created_by,"
        " d.saved_by, COALESCE(u.name, d.saved_by) AS saved_by_name, d.saved_at_ms"
        " FROM " DRAFTS_WITH_SAVER " WHERE d.tenant = %s AND d.id = %ld",
        work->caller.tenant, id);
    size_t file = select_content(sql, work, id, "content");
    size_t report = select_content(sql, work, id, "import_report");
    const Result *results = for_change ? work_write(work, sql, error) : work_read(work, sql, error);
    if (results && result_row(&results[head]) && result_row(&results[file])) {
        *draft = draft_from_row(work->arena, result_row(&results[head]));
        Bytes xml = content_join(work->arena, &results[file]);
        (*draft)->file = (ModelFile){xml.data, xml.length};
        (*draft)->import_report =
            json_parse_stored(work->arena, content_join(work->arena, &results[report]).data);
    }
    return results;
}

static bool remove_draft(void *context, const Draft *draft, DraftEnd end, Error *error) {
    Work *work = context;
    Sql *sql = sql_new(work->arena);
    delete_content(sql, work, draft, "content");
    delete_content(sql, work, draft, "import_report");
    sql_statement(sql, "DELETE FROM re_draft WHERE tenant = %s AND id = %ld", work->caller.tenant,
                  id_parse(draft->id));
    const char *action = end == DRAFT_PUBLISHED ? "draft.published" : "draft.deleted";
    return work_write(work, sql, error) && audit(work, action, draft, error);
}

DraftStore draft_table_open(Work *work) {
    return (DraftStore){.add = add,
                        .replace = replace,
                        .find = find,
                        .remove = remove_draft,
                        .call_replacements = call_replacements_load,
                        .context = work};
}
