#include "validator-cli/model_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 8192
};

static const ErrorType UNREADABLE = {
    "file_unreadable",
    ERROR_NOT_FOUND,
    {"Cannot read {path}: {reason}.", "无法读取 {path}：{reason}。"},
    {NULL, NULL}};
static const ErrorType UNWRITABLE = {
    "file_unwritable",
    ERROR_FORBIDDEN,
    {"Cannot write the fixes to {path}: {reason}.", "无法把修复写入 {path}：{reason}。"},
    {NULL, NULL}};
static const ErrorType FOLDER_EMPTY = {
    "folder_empty",
    ERROR_NOT_FOUND,
    {"There is no BPMN file in {path}.", "{path} 中没有 BPMN 文件。"},
    {"In a folder, it looks for *.bpmn, *.bpmn2 and *.bpmn20.xml. Name other files one by one.",
     "在文件夹中只查找 *.bpmn、*.bpmn2 和 *.bpmn20.xml，其他文件请逐个指定。"}};

static bool fail(Error *error, const ErrorType *type, const char *path, const char *reason) {
    g_autofree char *shown = g_utf8_make_valid(path, -1);
    return error_raise(error, type, PARAMS("path", shown, "reason", reason));
}

static bool has_model_suffix(const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".bpmn") || g_str_has_suffix(lower, ".bpmn2") ||
           g_str_has_suffix(lower, ".bpmn20.xml");
}

static gint compare_names(gconstpointer left, gconstpointer right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* In order, without the hidden ones. `entries` may be NULL. */
static List names_in(Arena *arena, GDir *entries) {
    List names = {0};
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (name[0] != '.') {
            list_append(arena, &names, arena_copy_string(arena, name));
        }
    }
    list_sort(&names, compare_names);
    return names;
}

static bool add_folder(Arena *arena, const char *folder, List *paths, Error *error) {
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries) {
        return fail(error, &UNREADABLE, folder, strerror(errno));
    }
    bool is_complete = true;
    LIST_EACH (const char, name, names_in(arena, entries)) {
        char *path = arena_own(arena, g_build_filename(folder, name, NULL), g_free);
        if (has_model_suffix(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            list_append(arena, paths, path);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                   !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            is_complete &= add_folder(arena, path, paths, error);
        }
    }
    return is_complete;
}

bool model_files_find(Arena *arena, const char *path, List *paths, Error *error) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        list_append(arena, paths, path);
        return true;
    }
    size_t count_before = paths->count;
    return add_folder(arena, path, paths, error) &&
           (paths->count > count_before || fail(error, &FOLDER_EMPTY, path, NULL));
}

bool model_file_read(Arena *arena, const char *path, Source *source, Error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail(error, &UNREADABLE, path, strerror(errno));
    }
    GString *bytes = arena_string_buffer(arena);
    char piece[READ_BYTES];
    for (size_t length;
         bytes->len <= MODEL_BYTES_MAX && (length = fread(piece, 1, sizeof piece, file)) > 0;) {
        g_string_append_len(bytes, piece, (gssize)length);
    }
    bool is_read = !ferror(file) || fail(error, &UNREADABLE, path, strerror(errno));
    fclose(file);
    *source = (Source){bytes->str, bytes->len};
    return is_read;
}

List model_file_neighbours(Arena *arena, const char *path, bool (*is_wanted)(const char *name)) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    List sources = {0};
    LIST_EACH (const char, name, names_in(arena, entries)) {
        g_autofree char *each = g_build_filename(folder, name, NULL);
        Source *source = ARENA_NEW(arena, Source);
        if (is_wanted(name) && g_file_test(each, G_FILE_TEST_IS_REGULAR) &&
            model_file_read(arena, each, source, &(Error){.arena = arena})) {
            list_append(arena, &sources, source);
        }
    }
    return sources;
}

bool model_file_replace(const char *path, Source source, Error *error) {
    g_autofree char *real_path = realpath(path, NULL);
    struct stat status;
    if (!real_path || access(real_path, W_OK) != 0 || stat(real_path, &status) != 0) {
        return fail(error, &UNWRITABLE, path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return fail(error, &UNWRITABLE, path, strerror(ESPIPE));
    }
    g_autoptr(GError) failure = NULL;
    if (!g_file_set_contents_full(real_path, source.bytes, (gssize)source.length,
                                  G_FILE_SET_CONTENTS_CONSISTENT, S_IRUSR | S_IWUSR, &failure)) {
        return fail(error, &UNWRITABLE, path, failure->message);
    }
    /* Only root can give a file away, and anybody else has become its owner by right. */
    bool has_owner = chown(real_path, status.st_uid, status.st_gid) == 0 || errno == EPERM;
    return (has_owner && chmod(real_path, status.st_mode & ALLPERMS) == 0) ||
           fail(error, &UNWRITABLE, path, strerror(errno));
}
