#include "backend/providers/sync/sync.h"

#include "backend/platform/server/audit_log.h"
#include "backend/platform/support/log.h"
#include "backend/providers/stored.h"
#include "backend/providers/sync/pass.h"

enum {
    /* A tenth of the linked people may leave unconfirmed, within these bounds. */
    LEAVERS_SHARE = 10,
    LEAVERS_LOWEST = 3,
    LEAVERS_HIGHEST = 100,
};

typedef struct Sync {
    const Work *work;
    Census *census;
    int64_t confirmed_leavers;
    int64_t unseen;
    Report *report;
    bool writes;
    bool has_changes;
} Sync;

static bool ask_about(Sync *sync, const Row *link, Error *error) {
    const Provider *provider = sync->census->provider;
    const char *subject = row_text(link, "subject");
    bool has_left = true;
    Error failure = {.arena = arena_new()};
    if (provider->kind->ask_has_left && !row_bool(link, "has_left") &&
        !provider->kind->ask_has_left(provider, subject, &has_left, &failure)) {
        error_copy(error, &failure);
    }
    arena_free(failure.arena);
    sync->unseen += !has_left;
    const ListedPerson leaver = {.subject = subject, .has_left = true, .is_unlisted = true};
    return !error->type && (!has_left || census_add_person(sync->census, &leaver, error));
}

/* Adds to the census those who have dropped out of it because they left. Somebody who was
 * first barred and is now deleted counts too, if that frees their subject. */
static bool add_leavers(Sync *sync, Error *error) {
    const Provider *provider = sync->census->provider;
    Arena *scratch = arena_new();
    Sql *sql = sql_of(
        scratch,
        "SELECT s.subject, u.has_left FROM id_subject s JOIN id_user u ON u.tenant = s.tenant"
        " AND u.id = s.local_id AND (NOT u.has_left OR s.left_by_sync AND %d)"
        " WHERE s.tenant = %s AND s.provider = %s AND s.kind = 'user'",
        provider->kind->reuses_subjects, provider->tenant, provider->id);
    const Result *links = database_run(provider->server->database, sql, error);
    bool is_well = links;
    LIST_EACH (const Row, link, links ? links->rows : (List){0}) {
        const char *subject = row_text(link, "subject");
        is_well = is_well && (g_hash_table_contains(sync->census->person_of, subject) ||
                              ask_about(sync, link, error));
    }
    arena_free(scratch);
    return is_well;
}

static bool is_too_many(const Sync *sync, const Pass *pass) {
    int64_t left = sync->report->left;
    int64_t usual = CLAMP(pass->present_count / LEAVERS_SHARE, LEAVERS_LOWEST, LEAVERS_HIGHEST);
    return left > sync->confirmed_leavers && (left > usual || left == pass->present_count);
}

static bool record(Work *work, void *context, Error *error) {
    const Sync *sync = context;
    const Report *report = sync->report;
    return audit_log_add(work, report->is_stopped ? "provider.stopped" : "provider.synced",
                         sync->census->provider->name, report_totals(report), error);
}

static bool go_through(Work *work, void *context, Error *error) {
    Sync *sync = context;
    Report *report = sync->report;
    *report = (Report){report->arena, report->is_dry_run, .unseen = sync->unseen};
    Pass pass = {work, work->arena, sync->census, report, .writes = sync->writes};
    /* An admin may have removed the provider while it was read. */
    if ((sync->writes && !(organisation_lock_lightly(work, error) &&
                           provider_read(work, sync->census->provider->id, error))) ||
        !pass_load(&pass, error)) {
        return false;
    }
    match_people(&pass);
    if (!sync_departments(&pass, error) || !sync_people(&pass, error) ||
        !sync_heads(&pass, error)) {
        return false;
    }
    report->is_stopped = is_too_many(sync, &pass);
    sync->has_changes = report->created || report->changed || report->left || pass.has_link_changes;
    if (report->is_stopped) {
        work_roll_back(work);
        return true;
    }
    return !sync->writes || record(work, sync, error);
}

static bool run(Sync *sync, bool (*body)(Work *, void *, Error *), Error *error) {
    Arena *arena = arena_new();
    bool is_done = work_run(sync->work->server, arena, &sync->work->caller, body, sync, error);
    arena_free(arena);
    return is_done;
}

/* A rehearsal comes first, so that a sync with nothing to do, or one that stops, takes no lock. */
bool sync_run(const Work *work, const Provider *provider, int64_t confirmed_leavers, Report *report,
              Error *error) {
    Sync sync = {work, census_take(work->arena, provider, error), confirmed_leavers,
                 .report = report};
    if (!sync.census || !add_leavers(&sync, error) || !run(&sync, go_through, error)) {
        return false;
    }
    sync.writes = !report->is_dry_run && !report->is_stopped && sync.has_changes;
    if (sync.writes && !run(&sync, go_through, error)) {
        return false;
    }
    if (report->is_dry_run || !report->is_stopped) {
        return true;
    }
    log_event(LOG_WARNING, "sync_stopped",
              PARAMS("tenant", provider->tenant, "provider", provider->name));
    return run(&sync, record, error);
}
