/* The directory that a server keeps in memory follows each change, without being read again. */
#include "tests/backend/http/capped.h"

static const char *asked(Site *site) {
    List people = {0};
    JSON_EACH (task, json_get(starts(site, ""), "tasks")) {
        list_append(test_arena(), &people,
                    text_at(task, "assignee") ? text_at(task, "assignee") : "-");
    }
    return strings_join(test_arena(), people, " ");
}

static void change(Site *site, const char *path, const char *fields) {
    expect_status(http_put(site->admin, path, fields), 200);
}

Test(directory, one_change_among_49000_people_reads_few_rows) {
    Site *site = site_open_capped_with(site_open_standalone, NULL);
    office_publish(site, "start > sign(approvers=manager) > end");
    site_sql(site, "INSERT INTO id_user (tenant, id, name, created_at_ms)"
                   " SELECT 'default', CONCAT('p', seq), 'Person', 1 FROM seq_1_to_49000");
    site_sql(site, "INSERT INTO id_membership SELECT tenant, id, 'staff' FROM id_user");
    change(site, "/groups/staff", "{}");
    reload_directory(site);
    site_user(site, "li", "{'manager': 'p1'}");
    expect_text(asked(site), "p1");

    int64_t before = site_rows_read(site);
    meter_begin(site);
    change(site, "/users/li", "{'manager': 'p2', 'groups': ['staff']}");
    expect_text(asked(site), "p2");
    change(site, "/departments/sales", "{'name': 'Sales', 'head': 'p3'}");
    change(site, "/groups/new", "{'members': ['p4']}");
    change(site, "/users/li", "{'manager': 'p3', 'groups': ['staff', 'newer']}");
    expect_status(http_delete(site->admin, "/groups/new"), 204);
    expect_status(http_delete(site->admin, "/departments/sales"), 204);
    expect_text(asked(site), "p3");
    cr_assert_lt(site_rows_read(site) - before, 1000);
    expect_growth_below(site, 8);
}

Test(directory, groups_follow_each_kind_of_change_on_every_server) {
    Site *site = site_open_private(NULL);
    Site *twin = site_open_beside(site);
    site_user(site, "b", "{'groups': ['board']}");
    site_user(site, "d", "{'groups': ['board']}");
    office_publish(site, "start > sign(approvers=group approverValue=board each=unused) > end");
    expect_text(asked(site), "b d");
    site_user(twin, "c", "{'groups': ['board']}");
    expect_text(asked(site), "b c d");
    site_user(twin, "a", NULL);
    expect_status(
        http_patch(twin->admin, "/groups/board", "{'members': {'add': ['a'], 'remove': ['d']}}"),
        200);
    expect_text(asked(site), "a b c");
    change(twin, "/users/b", "{'groups': []}");
    expect_text(asked(site), "a c");
    change(twin, "/groups/other", "{}");
    expect_text(asked(site), "a c");
    change(twin, "/users/b", "{'groups': ['board']}");
    expect_text(asked(site), "a b c");
}

Test(directory, a_group_that_is_deleted_and_made_again_has_only_its_new_members) {
    Site *site = office_open("start > sign(approvers=group approverValue=board each=unused) > end");
    site_user(site, "a", "{'groups': ['board']}");
    site_user(site, "b", NULL);
    reload_directory(site);
    expect_text(asked(site), "a");
    expect_status(http_delete(site->admin, "/groups/board"), 204);
    expect_text(asked(site), "-");
    change(site, "/groups/board", "{'members': ['b']}");
    expect_text(asked(site), "b");
}

Test(directory, departments_follow_each_kind_of_change) {
    Site *site = office_open("start > sign(approvers=departmentHead) > end");
    person(site, "a");
    person(site, "b");
    change(site, "/departments/sales", "{'name': 'Sales', 'head': 'a'}");
    site_user(site, "li", "{'department': 'sales'}");
    expect_text(asked(site), "a");
    reload_directory(site);
    expect_text(asked(site), "a");
    change(site, "/departments/sales", "{'head': 'b'}");
    expect_text(asked(site), "b");

    office_publish(
        site, "start > sign(approvers=departmentMembers approverValue=sales each=unused) > end");
    change(site, "/users/a", "{'department': 'sales'}");
    change(site, "/users/li", "{'department': null}");
    expect_text(asked(site), "a");
    change(site, "/users/a", "{'hasLeft': true}");
    expect_status(http_delete(site->admin, "/departments/sales"), 204);
    change(site, "/users/a", "{'hasLeft': false}");
    change(site, "/departments/sales", "{'name': 'Sales'}");
    change(site, "/users/b", "{'department': 'sales'}");
    expect_text(asked(site), "b");
}

Test(directory, past_many_changes_it_is_loaded_whole_and_loses_none) {
    Site *site = office_open("start > sign(approvers=manager) > end");
    person(site, "boss");
    site_user(site, "li", "{'manager': 'boss'}");
    expect_text(asked(site), "boss");
    for (int i = 0; i < 260; i++) {
        change(site, TEXT("/users/p%d", i), "{'name': 'Person'}");
    }
    cr_assert_lt(site_count(site, "SELECT COUNT(*) FROM id_change WHERE tenant = %s", site->tenant),
                 20);
    expect_text(asked(site), "boss");
    change(site, "/users/li", "{'manager': 'p0'}");
    expect_text(asked(site), "p0");
}

Test(directory, departments_follow_those_who_move) {
    Site *site = office_open(
        "start > sign(approvers=departmentMembers approverValue=law each=unused) > end");
    change(site, "/departments/law", "{'name': 'Law'}");
    site_user(site, "b", "{'department': 'law'}");
    site_user(site, "c", "{'department': 'law'}");
    change(site, "/departments/tax", "{'name': 'Tax'}");
    expect_text(asked(site), "b c");
    site_user(site, "a", "{'department': 'law'}");
    change(site, "/users/b", "{'department': 'tax'}");
    expect_text(asked(site), "a c");
    change(site, "/users/c", "{'department': null}");
    expect_text(asked(site), "a");
}
