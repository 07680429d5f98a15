#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/harness/codes.h"
#include "tests/backend/harness/wire.h"

static Outcome serve_on(const char *database_url) {
    return run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--threads", "8", "--data",
                               temporary_folder(), "--db", database_url));
}

Test(lifecycle, a_port_in_use_is_named_before_anything_is_written) {
    const char *address = strrchr(site_open()->url, '/') + 1;
    const char *folder = TEXT("%s/data", temporary_folder());
    expect_exit(run_backflow(PARAMS("serve", "--listen", address, "--data", folder)), 1,
                TEXT("cannot listen on %s: Address already in use.", address));
    cr_assert_not(g_file_test(folder, G_FILE_TEST_EXISTS));
}

Test(lifecycle, an_unreachable_database_is_named_without_its_password) {
    Outcome outcome = serve_on(TEXT("mariadb://li:hunter2@127.0.0.1:%d/backflow", free_port()));
    expect_exit(outcome, 1, "The database cannot be reached at 127.0.0.1:");
    cr_assert_null(strstr(outcome.errors, "hunter2"));
    expect_exit(serve_on("postgres://li@127.0.0.1/backflow"), 1, "The database URL is not valid.");
}

Test(lifecycle, a_wrong_call_exits_with_2) {
    expect_exit(run_backflow(PARAMS("srve")), 2, "no such command");
    expect_exit(run_backflow(PARAMS("serve", "--lisen", "x")), 2, "--lisen");
    expect_exit(run_backflow(PARAMS("serve", "--listen", "8080")), 2, "--listen must be HOST:PORT");
    expect_exit(run_backflow(PARAMS("serve", "--time-zone", "Mars/Base")), 2, "Mars/Base");
    cr_assert(strstr(run_backflow(PARAMS("serve", "--help")).output, "--listen=HOST:PORT"));
    cr_assert(g_str_has_prefix(run_backflow(PARAMS("--version")).output, "backflow "));
}

Test(lifecycle, the_private_database_survives_a_kill_and_has_one_owner) {
    Site *site = site_open_standalone(NULL);
    Client *li = site_user(site, "li", NULL);
    expect_exit(run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data", site->folder)), 1,
                "Another Backflow is using the data folder");
    site_stop(site, SIGKILL);
    site_start(site);
    expect_json(expect_status(http_get(li, "/me"), 200), "{'id': 'li'}");

    cr_assert_eq(kill(mariadb_process(site), SIGTERM), 0);
    expect_eventually(strstr(site_output(site), "mariadb_restarting"));
    expect_eventually(http_get(li, "/me").status == 200);
    cr_assert_eq(site_stop(site, SIGTERM), 0);
    cr_assert_not(g_file_test(TEXT("%s/mariadb/socket", site->folder), G_FILE_TEST_EXISTS));
}

Test(lifecycle, a_long_data_path_works_and_a_random_password_is_printed_once) {
    g_unsetenv("BACKFLOW_ADMIN_PASSWORD");
    const char *folder = temporary_folder();
    const char *data = TEXT("%s/数据 %0150d", folder, 0);
    const char *listen = TEXT("127.0.0.1:%d", free_port());
    Site site = {.url = TEXT("http://%s", listen), .folder = folder};
    site.arguments = strings_split(
        test_arena(), TEXT("serve|--threads|8|--listen|%s|--data|%s", listen, data), "|");
    site_start(&site);
    const char *notice = list_first(strings_split(test_arena(), site_output(&site), "\n"));
    const char *password = strrchr(notice, ' ') + 1;
    cr_assert_eq(site_stop(&site, SIGINT), 0);
    site_start(&site);
    expect_status(http_post(site_stranger(&site), "/login",
                            TEXT("{'user': 'admin', 'password': '%s'}", password)),
                  200);
    cr_assert_eq(site_stop(&site, SIGTERM), 0);
    cr_assert_null(strstr(site_output(&site) + strlen(notice), "password"));
}

Test(lifecycle, a_request_under_way_is_finished_before_the_stop) {
    Site *site = site_open_private(NULL);
    int wire = wire_open(site);
    wire_write(wire, TEXT("PUT /api/v1/users/li HTTP/1.1\r\nHost: x\r\nContent-Length: 13\r\n"
                          "Expect: 100-continue\r\nAuthorization: Bearer %s\r\n\r\n",
                          site->admin->token));
    cr_assert_str_eq(wire_read(wire, 30000), "HTTP/1.1 100 Continue\r\n\r\n");
    kill(site->process, SIGTERM);
    expect_eventually(http_get(site->admin, "/me").status == 503);
    expect_error(http_put(site->admin, "/users/wang", "{'name': 'Wang'}"), 503, "not_serving");
    wire_write(wire, "{\"name\":\"Li\"}");
    cr_assert(g_str_has_prefix(wire_read(wire, 30000), "HTTP/1.1 200"));
    close(wire);
    cr_assert_eq(site_stop(site, SIGTERM), 0);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM id_user WHERE id = 'li'"), 1);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM id_user WHERE id = 'wang'"), 0);
}

Test(lifecycle, migrations_can_run_again_and_a_newer_schema_is_refused) {
    Site *site = site_open_private(NULL);
    Client *li = site_user(site, "li", NULL);
    site_stop(site, SIGTERM);
    int64_t count = site_count(site, "SELECT COUNT(*) FROM ge_migration");
    site_sql(site, "DELETE FROM ge_migration");
    site_sql(site, "DROP TABLE re_definition");
    site_start(site);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_migration"), count);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM re_definition"), 0);
    expect_status(http_get(li, "/me"), 200);

    site_sql(site, "INSERT INTO ge_migration VALUES ('999_future', 1)");
    expect_exit(serve_on(site->database_url), 1, "A newer Backflow has changed this database");
}

Test(lifecycle, a_server_that_is_killed_while_it_migrates_finishes_at_its_next_start) {
    Site *site = site_open_blank();
    Site *observer = site_open();
    const char *count = "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = %s";
    DatabaseAddress address;
    database_address_parse(test_arena(), site->database_url, &address, NULL);
    site->process = program_start(site->arguments, TEXT("%s/log", site->folder));
    while (site_count(observer, count, address.name) < 3) {
        cr_assert(program_is_running(site->process));
    }
    site_stop(site, SIGKILL);
    site_start(site);
    cr_assert_eq(site_count(site, count, address.name), site_count(site, count, "backflow"));
    expect_status(http_get(site_sign_in(site, "admin"), "/me"), 200);
}

Test(lifecycle, a_hang_up_stops_the_server_unless_it_runs_under_nohup) {
    Site *site = site_open_private(NULL);
    cr_assert_eq(site_stop(site, SIGHUP), 0);

    List command = list_of_one(test_arena(), TEXT("%s", suite_setting("PROGRAM")));
    list_append_all(test_arena(), &command, site->arguments);
    site->arguments = command;
    g_setenv("BACKFLOW_TEST_PROGRAM", "/usr/bin/nohup", true);
    site_start(site);
    kill(site->process, SIGHUP);
    expect_status(http_post(site_stranger(site), "/login",
                            "{'user': 'admin', 'password': '" ADMIN_PASSWORD "'}"),
                  200);
    expect_status(http_get(site->admin, "/me"), 200);
    cr_assert_eq(site_stop(site, SIGTERM), 0);
}

Test(lifecycle, an_audit_key_that_is_missing_short_or_unreadable_is_named) {
    const char *folder = temporary_folder();
    const char *path = TEXT("%s/audit.key", folder);
    const char *const *call = PARAMS("audit", "key", "--data", folder);
    expect_ending(run_backflow(call), 1, "audit_key_missing");
    g_file_set_contents(path, "short", -1, NULL);
    expect_ending(run_backflow(call), 1, "audit_key_too_short");
    cr_assert(unlink(path) == 0 && g_mkdir_with_parents(path, 0700) == 0);
    expect_ending(run_backflow(call), 1, "audit_key_unreadable");
}

Test(lifecycle, a_data_folder_or_configuration_that_cannot_be_used_is_named) {
    const char *file = TEXT("%s/file", temporary_folder());
    expect_ending(
        run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data", temporary_folder(),
                            "--db", site_open()->database_url, "--config", file)),
        1, "config_unreadable");
    g_file_set_contents(file, "mine", -1, NULL);
    expect_ending(run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data", file)), 1,
                  "data_folder_unusable");
    cr_assert_str_eq(read_file(file), "mine");
}

Test(lifecycle, a_private_database_that_does_not_start_is_named_and_kept) {
    const char *folder = temporary_folder();
    const char *file = TEXT("%s/mariadb/data/ibdata1", folder);
    cr_assert_eq(g_mkdir_with_parents(TEXT("%s/mariadb/data", folder), 0700), 0);
    g_file_set_contents(file, "damaged", -1, NULL);
    expect_ending(run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data", folder)), 1,
                  "mariadb_failed");
    cr_assert_str_eq(read_file(file), "damaged");
}
