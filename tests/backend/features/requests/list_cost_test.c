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

typedef struct Cost {
    int64_t rows;
    int64_t bytes;
} Cost;

static Cost cost_so_far(Site *site) {
    return (Cost){site_rows_read(site), site_count(site, "SELECT CAST(variable_value AS INT)"
                                                         " FROM information_schema.global_status"
                                                         " WHERE variable_name = 'BYTES_SENT'")};
}

/* The least of three, since caches fill and the server has work of its own. */
static Cost cost_of(Site *site, Client *client, const char *path) {
    Cost least = {INT64_MAX, INT64_MAX};
    for (int i = 0; i < 3; i++) {
        Cost before = cost_so_far(site);
        cr_assert_eq(json_count(json_get(fetched(client, path), "items")), 1, "%s", path);
        Cost after = cost_so_far(site);
        least = (Cost){MIN(least.rows, after.rows - before.rows),
                       MIN(least.bytes, after.bytes - before.bytes)};
    }
    return least;
}

static void expect_no_growth(const char *what, Cost small, Cost large) {
    cr_expect_leq(large.rows, small.rows + 10, "%s: %ld rows, then %ld.", what, small.rows,
                  large.rows);
    cr_expect_leq(large.bytes, small.bytes + 4000, "%s: %ld bytes, then %ld.", what, small.bytes,
                  large.bytes);
}

static Json *starts_with_lines(Site *site, int count) {
    List lines = {0};
    for (int i = 0; i < count; i++) {
        list_append(test_arena(), &lines, TEXT("%d", i));
    }
    return starts(site, TEXT("'variables': {'amount': 1, 'lines': [%s]}",
                             strings_join(test_arena(), lines, ",")));
}

#define WITH_CALLS(check)                                                                          \
    "start > parallel:fork > wang" check " > parallel:join > end;"                                 \
    " fork > call:each(calls=line each=lines as=line inheritVariables) > join"
#define LINE "process line; start > buyer > end"

static const char *newest_task(Client *client) {
    return TEXT("/tasks/%s", listed(client, "/tasks?limit=1", "id"));
}

Test(list_cost, a_row_costs_the_same_however_many_calls_its_request_has) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, LINE);
    office_publish(site, WITH_CALLS(""));
    Client *buyer = person(site, "buyer");
    const struct {
        Client *client;
        const char *path;
    } lists[] = {
        {person(site, "wang"), "/tasks?summary=true&limit=1"},
        {buyer, "/tasks?summary=true&limit=1"},
        {buyer, "/tasks/done?summary=true&limit=1"},
        {site->admin, "/instances?limit=1"},
    };
    Cost costs[2][G_N_ELEMENTS(lists)];
    for (int size = 0; size < 2; size++) {
        /* The newest task's part of the document is then about equally full. */
        starts_with_lines(site, size ? 704 : 64);
        expect_status(http_post(buyer, TEXT("%s/approve", newest_task(buyer)), "{}"), 200);
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
            costs[size][i] = cost_of(site, lists[i].client, lists[i].path);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        expect_no_growth(TEXT("%zu %s", i, lists[i].path), costs[0][i], costs[1][i]);
    }
    expect_text(
        json_print(
            test_arena(),
            json_get(json_first(json_get(fetched(site->admin, "/instances"), "items")), "current")),
        "[\"wang\",\"buyer\"]");
}

Test(list_cost, a_row_costs_the_same_however_many_rounds_its_request_has_had) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, "start > wang > manager(rejectTo=previous) > end");
    Client *wang = person(site, "wang");
    Client *manager = person(site, "manager");
    const Json *request = starts(site, "'variables': {'amount': 0}");
    Cost inbox[2];
    Cost done[2];
    for (int size = 0; size < 2; size++) {
        for (int round = 0; round < (size ? 40 : 3); round++) {
            expect_status(http_post(wang, TEXT("%s/approve", newest_task(wang)), "{}"), 200);
            expect_status(
                http_post(manager, TEXT("%s/reject", newest_task(manager)), "{'comment': 'No'}"),
                200);
        }
        expect_status(http_patch(site->admin, at_instance(request, "/variables"),
                                 TEXT("{'amount': %d}", size + 1)),
                      200);
        inbox[size] = cost_of(site, wang, "/tasks?summary=true&limit=1");
        done[size] = cost_of(site, wang, "/tasks/done?summary=true&limit=1");
    }
    expect_no_growth("The inbox", inbox[0], inbox[1]);
    expect_no_growth("Done by me", done[0], done[1]);
}

Test(list_cost, ordinary_tasks_cost_their_holder_no_more_than_an_admin) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, "start > wang > end");
    Client *wang = person(site, "wang");
    starts(site, "");
    cr_expect_leq(cost_of(site, wang, "/tasks?assignee=wang").bytes,
                  cost_of(site, site->admin, "/tasks?assignee=wang").bytes);
}

Test(list_cost, a_request_costs_the_same_however_many_sign_it) {
    Site *site = site_open_standalone(NULL);
    office_publish(site, "start > sign(each=signers) > end");
    Client *li = person(site, "li");
    GString *people = g_string_append(arena_string_buffer(test_arena()), "Id,Name");
    List signers = {0};
    for (int i = 0; i < 300; i++) {
        g_string_append_printf(people, "\np%d,Person", i);
        list_append(test_arena(), &signers, TEXT("'p%d'", i));
    }
    expect_status(http_post_xml(site->admin, "/users/import", people->str), 200);
    Cost all[2];
    Cost own[2];
    for (int size = 0; size < 2; size++) {
        List some = {0};
        for (size_t i = 0; i < (size ? 300 : 30); i++) {
            list_append(test_arena(), &some, signers.items[i]);
        }
        starts(site, TEXT("'variables': {'signers': [%s]}", strings_join(test_arena(), some, ",")));
        all[size] = cost_of(site, site->admin, "/instances?limit=1");
        own[size] = cost_of(site, li, "/instances?view=started&summary=true&limit=1");
    }
    expect_no_growth("All requests", all[0], all[1]);
    expect_no_growth("My requests", own[0], own[1]);
}

/* Returns the versions. */
static const char *expect_versions_of_task_pages(Client *client) {
    JSON_EACH (item, json_get(fetched(client, "/tasks?limit=40"), "items")) {
        expect_text(
            text_at(item, "dataVersion"),
            text_at(fetched(client, TEXT("/tasks/%s", text_at(item, "id"))), "dataVersion"));
    }
    return listed(client, "/tasks?limit=40", "dataVersion");
}

Test(list_cost, a_request_in_parts_lists_its_present_data_and_nothing_hidden) {
    Site *site = office_open(LINE);
    office_publish(site, WITH_CALLS("(hidden=secret)"));
    Client *wang = person(site, "wang");
    Client *buyer = person(site, "buyer");
    const Json *request = starts_with_lines(site, 70);
    const char *id = text_at(request, "id");
    const char *variables = at_instance(request, "/variables");
    cr_assert_gt(site_count(site, "SELECT COUNT(*) FROM ru_excerpt WHERE instance_id = %s", id), 2);
    expect_versions_of_task_pages(buyer);
    const char *first = expect_versions_of_task_pages(wang);
    expect_status(http_patch(site->admin, variables, "{'secret': 1}"), 200);
    expect_text(expect_versions_of_task_pages(wang), first);
    expect_status(http_patch(site->admin, variables, "{'amount': 2}"), 200);
    const char *second = expect_versions_of_task_pages(wang);
    cr_assert_str_neq(second, first);

    site_sql(site, "UPDATE ru_excerpt SET seal = 'older', document = '{' WHERE instance_id = %s",
             id);
    expect_text(expect_versions_of_task_pages(wang), second);
    expect_status(http_post(site->admin, at_instance(request, "/cancel"), "{'comment': 'No'}"),
                  200);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_excerpt WHERE instance_id = %s", id), 0);
}
