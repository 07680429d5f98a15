/* One caller's costly or slow requests leave room for everybody else's. Locks in the database hold
 * them back for as long as a test needs. */
#include <string.h>
#include <unistd.h>

#include "tests/backend/features/requests/office.h"
#include "tests/backend/harness/wire.h"

static int turns_of_one_caller(void) {
    return MAX(1, (int)g_get_num_processors() / 2);
}

static List begin_as(const Site *site, const Client *client, int count, const char *method_and_path,
                     const char *body) {
    List wires = {0};
    for (int i = 0; i < count; i++) {
        int *wire = ARENA_NEW(test_arena(), int);
        *wire = wire_open(site);
        wire_write(*wire, TEXT("%s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\n"
                               "Prefer: return=minimal\r\nContent-Length: %zu\r\n\r\n%s",
                               method_and_path, client->token, strlen(body), body));
        list_append(test_arena(), &wires, wire);
    }
    return wires;
}

static List begin_all(const Site *site, int count, const char *method_and_path, const char *body) {
    return begin_as(site, site->admin, count, method_and_path, body);
}

static const char *large_start(void) {
    g_autofree char *text = g_strnfill(300 * 1000, 'x');
    return TEXT("{\"key\": \"sketch\", \"variables\": {\"note\": \"%s\"}}", text);
}

static void expect_all(List wires, const char *start) {
    LIST_EACH (const int, wire, wires) {
        const char *answer = wire_read(*wire, 30000);
        cr_assert(answer && g_str_has_prefix(answer, start), "%s", answer);
        close(*wire);
    }
}

static int64_t waiting_for_a_turn(const Site *site) {
    const char *name = "\nbackflow_http_requests_waiting ";
    const char *line = strstr(http_get(site->admin, "//metrics").body, name);
    cr_assert_not_null(line);
    return g_ascii_strtoll(line + strlen(name), NULL, 10);
}

/* Reads of the list of departments. */
static int64_t held_by_lock(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM information_schema.processlist"
                            " WHERE db = DATABASE() AND state LIKE 'Waiting for table%%'"
                            " AND info LIKE '%%d.head%%id_user h%%'");
}

Test(fairness, large_bodies_wait_for_a_turn_and_another_callers_does_not_wait_behind_them) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    Client *wang = person(site, "wang");
    const char *data = large_start();
    site_sql(site, "LOCK TABLES hi_operation WRITE");
    List wires = begin_all(site, turns_of_one_caller() + 10, "POST /api/v1/instances", data);
    expect_eventually(waiting_for_a_turn(site) >= 6);
    expect_status(http_post(wang, "/processes/sketch/compute", data), 200);
    cr_assert_gt(waiting_for_a_turn(site), 0);
    site_sql(site, "UNLOCK TABLES");
    expect_all(wires, "HTTP/1.1 201");
}

Test(fairness, a_newcomer_does_not_wait_for_all_that_two_others_have_sent) {
    Site *site = site_open_private(PARAMS("--threads", "64"));
    office_publish(site, "start > manager > end");
    Client *wang = person(site, "wang");
    Client *li = person(site, "li");
    const char *data = large_start();
    site_sql(site, "LOCK TABLES hi_operation WRITE");
    /* Together they fill the half of the threads that may wait. */
    int count = turns_of_one_caller() + 16;
    List wires = begin_all(site, count, "POST /api/v1/instances", data);
    list_append_all(test_arena(), &wires,
                    begin_as(site, li, count, "POST /api/v1/instances", data));
    expect_eventually(waiting_for_a_turn(site) >= 24);
    expect_status(http_post(wang, "/processes/sketch/compute", data), 200);
    cr_assert_gt(waiting_for_a_turn(site), 0);
    site_sql(site, "UNLOCK TABLES");
    expect_all(wires, "HTTP/1.1 ");
}

Test(fairness, the_costly_requests_of_one_page_hold_back_none_of_its_others) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    site_sql(site, "LOCK TABLES hi_operation WRITE");
    List wires =
        begin_all(site, turns_of_one_caller() + 6, "POST /api/v1/instances", large_start());
    expect_eventually(waiting_for_a_turn(site) >= 4);
    fetched(site->admin, "/departments");
    cr_assert_gt(waiting_for_a_turn(site), 0);
    site_sql(site, "UNLOCK TABLES");
    expect_all(wires, "HTTP/1.1 201");
}

Test(fairness, a_route_takes_turns_once_it_has_been_costly_for_its_caller) {
    Site *site = site_open_private(PARAMS("--connections", "200"));
    fetched(site->admin, "/departments"); /* which fills the caches */
    site_sql(site, "LOCK TABLES id_department WRITE");
    int count = turns_of_one_caller() + 8;
    List first = begin_all(site, count, "GET /api/v1/departments", "");
    expect_eventually(held_by_lock(site) == count);
    site_sql(site, "DO SLEEP(0.5)");
    site_sql(site, "UNLOCK TABLES");
    expect_all(first, "HTTP/1.1 200");

    site_sql(site, "LOCK TABLES id_department WRITE");
    List second = begin_all(site, count, "GET /api/v1/departments", "");
    expect_eventually(waiting_for_a_turn(site) >= 4);
    site_sql(site, "UNLOCK TABLES");
    expect_all(second, "HTTP/1.1 200");
}

Test(fairness, one_callers_slow_reads_leave_a_connection_to_others) {
    Site *site = site_open_private(PARAMS("--connections", "4"));
    Client *wang = person(site, "wang");
    fetched(wang, "/tasks/count");
    fetched(site->admin, "/departments");
    site_sql(site, "LOCK TABLES id_department WRITE");
    List wires = begin_all(site, 6, "GET /api/v1/departments", "");
    expect_eventually(held_by_lock(site) >= 3);
    fetched(wang, "/tasks/count");
    cr_assert_eq(held_by_lock(site), 3);
    site_sql(site, "UNLOCK TABLES");
    expect_all(wires, "HTTP/1.1 200");
}

Test(fairness, mariadb_gives_up_a_statement_before_its_connection_does) {
    Site *site = site_open();
    cr_assert_eq(site_count(site, "SELECT CAST(@@max_statement_time AS INT)"), 55);
    Error error = {.arena = test_arena()};
    const Sql *endless = sql_of(test_arena(), "SET STATEMENT max_statement_time = 0.01 FOR"
                                              " SELECT MAX(MD5(seq)) FROM seq_1_to_1000000000");
    cr_assert_null(connection_run(site->connection, endless, &error));
    cr_assert_str_eq(error.type->code, "database_too_slow");
    cr_assert_not(connection_is_lost(site->connection));
}

Test(fairness, a_connection_is_known_to_keep_the_room_of_a_large_row) {
    Site *site = site_open();
    site_sql(site, "SELECT REPEAT('x', 1100000)");
    cr_assert_not(connection_is_swollen(site->connection));
    site_sql(site, "SELECT REPEAT('x', 3000000)");
    cr_assert(connection_is_swollen(site->connection));
}
