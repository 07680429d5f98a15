#include "tests/backend/harness/site.h"

#include <criterion/criterion.h>
#include <mysql.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>

#include "backend/people/directory/roles.h"
#include "backend/platform/server/caller.h"
#include "backend/platform/server/server.h"
#include "backend/platform/support/secrets.h"
#include "tests/backend/harness/expect.h"

static const int64_t START_MAX_US = 180 * G_TIME_SPAN_SECOND;

static const char *unique_name(void) {
    return TEXT("test_%08x%08x", g_random_int(), g_random_int());
}

static const char *database_url_in(const char *data_folder, const char *name) {
    const char *socket = TEXT("%s/mariadb/socket", data_folder);
    return TEXT("mariadb://root@/%s?socket=%s", name, socket);
}

static const char *shared_database_url(const char *name) {
    return database_url_in(TEXT("%s/data", suite_setting("FOLDER")), name);
}

static void close_site(void *argument) {
    Site *site = argument;
    connection_close(site->connection);
    if (site->process) {
        site_stop(site, SIGTERM);
    }
}

static Site *site_new(const char *tenant, const char *database_url) {
    cr_assert(sodium_init() >= 0 && mysql_library_init(0, NULL, NULL) == 0);
    Site *site = arena_own(test_arena(), ARENA_NEW(test_arena(), Site), close_site);
    *site = (Site){.tenant = tenant, .database_url = database_url};
    return site;
}

const Result *site_run(Site *site, const Sql *sql) {
    Error error = {.arena = test_arena()};
    DatabaseAddress address;
    if (!site->connection || connection_is_lost(site->connection)) {
        connection_close(site->connection);
        cr_assert(database_address_parse(test_arena(), site->database_url, &address, &error));
        site->connection = connection_open(&address, &error);
    }
    const Result *results = site->connection ? connection_run(site->connection, sql, &error) : NULL;
    if (!results) {
        cr_assert_fail("%s\n%.2000s", error.message.english, sql->text->str);
    }
    return results;
}

Client *site_sign_in(Site *site, const char *id) {
    Client *client = client_new(site->url, secret_new(test_arena(), 32));
    client->user = id;
    site_sql(site,
             "INSERT INTO id_token (id, digest, tenant, user_id, created_at_ms)"
             " VALUES (%ld, %s, %s, %s, 0)",
             (int64_t)g_random_int() << 20 ^ g_random_int(),
             digest_of_text(test_arena(), client->token), site->tenant, id);
    return client;
}

Site *site_open(void) {
    Site *site = site_new(unique_name(), shared_database_url("backflow"));
    site->url = suite_setting("URL");
    site_sql(site, "INSERT INTO id_tenant (id, name, created_at_ms) VALUES (%s, 'Test', 1)",
             site->tenant);
    site_sql(site,
             "INSERT INTO id_user (tenant, id, name, roles, created_at_ms)"
             " VALUES (%s, 'admin', 'Admin', %d, 1)",
             site->tenant, ROLES_ALL);
    site->admin = site_sign_in(site, "admin");
    return site;
}

static const char *log_of(const Site *site) {
    return TEXT("%s/log", site->folder);
}

const char *site_output(const Site *site) {
    return read_file(log_of(site));
}

void site_start(Site *site) {
    site->process = program_start(site->arguments, log_of(site));
    site_await(site);
}

void site_await(const Site *site) {
    Client *stranger = site_stranger(site);
    int64_t deadline_us = g_get_monotonic_time() + START_MAX_US;
    while (http_get(stranger, "//healthz").status != 200) {
        if (!program_is_running(site->process) || g_get_monotonic_time() > deadline_us) {
            cr_assert_fail("The server did not start:\n%s", site_output(site));
        }
        g_usleep(20 * G_TIME_SPAN_MILLISECOND);
    }
}

int mariadb_process(Site *site) {
    const char *path = site_text(site, "SELECT @@pid_file");
    int process = (int)g_ascii_strtoll(read_file(path), NULL, 10);
    cr_assert_gt(process, 1);
    return process;
}

int64_t site_rows_read(Site *site) {
    return site_count(site,
                      "SELECT CAST(variable_value AS INT) FROM information_schema.global_status"
                      " WHERE variable_name = 'ROWS_READ'");
}

int site_stop(Site *site, int signal_number) {
    g_assert(site->process > 0);
    kill(site->process, signal_number);
    int status = program_wait(site->process);
    site->process = 0;
    return status;
}

static void add_arguments(Site *site, const char *const *arguments) {
    for (; arguments && *arguments; arguments++) {
        list_append(test_arena(), &site->arguments, *arguments);
    }
}

/* With no `database_url`, the server runs its own MariaDB. */
static Site *launch(const char *database_url, const char *const *arguments) {
    const char *folder = temporary_folder();
    const char *listen = TEXT("127.0.0.1:%d", free_port());
    Site *site =
        site_new(DEFAULT_TENANT, database_url ? database_url : database_url_in(folder, "backflow"));
    site->folder = folder;
    site->url = TEXT("http://%s", listen);
    add_arguments(site, PARAMS("serve", "--listen", listen, "--data", folder));
    if (database_url) {
        add_arguments(site, PARAMS("--db", database_url));
    } else {
        g_mkdir_with_parents(TEXT("%s/mariadb", folder), 0700);
        g_file_set_contents(TEXT("%s/mariadb/my.cnf", folder),
                            read_file("tests/backend/light-mariadb.cnf"), -1, NULL);
    }
    if (!arguments || !g_strv_contains(arguments, "--threads")) {
        add_arguments(site, PARAMS("--threads", "48"));
    }
    add_arguments(site, arguments);
    site_start(site);
    site->admin = site_sign_in(site, "admin");
    return site;
}

Site *site_open_private(const char *const *arguments) {
    return launch(shared_database_url(unique_name()), arguments);
}

Site *site_open_standalone(const char *const *arguments) {
    return launch(NULL, arguments);
}

Site *site_open_on(const char *database_url) {
    return launch(database_url, NULL);
}

Site *site_open_beside(const Site *site) {
    if (site->folder && !g_getenv("BACKFLOW_AUDIT_KEY")) {
        g_setenv("BACKFLOW_AUDIT_KEY", read_file(TEXT("%s/audit.key", site->folder)), true);
    }
    Site *twin = launch(site->database_url, NULL);
    twin->tenant = site->tenant;
    twin->admin->token = site->admin->token;
    return twin;
}

Client *site_user(Site *site, const char *id, const char *fields) {
    Arena *arena = test_arena();
    Json *body = json_parse_stored(arena, json_from_quotes(arena, fields ? fields : "{}"));
    cr_assert(body, "The fields of %s are not JSON.", id);
    if (!json_get(body, "name")) {
        json_put_string(arena, body, "name", id);
    }
    g_autofree char *encoded = g_uri_escape_string(id, NULL, FALSE);
    const char *text = json_print(arena, body);
    expect_status(http_send(site->admin, "PUT", TEXT("/users/%s", encoded), "application/json",
                            text, strlen(text)),
                  200);
    return site_sign_in(site, id);
}

Client *site_stranger(const Site *site) {
    return client_new(site->url, NULL);
}

Json *site_publish(Site *site, const char *profile, const char *xml) {
    return expect_status(
        http_post_xml(site->admin, TEXT("/models/publish?profile=%s", profile), xml), 201);
}

List only_column(const Result *result) {
    const Row *row = result_row(result);
    return row ? result_column(test_arena(), result, (const char *)list_first(row->names))
               : (List){0};
}

int64_t only_integer(const Result *result) {
    const Row *row = result_row(result);
    cr_assert_not_null(row, "The query gave no row.");
    return row_integer(row, (const char *)list_first(row->names));
}
