/* Encrypts the secrets that the database holds, under a key that is derived from the audit key. */
#pragma once

#include "backend/platform/keys/keys.h"

/* `place` says where the text belongs, and ends in NULL: nowhere else can it be decrypted. A NULL
 * text stays NULL. */
const char *vault_encrypt(Arena *arena, const AuditKey *key, const char *const *place,
                          const char *text);
/* False if the server lacks the key, or the text was changed or moved. A text that was never
 * encrypted is given as it is. */
bool vault_decrypt(const Server *server, Arena *arena, const char *const *place, const char *stored,
                   const char **text);
bool vault_is_under(Arena *arena, const AuditKey *key, const char *stored);
