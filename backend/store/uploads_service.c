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

Json *upload_save(Work *work, const char *name, Stream bytes, Error *error) {
    Arena *arena = work->arena;
    const char *digest = stream_sha256(arena, bytes, error);
    Saving saving = {.work = work, .id = id_new()};
    Sql *sql = sql_of(arena, "INSERT INTO ge_upload (id) VALUES (%ld)", saving.id);
    if (!digest || !work_write(work, sql, error) ||
        !stream_each(bytes, save_part, &saving, error) || !work_commit(work, error)) {
        return NULL;
    }
    Json *file = params_to_json(arena, PARAMS("id", id_format(arena, saving.id), "name", name));
    json_put_integer(arena, file, "size", (int64_t)bytes.length);
    json_put_string(arena, file, "sha256", digest);
    return file;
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
