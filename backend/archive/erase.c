#include "backend/archive/erase.h"

#include "backend/archive/ended.h"
#include "backend/server/audit_log.h"
#include "backend/store/stored_instance.h"
#include "backend/support/ids.h"

bool instance_erase(Work *work, int64_t id, Error *error) {
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    Sql *sql = sql_of(arena,
                      "SELECT i.seal, p.definition_id, p.business_key FROM hi_instance i"
                      " JOIN hi_process p ON p.instance_id = i.id AND p.number = 1"
                      " WHERE i.id = %ld AND i.tenant = %s FOR UPDATE",
                      id, tenant);
    const Result *found = work_write(work, sql, error);
    const Row *row = found ? result_row(found) : NULL;
    if (!row) {
        return found && error_raise(error, &INSTANCE_NOT_FOUND, NULL);
    }
    EndedRequests ended;
    const Json *details =
        params_to_json(arena, PARAMS("seal", row_text(row, 0), "definitionId", row_text(row, 1),
                                     "businessKey", row_text(row, 2)));
    return ended_requests_lock(work, list_of_one(arena, id_format(arena, id)), &ended, error) &&
           ended_requests_erase(work, &ended, error) &&
           audit_log_add(work, "instance.erased", id_format(arena, id), details, error);
}
