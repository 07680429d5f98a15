/* A stored text is xchacha:KEY:BYTES, with the key's id, and the nonce and cipher in Base64. */
#include "backend/platform/keys/vault.h"

#include <sodium.h>
#include <string.h>

#include "backend/platform/support/secrets.h"

#define PREFIX "xchacha:"

enum {
    NONCE_BYTES = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG_BYTES = crypto_aead_xchacha20poly1305_ietf_ABYTES,
};

typedef struct VaultKey {
    unsigned char bytes[crypto_aead_xchacha20poly1305_ietf_KEYBYTES];
} VaultKey;

static VaultKey derive(const AuditKey *key) {
    VaultKey derived;
    crypto_kdf_derive_from_key(derived.bytes, sizeof derived.bytes, 1, "bf-vault", key->bytes);
    return derived;
}

static const char *prefix_of(Arena *arena, const AuditKey *key) {
    return arena_printf(arena, PREFIX "%d:", key->id);
}

bool vault_is_under(Arena *arena, const AuditKey *key, const char *stored) {
    return g_str_has_prefix(stored, prefix_of(arena, key));
}

const char *vault_encrypt(Arena *arena, const AuditKey *key, const char *const *place,
                          const char *text) {
    if (!text) {
        return NULL;
    }
    const char *bound = digest_of_parts(arena, place, NULL, 0);
    size_t length = NONCE_BYTES + strlen(text) + TAG_BYTES;
    g_autofree unsigned char *bytes = g_malloc(length);
    VaultKey derived = derive(key);
    randombytes_buf(bytes, NONCE_BYTES);
    crypto_aead_xchacha20poly1305_ietf_encrypt(
        bytes + NONCE_BYTES, NULL, (const unsigned char *)text, strlen(text),
        (const unsigned char *)bound, strlen(bound), NULL, bytes, derived.bytes);
    g_autofree char *encoded = g_base64_encode(bytes, length);
    return arena_printf(arena, "%s%s", prefix_of(arena, key), encoded);
}

static const char *decrypt(Arena *arena, const AuditKey *key, const char *bound,
                           const char *encoded) {
    gsize length = 0;
    g_autofree unsigned char *bytes = g_base64_decode(encoded, &length);
    if (length < NONCE_BYTES + TAG_BYTES) {
        return NULL;
    }
    unsigned char *text = arena_own(arena, g_malloc0(length), g_free);
    VaultKey derived = derive(key);
    bool is_intact = crypto_aead_xchacha20poly1305_ietf_decrypt(
                         text, NULL, NULL, bytes + NONCE_BYTES, length - NONCE_BYTES,
                         (const unsigned char *)bound, strlen(bound), bytes, derived.bytes) == 0;
    return is_intact ? (const char *)text : NULL;
}

bool vault_decrypt(const Server *server, Arena *arena, const char *const *place, const char *stored,
                   const char **text) {
    *text = stored;
    if (!stored || !g_str_has_prefix(stored, PREFIX)) {
        return true;
    }
    *text = NULL;
    LIST_EACH (const AuditKey, key, audit_keys(server)) {
        if (!*text && vault_is_under(arena, key, stored)) {
            *text = decrypt(arena, key, digest_of_parts(arena, place, NULL, 0),
                            stored + strlen(prefix_of(arena, key)));
        }
    }
    return *text;
}
