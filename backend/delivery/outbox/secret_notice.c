#include "backend/delivery/outbox/secret_notice.h"

#include "backend/delivery/outbox/broadcast.h"
#include "backend/platform/keys/vault.h"

#define TYPE "notice.account"
#define MEMBER "sealedSecret"

static size_t length_of(const SqlRows *rows) {
    return rows->values ? rows->values->text->len : 0;
}

bool secret_notices_post(Work *work, List notices, Error *error) {
    if (!notices.count) {
        return true;
    }
    Arena *arena = work->arena;
    const char *tenant = work->caller.tenant;
    List users = {0};
    GHashTable *by_user = arena_string_map(arena);
    LIST_EACH (SecretNotice, notice, notices) {
        list_append(arena, &users, notice->user);
        g_hash_table_insert(by_user, (char *)notice->user, notice);
    }
    const AuditKey *key = audit_key_current(work->server, error);
    const List *endpoints = key ? endpoints_open(work->server, arena, tenant, error) : NULL;
    const Result *readers =
        endpoints ? work_read(work, letter_readers(arena, tenant, users), error) : NULL;
    if (!readers) {
        return false;
    }
    List personal = {0};
    LIST_EACH (const Endpoint, endpoint, *endpoints) {
        if (endpoint->address) {
            list_append(arena, &personal, endpoint);
        }
    }
    SqlRows rows = {0};
    const Posting posting = {arena, tenant, &personal, .rows = &rows};
    LIST_EACH (const Row, reader, readers->rows) {
        SecretNotice *notice = g_hash_table_lookup(by_user, row_text(reader, "id"));
        json_put_string(
            arena, notice->letter, MEMBER,
            vault_encrypt(arena, key, PARAMS(TYPE, tenant, notice->user), notice->secret));
        size_t length = length_of(&rows);
        letter_post(work->server, &posting, TYPE, notice->letter, reader);
        notice->is_posted = length_of(&rows) > length;
    }
    Sql *sql = sql_new(arena);
    sql_append_rows(sql, &rows);
    return !sql->statement_count || work_write(work, sql, error);
}

const char *secret_notice_reveal(const Server *server, Arena *arena, const Json *event,
                                 const char *body) {
    if (!string_equals(json_get_string(event, "type"), TYPE)) {
        return body;
    }
    const char *const *place = PARAMS(TYPE, json_get_string(event, "tenant"),
                                      json_get_string(json_get(event, "recipient"), "id"));
    const char *secret = NULL;
    if (!vault_decrypt(server, arena, place, json_get_string(event, MEMBER), &secret)) {
        return NULL;
    }
    GString *revealed = g_string_append(arena_string_buffer(arena), body);
    g_string_replace(revealed, NOTICE_SECRET_MARK, secret, 0);
    return revealed->str;
}
