#include "tests/backend/platform/faults/faults.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/backend/harness/harness.h"

enum {
    PATIENCE_S = 180,
    /* A limit on the size of files must leave room for the redo log, which has 16 MiB. */
    FILE_BYTES_LOWEST = 20 * 1024 * 1024,
};

void pause_or_fail(const char *condition, int64_t since_us) {
    if (g_get_monotonic_time() - since_us > PATIENCE_S * G_TIME_SPAN_SECOND) {
        cr_assert_fail("This never came true: %s", condition);
    }
    g_usleep(10 * G_TIME_SPAN_MILLISECOND);
}

Rig *rig_open(guint32 seed) {
    /* MariaDB inherits this, and so gets an error where a file may not grow. */
    signal(SIGXFSZ, SIG_IGN);
    g_setenv("BACKFLOW_AUDIT_KEY", "an audit key that both servers share", true);
    Rig *rig = ARENA_NEW(test_arena(), Rig);
    rig->random = arena_own(test_arena(), g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free);
    rig->sites[0] = site_open_standalone(NULL);
    rig->sites[1] = site_open_beside(rig->sites[0]);
    rig->relay = relay_insert(rig->sites[1]);
    site_sql(rig->sites[0], "CREATE DATABASE faults");
    site_sql(rig->sites[0], "CREATE TABLE faults.ballast (bytes MEDIUMBLOB)");
    /* It never times out, since a call that fails is taken to have done nothing. */
    rig->rooms = receiver_register(rig->sites[0], "rooms", "'timeoutMs': 60000");
    receiver_answers(rig->rooms, 200, "{'room': 7}");
    rig->workload = workload_start(rig->sites, seed);
    return rig;
}

static void kill_and_start(Site *site) {
    cr_assert_eq(site_stop(site, SIGKILL), 128 + SIGKILL);
    site_start(site);
}

static void kill_server(Rig *rig) {
    kill_and_start(rig->sites[1]);
}

static void kill_server_with_its_mariadb(Rig *rig) {
    kill_and_start(rig->sites[0]);
}

/* In the logs of both servers. */
static int count_logged(const Rig *rig, const char *words) {
    int count = 0;
    for (int i = 0; i < SERVER_COUNT; i++) {
        g_autofree char *path = g_build_filename(rig->sites[i]->folder, "log", NULL);
        g_autofree char *log = NULL;
        g_file_get_contents(path, &log, NULL, NULL);
        for (const char *at = log; at && (at = strstr(at, words)); at++) {
            count++;
        }
    }
    return count;
}

static void kill_mariadb(Rig *rig) {
    int restarts = count_logged(rig, "mariadb_restarting");
    cr_assert_eq(kill(mariadb_process(rig->sites[0]), SIGKILL), 0);
    await_for_long(count_logged(rig, "mariadb_restarting") > restarts);
}

static void cut_link(Rig *rig, Cut cut) {
    int cuts = relay_cut_count(rig->relay);
    relay_plan(rig->relay, cut);
    await_for_long(relay_cut_count(rig->relay) > cuts);
}

static void cut_after_commit(Rig *rig) {
    cut_link(rig, CUT_AFTER_COMMIT);
}

static void cut_before_commit(Rig *rig) {
    cut_link(rig, CUT_BEFORE_COMMIT);
}

/* For statements that may fail. It needs the connection of an earlier site_sql. */
static const ErrorType *attempt(const Rig *rig, const char *statements) {
    Error error = {.arena = arena_new()};
    Sql *sql = sql_new(error.arena);
    sql_add_text(sql, (SqlText){statements});
    connection_run(rig->sites[0]->connection, sql, &error);
    arena_free(error.arena);
    return error.type;
}

void rig_end_claims(const Rig *rig) {
    site_sql(rig->sites[0], "DO 0");
    await_for_long(!attempt(rig, "UPDATE ru_wait SET due_at_ms = 1 WHERE kind = 'endpoint'"));
}

/* A command locks its instance and then its task; this takes them the other way round. MariaDB ends
 * the transaction that has written less, hence the ballast. Returns how many deadlocks the servers
 * have lost. */
static int try_to_deadlock(const Rig *rig) {
    site_sql(rig->sites[0], "BEGIN");
    attempt(rig, "INSERT INTO faults.ballast SELECT '' FROM seq_1_to_2000;"
                 "SELECT * FROM ru_task FOR UPDATE; DO SLEEP(0.2);"
                 "SELECT id FROM ru_instance FOR UPDATE");
    site_sql(rig->sites[0], "ROLLBACK");
    return count_logged(rig, "Deadlock found");
}

static void deadlock(Rig *rig) {
    int deadlocks = count_logged(rig, "Deadlock found");
    await_for_long(try_to_deadlock(rig) > deadlocks);
}

static void lock_timeout(Rig *rig) {
    int timeouts = count_logged(rig, "Lock wait timeout");
    site_sql(rig->sites[0], "DO 0");
    await_for_long(!attempt(rig, "BEGIN; SELECT id FROM ru_instance FOR UPDATE"));
    await_for_long(count_logged(rig, "Lock wait timeout") > timeouts);
    site_sql(rig->sites[0], "ROLLBACK");
}

/* Returns how often the people have been told that the disk is full. */
static long add_ballast(const Rig *rig) {
    attempt(rig, "INSERT INTO faults.ballast SELECT REPEAT('x', 100000) FROM seq_1_to_4");
    return workload_counts(rig->workload)->disk_full_answers;
}

/* MariaDB's files may not grow, and ballast takes the room that is left in them. */
static void fill_disk(Rig *rig) {
    Site *site = rig->sites[0];
    long refusals = workload_counts(rig->workload)->disk_full_answers;
    int process = mariadb_process(site);
    struct stat tables;
    struct rlimit usual;
    cr_assert_eq(stat(TEXT("%s/mariadb/data/ibdata1", site->folder), &tables), 0);
    cr_assert_eq(prlimit(process, RLIMIT_FSIZE, NULL, &usual), 0);
    struct rlimit full = {MAX(tables.st_size, FILE_BYTES_LOWEST), usual.rlim_max};
    cr_assert_eq(prlimit(process, RLIMIT_FSIZE, &full, NULL), 0);
    await_for_long(add_ballast(rig) > refusals);
    cr_assert_eq(prlimit(process, RLIMIT_FSIZE, &usual, NULL), 0);
}

const Fault FAULTS[FAULT_KIND_COUNT] = {
    {"kill -9 of a server", kill_server},
    {"kill -9 of the server that runs MariaDB", kill_server_with_its_mariadb},
    {"kill -9 of MariaDB", kill_mariadb},
    {"link cut just after COMMIT", cut_after_commit},
    {"link cut just before COMMIT", cut_before_commit},
    {"deadlock", deadlock},
    {"lock timeout", lock_timeout},
    {"disk full", fill_disk},
};
