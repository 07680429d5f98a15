#include <string.h>

#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/requests/office.h"

#define WITH_A_CALL                                                                                \
    "start > manager > call:check(calls=check) > end\n"                                            \
    "process check\nstart > lawyer > end"

static const char FILE_BYTES[] = "\0\xFF\n';--";

/* It has every kind of history: a called instance, a large value, a copy and a file. */
static Json *finished_request(Site *site) {
    Json *request = starts(site, TEXT("'variables': {'note': '%02000d'}", 0));
    person(site, "reader");
    Client *li = person(site, "li");
    expect_status(http_post(li, at_instance(request, "/copy"), "{'users': ['reader']}"), 200);
    expect_status(http_send(li, "POST", at_instance(request, "/attachments?name=a"), "text/plain",
                            FILE_BYTES, sizeof FILE_BYTES),
                  201);
    does(site, request, "manager", "approve", NULL);
    const char *task = listed(person(site, "lawyer"), "/tasks", "id");
    expect_status(http_post(person(site, "lawyer"), TEXT("/tasks/%s/approve", task), NULL), 200);
    return request;
}

static const char *all_that_is_shown(Site *site, const Json *request) {
    const char *shown = "";
    for (const char *const *part = PARAMS("", "/audit", "/rounds", "/attachments"); *part; part++) {
        const Json *json = fetched(person(site, "reader"), at_instance(request, *part));
        shown = TEXT("%s%s", shown, json_print(test_arena(), json));
    }
    return shown;
}

static const char *only_file_in(const char *folder) {
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    const char *path = TEXT("%s/%s", folder, g_dir_read_name(files));
    cr_assert_null(g_dir_read_name(files));
    return path;
}

static List tables_of_requests(Site *site) {
    const Result *tables =
        site_sql(site, "SELECT c.table_name FROM information_schema.columns c"
                       " JOIN information_schema.tables t USING (table_schema, table_name)"
                       " WHERE table_schema = DATABASE() AND column_name = 'instance_id'"
                       " AND table_type = 'BASE TABLE'");
    return only_column(tables);
}

static void expect_no_row_of(Site *site, const Json *request) {
    LIST_EACH (const char, table, tables_of_requests(site)) {
        Sql *sql = sql_of(test_arena(), "SELECT 1 FROM ");
        sql_add_name(sql, table);
        sql_add(sql, " WHERE instance_id = %s", text_at(request, "id"));
        cr_assert_null(result_row(site_run(site, sql)), "%s still has a row.", table);
    }
}

Test(archive, only_requests_that_ended_long_ago_leave_and_they_come_back_whole) {
    Site *site = site_open_private(NULL);
    office_publish(site, WITH_A_CALL);
    Json *old = finished_request(site);
    Json *recent = finished_request(site);
    Json *running = starts(site, "");
    const char *before = all_that_is_shown(site, old);
    const char *move_end =
        "UPDATE hi_process SET ended_at_ms = ended_at_ms + %ld WHERE instance_id = %s";
    const int64_t day_ms = 86400000;
    site_sql(site, move_end, -31 * day_ms, text_at(old, "id"));
    site_sql(site, move_end, -29 * day_ms, text_at(recent, "id"));

    const char *folder = TEXT("%s/archive", temporary_folder());
    expect_text(expect_exit(run_on(site, PARAMS("archive", "30", folder)), 0, ""),
                "Requests archived: 1\n");
    expect_text(expect_exit(run_on(site, PARAMS("archive", "30", folder)), 0, ""),
                "Requests archived: 0\n");
    expect_status(http_get(site->admin, at_instance(old, "")), 404);
    expect_no_row_of(site, old);
    expect_exit(run_on(site, PARAMS("check")), 0, "");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ge_content WHERE LENGTH(bytes) < 99"), 1);
    expect_json(fetched(site->admin, at_instance(recent, "")), "{'status': 'completed'}");
    does(site, running, "manager", "approve", NULL);

    const char *file = only_file_in(folder);
    expect_text(expect_exit(run_on(site, PARAMS("unarchive", file)), 0, ""),
                "Requests put back: 1\n");
    expect_exit(run_on(site, PARAMS("unarchive", file)), 1, "are in the database already");
    site_sql(site, move_end, 31 * day_ms, text_at(old, "id"));
    expect_text(all_that_is_shown(site, old), before);
    expect_exit(run_on(site, PARAMS("check")), 0, "");
    const char *attachment = listed(site->admin, at_instance(old, "/attachments"), "id");
    Response download =
        http_get(site->admin, at_instance(old, TEXT("/attachments/%s", attachment)));
    cr_assert(download.length == sizeof FILE_BYTES &&
              memcmp(download.body, FILE_BYTES, sizeof FILE_BYTES) == 0);
    expect_text(listed(site->admin, "/audit-log?kind=archive", "action"),
                "archive.restored archive.written");
}

Test(archive, nothing_leaves_unless_its_file_is_written_and_no_other_file_is_run) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    Json *request = does(site, starts(site, ""), "manager", "approve", NULL);
    const char *folder = temporary_folder();
    expect_exit(run_on(site, PARAMS("archive", "a year", folder)), 2, "not a number of days");
    expect_exit(run_on(site, PARAMS("archive", "0", "/proc/self")), 1, "/proc/self/requests-");
    site_sql(site,
             "CREATE TRIGGER keep BEFORE DELETE ON hi_task FOR EACH ROW SIGNAL SQLSTATE '45000'");
    expect_exit(run_on(site, PARAMS("archive", "0", folder)), 1, "Nothing was changed");
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"), "start approve");
    site_sql(site, "DROP TRIGGER keep");

    expect_exit(run_on(site, PARAMS("archive", "0", folder)), 0, "");
    const char *file = only_file_in(folder);
    char *changed = arena_copy_string(test_arena(), read_file(file));
    *strstr(changed, "manager") = 'M';
    g_file_set_contents(file, changed, -1, NULL);
    expect_exit(run_on(site, PARAMS("unarchive", file)), 1, "is not a whole Backflow archive");
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    expect_exit(run_on(site, PARAMS("unarchive", TEXT("%s/database.sql", folder))), 1,
                "is not a whole Backflow archive");
}

/* Or each file of an archive would cost a pass over all of that table. */
Test(archive, each_table_of_history_finds_a_request_by_an_index) {
    Site *site = site_open();
    LIST_EACH (const char, table, tables_of_requests(site)) {
        cr_expect(!g_str_has_prefix(table, "hi_") ||
                      site_count(site,
                                 "SELECT COUNT(*) FROM information_schema.statistics"
                                 " WHERE table_schema = DATABASE() AND table_name = %s"
                                 " AND column_name = 'instance_id' AND seq_in_index = 1",
                                 table),
                  "%s", table);
    }
}
