#include "tests/backend/features/requests/office.h"

/* Follows `next` to the end. */
static const char *all_pages(Client *client, const char *path, const char *member) {
    List pages = {0};
    for (const char *next = ""; next;) {
        const char *page = *next ? TEXT("%s&after=%s", path, next) : path;
        list_append(test_arena(), &pages, listed(client, page, member));
        next = json_get_string(fetched(client, page), "next");
    }
    return strings_join(test_arena(), pages, " | ");
}

Test(lists, a_group_task_is_claimed_and_released) {
    Site *site = office_open("start > check(candidateGroups=a,b) > end");
    Client *one = site_user(site, "one", "{'groups': ['a', 'b']}");
    Client *two = site_user(site, "two", "{'groups': ['b']}");
    Json *request = starts(site, "");
    expect_text(listed(one, "/tasks", "activityId"), "check");
    expect_json(fetched(one, "/tasks/count"),
                TEXT("{'open': 1, 'newest': '%s'}", text_at(request, "tasks.0.id")));
    expect_status(http_post(one, at_task(request, "check", "/claim"), NULL), 200);
    expect_json(fetched(two, "/tasks/count"), "{'open': 0, 'newest': null}");
    expect_status(http_post(two, at_task(request, "check", "/approve"), NULL), 409);
    expect_text(listed(one, "/tasks", "assignee"), "one");
    expect_status(http_post(one, at_task(request, "check", "/release"), NULL), 200);
    expect_status(http_post(two, at_task(request, "check", "/approve"), NULL), 200);
    expect_text(listed(one, "/tasks", "id"), "");
    expect_text(listed(one, "/tasks/done", "id"), "");
    expect_text(listed(two, "/tasks/done", "decision"), "approved");
}

Test(lists, an_inbox_pages_newest_first_over_own_and_group_tasks) {
    Site *site = office_open("start > exclusive:who; who -[${own}]> wang > end\n"
                             "who -[default]> check(candidateGroups=a) > end");
    Client *wang = site_user(site, "wang", "{'groups': ['a']}");
    for (int i = 1; i <= 5; i++) {
        starts(site,
               TEXT("'businessKey': 'K%d', 'variables': {'own': %s}", i, i % 2 ? "true" : "false"));
    }
    expect_text(all_pages(wang, "/tasks?limit=2", "businessKey"), "K5 K4 | K3 K2 | K1");
    expect_text(listed(wang, "/tasks?q=k4", "businessKey"), "K4");
    expect_text(listed(wang, "/tasks?q=%25", "businessKey"), "");
    const char *id = listed(wang, "/tasks?q=k4", "instanceId");
    expect_text(listed(wang, TEXT("/tasks?q=%s", id), "businessKey"), "K4");
    expect_text(listed(wang, TEXT("/tasks?q=%.8s", id), "businessKey"), "");
    expect_text(listed(site->admin, "/tasks?assignee=wang", "businessKey"), "K5 K3 K1");
    expect_status(http_get(person(site, "li"), "/tasks?assignee=wang"), 403);
}

Test(lists, requests_are_searched_by_each_filter) {
    Site *site = office_open("start > manager(name=Manager hidden=x) > finance > end");
    Json *first = starts(site, "'businessKey': 'A', 'name': '出差 Trip'");
    Json *second = starts(site, "'businessKey': 'B'");
    does(site, first, "manager", "approve", NULL);
    does(site, second, "manager", "refuse", "{'comment': 'no'}");
    expect_status(
        http_post(person(site, "manager"), "/instances", "{'key': 'sketch', 'businessKey': 'C'}"),
        201);
    static const char *const cases[][2] = {
        {"", "C B A"},
        {"person=finance", "A"},
        {"person=manager&status=refused", "B"},
        {"businessKey=B&person=li", "B"},
        {"key=sketch&status=in-review", "C A"},
        {"key=other", ""},
        {"q=trip%20%E5%87%BA%E5%B7%AE", "A"},
        {"from=2020-01-01&to=2090-01-01", "C B A"},
        {"to=2020-01-01", ""},
        {"from=2090-01-01", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_text(listed(site->admin, TEXT("/instances?%s", cases[i][0]), "businessKey"),
                    cases[i][1]);
    }
    Client *manager = person(site, "manager");
    expect_text(all_pages(manager, "/instances?limit=2", "businessKey"), "C B | A");
    expect_text(all_pages(site->admin, "/instances?limit=1", "businessKey"), "C | B | A");
    expect_json(fetched(manager, "/instances?view=started"),
                "{'items': [{'businessKey': 'C', 'current': ['Manager']}]}");
    expect_text(listed(person(site, "finance"), "/instances?businessKey=B", "id"), "");
    expect_status(http_get(manager, "/instances?view=all"), 403);
    expect_error(http_get(manager, "/instances?status=late"), 400, "field_invalid");
}

Test(lists, tasks_that_reach_nobody_are_stuck_until_reassigned) {
    Site *site =
        office_open("start > parallel:fork > here, gone, unknown, empty(candidateGroups=e),"
                    " staffed(candidateGroups=s) > parallel:join > end");
    site_user(site, "here", "{'groups': ['s']}");
    person(site, "gone");
    Json *request = starts(site, "");
    expect_status(http_put(site->admin, "/users/gone", "{'hasLeft': true}"), 200);
    expect_text(listed(site->admin, "/tasks/stuck", "activityId"), "empty unknown gone");
    expect_status(
        http_post(site->admin, at_task(request, "empty", "/reassign"), "{'user': 'here'}"), 200);
    expect_text(listed(site->admin, "/tasks/stuck", "activityId"), "unknown gone");
}

Test(lists, a_task_that_was_passed_on_stays_in_sight) {
    Site *site = office_open("start > wang > end");
    Client *wang = person(site, "wang");
    Client *sun = person(site, "sun");
    does(site, starts(site, ""), "wang", "approve", NULL);
    starts(site, "");
    expect_text(listed(wang, "/tasks/passed", "id"), "");

    Json *moved =
        does(site, starts(site, "'businessKey': 'T'"), "wang", "transfer", "{'user': 'sun'}");
    does(site, starts(site, "'businessKey': 'D'"), "wang", "delegate", "{'user': 'sun'}");
    does(site, starts(site, "'businessKey': 'S'"), "wang", "add-signer",
         "{'users': ['sun'], 'position': 'before'}");
    does(site, moved, "sun", "approve", NULL);
    expect_text(all_pages(wang, "/tasks/passed?limit=2", "businessKey"), "S D | T");
    expect_text(listed(sun, "/tasks/passed", "id"), "");
}

Test(lists, a_page_of_passed_tasks_does_not_walk_a_long_history) {
    Site *site = office_open("start > wang > end");
    Client *wang = person(site, "wang");
    person(site, "sun");
    Json *old =
        does(site, starts(site, "'businessKey': 'T'"), "wang", "transfer", "{'user': 'sun'}");
    site_sql(site,
             "INSERT INTO hi_participant (tenant, is_group, principal, instance_id, number)"
             " SELECT %s, 0, 'wang', CAST(%s AS SIGNED) + seq, 2 FROM seq_1_to_4500",
             site->tenant, text_at(old, "id"));
    expect_text(all_pages(wang, "/tasks/passed?limit=2", "businessKey"), " |  | T");
}

Test(lists, somebody_who_was_away_opens_what_their_substitute_decided) {
    Site *site = office_open("start > wang(hidden=salary) > end");
    person(site, "sun");
    Client *wang =
        site_user(site, "wang", "{'substitute': 'sun', 'awayFrom': '2020-01-01T00:00:00Z'}");
    Json *request = starts(site, "'variables': {'days': 2, 'salary': 9}");
    does(site, request, "sun", "approve", NULL);
    expect_json(fetched(wang, "/tasks/passed"),
                "{'items': [{'assignee': 'sun', 'decision': 'approved'}]}");
    expect_text(
        json_print(test_arena(), json_get(fetched(wang, at_instance(request, "")), "variables")),
        "{\"days\":2,\"initiator\":\"li\"}");
}

Test(lists, a_recall_is_no_reject_and_a_resubmission_no_approval) {
    Site *site = office_open("start > wang(rejectTo=initiator) > end");
    Client *li = person(site, "li");
    Json *request = starts(site, "");
    expect_status(http_post(li, at_instance(request, "/recall"), "{'comment': 'A slip'}"), 200);
    expect_json(fetched(li, "/tasks"), "{'items': [{'isRecalled': true}]}");
    expect_json(fetched(li, "/instances?isRecalled=true"), "{'items': [{'status': 'returned'}]}");
    expect_text(listed(li, "/instances?status=returned&isRecalled=false", "id"), "");
    cr_assert(strstr(http_get(site->admin, "/instances/export.csv").body, ",\"Recalled\","));
    request = does(site, fetched(li, at_instance(request, "")), "li", "approve", NULL);
    expect_json(fetched(li, "/tasks/done?summary=true"), "{'items': [{'isSubmission': true}]}");
    does(site, request, "wang", "reject", "{'comment': 'No'}");
    expect_json(fetched(li, "/tasks"),
                "{'items': [{'instanceStatus': 'returned', 'isRecalled': false}]}");
}

Test(lists, a_full_width_space_is_a_space_in_a_search) {
    Site *site = office_open("start > wang > end");
    Client *wang = site_user(site, "wang", "{'name': 'Wang Fang'}");
    starts(site, "'name': 'Paris trip', 'businessKey': 'K'");
    expect_text(listed(wang, "/tasks?q=trip%E3%80%80paris", "businessKey"), "K");
    expect_text(listed(site->admin, "/instances?q=trip%E3%80%80paris", "businessKey"), "K");
    expect_text(listed(wang, "/people?q=Wang%E3%80%80Fang", "id"), "wang");
}
