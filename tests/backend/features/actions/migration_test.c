#include "tests/backend/features/requests/office.h"

#define FIRST_VERSION "start > manager > finance > end"

Test(migration, a_request_goes_on_in_the_newer_version) {
    Site *site = office_open(FIRST_VERSION);
    Json *request = starts(site, "");
    office_publish(site, "start > lead(assignee=manager) > legal > end");
    const char *path = at_instance(request, "/migrate");
    const char *plan = "{'mapping': {'manager': 'lead'}}";

    expect_error(http_post(site->admin, path, NULL), 422, "migration_strands_token");
    expect_error(http_post(person(site, "li"), path, plan), 403, "role_required");
    expect_json(expect_status(http_post(site->admin, TEXT("%s?dryRun=true", path), plan), 200),
                "{'version': 2}");
    expect_json(fetched(site->admin, at_instance(request, "")), "{'version': 1}");

    request = expect_status(http_post(site->admin, path, plan), 200);
    expect_json(does(site, request, "manager", "approve", NULL),
                "{'version': 2, 'tasks': [{'activityId': 'legal'}]}");
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"),
                "start migrate approve");
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM hi_process WHERE definition_id = %s",
                            text_at(request, "definitionId")),
                 1);
}

Test(migration, of_many_requests_each_has_its_own_result) {
    Site *site = office_open(FIRST_VERSION);
    starts(site, "");
    does(site, starts(site, ""), "manager", "approve", NULL);
    office_publish(site, "start > manager > legal > end");
    const char *outcomes = "{'items': [{'error': null},"
                           " {'error': {'code': 'migration_strands_token'}}], 'next': null}";
    const char *path = "/processes/sketch/migrate";
    const char *plan = "{'fromVersion': 1}";

    expect_json(expect_status(http_post(site->admin, TEXT("%s?dryRun=true", path), plan), 200),
                outcomes);
    expect_json(expect_status(http_post(site->admin, path, plan), 200), outcomes);
    expect_json(expect_status(http_post(site->admin, path,
                                        "{'fromVersion': 1, 'mapping': {'finance': 'legal'}}"),
                              200),
                "{'items': [{'error': null}]}");
    expect_json(expect_status(http_post(site->admin, path, plan), 200), "{'items': []}");
}

Test(migration, an_admin_sees_what_runs_on_each_version_and_its_nodes) {
    Site *site = office_open("start > manager > end");
    does(site, starts(site, ""), "manager", "approve", NULL);
    starts(site, "");
    starts(site, "");
    office_publish(site, "start > legal > end");
    starts(site, "");
    expect_json(fetched(site->admin, "/processes/running"),
                "{'items': [{'key': 'sketch', 'version': 2, 'requests': 1},"
                " {'version': 1, 'requests': 2}]}");
    expect_text(listed(site->admin, "/models/sketch/activities?version=1", "id"),
                "start manager end");
    expect_text(listed(site->admin, "/models/sketch/activities", "id"), "start legal end");
}
