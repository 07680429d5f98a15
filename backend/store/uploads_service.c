#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/store/uploads.h"

enum {
    /* Far longer than a command can take. */
    UNCLAIMED_MS_MAX = 60 * 60 * 1000
};

typedef struct Saving {
    Work *work;
    int64_t id;
    size_t part_count;
} Saving;

/* Each part commits, so that a large file gives others their turn at the connections. */
static bool save_part(void *context, Bytes piece, Error *error) {
    Saving *saving = context;
    return content_save_part(saving->work, saving->id, saving->part_count++, piece, error) &&
           work_commit(saving->work, error);
}

int64_t upload_save(Work *work, Stream bytes, Error *error) {
    Saving saving = {.work = work, .id = id_new()};
    Sql *sql = sql_of(work->arena, "INSERT INTO ge_upload (id) VALUES (%ld)", saving.id);
    bool is_saved = work_write(work, sql, error) && stream_each(bytes, save_part, &saving, error) &&
                    work_commit(work, error);
    return is_saved ? saving.id : 0;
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
