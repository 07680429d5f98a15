#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/uploads.h"

enum {
    /* Far longer than a command can take. */
    UNCLAIMED_MS_MAX = 60 * 60 * 1000
};

int64_t upload_save(Work *work, Bytes bytes, Error *error) {
    int64_t id = content_save(work, bytes, error);
    Sql *sql = sql_of(work->arena, "INSERT INTO ge_upload (id) VALUES (%ld)", id);
    return id && work_write(work, sql, error) && work_commit(work, error) ? id : 0;
}

bool upload_claim(Transaction *transaction, Operation *operation, Error *error G_GNUC_UNUSED) {
    const Json *file = operation->command.details;
    int64_t id = id_parse(json_get_string(file, "id"));
    sql_statement(transaction->writes, "DELETE FROM ge_upload WHERE id = %ld", id);
    sql_statement(transaction->writes,
                  "INSERT INTO hi_attachment (instance_id, id, name, size, sha256, added_by,"
                  " added_at_ms) VALUES (%ld, %ld, %s, %ld, %s, %s, %ld)",
                  operation->instance_id, id, json_get_string(file, "name"),
                  json_get_integer(file, "size"), json_get_string(file, "sha256"),
                  operation->caller.user, operation->stored->world.now_ms);
    return true;
}

static bool delete_unclaimed(Server *server, int64_t first, int64_t last, Error *error) {
    Sql *sql = sql_of(error->arena,
                      "DELETE u, c FROM ge_upload u LEFT JOIN ge_content c FORCE INDEX (PRIMARY)"
                      " ON c.id = u.id WHERE u.id BETWEEN %ld AND %ld",
                      first, last);
    return database_run(server->database, sql, error);
}

void upload_discard(const Work *work, int64_t id) {
    delete_unclaimed(work->server, id, id, &(Error){.arena = work->arena});
}

static bool tidy(Server *server, Arena *arena G_GNUC_UNUSED, Error *error) {
    return delete_unclaimed(server, 0, id_lowest_at(clock_now_ms() - UNCLAIMED_MS_MAX), error);
}

const ServerService uploads_service = {.tidy = tidy};
