#include "tests/brokers/stories.h"

void broker_pays(const TestBroker *broker, const char *key, const char *more) {
    const char *body = json_from_quotes(test_arena(), payment(key, more));
    broker->send(body, strlen(body));
}

void await_connection(Site *site, bool is_connected) {
    expect_eventually(json_get_bool(json_at(fetched(site->admin, "/integration"), "brokers.0"),
                                    "connected") == is_connected);
}

/* Duplicate, early, late, ambiguous and malformed ones, none of which blocks those behind it. */
void story_of_payments(Site *site, const TestBroker *broker) {
    office_publish(site, ORDER "\nprocess twin\nstart > receive:payment(message=paid) > end");
    starts_order(site, "late");
    time_passes(site);
    expect_eventually(count_moves(site) == 1);
    Json *twice = starts_order(site, "twice");
    starts_order(site, "both");
    expect_status(http_post(site->admin, "/instances", "{'key': 'twin', 'businessKey': 'both'}"),
                  201);
    Json *last = starts_order(site, "last");

    broker_pays(broker, "twice", "'messageId': 'm1', 'correlationId': 'trace-1'");
    broker_pays(broker, "twice", "'messageId': 'm1'");
    broker_pays(broker, "early", "");
    broker_pays(broker, "late", "");
    broker_pays(broker, "both", "");
    broker->send("\xFF\0<paid/>", 9);
    broker->send("", 0);
    broker_pays(broker, "last", "'colour': 'red'");
    broker_pays(broker, "last", "");
    expect_eventually(string_equals(open_steps(site, last), "ship"));

    expect_json(json_at(fetched(site->admin, at_instance(twice, "/audit")), "items.1.details"),
                "{'messageId': 'm1', 'correlationId': 'trace-1'}");
    expect_json(fetched(site->admin, "/dead-letters"),
                "{'items': [{'kind': 'unreadable', 'error': {'code': 'field_unknown'}},"
                " {'kind': 'unreadable'}, {'kind': 'unreadable', 'content': {'text': '��<paid/>'}},"
                " {'error': {'code': 'ambiguous_correlation'}}, {'error': {'code': 'too_late'}}]}");
    Json *early = starts_order(site, "early");
    expect_eventually(string_equals(open_steps(site, early), "ship"));
    cr_assert_eq(count_moves(site), 4);
}

void story_of_a_race_with_timers(Site *site, const TestBroker *broker) {
    enum {
        COUNT = 40
    };
    office_publish(site, ORDER);
    for (int i = 0; i <= COUNT; i++) {
        starts_order(site, TEXT("A-%d", i));
    }
    broker_pays(broker, TEXT("A-%d", COUNT), "");
    expect_eventually(count_moves(site) == 1);
    site_sql(site, "UPDATE ru_wait SET due_at_ms = UNIX_TIMESTAMP(NOW(3)) * 1000 + RAND(1) * 600"
                   " WHERE kind = 'timer'");
    expect_eventually(count_moves(site) > 1);
    for (int i = 0; i < COUNT; i++) {
        broker_pays(broker, TEXT("A-%d", i), "");
    }
    /* Each payment has opened a task, or is a dead letter whose order was dropped. */
    expect_eventually(site_count(site, "SELECT (SELECT COUNT(*) FROM ru_task)"
                                       " + (SELECT COUNT(*) FROM ru_message WHERE is_dead)") ==
                      COUNT + 1);
    cr_assert_eq(count_moves(site), COUNT + 1);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM hi_process WHERE ended_at_ms IS NOT NULL"),
                 (int64_t)count_items(site, "/dead-letters"));
}

void story_of_events(Site *site, const TestBroker *broker) {
    office_publish(site, "start > a > end");
    const char *endpoint =
        TEXT("{'broker': 'bank', 'destination': '%s', 'events': ['instance.*', 'task.c*']}",
             broker->events);
    expect_status(http_put(site->admin, "/endpoints/events", endpoint), 200);
    does(site, starts(site, ""), "a", "approve", NULL);
    for (const char *const *type =
             PARAMS("instance.started", "task.created", "task.completed", "instance.ended");
         *type; type++) {
        const char *event = NULL;
        expect_eventually((event = broker->receive()));
        expect_text(text_at(json_parse_stored(test_arena(), event), "type"), *type);
    }
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_outbox") == 0);
}

/* It is a dead letter at once, and those that were sent with it arrive. */
void story_of_an_event_that_is_too_large(Site *site, const TestBroker *broker, int size) {
    office_publish(site, "start > a > end");
    const char *endpoint = TEXT(
        "{'broker': 'bank', 'destination': '%s', 'events': ['instance.started'], 'paused': true}",
        broker->events);
    expect_status(http_put(site->admin, "/endpoints/events", endpoint), 200);
    for (const char *const *key = PARAMS("before", "large", "after"); *key; key++) {
        starts_order(site, *key);
    }
    site_sql(site,
             "UPDATE ru_outbox SET body = JSON_SET(body, '$.comment', REPEAT('x', %d))"
             " WHERE JSON_VALUE(body, '$.instance.businessKey') = 'large'",
             size);
    expect_status(http_patch(site->admin, "/endpoints/events", "{'paused': false}"), 200);
    expect_eventually((time_passes(site), site_count(site, "SELECT COUNT(*) FROM ru_outbox") == 1));
    expect_json(fetched(site->admin, "/dead-letters"),
                "{'items': [{'error': {'code': 'delivery_refused'}}]}");
    const char *event = NULL;
    expect_eventually((event = broker->receive()) && strstr(event, "after"));
}
