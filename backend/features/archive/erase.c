#include "backend/features/archive/erase.h"

#include "backend/delivery/outbox/outbox.h"
#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/ids.h"
#include "backend/store/ended.h"
#include "backend/store/stored_instance.h"

#define NOT_ERASABLE_CODE "not_erasable", ERROR_CONFLICT

static const ErrorType STILL_UNDOING = {
    NOT_ERASABLE_CODE,
    {"Some steps of this request are still being undone.", "此申请还有步骤正在撤销。"},
    {"Wait for that, or skip its jobs.", "请等待撤销完成，或跳过其作业。"}};

static const ErrorType NOT_ERASABLE = {
    NOT_ERASABLE_CODE,
    {"Only a whole request that has ended can be erased.", "只有已结束的完整申请才能彻底删除。"},
    {"Name the request {rootId}, and cancel it first if it is running.",
     "请指定申请 {rootId}；若它仍在进行，请先撤销。"}};

bool request_erase(Work *work, const Json *input, Error *error) {
    Arena *arena = work->arena;
    RecordId id = {0};
    if (!record_id_parse(arena, json_get_string(input, "id"), &id)) {
        return error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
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
    if (!ended.ids.count && row_text(row, "seal")) {
        return error_raise(error, &STILL_UNDOING, NULL);
    }
    if (!ended.ids.count || id.number != ROOT_EXECUTION) {
        return error_raise(error, &NOT_ERASABLE, PARAMS("rootId", root));
    }
    const Json *details = params_to_json(
        arena, PARAMS("seal", row_text(row, "seal"), "definitionId", row_text(row, "definition_id"),
                      "businessKey", row_text(row, "business_key"), "comment",
                      json_get_string(input, "comment")));
    Sql *release =
        sql_of(arena, "DELETE FROM ge_unique_value WHERE instance_id = %ld", id.instance_id);
    return work_write(work, release, error) && ended_requests_erase(work, &ended, error) &&
           outbox_drop_notices(work, root, error) &&
           audit_log_add(work, "instance.erased", root, details, error);
}
