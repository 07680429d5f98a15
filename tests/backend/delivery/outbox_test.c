#include <signal.h>

#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"

#define TWO_STEPS "start > a > b > end"
#define INSTANCE_EVENTS "'events': ['instance.*']"

static int64_t count_unsent(Site *site) {
    return site_count(site,
                      "SELECT COUNT(*) FROM ru_outbox WHERE tenant = %s AND due_at_ms IS NOT NULL",
                      site->tenant);
}

static int64_t most_attempts(Site *site) {
    return site_count(site, "SELECT MAX(attempts) FROM ru_outbox WHERE tenant = %s", site->tenant);
}

static Json *runs_to_its_end(Site *site) {
    return does(site, does(site, starts(site, ""), "a", "approve", NULL), "b", "approve", NULL);
}

Test(outbox, events_tell_the_story_in_order_with_its_status) {
    Site *site = office_open(TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", "'events': ['instance.*', 'task.c*']");
    Json *request = does(site, starts_order(site, "A-1"), "a", "approve", NULL);
    expect_status(http_post(person(site, "b"), at_task(request, "b", "/reject"),
                            "{'comment': 'x', 'targets': ['nowhere']}"),
                  422);
    request = does(site, request, "b", "reject", "{'comment': 'Too dear'}");
    does(site, request, "a", "refuse", "{'comment': 'no'}");
    expect_eventually(count_unsent(site) == 0);
    expect_text(accepted(hook, "type"),
                "instance.started task.created task.completed task.created instance.rejected"
                " task.completed task.created task.completed instance.ended");
    expect_json(received(hook, 4)->json,
                "{'actor': 'b', 'comment': 'Too dear', 'seq': 3,"
                " 'instance': {'businessKey': 'A-1', 'status': 'returned'}}");
    expect_json(received(hook, 8)->json, "{'instance': {'status': 'refused'}}");
}

static const char *long_comment(void) {
    GString *comment = arena_string_buffer(test_arena());
    for (int i = 0; i < 10000; i++) {
        g_string_append(comment, "好");
    }
    return comment->str;
}

/* The types of the events that hold all of it, with spaces between. */
static const char *events_quoting(Site *site, const char *comment) {
    const Result *types = site_sql(site,
                                   "SELECT JSON_VALUE(body, '$.type') FROM ru_outbox"
                                   " WHERE tenant = %s AND INSTR(body, %s) ORDER BY seq, id",
                                   site->tenant, comment);
    return strings_join(test_arena(), only_column(types), " ");
}

Test(outbox, a_long_comment_is_not_copied_into_every_event) {
    Site *site =
        office_open("start > a > sign(times=600 assignee=b onDuplicate=keep onReject=group) > end");
    receiver_register(site, "hook",
                      "'events': ['instance.*', 'task.*', 'notice.*'], 'paused': true");
    person(site, "b");
    person(site, "c");
    const char *comment = long_comment();
    const char *body = TEXT("{'comment': '%s'}", comment);
    Json *request = does(site, starts(site, ""), "a", "approve", body);
    expect_text(events_quoting(site, comment), "task.completed");

    expect_status(http_post(person(site, "li"), at_instance(request, "/copy"),
                            TEXT("{'users': ['b', 'c'], 'comment': '%s'}", comment)),
                  200);
    expect_status(http_post(person(site, "li"), at_instance(request, "/cancel"), body), 200);
    expect_text(events_quoting(site, comment), "task.completed instance.copied instance.ended");
}

Test(outbox, each_call_is_signed_as_standard_webhooks_says) {
    Site *site = office_open(TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", INSTANCE_EVENTS ", 'headers': {'X-Key': 'k'}");
    starts_order(site, "订单 1");
    const Received *call = received(hook, 0);
    const char *id = text_at(call->headers, "webhook-id");
    expect_text(id, text_at(call->json, "id"));
    expect_text(text_at(call->headers, "x-key"), "k");

    gsize length = 0;
    g_autofree guchar *key = g_base64_decode(receiver_secret(hook) + strlen("whsec_"), &length);
    g_autoptr(GHmac) hmac = g_hmac_new(G_CHECKSUM_SHA256, key, length);
    const char *content =
        TEXT("%s.%s.%s", id, text_at(call->headers, "webhook-timestamp"), call->body);
    g_hmac_update(hmac, (const guchar *)content, -1);
    guint8 digest[32];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    g_autofree char *signature = g_base64_encode(digest, sizeof digest);
    expect_text(text_at(call->headers, "webhook-signature"), TEXT("v1,%s", signature));
}

Test(outbox, a_passing_failure_is_retried_and_nothing_overtakes_it) {
    Site *site = office_open(TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", INSTANCE_EVENTS ", 'timeoutMs': 1500");
    receiver_answers(hook, 0, "");
    runs_to_its_end(site);
    expect_eventually(most_attempts(site) >= 1);
    static const int STATUSES[] = {408, 429, 500, 503};
    for (size_t i = 0; i < G_N_ELEMENTS(STATUSES); i++) {
        receiver_answers(hook, STATUSES[i], "");
        expect_eventually(
            (time_passes(site), site_count(site,
                                           "SELECT COUNT(*) FROM ru_outbox WHERE tenant = %s"
                                           " AND failure LIKE %s",
                                           site->tenant, TEXT("%%HTTP %d%%", STATUSES[i]))));
    }
    expect_json(fetched(site->admin, "/endpoints/hook"),
                "{'pending': 2, 'dead': 0, 'error': {'code': 'delivery_failed'}}");
    receiver_answers(hook, 200, "");
    expect_eventually((time_passes(site), count_unsent(site) == 0));
    expect_text(accepted(hook, "type"), "instance.started instance.ended");
    expect_text(text_at(received(hook, 0)->json, "id"), text_at(received(hook, 3)->json, "id"));
}

Test(outbox, retry_after_is_kept_and_the_last_attempt_leaves_a_dead_letter) {
    Site *site = office_open(TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", INSTANCE_EVENTS);
    receiver_answers(hook, 429, "");
    receiver_adds_header(hook, "Retry-After: 1800");
    starts(site, "");
    expect_eventually(most_attempts(site) == 1);
    cr_assert_gt(
        site_count(site, "SELECT due_at_ms FROM ru_outbox WHERE tenant = %s", site->tenant),
        g_get_real_time() / 1000 + 1500 * 1000L);
    site_sql(site, "UPDATE ru_outbox SET attempts = 34 WHERE tenant = %s", site->tenant);
    time_passes(site);
    expect_eventually(count_items(site, "/dead-letters") == 1);
}

Test(outbox, another_refusal_is_a_dead_letter_at_once_to_retry_or_discard) {
    Site *site = office_open(TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", INSTANCE_EVENTS);
    receiver_answers(hook, 404, "no such hook");
    runs_to_its_end(site);
    starts(site, "");
    expect_eventually(count_unsent(site) == 0);
    cr_assert_eq(receiver_count(hook), 3);
    Json *letters = json_get(fetched(site->admin, "/dead-letters?kind=event"), "items");
    cr_assert(strstr(text_at(letters, "0.error.message"), "HTTP 404 no such hook"));
    expect_text(listed(site_user(site, "bank", "{'roles': ['service']}"), "/dead-letters", "id"),
                "");

    receiver_answers(hook, 200, "");
    const char *newest = TEXT("/dead-letters/%s", text_at(letters, "0.id"));
    expect_status(http_delete(site_open()->admin, newest), 404);
    expect_status(http_delete(site->admin, newest), 204);
    expect_status(
        http_post(site->admin, TEXT("/dead-letters/%s/retry", text_at(letters, "2.id")), NULL),
        202);
    expect_json(expect_status(http_post(site->admin, "/dead-letters/retry", NULL), 200),
                "{'queued': 1}");
    expect_eventually(count_unsent(site) == 0);
    expect_text(accepted(hook, "type"), "instance.started instance.ended");
}

Test(outbox, a_hanging_endpoint_delays_no_other) {
    enum {
        COUNT = 40
    };
    Site *site = office_open(TWO_STEPS);
    Receiver *hanging = receiver_register(site, "a", INSTANCE_EVENTS ", 'timeoutMs': 120000");
    Receiver *sound = receiver_register(site, "b", INSTANCE_EVENTS);
    receiver_answers(hanging, 0, "");
    for (int i = 0; i < COUNT; i++) {
        starts(site, "");
    }
    received(hanging, 0);
    received(sound, COUNT - 1);
    expect_text(accepted(hanging, "type"), "");
}

Test(outbox, a_paused_endpoint_keeps_its_events_and_a_removed_one_leaves_dead_letters) {
    Site *site = office_open(TWO_STEPS);
    Receiver *kept = receiver_register(site, "kept", INSTANCE_EVENTS ", 'paused': true");
    receiver_register(site, "gone", INSTANCE_EVENTS ", 'paused': true");
    starts(site, "");
    expect_status(http_delete(site->admin, "/endpoints/gone"), 204);
    expect_eventually(string_equals(listed(site->admin, "/dead-letters", "endpoint"), "gone"));
    cr_assert_eq(receiver_count(kept), 0);
    expect_status(
        http_put(site->admin, "/endpoints/kept", TEXT("{'url': '%s'}", receiver_url(kept))), 200);
    received(kept, 0);
}

Test(outbox, two_servers_send_each_event_once_and_in_order) {
    enum {
        COUNT = 30
    };
    Site *site = site_open_private(NULL);
    Site *second = site_open_beside(site);
    office_publish(site, TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", "'events': ['instance.*', 'task.c*']");
    for (int i = 0; i < COUNT; i++) {
        does(site, does(second, starts(site, ""), "a", "approve", NULL), "b", "approve", NULL);
    }
    expect_eventually(count_unsent(site) == 0);
    Json *stories = json_new_object(test_arena());
    for (size_t i = 0; i < receiver_count(hook); i++) {
        const Json *event = received(hook, i)->json;
        const char *so_far = json_get_string(stories, text_at(event, "instance.id"));
        const char *story = TEXT("%s%s ", so_far ? so_far : "", text_at(event, "type"));
        json_set(test_arena(), stories, text_at(event, "instance.id"),
                 json_new_string(test_arena(), story));
    }
    cr_assert_eq(json_count(stories), COUNT);
    JSON_EACH (story, stories) {
        expect_text(json_string(story), "instance.started task.created task.completed task.created"
                                        " task.completed instance.ended ");
    }
}

Test(outbox, what_a_killed_server_was_sending_is_sent_again_under_its_id) {
    Site *site = site_open_private(NULL);
    office_publish(site, TWO_STEPS);
    Receiver *hook = receiver_register(site, "hook", INSTANCE_EVENTS ", 'timeoutMs': 120000");
    receiver_answers(hook, 0, "");
    starts(site, "");
    const Received *first = received(hook, 0);
    site_stop(site, SIGKILL);
    receiver_answers(hook, 200, "");
    site_sql(site, "UPDATE ru_outbox SET due_at_ms = 1");
    site_start(site);
    expect_text(received(hook, 1)->body, first->body);
}

Test(outbox, a_notice_goes_to_each_person_asked_with_a_link_to_the_task) {
    Site *site = office_open("start > a(candidateGroups=clerks) > end");
    site_user(site, "wang", "{'groups': ['clerks'], 'language': 'zh-CN'}");
    site_user(site, "zhao", "{'groups': ['clerks']}");
    Receiver *chat = receiver_register(site, "chat", "'events': ['notice.*']");
    Json *request = starts(site, "'name': 'Desk', 'variables': {'salary': 12345}");
    expect_status(http_post(person(site, "li"), at_instance(request, "/urge"), NULL), 200);
    expect_status(http_post(site_sign_in(site, "wang"), at_task(request, "a", "/approve"), NULL),
                  200);
    expect_eventually(count_unsent(site) == 0);
    expect_text(accepted(chat, "recipient.id"), "wang zhao wang zhao li");
    expect_text(accepted(chat, "subject"),
                "待办：Desk To do: Desk 催办：Desk Reminder: Desk Completed: Desk");
    expect_text(text_at(received(chat, 0)->json, "link"),
                TEXT("%s/app%s", site->url, at_task(request, "a", "")));
    cr_assert_null(strstr(received(chat, 0)->body, "salary"));
}

Test(outbox, a_failed_vote_is_told_with_the_reasons_against) {
    for (const char *const *policy = PARAMS("initiator", "refuse"); *policy; policy++) {
        Site *site = office_open(TEXT("start > vote(name=Board each=signers onReject=vote onFail=%s"
                                      " passCondition=${nrOfRejected == 0}) > end",
                                      *policy));
        Json *request = starts(site, "'variables': {'signers': ['wang', 'zhao']}");
        Receiver *chat =
            receiver_register(site, "chat", "'events': ['notice.returned', 'notice.ended']");
        does(site, request, "wang", "reject", "{'comment': 'Too dear'}");
        does(site, request, "zhao", "approve", "{'comment': 'Splendid'}");
        const char *told = "The vote failed at “Board”.\nAgainst: wang: Too dear";
        const char *text = text_at(received(chat, 0)->json, "text");
        cr_assert(strstr(text, told) && !strstr(text, "Splendid") && !strstr(text, "zhao"), "%s",
                  text);
        Response trail = http_get(person(site, "li"), at_instance(request, "/audit.csv"));
        cr_assert(strstr(trail.body, told), "%s", trail.body);
        expect_json(fetched(person(site, "li"), at_instance(request, "/page")),
                    string_equals(*policy, "refuse")
                        ? "{'returned': null}"
                        : "{'returned': {'action': 'failed-vote', 'by': null, 'comment': null,"
                          " 'against': [{'user': 'wang', 'comment': 'Too dear'}]}}");
    }
}

Test(outbox, a_models_listener_is_an_event) {
    Site *site =
        office_open("start > a(extension=`<bf:listener event=\"end\" topic=\"booked\"/>`) > end");
    Receiver *hook = receiver_register(site, "hook", "'events': ['listener.booked']");
    does(site, starts(site, ""), "a", "approve", NULL);
    expect_json(received(hook, 0)->json, "{'type': 'listener.booked', 'activityId': 'a'}");
}
