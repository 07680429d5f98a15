#include "backend/platform/support/secrets.h"

#include <sodium.h>
#include <string.h>

char *secret_new(Arena *arena, size_t byte_count) {
    const int variant = sodium_base64_VARIANT_URLSAFE_NO_PADDING;
    unsigned char *bytes = arena_allocate(arena, byte_count);
    randombytes_buf(bytes, byte_count);
    size_t size = sodium_base64_encoded_len(byte_count, variant);
    return sodium_bin2base64(arena_allocate(arena, size), size, bytes, byte_count, variant);
}

static char *to_hexadecimal(Arena *arena, const unsigned char *bytes, size_t length) {
    return sodium_bin2hex(arena_allocate(arena, 2 * length + 1), 2 * length + 1, bytes, length);
}

char *digest_of_text(Arena *arena, const char *text) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(digest, (const unsigned char *)text, strlen(text));
    return to_hexadecimal(arena, digest, sizeof digest);
}

char *digest_of_parts(Arena *arena, const char *const *texts, const void *bytes, size_t length) {
    unsigned char digest[16];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    for (; *texts; texts++) {
        crypto_generichash_update(&state, (const unsigned char *)*texts, strlen(*texts) + 1);
    }
    if (length) {
        crypto_generichash_update(&state, bytes, length);
    }
    crypto_generichash_final(&state, digest, sizeof digest);
    return to_hexadecimal(arena, digest, sizeof digest);
}
