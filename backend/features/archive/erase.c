#include "backend/features/archive/erase.h"

#include "backend/features/archive/ended.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"

static const ErrorType NOT_ERASABLE = {
    "not_erasable",
    ERROR_CONFLICT,
    {"Only a whole request that has ended can be erased.", "只有已结束的完整申请才能彻底删除。"},
    {"Name the request {rootId}, and cancel it first if it is running.",
     "请指定申请 {rootId}；若它仍在进行，请先撤销。"}};

bool request_erase(Work *work, RecordId id, const char *reason, Error *error) {
    Arena *arena = work->arena;
    const char *root = id_format(arena, id.instance_id);
    EndedRequests ended;
    Sql *sql = sql_of(arena,
                      "SELECT i.seal, p.definition_id, p.business_key FROM hi_process p"
                      " LEFT JOIN hi_instance i ON i.id = p.instance_id"
                      " WHERE p.instance_id = %ld AND p.number = %d AND p.tenant = %s",
                      id.instance_id, id.number, work->caller.tenant);
    const Result *found = ended_requests_lock(work, list_of_one(arena, root), &ended, error)
                              ? work_read(work, sql, error)
                              : NULL;
    const Row *row = found ? result_row(found) : NULL;
    if (!row) {
        return found && error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    if (!ended.ids.count || id.number != ROOT_EXECUTION) {
        return error_raise(error, &NOT_ERASABLE, PARAMS("rootId", root));
    }
    const Json *details =
        params_to_json(arena, PARAMS("seal", row_text(row, 0), "definitionId", row_text(row, 1),
                                     "businessKey", row_text(row, 2), "comment", reason));
    return ended_requests_erase(work, &ended, error) &&
           audit_log_add(work, "instance.erased", root, details, error);
}

bool request_hide(Work *work, int64_t id, Error *error) {
    Sql *sql = sql_of(work->arena,
                      "INSERT IGNORE INTO hi_hidden_instance SELECT id FROM hi_instance"
                      " WHERE id = %ld AND tenant = %s FOR UPDATE",
                      id, work->caller.tenant);
    const Result *added = work_write(work, sql, error);
    return added && (!added->affected || audit_log_add(work, "instance.hidden",
                                                       id_format(work->arena, id), NULL, error));
}
