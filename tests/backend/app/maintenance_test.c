#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/requests/office.h"
#include "tests/backend/harness/codes.h"

Test(maintenance, the_admins_password_is_reset_while_the_server_runs) {
    Site *site = site_open_standalone(NULL);
    const char *login = "{'user': 'admin', 'password': '" ADMIN_PASSWORD "'}";
    expect_status(http_post(site_stranger(site), "/login", login), 200);
    const char *output =
        expect_exit(run_backflow(PARAMS("reset-password", "--data", site->folder)), 0, "");
    const char *password = g_strchomp(arena_copy_string(test_arena(), output));
    expect_status(http_post(site_stranger(site), "/login", login), 401);
    expect_status(http_get(site->admin, "/me"), 401);
    expect_status(http_post(site_stranger(site), "/login",
                            TEXT("{'user': 'admin', 'password': '%s'}", password)),
                  200);
    expect_exit(run_on(site, PARAMS("reset-password", "nobody")), 1, "There is no user “nobody”");
    expect_exit(run_backflow(PARAMS("reset-password", "--data", temporary_folder())), 1,
                "There is no database");
}

Test(maintenance, a_mistyped_database_is_neither_made_nor_found_sound) {
    Site *site = site_open_blank();
    const char *const *calls[] = {PARAMS("check"), PARAMS("reset-password"),
                                  PARAMS("archive", "1", temporary_folder())};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        expect_exit(run_on(site, calls[i]), 1, "does not exist, or is not Backflow's");
    }
    site_start(site);
    site_stop(site, SIGTERM);
    site_sql(site, "DROP TABLE ge_migration");
    expect_exit(run_on(site, PARAMS("check")), 1, "does not exist, or is not Backflow's");
    cr_assert_null(result_row(site_sql(site, "SHOW TABLES LIKE 'ge_migration'")));
}

typedef struct Load {
    Client *admin;
    atomic_int saved;
    atomic_bool is_ended;
} Load;

static void *add_users(void *argument) {
    Load *load = argument;
    for (int i = 0; i < 5000 && !load->is_ended; i++) {
        const char *path = arena_printf(load->admin->arena, "/users/u%d", i);
        load->saved += http_put(load->admin, path, "{'name': 'U', 'groups': ['g']}").status == 200;
    }
    return NULL;
}

Test(maintenance, a_backup_under_load_is_one_moment_and_comes_back_whole) {
    Site *site = site_open_private(NULL);
    Client *li =
        site_user(site, "li", "{'name': '李`雷\\n\\\\;--', 'roles': ['designer', 'admin']}");
    site_sql(site,
             "INSERT INTO ge_content SELECT seq, 0, 'default', REPEAT(UNHEX('00FF0A275C'), 200000)"
             " FROM seq_1_to_3");
    Load load = {.admin = client_with(site->admin, NULL)};
    GThread *thread = g_thread_new("load", add_users, &load);
    expect_eventually(load.saved > 10);
    const char *folder = TEXT("%s/backup", temporary_folder());
    Outcome backup = run_on(site, PARAMS("backup", folder));
    load.is_ended = true;
    g_thread_join(thread);
    expect_exit(backup, 0, "");
    expect_exit(run_on(site, PARAMS("backup", folder)), 1, "exists already");

    Site *copy = site_open_blank();
    expect_exit(run_on(copy, PARAMS("restore", folder)), 0, "");
    site_start(copy);
    cr_assert_str_eq(http_get(client_new(copy->url, li->token), "/me").body,
                     http_get(li, "/me").body);
    int64_t users = site_count(copy, "SELECT COUNT(*) FROM id_user WHERE name = 'U'");
    cr_assert_gt(users, 10);
    cr_assert_eq(site_count(copy, "SELECT COUNT(*) FROM id_membership"), users);
    cr_assert_eq(site_count(copy, "SELECT COUNT(*) FROM ge_audit_log WHERE subject LIKE 'u%%'"),
                 users);
    cr_assert_eq(
        site_count(copy, "SELECT SUM(bytes = REPEAT(UNHEX('00FF0A275C'), 200000)) FROM ge_content"),
        3);
    expect_exit(run_on(copy, PARAMS("restore", folder)), 1, "already holds tables");
}

Test(maintenance, a_restored_countersign_carries_on_where_it_was) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > sign(each=signers onReject=group) > boss > end");
    Json *request = starts(site, "'variables': {'signers': ['a', 'b', 'c']}");
    request = does(site, does(site, request, "manager", "approve", NULL), "a", "approve", NULL);
    const char *rounds = http_get(site->admin, at_instance(request, "/rounds")).body;
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    does(site, request, "b", "approve", NULL);

    Site *copy = site_open_blank();
    expect_exit(run_on(copy, PARAMS("restore", folder)), 0, "");
    site_start(copy);
    copy->admin->token = site->admin->token;
    expect_text(http_get(copy->admin, at_instance(request, "/rounds")).body, rounds);
    cr_assert_eq(site_count(copy, "SELECT COUNT(*) FROM ACT_RU_TASK"), 2);
    request = does(copy, request, "b", "approve", NULL);
    expect_json(request, "{'tasks': [{'assignee': 'c'}]}");
    request = does(copy, request, "c", "approve", NULL);
    request = does(copy, request, "boss", "reject", "{'comment': 'Again'}");
    expect_json(request, "{'tasks': [{'assignee': 'a', 'roundNo': 2}, {}, {}]}");
    expect_exit(run_on(copy, PARAMS("check")), 0, "");
}

Test(maintenance, a_damaged_backup_is_refused_and_a_cut_off_restore_runs_again) {
    Site *site = site_open_private(NULL);
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    site_stop(site, SIGTERM);
    site_sql(site, "CREATE TABLE ge_restore_unfinished (id INT)");
    site_sql(site, "DROP TABLE id_user");
    expect_exit(run_on(site, PARAMS("serve", "--listen=127.0.0.1:0")), 1,
                "A restore into this database was cut off");
    expect_exit(run_on(site, PARAMS("backup", temporary_folder())), 1, "No backup was made");

    const char *path = TEXT("%s/database.sql", folder);
    const char *whole = read_file(path);
    g_file_set_contents(path, whole, strstr(whole, "\n-- SHA") - whole + 1, NULL);
    expect_exit(run_on(site, PARAMS("restore", folder)), 1, "is not a whole Backflow backup");
    char *changed = arena_copy_string(test_arena(), whole);
    *strstr(changed, "'Admin'") = '"';
    g_file_set_contents(path, changed, -1, NULL);
    expect_exit(run_on(site, PARAMS("restore", folder)), 1, "is not a whole Backflow backup");

    g_file_set_contents(path, whole, -1, NULL);
    expect_exit(run_on(site, PARAMS("restore", folder)), 0, "");
    site_start(site);
    expect_status(http_get(site->admin, "/me"), 200);
    expect_exit(run_on(site, PARAMS("restore")), 2, "Usage: backflow restore FOLDER");
}

static bool backup_warns(Site *site) {
    Outcome backup = run_on(site, PARAMS("backup", temporary_folder()));
    expect_exit(backup, 0, "");
    return strstr(backup.errors, "lacks a key that its audit trail and endpoints need");
}

Test(maintenance, a_backup_says_when_it_lacks_a_key_or_is_of_the_wrong_database) {
    static const char OTHER_KEY[] = "the key of another installation than this";
    Site *site = site_open_private(NULL);
    cr_assert_not(backup_warns(site));
    g_setenv("BACKFLOW_AUDIT_KEY", OTHER_KEY, true);
    cr_assert(backup_warns(site));
    g_unsetenv("BACKFLOW_AUDIT_KEY");
    g_file_set_contents(TEXT("%s/audit.key", site->folder), OTHER_KEY, -1, NULL);
    cr_assert(backup_warns(site));

    site_sql(site, "DROP TABLE ge_migration");
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("backup", folder)), 1, "The database is not Backflow's");
    cr_assert_not(g_file_test(TEXT("%s/database.sql", folder), G_FILE_TEST_EXISTS));
}

Test(maintenance, root_restores_nothing_into_the_folder_of_another_user) {
    const char *data = temporary_folder();
    if (chown(data, geteuid() + 1, -1) != 0) {
        cr_skip_test("Only root can write to another user's folder.");
    }
    const char *folder = temporary_folder();
    expect_exit(run_on(site_open_private(NULL), PARAMS("backup", folder)), 0, "");
    expect_exit(run_backflow(PARAMS("restore", "--data", data, folder)), 1,
                "belongs to another user");
    cr_assert_eq(rmdir(data), 0);
}

Test(maintenance, the_man_page_and_the_manual_name_every_command_and_option) {
    const char *page = read_file("packaging/backflow.1");
    const char *plain_page =
        strings_join(test_arena(), strings_split(test_arena(), page, "\\"), "");
    const char *manual = read_file("docs/operations.md");
    const char *help = run_backflow(PARAMS("serve", "--help")).output;
    LIST_EACH (const char, word, strings_split(test_arena(), help, " =\n")) {
        if (g_str_has_prefix(word, "--")) {
            cr_expect(strstr(plain_page, word) && strstr(manual, word), "%s", word);
        }
    }
    const char *commands = run_backflow(PARAMS("--help")).output;
    for (const char *line = commands; (line = strstr(line + 1, "\n  "));) {
        const char *command = list_first(strings_split(test_arena(), line, " \n"));
        cr_expect(g_regex_match_simple(TEXT("^\\.B[IR]? \"?%s", command), plain_page,
                                       G_REGEX_MULTILINE, 0),
                  "%s", command);
    }
}

Test(maintenance, a_restore_keeps_an_audit_key_that_is_there) {
    static const char OTHER_KEY[] = "the key of another installation than this";
    const char *folder = temporary_folder();
    expect_exit(run_on(site_open_private(NULL), PARAMS("backup", folder)), 0, "");
    Site *copy = site_open_blank();
    const char *path = TEXT("%s/audit.key", copy->folder);
    g_file_set_contents(path, OTHER_KEY, -1, NULL);
    expect_ending(run_on(copy, PARAMS("restore", folder)), 1, "audit_key_differs");
    expect_text(read_file(path), OTHER_KEY);
    expect_ending(run_on(copy, PARAMS("check")), 1, "tables_missing");
}
