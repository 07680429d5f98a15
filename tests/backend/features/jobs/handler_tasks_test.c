/* Handlers that are a person's task. */
#include "tests/backend/delivery/outside.h"
#include "tests/backend/harness/codes.h"

static Json *cancels(Site *site, const Json *request) {
    return expect_status(
        http_post(person(site, "li"), at_instance(request, "/cancel"), "{'comment': 'Off'}"), 200);
}

Test(handler_tasks, one_that_cannot_start_says_why_and_can_be_skipped_after_the_end) {
    Site *site = office_open("start > keys > boss > end; fetch(undoes=keys assignee=${porter})");
    Json *request = does(site, starts(site, ""), "keys", "approve", NULL);
    expect_json(cancels(site, request), "{'status': 'cancelled'}");
    expect_eventually(strstr(json_print(test_arena(), fetched(site->admin, "/jobs")), "porter"));
    Json *job = json_first(json_get(fetched(site->admin, "/jobs"), "items"));
    expect_json(job, "{'kind': 'timer', 'activityId': 'fetch'}");
    const char *skip = TEXT("/jobs/%s/skip", text_at(job, "id"));
    expect_status(http_post(site->admin, skip, "{'comment': 'Done by hand'}"), 204);
    cr_assert(!json_get(as_it_stands(site, request), "undoing"));
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'problems': []}");
}

Test(handler_tasks, closed_task_reads_with_the_copy_or_the_inputs_that_it_had) {
    Site *site = office_open("start > keys(input=floor:${room}) > boss > end; fetch(undoes=keys)");
    Json *request = starts(site, "'variables': {'room': 'A'}");
    const char *keys = at_task(request, "keys", "");
    request = does(site, request, "keys", "approve", NULL);
    request = does(site, request, "boss", "reject", "{'comment': 'No'}");
    const char *fetch = at_task(request, "fetch", "");
    does(site, request, "fetch", "approve", NULL);
    expect_json(fetched(person(site, "keys"), keys), "{'variables': {'floor': 'A'}}");
    expect_json(fetched(person(site, "fetch"), fetch), "{'variables': {'floor': 'A'}}");
}
