#include "backend/platform/keys/seal.h"

#include <sodium.h>
#include <string.h>

#include "backend/platform/support/ids.h"

/* The first part says what is sealed. Each part ends in its NUL, so none can pass for the start of
 * the next, and one that is absent counts as a byte that no UTF-8 text holds. */
static const char *seal_parts(Arena *arena, const AuditKey *key, const char *const *parts,
                              size_t count) {
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash_state state;
    crypto_generichash_init(&state, key->bytes, sizeof key->bytes, sizeof hash);
    for (size_t i = 0; i < count; i++) {
        const char *part = parts[i] ? parts[i] : "\xFF";
        crypto_generichash_update(&state, (const unsigned char *)part, strlen(part) + 1);
    }
    crypto_generichash_final(&state, hash, sizeof hash);
    size_t size = 2 * sizeof hash + 1;
    return sodium_bin2hex(arena_allocate(arena, size), size, hash, sizeof hash);
}

const char *seal_head(Arena *arena, const AuditKey *key, const char *seal) {
    const char *parts[] = {"head", seal};
    return seal_parts(arena, key, parts, G_N_ELEMENTS(parts));
}

const char *seal_operation(Arena *arena, const AuditKey *key, SealedOperation content) {
    const char *parts[] = {"operation",     content.previous_head,
                           content.tenant,  id_format(arena, content.instance_id),
                           content.record,  content.trail,
                           content.evidence};
    return seal_parts(arena, key, parts, G_N_ELEMENTS(parts));
}

const char *seal_change(Arena *arena, const AuditKey *key, SealedChange content) {
    const char *numbers =
        arena_printf(arena, "%ld %ld %ld", content.seq, content.id, content.at_ms);
    const char *parts[] = {"change",       content.previous_head, content.tenant,
                           numbers,        content.actor,         content.via,
                           content.action, content.subject,       content.details};
    return seal_parts(arena, key, parts, G_N_ELEMENTS(parts));
}
