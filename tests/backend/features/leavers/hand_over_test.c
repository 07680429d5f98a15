#include "tests/backend/features/requests/office.h"

#define HAND_OVER "/users/going/hand-over"

/* `heir` stands two levels below `going`, who has a task alone, one in a group of one, and one in a
 * group of two. */
static Site *company(void) {
    Site *site = office_open(
        "process sketch(name=Purchase); start > parallel:fork > going(name=Check onSelf=leaveOut),"
        " alone(assignee='' candidateGroups=seal), shared(assignee='' candidateGroups=desk) > parallel:join > end");
    person(site, "top");
    site_user(site, "going", "{'manager': 'top', 'groups': ['seal', 'desk']}");
    site_user(site, "mid", "{'manager': 'going', 'groups': ['desk']}");
    site_user(site, "heir", "{'manager': 'mid'}");
    site_user(site, "gone", "{'groups': ['seal'], 'hasLeft': true}");
    expect_status(
        http_put(site->admin, "/departments/plant",
                 "{'name': 'Plant', 'head': 'going', 'posts': {'clerk': ['going', 'mid']}}"),
        200);
    expect_status(http_put(site->admin, "/processes/sketch/access",
                           "{'owners': {'users': ['going'], 'departments': ['plant']}}"),
                  200);
    return site;
}

Test(hand_over, a_leaver_gives_up_everything) {
    Site *site = company();
    Client *admin = site->admin;
    starts(site, "");
    expect_status(http_put(admin, "/users/going", "{'hasLeft': true}"), 200);
    expect_json(fetched(admin, HAND_OVER),
                "{'taskCount': 2, 'tasks': [{'name': 'Check', 'processName': 'Purchase'}, {}],"
                " 'reports': [{'id': 'mid'}], 'departments': [{'name': 'Plant'}],"
                " 'posts': [{'detail': 'clerk'}], 'groups': [{'id': 'seal'}],"
                " 'processes': [{'name': 'Purchase'}], 'steps': [{'detail': 'Check'}]}");
    expect_json(http_post(admin, HAND_OVER, "{'to': 'heir'}").json, "{'moved': 2, 'failed': 0}");
    expect_json(fetched(admin, HAND_OVER), "{'taskCount': 0, 'reports': [], 'departments': [],"
                                           " 'posts': [], 'groups': [], 'processes': []}");
    expect_json(fetched(admin, "/users/heir"), "{'manager': 'top', 'groups': ['seal']}");
    expect_json(fetched(admin, "/users/mid"), "{'manager': 'heir'}");
    expect_json(fetched(admin, "/departments/plant"),
                "{'head': 'heir', 'posts': {'clerk': ['heir', 'mid']}}");
    expect_json(fetched(admin, "/processes/sketch/access"),
                "{'owners': {'users': ['heir'], 'departments': ['plant']}}");
    expect_text(
        listed(admin, "/audit-log?limit=6", "action"),
        "access.saved group.changed department.changed department.changed user.changed user.changed");

    expect_status(http_post(admin, HAND_OVER, "{'to': 'heir', 'parts': ['steps']}"), 200);
    expect_text(text_at(starts(site, ""), "tasks.0.assignee"), "heir");
}

Test(hand_over, a_process_that_names_a_deleted_group_or_department_is_handed_over_too) {
    Client *admin = company()->admin;
    const char *access = "/processes/sketch/access";
    expect_status(http_put(admin, "/groups/old", "{}"), 200);
    expect_status(http_put(admin, "/departments/old", "{'name': 'Old'}"), 200);
    expect_status(http_put(admin, access,
                           "{'owners': {'users': ['going'], 'departments': ['old']},"
                           " 'readers': {'groups': ['old']}}"),
                  200);
    expect_status(http_delete(admin, "/groups/old"), 204);
    expect_status(http_delete(admin, "/departments/old"), 204);
    expect_status(http_post(admin, HAND_OVER, "{'to': 'heir', 'parts': ['processes']}"), 200);
    expect_json(fetched(admin, access), "{'owners': {'users': ['heir'], 'departments': ['old']}}");
    expect_error(http_put(admin, access, "{'owners': {'groups': ['old']}}"), 422, "group_unknown");
}

Test(hand_over, somebody_who_stays_gives_up_only_tasks_and_what_is_left_has_a_name) {
    Site *site = company();
    starts(site, "'name': 'Two pumps'");
    expect_json(http_post(site->admin, HAND_OVER, "{'to': 'li'}").json,
                "{'moved': 0, 'parts': ['tasks'], 'failures': [{'name': 'Check',"
                " 'instanceName': 'Two pumps', 'error': {'code': 'self_approval'}}, {}]}");
    expect_json(fetched(site->admin, "/departments/plant"), "{'head': 'going'}");
    expect_status(http_post(site->admin, HAND_OVER, "{'to': 'mid', 'parts': ['reports']}"), 200);
    expect_json(fetched(site->admin, "/users/mid"), "{'manager': 'top'}");
    expect_json(fetched(site->admin, HAND_OVER), "{'taskCount': 2, 'reports': []}");
    expect_status(http_get(person(site, "top"), HAND_OVER), 403);
}
