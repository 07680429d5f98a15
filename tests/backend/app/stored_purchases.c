#include "tests/backend/app/stored_purchases.h"

#include "tests/backend/features/lists/suppliers.h"
#include "tests/support/table_sketch.h"

#define JOBS "//external-job-api/acquire/jobs"
#define FORM                                                                                       \
    "<bf:form id='f'>{\"type\": \"default\", \"components\": ["                                    \
    "{\"type\": \"select\", \"key\": \"supplier\", \"list\": \"suppliers\"},"                      \
    "{\"type\": \"textfield\", \"key\": \"invoice\", \"unique\": true},"                           \
    "{\"type\": \"number\", \"key\": \"count\"},"                                                  \
    "{\"type\": \"expression\", \"key\": \"total\", \"resultType\": \"number\","                   \
    " \"expression\": \"=lookup(\\\"suppliers\\\", supplier).price * count\"}]}</bf:form>"
#define RULES                                                                                      \
    "<bf:draw ledger='budget' account='team' amount='=total'/>"                                    \
    "<bf:control id='reviewed' name='Reviewed' approvedBy='review' covers='count'/>"
#define MATRIX "total => approvers; < 100 => \"buyer\"; >= 100 => \"cfo\""
#define STEPS                                                                                      \
    "start(form=f) > service:book(topic=book out=room:room) >"                                     \
    " review(decision=matrix writes=none rejectTo=initiator) >"                                    \
    " inspector(atMost=3 writes=none) > end\n"                                                     \
    "service:release(topic=release undoes=book)"

static Response apply(Site *site, const char *invoice, int count) {
    return start_with(person(site, "li"), "purchase",
                      TEXT("{'supplier': 'acme', 'invoice': '%s', 'count': %d}", invoice, count));
}

/* By the index of fields. */
static Json *with_invoice(Site *site, const char *invoice) {
    const char *search = TEXT("/processes/purchase/records?where=invoice=%%22%s%%22", invoice);
    return fetched(site->admin, TEXT("/instances/%s", listed(site->admin, search, "id")));
}

static Json *take_jobs(Site *site, const char *topic, size_t count) {
    const char *body = TEXT(
        "{'topic': '%s', 'lockDuration': 'PT10M', 'workerId': 'w', 'numberOfTasks': 9}", topic);
    Json *jobs = expect_status(http_post(site->admin, JOBS, body), 200);
    cr_assert_eq(json_count(jobs), count, "%s", topic);
    return jobs;
}

static void complete(Site *site, const Json *job, const char *variables) {
    expect_status(http_post(site->admin, TEXT(JOBS "/%s/complete", text_at(job, "id")),
                            TEXT("{'workerId': 'w', 'variables': [%s]}", variables)),
                  204);
}

/* The room is named after the invoice. */
static Json *book_room(Site *site, const char *invoice) {
    complete(site, json_first(take_jobs(site, "book", 1)),
             TEXT("{'name': 'room', 'value': '%s'}", invoice));
    return with_invoice(site, invoice);
}

static Json *booked(Site *site, const char *invoice, int count) {
    expect_status(apply(site, invoice, count), 201);
    return book_room(site, invoice);
}

static Json *inspect(Site *site, Json *request, int passes) {
    for (int pass = 0; pass < passes; pass++) {
        request = does(site, request, "inspector", "approve", NULL);
    }
    return request;
}

static void expect_budget(Site *site, const char *sums) {
    expect_json(fetched(site->admin, "/ledgers/budget/accounts/team"), sums);
}

void purchases_begin(Site *site) {
    suppliers_add(site);
    supplier_put(site, "acme", "{'name': '顶点', 'price': 10}");
    expect_status(http_put(site->admin, "/ledgers/budget", "{'name': 'Budget'}"), 200);
    expect_status(
        http_post(site->admin, "/ledgers/budget/entries", "{'account': 'team', 'amount': 1000}"),
        201);
    for (const char *const *user = PARAMS("buyer", "cfo", "inspector"); *user; user++) {
        person(site, *user);
    }
    office_publish(site, TEXT("process purchase(extension=`%s%s`)\n%s", FORM RULES,
                              table_to_extension(test_arena(), "matrix", "", MATRIX), STEPS));

    inspect(site, does(site, booked(site, "bought", 1), "buyer", "approve", NULL), 3);
    inspect(site, does(site, booked(site, "inspected", 2), "buyer", "approve", NULL), 1);
    does(site, booked(site, "returned", 4), "buyer", "reject", "{'comment': 'No'}");
    expect_status(http_post(person(site, "li"), at_instance(booked(site, "dropped", 3), "/cancel"),
                            "{'comment': 'Off'}"),
                  200);
    supplier_put(site, "acme", "{'name': '顶点', 'price': 30}");
}

static const char *room_of(const Json *job) {
    JSON_EACH (variable, json_get(job, "variables")) {
        if (string_equals(text_at(variable, "name"), "room")) {
            return text_at(variable, "value");
        }
    }
    return "";
}

/* Each handler has what its step answered before the backup. */
static void release_rooms(Site *site) {
    JSON_EACH (job, take_jobs(site, "release", 2)) {
        expect_json(with_invoice(site, room_of(job)),
                    TEXT("{'id': '%s', 'undoing': [{'handlerId': 'release'}]}",
                         text_at(job, "processInstanceId")));
        complete(site, job, "");
    }
    cr_assert(!json_get(with_invoice(site, "dropped"), "undoing"));
}

static void expect_bought(const Json *request, int total, const char *reviewer) {
    expect_json(request, TEXT("{'status': 'completed', 'variables': {'total': %d},"
                              " 'controls': [{'state': 'met', 'approvals': [{'user': '%s'}]}]}",
                              total, reviewer));
}

void purchases_carry_on(Site *site) {
    expect_budget(site, "{'granted': 1000, 'reserved': 60, 'spent': 10}");
    expect_bought(with_invoice(site, "bought"), 10, "buyer");
    expect_error(apply(site, "bought", 1), 409, "value_in_use");
    expect_error(apply(site, "returned", 1), 409, "value_in_use");

    /* It has two passes left, and keeps the price that it read. */
    expect_bought(inspect(site, with_invoice(site, "inspected"), 2), 20, "buyer");

    /* It reads the new price, and is not booked again until its room is released. */
    does(site, with_invoice(site, "returned"), "li", "approve", NULL);
    take_jobs(site, "book", 0);
    release_rooms(site);
    Json *request = does(site, book_room(site, "returned"), "cfo", "approve", NULL);
    expect_bought(inspect(site, request, 3), 120, "cfo");

    expect_budget(site, "{'reserved': 0, 'spent': 150}");
    expect_json(fetched(site->admin, "/processes/purchase/records/totals"),
                "{'count': 3, 'sums': {'total': 150}}");
    expect_status(apply(site, "dropped", 1), 201);
}
