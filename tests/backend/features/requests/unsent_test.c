#include <string.h>

#include "tests/backend/features/requests/office.h"

#define BODY "{'key': 'sketch', 'name': 'Trip', 'variables': {'amount': 19.90}}"

Test(unsent, it_is_kept_for_its_author_alone) {
    Site *site = office_open("process sketch(name=Claim)\nstart > boss > end");
    Client *li = person(site, "li");
    expect_status(http_put(li, "/unsent-requests/a", "{'key': 'sketch', 'variables': {}}"), 204);
    expect_status(http_put(li, "/unsent-requests/a", BODY), 204);
    expect_json(
        fetched(li, "/unsent-requests"),
        "{'items': [{'id': 'a', 'key': 'sketch', 'processName': 'Claim', 'name': 'Trip'}]}");
    expect_text(listed(li, "/unsent-requests?key=other", "id"), "");

    expect_text(listed(site->admin, "/unsent-requests?user=li", "id"), "");
    expect_error(http_get(site->admin, "/unsent-requests/a"), 404, "unsent_request_not_found");
    expect_error(http_get(person(site_open(), "li"), "/unsent-requests/a"), 404,
                 "unsent_request_not_found");
    expect_status(http_delete(site->admin, "/unsent-requests/a"), 204);
    cr_assert(strstr(http_get(li, "/unsent-requests/a").body, "{\"amount\":19.90}"));

    expect_status(http_delete(li, "/unsent-requests/a"), 204);
    expect_text(listed(li, "/unsent-requests", "id"), "");
}

Test(unsent, it_needs_a_process_that_one_may_start_and_room) {
    Site *site = office_open("process sketch(candidateStarterUsers=li)\nstart > boss > end");
    Client *li = person(site, "li");
    expect_status(http_put(person(site, "wang"), "/unsent-requests/a", BODY), 403);
    expect_error(http_put(li, "/unsent-requests/a", "{'key': 'other', 'variables': {}}"), 404,
                 "definition_not_found");
    for (int i = 0; i < 100; i++) {
        expect_status(http_put(li, TEXT("/unsent-requests/%d", i), BODY), 204);
    }
    expect_error(http_put(li, "/unsent-requests/a", BODY), 422, "too_many_unsent_requests");
    expect_status(http_put(li, "/unsent-requests/0", BODY), 204);
}
