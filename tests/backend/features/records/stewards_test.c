/* Owners, readers and editors. */
#include "tests/backend/features/records/claims.h"
#include "tests/support/model_sketch.h"

Test(stewards, a_reader_sees_and_an_owner_mends_only_their_process) {
    Site *site = claims_open("");
    office_publish(site, "process other; start > boss > end");
    Client *reader = person(site, "reader");
    Client *owner = person(site, "owner");
    Json *claim = claims(site, "li", "A", "'amount': 5");
    Json *other = expect_status(http_post(site->admin, "/instances", "{'key': 'other'}"), 201);
    expect_status(http_get(reader, at_instance(claim, "")), 404);
    expect_status(http_get(reader, RECORDS), 403);

    grant(site, "{'owners': {'users': ['owner']}, 'readers': {'users': ['reader']}}");
    expect_json(fetched(reader, at_instance(claim, "")), "{'variables': {'amount': 5}}");
    expect_text(listed(reader, "/instances?view=all", "businessKey"), "A");
    expect_text(listed(reader, "/instances?view=involved", "businessKey"), "");
    expect_text(listed(reader, "/records", "key"), "sketch");
    expect_status(http_post(reader, at_instance(claim, "/suspend"), NULL), 403);
    expect_error(http_post(reader, at_instance(claim, "/comments"), "{'comment': 'x'}"), 403,
                 "not_a_participant");
    expect_status(http_post(reader, at_task(claim, "boss", "/approve"), NULL), 403);
    expect_status(http_put(owner, "/processes/sketch/access", "{}"), 403);

    expect_status(http_post(owner, at_instance(claim, "/suspend"), NULL), 200);
    expect_status(http_post(owner, at_instance(claim, "/resume"), NULL), 200);
    expect_status(http_patch(owner, at_instance(claim, "/variables"), "{'amount': 6}"), 200);
    expect_status(http_post(owner, at_task(claim, "boss", "/reassign"), "{'user': 'xu'}"), 200);
    claims_publish(site, "name=Newer");
    expect_status(http_post(owner, at_instance(claim, "/migrate"), NULL), 200);
    expect_text(found_where(owner, "amount = 6"), "A");
    expect_error(http_get(owner, "/processes/other/records"), 403, "not_a_reader");
    expect_status(http_post(owner, at_instance(other, "/suspend"), NULL), 404);
    expect_status(http_post(owner, at_instance(other, "/migrate"), NULL), 404);
    Json *own = expect_status(http_post(owner, "/instances", "{'key': 'other'}"), 201);
    expect_status(http_post(owner, at_instance(own, "/suspend"), NULL), 403);
    expect_status(http_patch(owner, at_instance(own, "/variables"), "{'a': 1}"), 403);

    grant(site, "{}");
    expect_status(http_get(owner, at_instance(claim, "")), 404);
    expect_text(listed(site->admin, "/audit-log?limit=2", "action"),
                "access.saved model.published");
}

Test(stewards, an_owner_asks_to_void_and_a_reader_does_not) {
    Site *site = claims_open("");
    grant(site, "{'owners': {'users': ['owner']}, 'readers': {'users': ['reader']}}");
    Json *claim = claims(site, "li", "A", "'amount': 5");
    does(site, does(site, claim, "boss", "approve", NULL), "last", "approve", NULL);
    const char *path = at_instance(claim, "/void");
    expect_status(http_post(person(site, "reader"), path, "{'comment': 'Twice'}"), 403);
    expect_status(http_post(person(site, "owner"), path, "{'comment': 'Twice'}"), 201);
}

Test(stewards, departments_limit_them_by_where_the_applicant_was) {
    Site *site = claims_open("");
    Client *reader = site_user(site, "reader", "{'department': 'legal', 'groups': ['finance']}");
    claims(site, "li", "A", "");
    claims(site, "wu", "B", "");
    Json *legal = claims(site, "xu", "C", "");
    site_user(site, "xu", "{'department': 'sales'}");
    grant(site, "{'readers': {'groups': ['finance'], 'departments': ['sales']}}");
    expect_text(listed(reader, RECORDS, "businessKey"), "B A");
    expect_text(listed(reader, "/instances", "businessKey"), "B A");
    expect_json(fetched(reader, RECORDS "/totals"), "{'count': 2}");
    expect_status(http_get(reader, at_instance(legal, "")), 404);

    grant(site, "{'owners': {'groups': ['finance'], 'ownDepartment': true}}");
    expect_text(listed(reader, RECORDS, "businessKey"), "C");
    expect_status(http_post(reader, at_instance(legal, "/suspend"), NULL), 200);
    expect_text(listed(site->admin, RECORDS "?department=sales", "businessKey"), "B A");
    const char *path = "/processes/sketch/access";
    expect_error(http_put(site->admin, path, "{'readers': {'groups': ['x']}}"), 422,
                 "group_unknown");
    expect_error(http_put(site->admin, path, "{'readers': {'users': ['x']}}"), 422, "user_unknown");
    expect_status(http_put(site->admin, "/processes/none/access", "{}"), 404);
}

Test(stewards, once_it_has_editors_no_other_designer_publishes) {
    Site *site = claims_open("");
    Client *editor = site_user(site, "editor", "{'roles': ['designer']}");
    Client *other = site_user(site, "other", "{'roles': ['designer']}");
    const char *path = "/models/publish";
    expect_status(http_post_xml(other, path, sketch_to_xml(test_arena(), "start > boss > end")),
                  201);
    grant(site, "{'editors': {'users': ['editor']}}");
    const char *xml = sketch_to_xml(test_arena(), "start > last > end");
    expect_error(http_post_xml(other, path, xml), 403, "not_an_editor");
    expect_json(fetched(other, "/models/sketch"), "{'version': 2}");
    expect_status(http_post_xml(editor, path, xml), 201);
    claims_publish(site, "");
}
