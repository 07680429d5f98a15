/* Unpacks a .zip or .bar into a temporary file. */
#include <zip.h>

#include "backend/flowable/rest/upload.h"
#include "backend/platform/support/spool.h"

enum {
    FILES_MAX = 1000
};

static const ErrorType ARCHIVE_UNREADABLE = {
    "archive_unreadable",
    ERROR_MALFORMED,
    {"The archive cannot be read: {cause}.", "无法读取压缩包：{cause}。"},
    {"Pack it again as a zip file with no password.", "请重新打包为不带密码的 zip 文件。"}};

static const ErrorType ARCHIVE_TOO_LARGE = {
    "archive_too_large",
    ERROR_TOO_LARGE,
    {"A deployment may hold at most 1,000 files, of 50 MiB in all when unpacked.",
     "一次部署最多包含 1000 个文件，解压后总计不超过 50 MiB。"},
    {"Deploy the models one by one.", "请逐个部署模型。"}};

bool archive_refuse_size(Error *error) {
    return error_raise(error, &ARCHIVE_TOO_LARGE, NULL);
}

static bool refuse(const char *cause, Error *error) {
    return error_raise(error, &ARCHIVE_UNREADABLE, PARAMS("cause", cause));
}

/* It reads on to the end, so that libzip checks the sum and the length. */
static bool copy_entry(zip_t *archive, const zip_stat_t *entry, Spool *spool, Error *error) {
    zip_file_t *stream = zip_fopen_index(archive, entry->index, 0);
    if (!stream) {
        return refuse(zip_strerror(archive), error);
    }
    g_autofree char *piece = g_malloc(PIECE_BYTES_USUAL);
    zip_uint64_t total = 0;
    zip_int64_t count = 1;
    while (count > 0 && total <= entry->size) {
        count = zip_fread(stream, piece, PIECE_BYTES_USUAL);
        spool_write(spool, piece, MAX(count, 0));
        total += MAX(count, 0);
    }
    spool_write(spool, "", 1);
    bool is_whole = zip_fclose(stream) == 0 && count == 0 && total == entry->size;
    return is_whole || refuse(entry->name, error);
}

/* In the spool, the files follow each other, with a NUL after each. */
static bool locate_files(Arena *arena, Spool *spool, List files, Error *error) {
    Bytes all;
    if (!spool_bytes(spool, arena, &all, error)) {
        return false;
    }
    LIST_EACH (UploadedFile, file, files) {
        file->bytes.data = all.data;
        all.data += file->bytes.length + 1;
    }
    return true;
}

static bool read_entries(Arena *arena, zip_t *archive, List *files, Error *error) {
    zip_int64_t count = zip_get_num_entries(archive, 0);
    size_t room = ARCHIVE_BYTES_MAX;
    Spool *spool = spool_new(arena);
    for (zip_int64_t i = 0; i < count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(archive, i, 0, &entry) != 0) {
            return refuse(zip_strerror(archive), error);
        }
        /* macOS adds a twin of each file, which is no model though it is named like one. */
        if (g_str_has_suffix(entry.name, "/") || g_str_has_prefix(entry.name, "__MACOSX/")) {
            continue;
        }
        if (entry.size > room || files->count == FILES_MAX) {
            return archive_refuse_size(error);
        }
        room -= entry.size;
        if (!copy_entry(archive, &entry, spool, error)) {
            return false;
        }
        UploadedFile *file = ARENA_NEW(arena, UploadedFile);
        *file = (UploadedFile){arena_copy_string(arena, entry.name), {.length = entry.size}};
        list_append(arena, files, file);
    }
    return locate_files(arena, spool, *files, error);
}

bool archive_unpack(Arena *arena, Bytes bytes, List *files, Error *error) {
    zip_error_t problem;
    zip_error_init(&problem);
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.length, 0, &problem);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, &problem) : NULL;
    bool is_read = archive ? read_entries(arena, archive, files, error)
                           : refuse(zip_error_strerror(&problem), error);
    if (archive) {
        zip_discard(archive);
    } else {
        zip_source_free(source);
    }
    zip_error_fini(&problem);
    return is_read;
}
