#include "backend/platform/support/stream.h"

bool stream_each(Stream stream, bool (*visit)(void *context, Bytes piece, Error *error),
                 void *context, Error *error) {
    bool is_well = true;
    for (size_t number = 0, done = 0; is_well && done < stream.length; number++) {
        Arena *scratch = arena_new();
        Bytes piece = {0};
        is_well = stream.read(stream.context, number, scratch, &piece, error) &&
                  visit(context, piece, error);
        done += piece.length;
        arena_free(scratch);
    }
    return is_well;
}

static bool add_to_checksum(void *checksum, Bytes piece, Error *error G_GNUC_UNUSED) {
    g_checksum_update(checksum, (const guchar *)piece.data, (gssize)piece.length);
    return true;
}

const char *stream_sha256(Arena *arena, Stream stream, Error *error) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    return stream_each(stream, add_to_checksum, checksum, error)
               ? arena_copy_string(arena, g_checksum_get_string(checksum))
               : NULL;
}
