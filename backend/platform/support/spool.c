#include "backend/platform/support/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "backend/platform/support/log.h"

static const ErrorType SPOOL_FAILED = {
    "temporary_file_failed",
    ERROR_UNAVAILABLE,
    {"The server cannot use a temporary file: {cause}. Nothing was changed.",
     "服务器无法使用临时文件：{cause}。本次操作未生效。"},
    {"Ask an admin to make room in /var/tmp, or to name another folder in TMPDIR.",
     "请联系管理员清理 /var/tmp，或用 TMPDIR 指定其他目录。"}};

struct Spool {
    GString *pending; /* what follows the bytes in the file */
    size_t filed_length;
    int file;    /* -1 until it is needed */
    int failure; /* an errno */
};

static void close_file(void *spool) {
    int file = ((Spool *)spool)->file;
    if (file >= 0) {
        close(file);
    }
}

Spool *spool_new(Arena *arena) {
    Spool *spool = ARENA_NEW(arena, Spool);
    *spool = (Spool){.pending = arena_string_buffer(arena), .file = -1};
    return arena_own(arena, spool, close_file);
}

/* Not /tmp, which is often kept in memory. */
const char *spool_folder(void) {
    const char *named = g_getenv("TMPDIR");
    return string_is_empty(named) ? "/var/tmp" : named;
}

static void open_file(Spool *spool) {
    g_autofree char *path = g_build_filename(spool_folder(), "backflow-XXXXXX", NULL);
    spool->file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (spool->file < 0 || unlink(path) != 0) {
        spool->failure = errno;
    }
}

static void write_to_file(Spool *spool, const char *bytes, size_t length) {
    for (size_t done = 0; done < length && !spool->failure;) {
        ssize_t count =
            pwrite(spool->file, bytes + done, length - done, (off_t)(spool->filed_length + done));
        spool->failure = count < 0 && errno != EINTR ? errno : 0;
        done += MAX(count, 0);
    }
    spool->filed_length += length;
}

static void flush(Spool *spool) {
    write_to_file(spool, spool->pending->str, spool->pending->len);
    g_string_truncate(spool->pending, 0);
}

void spool_write(Spool *spool, const void *bytes, size_t length) {
    if (spool->pending->len + length < PIECE_BYTES_USUAL) {
        g_string_append_len(spool->pending, bytes, (gssize)length);
        return;
    }
    if (spool->file < 0 && !spool->failure) {
        open_file(spool);
    }
    flush(spool);
    write_to_file(spool, bytes, length);
}

void spool_write_text(Spool *spool, const char *text) {
    spool_write(spool, text, strlen(text));
}

size_t spool_length(const Spool *spool) {
    return spool->filed_length + spool->pending->len;
}

static bool fail(int number, Error *error) {
    log_event(LOG_ERROR, SPOOL_FAILED.code,
              PARAMS("folder", spool_folder(), "cause", g_strerror(number)));
    return error_raise(error, &SPOOL_FAILED, PARAMS("cause", g_strerror(number)));
}

/* Afterwards all the bytes are in one place: pending, or in the file. */
static bool settle(Spool *spool, Error *error) {
    if (spool->filed_length) {
        flush(spool);
    }
    return !spool->failure || fail(spool->failure, error);
}

static bool read_piece(const void *context, size_t number, Arena *arena, Bytes *piece,
                       Error *error) {
    const Spool *spool = context;
    if (!spool->filed_length) {
        *piece = (Bytes){spool->pending->str, spool->pending->len};
        return true;
    }
    size_t start = number * PIECE_BYTES_USUAL;
    size_t length = MIN(PIECE_BYTES_USUAL, spool->filed_length - start);
    char *bytes = arena_allocate(arena, length + 1);
    *piece = (Bytes){bytes, length};
    ssize_t count = pread(spool->file, bytes, length, (off_t)start);
    return count == (ssize_t)length || fail(count < 0 ? errno : EIO, error);
}

bool spool_stream(Spool *spool, Stream *stream, Error *error) {
    *stream = (Stream){spool_length(spool), read_piece, spool};
    return settle(spool, error);
}

static bool write_piece(void *spool, Bytes piece, Error *error G_GNUC_UNUSED) {
    spool_write(spool, piece.data, piece.length);
    return true;
}

bool spool_append(Spool *spool, Spool *more, Error *error) {
    Stream stream;
    return spool_stream(more, &stream, error) && stream_each(stream, write_piece, spool, error);
}

static void unmap(void *mapping) {
    const Bytes *bytes = mapping;
    munmap((void *)bytes->data, bytes->length + 1);
}

bool spool_bytes(Spool *spool, Arena *arena, Bytes *bytes, Error *error) {
    if (!settle(spool, error)) {
        return false;
    }
    if (!spool->filed_length) {
        *bytes = (Bytes){spool->pending->str, spool->pending->len};
        return true;
    }
    size_t length = spool->filed_length;
    const char *data = pwrite(spool->file, "", 1, (off_t)length) == 1
                           ? mmap(NULL, length + 1, PROT_READ, MAP_SHARED, spool->file, 0)
                           : MAP_FAILED;
    if (data == MAP_FAILED) {
        return fail(errno, error);
    }
    Bytes *mapping = ARENA_NEW(arena, Bytes);
    *bytes = *mapping = (Bytes){data, length};
    arena_own(arena, mapping, unmap);
    return true;
}
