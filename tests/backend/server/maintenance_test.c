#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "tests/backend/runtime/office.h"
#include "tests/backend/server/upkeep.h"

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

Test(maintenance, the_man_page_and_the_manual_name_every_option) {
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
}
