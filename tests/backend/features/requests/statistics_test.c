#include "tests/backend/features/records/claims.h"

#define FIGURES "/processes/sketch/statistics"

static const char *having(Client *client, const char *query) {
    return listed(client, TEXT("/instances?view=overseen&key=sketch&%s", query), "businessKey");
}

Test(dashboard, each_figure_leads_to_its_requests) {
    Site *site = office_open("start > manager > finance > end");
    Json *request = does(site, starts(site, "'businessKey': 'A'"), "manager", "approve", NULL);
    request = does(site, request, "finance", "reject", "{'comment': 'no'}");
    does(site, request, "manager", "approve", NULL);
    starts(site, "'businessKey': 'B'");
    expect_json(fetched(site->admin, FIGURES),
                TEXT("{'instances': 2, 'items': ["
                     "{'activityId': 'manager', 'finished': 2, 'rejected': 0, 'open': 1},"
                     " {'activityId': 'finance', 'finished': 1, 'rejected': 1, 'open': 1,"
                     " 'longestWaitIn': '%s'}]}",
                     text_at(request, "id")));
    expect_text(having(site->admin, "having=reject"), "A");
    expect_text(having(site->admin, "having=reject&step=manager"), "");
    expect_text(having(site->admin, "having=decision&step=manager"), "A");
    expect_text(having(site->admin, "having=open-task&step=manager"), "B");
    expect_text(having(site->admin, "having=open-task"), "B A");
    expect_text(having(site->admin, "having=dead-job"), "");
    expect_status(http_get(person(site, "li"), FIGURES), 403);
    expect_text(having(person(site, "li"), ""), "");
}

Test(dashboard, it_keeps_the_steps_of_earlier_versions_and_tasks_older_than_the_period) {
    Site *site = office_open("start > manager(name=First) > finance(name=Books) > end");
    does(site, starts(site, ""), "manager", "approve", NULL);
    office_publish(site, "start > manager(name=Lead) > finance(name=Accounts) > unused > end");
    office_publish(site, "start > manager(name=Head) > end");
    expect_json(fetched(site->admin, FIGURES),
                "{'items': [{'name': 'Head', 'finished': 1, 'retired': false},"
                " {'name': 'Accounts', 'open': 1, 'retired': true}]}");
    expect_json(fetched(site->admin, FIGURES "?from=2090-01-01T00:00:00Z"),
                "{'instances': 0, 'items': [{'finished': 0}, {'open': 1}]}");
}

Test(dashboard, a_returned_request_waits_at_the_start) {
    Site *site = office_open("start(name=Claim) > manager > end");
    does(site, starts(site, ""), "manager", "reject", "{'comment': 'no'}");
    expect_json(fetched(site->admin, FIGURES),
                "{'items': [{'name': 'Claim', 'open': 1, 'retired': false}, {'rejected': 1}]}");
}

Test(dashboard, it_counts_past_ten_thousand_requests) {
    Site *site = office_open("start > manager > end");
    const char *id = text_at(does(site, starts(site, ""), "manager", "approve", NULL), "id");
    site_sql(
        site,
        "INSERT INTO hi_process (instance_id, number, tenant, process_key, definition_id,"
        " status, started_at_ms) SELECT instance_id - seq * 1024 - 1, number, tenant, process_key,"
        " definition_id, status, started_at_ms FROM hi_process, seq_1_to_10000 WHERE instance_id = %s",
        id);
    const Json *figures = fetched(site->admin, FIGURES);
    site_sql(site, "DELETE FROM hi_process WHERE tenant = %s AND instance_id <> %s", site->tenant,
             id);
    expect_json(figures, "{'instances': 10001, 'items': [{'finished': 1}]}");
}

Test(dashboard, an_owner_counts_only_what_they_may_see) {
    Site *site = claims_open("");
    Client *owner = person(site, "owner");
    claims(site, "li", "A", "");
    claims(site, "wu", "B", "");
    claims(site, "xu", "C", "");
    claims(site, "owner", "D", "");
    grant(
        site,
        "{'owners': {'users': ['owner'], 'departments': ['sales']}, 'readers': {'users': ['reader']}}");
    expect_json(fetched(owner, FIGURES), "{'instances': 2, 'items': [{'open': 2}, {'open': 0}]}");
    expect_text(having(owner, "having=open-task&step=boss"), "B A");
    expect_text(listed(owner, "/records?owned=true", "key"), "sketch");
    expect_text(listed(person(site, "reader"), "/records?owned=true", "key"), "");
    expect_status(http_get(person(site, "reader"), FIGURES), 403);
    expect_status(http_get(owner, "/processes/other/statistics"), 403);
}
