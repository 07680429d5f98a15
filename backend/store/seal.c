#include "backend/store/seal.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

#include "backend/support/ids.h"
#include "backend/support/secrets.h"

enum {
    SECRET_LENGTH_MIN = 32
};

static const ErrorType AUDIT_KEY_UNREADABLE = {
    "audit_key_unreadable",
    ERROR_UNAVAILABLE,
    {"The audit key cannot be read or made: {cause}", "无法读取或创建审计密钥：{cause}"},
    {"Give --data a folder that Backflow may write to, or set BACKFLOW_AUDIT_KEY.",
     "请用 --data 指定 Backflow 可写入的目录，或设置 BACKFLOW_AUDIT_KEY。"}};
static const ErrorType AUDIT_KEY_TOO_SHORT = {
    "audit_key_too_short",
    ERROR_MALFORMED,
    {"The audit key has fewer than 32 characters.", "审计密钥少于 32 个字符。"},
    {"Put a long random text in BACKFLOW_AUDIT_KEY, or restore audit.key in the data folder.",
     "请在 BACKFLOW_AUDIT_KEY 中填入足够长的随机文本，或恢复数据目录中的 audit.key。"}};

/* A link fails where the name is taken, so of two servers that start together one key wins. */
static bool create_key_file(Arena *arena, const char *path, GError **failure) {
    const char *draft = arena_printf(arena, "%s.%s", path, secret_new(arena, 8));
    const char *line = arena_printf(arena, "%s\n", secret_new(arena, AUDIT_KEY_BYTES));
    if (!g_file_set_contents_full(draft, line, -1, G_FILE_SET_CONTENTS_DURABLE, 0600, failure)) {
        return false;
    }
    int cause = link(draft, path) == 0 ? 0 : errno;
    g_unlink(draft);
    if (cause && cause != EEXIST) {
        g_set_error(failure, G_FILE_ERROR, G_FILE_ERROR_FAILED, "%s: %s", path, g_strerror(cause));
        return false;
    }
    return true;
}

static const char *read_key_file(const char *folder, Error *error) {
    Arena *arena = error->arena;
    const char *path = arena_printf(arena, "%s/audit.key", folder);
    GError *failure = NULL;
    char *text = NULL;
    g_mkdir_with_parents(folder, 0700);
    if ((g_file_test(path, G_FILE_TEST_EXISTS) || create_key_file(arena, path, &failure)) &&
        g_file_get_contents(path, &text, NULL, &failure)) {
        return arena_own(arena, g_strstrip(text), g_free);
    }
    error_raise(error, &AUDIT_KEY_UNREADABLE, PARAMS("cause", failure->message));
    g_error_free(failure);
    return NULL;
}

bool audit_key_load(const Options *options, AuditKey *key, Error *error) {
    const char *secret = g_getenv("BACKFLOW_AUDIT_KEY");
    if (string_is_empty(secret)) {
        secret = read_key_file(options->data, error);
    }
    if (!secret) {
        return false;
    }
    if (strlen(secret) < SECRET_LENGTH_MIN) {
        return error_raise(error, &AUDIT_KEY_TOO_SHORT, NULL);
    }
    crypto_generichash(key->bytes, sizeof key->bytes, (const unsigned char *)secret, strlen(secret),
                       NULL, 0);
    const char *digest = digest_of_parts(error->arena, PARAMS("id"), key->bytes, sizeof key->bytes);
    key->id = (int)g_ascii_strtoll(arena_copy_bytes(error->arena, digest, 7), NULL, 16);
    return true;
}

const char *seal_compute(Arena *arena, const AuditKey *key, SealedContent content) {
    const char *parts[] = {content.previous_seal, content.tenant,
                           id_format(arena, content.instance_id), content.record, content.trail};
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof hash);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        /* Each part ends in its NUL, so none can pass for the start of the next. */
        const char *part = parts[i] ? parts[i] : "";
        crypto_generichash_update(&state, (const unsigned char *)part, strlen(part) + 1);
    }
    crypto_generichash_final(&state, hash, sizeof hash);
    size_t size = 2 * sizeof hash + 1;
    return sodium_bin2hex(arena_allocate(arena, size), size, hash, sizeof hash);
}
