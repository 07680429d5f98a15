#include "backend/platform/database/migration_turn.h"

#include <signal.h>
#include <stdatomic.h>

#include "backend/platform/support/clock.h"
#include "tests/backend/platform/cluster/cluster.h"

static int64_t count_turns(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM ge_migration WHERE name = %s", MIGRATION_TURN);
}

static Connection *connect_to(const char *url) {
    Error error = {.arena = test_arena()};
    DatabaseAddress address;
    cr_assert(database_address_parse(test_arena(), url, &address, &error));
    Connection *connection = connection_open(&address, &error);
    cr_assert(connection);
    return arena_own(test_arena(), connection, (GDestroyNotify)connection_close);
}

typedef struct Rival {
    Connection *connection;
    atomic_long taken_at_ms;
} Rival;

static void *take_turn(void *context) {
    Rival *rival = context;
    Error error = {.arena = arena_new()};
    rival->taken_at_ms = migration_turn_take(rival->connection, &error);
    arena_free(error.arena);
    return NULL;
}

Test(cluster, the_turn_to_migrate_is_held_by_one_server_at_a_time) {
    List urls = cluster_database_urls();
    Site *site = site_open_on(list_first(urls));
    Rival first = {.connection = connect_to(list_first(urls))};
    Rival second = {.connection = connect_to(list_last(urls))};
    take_turn(&first);
    cr_assert(first.taken_at_ms);
    GThread *waiter = g_thread_new("rival", take_turn, &second);
    g_usleep(G_USEC_PER_SEC / 2);
    cr_assert_not(second.taken_at_ms);

    migration_turn_give_back(first.connection, first.taken_at_ms);
    g_thread_join(waiter);
    cr_assert_gt(second.taken_at_ms, first.taken_at_ms);
    migration_turn_give_back(first.connection, first.taken_at_ms);
    cr_assert_eq(count_turns(site), 1, "The first gave back a turn that was no longer its own.");
    migration_turn_give_back(second.connection, second.taken_at_ms);
    cr_assert_eq(count_turns(site), 0);
}

Test(cluster, the_turn_of_a_server_that_died_while_it_migrated_lapses) {
    Site *site = site_open_on(list_first(cluster_database_urls()));
    site_sql(site, "INSERT INTO ge_migration VALUES (%s, 1)", MIGRATION_TURN);
    Rival next = {.connection = site->connection};
    take_turn(&next);
    cr_assert_gt(next.taken_at_ms, 1);
}

Test(cluster, a_start_with_nothing_to_migrate_waits_for_no_turn) {
    Site *site = site_open_on(list_first(cluster_database_urls()));
    site_stop(site, SIGTERM);
    site_sql(site, "INSERT INTO ge_migration VALUES (%s, %ld)", MIGRATION_TURN, clock_now_ms());
    site_start(site);
    cr_assert_eq(count_turns(site), 1);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ACT_GE_PROPERTY WHERE LOCATE(%s, VALUE_)",
                            MIGRATION_TURN),
                 0);
}
