#include "backend/platform/server/revisions.h"

#include "backend/platform/support/clock.h"
#include "engine/base/memory.h"

struct Revisions {
    Database *database;
    GMutex lock;
    GHashTable *latest; /* "tenant subject" to its revision */
    int64_t highest;
    int64_t trusted_until_ms;
    /* The last query's failure. Those who queued behind that query share it. */
    Error failure;
    int64_t failed_at_ms;
};

Revisions *revisions_new(Database *database) {
    Revisions *revisions = g_new0(Revisions, 1);
    revisions->database = database;
    revisions->latest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_mutex_init(&revisions->lock);
    return revisions;
}

void revisions_free(Revisions *revisions) {
    if (revisions) {
        arena_free(revisions->failure.arena);
        g_hash_table_unref(revisions->latest);
        g_mutex_clear(&revisions->lock);
        g_free(revisions);
    }
}

static char *key_of(const char *tenant, const char *subject) {
    return g_strconcat(tenant, " ", subject, NULL);
}

/* The counter's row stays locked until the commit, so revisions appear in order. */
static bool refresh(Revisions *revisions) {
    int64_t asked_at_ms = clock_steady_ms();
    arena_free(revisions->failure.arena);
    revisions->failure = (Error){.arena = arena_new()};
    Sql *sql = sql_of(revisions->failure.arena,
                      "SELECT tenant, subject, revision FROM ge_revision WHERE revision > %ld",
                      revisions->highest);
    bool was_exempt = memory_claim_exempt(true); /* a failure would be everybody's */
    const Result *result = database_run(revisions->database, sql, &revisions->failure);
    memory_claim_exempt(was_exempt);
    if (!result) {
        revisions->failed_at_ms = clock_steady_ms();
        return false;
    }
    LIST_EACH (const Row, row, result->rows) {
        int64_t revision = row_integer(row, "revision");
        g_hash_table_insert(revisions->latest,
                            key_of(row_text(row, "tenant"), row_text(row, "subject")),
                            g_memdup2(&revision, sizeof revision));
        revisions->highest = MAX(revisions->highest, revision);
    }
    revisions->trusted_until_ms = asked_at_ms + REVISIONS_TRUST_MS;
    return true;
}

bool revisions_mark(Revisions *revisions, int64_t *mark, Error *error) {
    int64_t now_ms = clock_steady_ms();
    g_mutex_lock(&revisions->lock);
    bool has_just_failed = revisions->failure.type && revisions->failed_at_ms >= now_ms;
    bool is_known =
        now_ms < revisions->trusted_until_ms || (!has_just_failed && refresh(revisions));
    if (!is_known) {
        error_copy(error, &revisions->failure);
    }
    *mark = revisions->highest;
    g_mutex_unlock(&revisions->lock);
    return is_known;
}

bool revisions_changed_since(Revisions *revisions, const char *tenant, const char *subject,
                             int64_t mark) {
    g_mutex_lock(&revisions->lock);
    g_autofree char *key = revisions->highest > mark ? key_of(tenant, subject) : NULL;
    const int64_t *revision = key ? g_hash_table_lookup(revisions->latest, key) : NULL;
    bool has_changed = revision && *revision > mark;
    g_mutex_unlock(&revisions->lock);
    return has_changed;
}

void revisions_add_announcement(Sql *sql, const char *tenant, List subjects) {
    sql_statement(sql, "UPDATE ge_counter SET value = value + 1 WHERE name = 'revision'");
    LIST_EACH (const char, subject, subjects) {
        sql_statement(sql,
                      "INSERT INTO ge_revision (tenant, subject, revision)"
                      " SELECT %s, %s, value FROM ge_counter WHERE name = 'revision'"
                      " ON DUPLICATE KEY UPDATE revision = VALUES(revision)",
                      tenant, subject);
    }
}

void revisions_await_others(Revisions *revisions, Arena *arena) {
    g_mutex_lock(&revisions->lock);
    revisions->trusted_until_ms = 0;
    g_mutex_unlock(&revisions->lock);

    Error ignored = {.arena = arena};
    Sql *sql = sql_of(arena, "SELECT COUNT(*) AS count FROM ge_server WHERE leased_until_ms > %ld",
                      clock_now_ms());
    const Result *servers = database_run(revisions->database, sql, &ignored);
    if (!servers || row_integer(result_row(servers), "count") > 1) {
        g_usleep(REVISIONS_TRUST_MS * G_TIME_SPAN_MILLISECOND);
    }
}
