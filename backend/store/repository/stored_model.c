#include "backend/store/repository/stored_model.h"

#include "validator/import/stored.h"

bool stored_model_load(Server *server, Arena *arena, const char *tenant, const Row *row,
                       Bytes *file, Error *error) {
    if (!content_load(server->cache_database, arena, tenant, row_integer(row, "translated"), file,
                      error)) {
        return false;
    }
    Source source = {file->data, file->length};
    if (!row_bool(row, "is_import")) {
        source = import_correct(arena, source);
    } else if (!import_is_current(source)) {
        if (!content_load(server->cache_database, arena, tenant, row_integer(row, "source"), file,
                          error)) {
            return false;
        }
        source = import_again(arena, (Source){file->data, file->length});
    }
    *file = (Bytes){source.bytes, source.length};
    return true;
}
