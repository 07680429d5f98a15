#include "backend/people/sign_in/tokens.h"

#include "backend/platform/server/revisions.h"
#include "backend/platform/support/clock.h"
#include "backend/platform/support/ids.h"
#include "backend/platform/support/secrets.h"

enum {
    SECRET_BYTES = 32
};

bool token_issue(Work *work, NewToken *token, Error *error) {
    Arena *arena = work->arena;
    token->id = id_new();
    token->secret = arena_printf(arena, TOKEN_PREFIX "%s", secret_new(arena, SECRET_BYTES));
    Sql *sql = sql_of(arena,
                      "INSERT INTO id_token (id, digest, tenant, user_id, name, created_at_ms,"
                      " expires_at_ms) VALUES (%ld, %s, %s, %s, %s, %ld, NULLIF(%ld, 0))",
                      token->id, digest_of_text(arena, token->secret), token->tenant, token->user,
                      token->name, clock_now_ms(), token->expires_at_ms);
    return work_write(work, sql, error);
}

bool token_revoke(Work *work, const char *secret, Error *error) {
    work_announce(work, SUBJECT_TOKENS);
    Sql *sql = sql_of(work->arena, "DELETE FROM id_token WHERE digest = %s",
                      digest_of_text(work->arena, secret));
    return work_write(work, sql, error);
}

bool tokens_end_sessions(Work *work, const char *user, const char *kept_secret, Error *error) {
    work_announce(work, SUBJECT_TOKENS);
    Sql *sql = sql_of(work->arena,
                      "DELETE FROM id_token WHERE tenant = %s AND user_id = %s AND name IS NULL"
                      " AND digest <> %s",
                      work->caller.tenant, user,
                      kept_secret ? digest_of_text(work->arena, kept_secret) : "");
    return work_write(work, sql, error);
}
