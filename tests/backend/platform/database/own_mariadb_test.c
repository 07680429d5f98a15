/* Backflow on a MariaDB that somebody else has set up, with accounts and a port. */
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>

#include "tests/backend/features/requests/office.h"
#include "tests/backend/harness/codes.h"

typedef struct Mariadb {
    const char *folder;
    int port;
    int process;
    Site root; /* for site_sql */
} Mariadb;

static void shell(const char *folder, const char *command) {
    g_autofree char *output = NULL;
    int status = -1;
    g_spawn_sync(folder, (char **)PARAMS("/bin/sh", "-ec", TEXT("exec 2>&1; %s", command)), NULL,
                 G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status, NULL);
    cr_assert_eq(status, 0, "%s\n%s", command, output);
}

static void end_with_parent(void *context G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void stop(void *context) {
    Mariadb *mariadb = context;
    connection_close(mariadb->root.connection);
    kill(mariadb->process, SIGKILL);
    program_wait(mariadb->process);
}

static bool answers(Mariadb *mariadb) {
    Error error = {.arena = test_arena()};
    DatabaseAddress address;
    cr_assert(database_address_parse(test_arena(), mariadb->root.database_url, &address, &error));
    mariadb->root.connection = connection_open(&address, &error);
    return mariadb->root.connection;
}

static Mariadb *mariadb_start(const char *folder, const char *options) {
    Mariadb *mariadb = ARENA_NEW(test_arena(), Mariadb);
    *mariadb = (Mariadb){folder, free_port(),
                         .root.database_url = TEXT("mariadb://root@/mysql?socket=%s/s", folder)};
    g_file_set_contents(TEXT("%s/my.cnf", folder), read_file("tests/backend/light-mariadb.cnf"), -1,
                        NULL);
    const char *common =
        "--defaults-file=$PWD/my.cnf --user=$(id -un) --datadir=$PWD/data --tmpdir=$PWD";
    shell(folder, TEXT("mariadb-install-db %s --skip-test-db --skip-name-resolve"
                       " --auth-root-authentication-method=normal",
                       common));
    const char *command = TEXT("PATH=$PATH:/usr/sbin; exec mariadbd %s --socket=$PWD/s --port=%d"
                               " --bind-address=127.0.0.1 --skip-name-resolve %s >log 2>&1",
                               common, mariadb->port, options);
    cr_assert(g_spawn_async(folder, (char **)PARAMS("/bin/sh", "-c", command), NULL,
                            G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL, &mariadb->process,
                            NULL));
    arena_own(test_arena(), mariadb, stop);
    expect_eventually(answers(mariadb));
    site_sql(&mariadb->root, "GRANT ALL ON approvals.* TO clerk IDENTIFIED BY 'secret'");
    return mariadb;
}

static const char *url_of(const Mariadb *mariadb, const char *host, const char *query) {
    return TEXT("mariadb://clerk:secret@%s:%d/approvals?%s", host, mariadb->port, query);
}

/* Should it start after all, the test ends by its time limit. */
static void expect_no_start(const char *url, const char *code, const char *cause) {
    Outcome outcome = run_backflow(
        PARAMS("serve", "--listen", "127.0.0.1:0", "--data", temporary_folder(), "--db", url));
    cr_assert(outcome.status != 0 && strstr(outcome.errors, cause), "%s", outcome.errors);
    expect_code(outcome.errors, code);
}

Test(own_mariadb, one_that_is_read_only_gives_503_until_it_takes_writes_again) {
    Mariadb *mariadb = mariadb_start(temporary_folder(), "");
    Site *site = site_open_on(url_of(mariadb, "127.0.0.1", ""));
    office_publish(site, "start > manager > end");
    Json *request = starts(site, "");
    Client *manager = person(site, "manager");
    site_sql(&mariadb->root, "SET GLOBAL read_only = ON");
    int64_t newest =
        site_count(&mariadb->root, "SELECT MAX(id) FROM information_schema.processlist");

    expect_error(http_post(manager, at_task(request, "manager", "/approve"), NULL), 503,
                 "database_read_only");
    expect_error(http_put(site->admin, "/groups/g", "{}"), 503, "database_read_only");
    expect_eventually(http_get(site->admin, "//readyz").status == 503);
    expect_json(fetched(site->admin, at_instance(request, "")), "{'status': 'in-review'}");

    site_sql(&mariadb->root, "SET GLOBAL read_only = OFF");
    expect_eventually(http_get(site->admin, "//readyz").status == 200);
    expect_json(does(site, request, "manager", "approve", NULL), "{'status': 'completed'}");
    cr_assert_gt(site_count(&mariadb->root, "SELECT MAX(id) FROM information_schema.processlist"),
                 newest, "The connections that were refused must be replaced.");
}

Test(own_mariadb, what_it_lacks_is_named_at_the_start, .timeout = 120) {
    Mariadb *mariadb =
        mariadb_start(temporary_folder(), "--log-bin --binlog-format=STATEMENT --skip-ssl");
    const char *url = url_of(mariadb, "127.0.0.1", "");
    expect_no_start(url, "database_setting_unsuitable", "Set binlog_format = ROW");
    site_sql(&mariadb->root,
             "SET GLOBAL binlog_format = MIXED, GLOBAL max_allowed_packet = 1048576");
    expect_no_start(url, "database_setting_unsuitable", "Set max_allowed_packet = 16M");
    site_sql(&mariadb->root, "SET GLOBAL max_allowed_packet = 16777216");
    expect_no_start(url_of(mariadb, "127.0.0.1", "tls=true"), "database_unreachable",
                    "does not support it");
    Site *site = site_open_on(url);
    office_publish(site, "start > manager > end");
    starts(site, "");
}

Test(own_mariadb, so_is_a_version_that_is_too_old, .timeout = 120) {
    Mariadb *mariadb = mariadb_start(temporary_folder(), "--version=10.5.29-MariaDB");
    expect_no_start(url_of(mariadb, "127.0.0.1", ""), "database_too_old", "10.11 or later");
}

static void make_certificate(const char *folder, const char *name, const char *more) {
    shell(folder, TEXT("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes"
                       " -subj /CN=%s -keyout %s.key -out %s.pem %s",
                       name, name, name, more));
}

Test(own_mariadb, tls_checks_the_authority_and_the_name_and_shows_a_certificate, .timeout = 120) {
    const char *folder = temporary_folder();
    make_certificate(folder, "ca", "");
    make_certificate(folder, "stranger", "");
    make_certificate(folder, "client", "-CA ca.pem -CAkey ca.key");
    make_certificate(folder, "server",
                     "-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost");
    Mariadb *mariadb = mariadb_start(
        folder, "--ssl-ca=$PWD/ca.pem --ssl-cert=$PWD/server.pem --ssl-key=$PWD/server.key");
    site_sql(&mariadb->root, "ALTER USER clerk REQUIRE X509");
    const char *mine = TEXT("tls-cert=%s/client.pem&tls-key=%s/client.key", folder, folder);
    const char *trusting = TEXT("%s&tls-ca=%s/ca.pem", mine, folder);

    expect_no_start(url_of(mariadb, "localhost", ""), "database_unreachable", "Access denied");
    expect_no_start(url_of(mariadb, "localhost", TEXT("tls-ca=%s/ca.pem", folder)),
                    "database_unreachable", "Access denied");
    expect_no_start(url_of(mariadb, "localhost", mine), "database_unreachable", "TLS/SSL error");
    expect_no_start(url_of(mariadb, "localhost", TEXT("%s&tls-ca=%s/stranger.pem", mine, folder)),
                    "database_unreachable", "TLS/SSL error");
    expect_no_start(url_of(mariadb, "127.0.0.1", trusting), "database_unreachable",
                    "TLS/SSL error");
    Site *site = site_open_on(url_of(mariadb, "localhost", trusting));
    office_publish(site, "start > manager > end");
    starts(site, "");
    g_setenv("SSL_CERT_FILE", TEXT("%s/ca.pem", folder), true);
    site_open_on(url_of(mariadb, "localhost", TEXT("%s&tls=true", mine)));
}

Test(own_mariadb, a_wish_for_tls_that_is_misspelled_is_not_ignored) {
    for (const char *const *query = PARAMS("tls=yes", "tls=", "ssl=true", "tls-ca=", "tls-key=k");
         *query; query++) {
        Error error = {.arena = test_arena()};
        cr_assert_not(database_address_parse(test_arena(), TEXT("mariadb://u@h/d?%s", *query),
                                             &(DatabaseAddress){0}, &error));
        cr_assert(error_is(&error, "database_url_invalid"));
    }
}
