/* Messages that race with each other, with their wait and with its timer, on two servers. */
#include "tests/backend/delivery/outside.h"
#include "tests/backend/delivery/receiver.h"

enum {
    ROUNDS = 40,
    TWINS = 6,
};

static Site *sites[2];

static Site *open_two(const char *sketch) {
    sites[0] = site_open_private(NULL);
    sites[1] = site_open_beside(sites[0]);
    office_publish(sites[0], sketch);
    return sites[0];
}

static Posting paying(int server, const char *key, const char *more) {
    return (Posting){sites[server % 2]->admin, "/process-messages", .body = payment(key, more)};
}

Test(races, a_message_and_its_wait_always_meet) {
    Site *site = open_two(ORDER);
    for (int round = 0; round < ROUNDS; round++) {
        const char *key = TEXT("A-%d", round);
        Posting calls[2];
        calls[round % 2] = paying(1, key, "");
        calls[1 - round % 2] = (Posting){
            site->admin, "/instances", .body = TEXT("{'key': 'sketch', 'businessKey': '%s'}", key)};
        send_together(calls, 2);
        cr_assert_eq(count_status(calls, 2, 200) + count_status(calls, 2, 202), 1);
    }
    expect_eventually(count_moves(site) == ROUNDS);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_message"), 0);
}

Test(races, of_twins_one_counts_whether_on_time_early_or_late) {
    Site *site = open_two("start > receive:a(message=paid) > receive:b(message=paid) > end");
    for (int round = 0; round < ROUNDS / 4; round++) {
        const char *key = TEXT("A-%d", round);
        static const int STATUSES[] = {202, 200, 410};
        for (int turn = 0; turn < 3; turn++) {
            if (turn == 1) {
                starts_order(site, key);
                expect_eventually(count_moves(site) == 2 * round + 1);
            }
            Posting calls[TWINS];
            for (int i = 0; i < TWINS; i++) {
                calls[i] = paying(i, key, TEXT("'messageId': '%d-%d'", round, turn));
            }
            send_together(calls, TWINS);
            size_t repeats = 0;
            for (int i = 0; i < TWINS; i++) {
                bool is_repeat = strstr(calls[i].response.body, "\"duplicate\"");
                repeats += is_repeat;
                expect_status(calls[i].response, is_repeat ? 200 : STATUSES[turn]);
            }
            cr_assert_eq(repeats, turn == 2 ? 0 : TWINS - 1);
        }
    }
    cr_assert_eq(count_moves(site), 2 * (ROUNDS / 4));
    cr_assert_eq(count_items(site, "/dead-letters"), ROUNDS / 4);
}

Test(races, exactly_one_of_timer_and_message_wins) {
    Site *site = open_two(ORDER);
    Json *orders[ROUNDS];
    Posting calls[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        orders[i] = starts_order(site, TEXT("A-%d", i));
        calls[i] = paying(i, TEXT("A-%d", i), "");
    }
    /* The payments arrive while the timers are being fired. */
    site_sql(site, "UPDATE ru_wait SET due_at_ms = UNIX_TIMESTAMP(NOW(3)) * 1000 + RAND(1) * 400"
                   " WHERE kind = 'timer'");
    expect_eventually(count_moves(site) > 0);
    send_together(calls, ROUNDS);
    for (int i = 0; i < ROUNDS; i++) {
        bool is_late = calls[i].response.status == 410;
        expect_status(calls[i].response, is_late ? 410 : 200);
        expect_json(as_it_stands(site, orders[i]),
                    is_late ? "{'endActivityId': 'dropped', 'tasks': []}"
                            : "{'timers': [], 'tasks': [{'activityId': 'ship'}]}");
    }
    cr_assert_eq(count_moves(site), ROUNDS);
    cr_assert_eq(count_items(site, "/dead-letters"), count_status(calls, ROUNDS, 410));
}

Test(races, what_expires_is_announced_once) {
    enum {
        COUNT = 200
    };
    Site *site = open_two(ORDER);
    Receiver *refunds = receiver_register(site, "refunds", "'events': ['message.dead']");
    for (int i = 0; i < COUNT; i++) {
        expect_status(pays(site, TEXT("A-%d", i), ""), 202);
    }
    site_sql(site, "UPDATE ru_message SET due_at_ms = 1,"
                   " document = JSON_SET(document, '$.expiresAt', '2001-01-01T00:00:00Z')");
    /* A new wait wakes its server's inbox. */
    for (int i = 0; i < 2; i++) {
        const char *body = TEXT("{'key': 'sketch', 'businessKey': 'B-%d'}", i);
        expect_status(http_post(sites[i]->admin, "/instances", body), 201);
    }
    expect_eventually(site_count(site, "SELECT (SELECT COUNT(*) FROM ru_message WHERE NOT is_dead)"
                                       " + (SELECT COUNT(*) FROM ru_outbox)") == 0);
    cr_assert_eq(receiver_count(refunds), COUNT);
    expect_json(received(refunds, 0)->json,
                "{'type': 'message.dead', 'deadLetter': {'error': {'code': 'message_expired'}}}");
}
