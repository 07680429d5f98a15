/* A page of a list costs the same however long the list is, and wherever the page lies. */
#include "tests/backend/features/requests/office.h"

enum {
    COPIES = 5000,
    /* A page of 10 takes at most about 150. A scan of half a list would take COPIES / 2. */
    ROWS_FOR_A_PAGE_MAX = 600,
};

/* Each row of the table gets copies that belong to older requests. */
static void multiply(Site *site, const char *table) {
    List columns = site_texts(site,
                              "SELECT column_name FROM information_schema.columns"
                              " WHERE table_schema = DATABASE() AND table_name = %s"
                              " AND is_generated = 'NEVER' ORDER BY ordinal_position",
                              table);
    List values = {0};
    LIST_EACH (const char, column, columns) {
        bool is_ordered =
            string_equals(column, "instance_id") || g_str_has_suffix(column, "_at_ms");
        list_append(test_arena(), &values, is_ordered ? TEXT("%s - seq", column) : column);
    }
    Sql *sql = sql_new(test_arena());
    sql_add_text(sql, (SqlText){TEXT("INSERT INTO %s (%s) SELECT %s FROM %s, seq_1_to_%d", table,
                                     strings_join(test_arena(), columns, ","),
                                     strings_join(test_arena(), values, ","), table, COPIES)});
    site_run(site, sql);
    sql = sql_of(test_arena(), "ANALYZE TABLE ");
    sql_add_name(sql, table);
    site_run(site, sql);
}

static void expect_cheap_page(Site *site, Client *client, const char *path) {
    int64_t before = site_rows_read(site);
    cr_expect_eq(json_count(json_get(fetched(client, path), "items")), 10, "%s", path);
    int64_t read = site_rows_read(site) - before;
    cr_expect_lt(read, ROWS_FOR_A_PAGE_MAX, "%s read %ld rows.", path, read);
}

Test(list_cost, a_page_reads_few_rows_at_the_top_and_in_the_middle) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, "start > manager > parallel:both; both > wang > end\n"
                         "both > check(candidateGroups=a) > end");
    Client *wang = site_user(site, "wang", "{'groups': ['a']}");
    Client *li = person(site, "li");
    Client *manager = person(site, "manager");
    Client *reader = person(site, "reader");
    Json *request = starts(site, "'businessKey': 'K'");
    does(site, request, "manager", "approve", NULL);
    expect_status(http_post(li, at_instance(request, "/copy"), "{'users': ['reader']}"), 200);
    for (const char *const *table = PARAMS("hi_process", "hi_participant", "hi_copy", "hi_task",
                                           "ru_task", "ru_candidate");
         *table; table++) {
        multiply(site, *table);
    }
    const struct {
        Client *client;
        const char *path;
    } lists[] = {
        {wang, "/tasks?summary=true"},
        {wang, "/tasks?q=k"},
        {site->admin, "/tasks?assignee=wang"},
        {manager, "/tasks/done?summary=true"},
        {li, "/instances?view=started&summary=true"},
        {manager, "/instances?view=involved"},
        {reader, "/instances?view=copied"},
        {site->admin, "/instances?view=all"},
        {site->admin, "/instances?key=sketch"},
        {site->admin, "/instances?person=wang"},
        {site->admin, "/instances?businessKey=K"},
        {site->admin, "/instances?status=in-review&from=2020-01-01&to=2100-01-01"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        Client *client = lists[i].client;
        const char *path = lists[i].path;
        const char *after = "";
        for (int page = 0; page < 2; page++) {
            after = text_at(fetched(client, TEXT("%s&limit=1000&after=%s", path, after)), "next");
        }
        expect_cheap_page(site, client, TEXT("%s&limit=10", path));
        expect_cheap_page(site, client, TEXT("%s&limit=10&after=%s", path, after));
    }
}
