/* The fault run. It strikes once with each kind of fault, or BACKFLOW_FAULT_ROUNDS times, in an
 * order that BACKFLOW_FAULT_SEED decides. scripts/faults runs the long form. */
#include <signal.h>
#include <stdio.h>

#include "tests/backend/harness/harness.h"
#include "tests/backend/platform/faults/faults.h"
#include "tests/backend/platform/faults/invariants.h"

enum {
    COMMANDS_BETWEEN_FAULTS = 10 /* on each server */
};

static int setting(const char *name) {
    const char *value = g_getenv(name);
    return value ? (int)g_ascii_strtoll(value, NULL, 10) : 1;
}

static void await_commands(const Rig *rig, long count) {
    const Counts *counts = workload_counts(rig->workload);
    long before[SERVER_COUNT] = {counts->acknowledged[0], counts->acknowledged[1]};
    await_for_long(counts->acknowledged[0] >= before[0] + count &&
                   counts->acknowledged[1] >= before[1] + count);
}

/* Returns the seconds from the fault's end until both servers have acknowledged a command. */
static double survive(Rig *rig, const Fault *fault) {
    await_commands(rig, COMMANDS_BETWEEN_FAULTS);
    g_usleep(g_rand_int_range(rig->random, 0, 100 * 1000));
    fault->strike(rig);
    int64_t lifted_us = g_get_monotonic_time();
    await_commands(rig, 1);
    return (double)(g_get_monotonic_time() - lifted_us) / G_TIME_SPAN_SECOND;
}

static void run_round(Rig *rig, double slowest_s[FAULT_KIND_COUNT]) {
    int order[FAULT_KIND_COUNT] = {0};
    for (int kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        int place = g_rand_int_range(rig->random, 0, kind + 1);
        order[kind] = order[place];
        order[place] = kind;
    }
    for (int i = 0; i < FAULT_KIND_COUNT; i++) {
        double seconds = survive(rig, &FAULTS[order[i]]);
        slowest_s[order[i]] = MAX(slowest_s[order[i]], seconds);
        rig_end_claims(rig);
    }
}

static void print_figures(const Rig *rig, int rounds, const double *slowest_s,
                          Reckoning reckoning) {
    const Counts *counts = workload_counts(rig->workload);
    for (int kind = 0; kind < FAULT_KIND_COUNT; kind++) {
        printf("%4d x %-42s back within %.1f s\n", rounds, FAULTS[kind].name, slowest_s[kind]);
    }
    printf("%d faults; %ld commands acknowledged (%ld rejects), %ld refused, %ld retries;"
           " %ld lost, %ld applied twice, %ld applied though refused\n",
           rounds * FAULT_KIND_COUNT, counts->acknowledged[0] + counts->acknowledged[1],
           site_count(rig->sites[0], "SELECT COUNT(*) FROM hi_operation WHERE action = 'reject'"),
           (long)counts->refused, (long)counts->retries, reckoning.lost, reckoning.doubled,
           reckoning.unasked);
}

static void expect_check_to_pass(const Site *site) {
    Outcome check = run_backflow(PARAMS("check", "--data", site->folder));
    cr_assert_eq(check.status, 0, "%s%s", check.output, check.errors);
    printf("%s", check.output);
}

/* Uploads that a fault cut off must be listed, or they would take up room for ever. */
static int64_t count_stray_files(Site *site) {
    return site_count(
        site, "SELECT COUNT(*) FROM ge_content WHERE id NOT IN (SELECT id FROM hi_attachment"
              " UNION SELECT id FROM ge_upload UNION SELECT source FROM re_deployment"
              " UNION SELECT translated FROM re_deployment)");
}

Test(faults, lose_no_acknowledged_command_and_apply_none_twice) {
    int rounds = setting("BACKFLOW_FAULT_ROUNDS");
    Rig *rig = rig_open(setting("BACKFLOW_FAULT_SEED"));
    double slowest_s[FAULT_KIND_COUNT] = {0};
    for (int round = 0; round < rounds; round++) {
        run_round(rig, slowest_s);
    }
    /* Once under load, while requests are running, and once when all have ended. */
    expect_check_to_pass(rig->sites[0]);
    rig_end_claims(rig);
    await_for_long(workload_wind_up(rig->workload));

    Reckoning reckoning = workload_reckon(rig->workload);
    print_figures(rig, rounds, slowest_s, reckoning);
    cr_expect_eq(count_stray_files(rig->sites[0]), 0);
    cr_expect(!reckoning.lost && !reckoning.doubled && !reckoning.unasked);
    cr_expect_eq(reckoning.surprises.count, 0, "%s",
                 strings_join(test_arena(), reckoning.surprises, "\n"));
    expect_invariants(rig->sites[0], rig->rooms);
    expect_check_to_pass(rig->sites[0]);
}

Test(faults, a_new_mariadb_survives_a_kill_before_its_first_shutdown) {
    Site *site = site_open_standalone(NULL);
    Client *li = site_user(site, "li", NULL);
    int process = mariadb_process(site);
    cr_assert_eq(kill(process, SIGKILL), 0);
    await_for_long(kill(process, 0) != 0 && http_get(li, "/tasks").status == 200);
}
