#include <string.h>
#include <unistd.h>

#include "tests/backend/harness/wire.h"
#include "tests/backend/http/capped.h"

/* A request whose thread is waiting for its body. */
static int begin_slow_request(const Site *site) {
    int wire = wire_open(site);
    wire_write(wire, "POST /api/v1/login HTTP/1.1\r\nHost: x\r\nContent-Length: 5000\r\n"
                     "Expect: 100-continue\r\n\r\n");
    cr_assert_str_eq(wire_read(wire, 30000), "HTTP/1.1 100 Continue\r\n\r\n");
    return wire;
}

Test(load, a_trickle_of_bytes_is_cut_off) {
    int wire = begin_slow_request(site_open());
    int sent = 0;
    while (sent < 100 && wire_write(wire, " ") && !wire_read(wire, 500)) {
        sent++;
    }
    cr_assert_lt(sent, 100);
    close(wire);
}

Test(load, a_get_does_not_wait_for_a_body) {
    int wire = wire_open(site_open());
    wire_write(wire, "GET /healthz HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000\r\n\r\n");
    const char *answer = wire_read(wire, 30000);
    cr_assert(answer && g_str_has_prefix(answer, "HTTP/1.1 200") &&
                  strstr(answer, "Connection: close"),
              "%s", answer);
    close(wire);
}

/* The three run side by side, since each has to wait for its time limit. */
Test(load, silence_slow_headers_and_an_unread_answer_are_cut_off) {
    enum {
        FILE_BYTES = 20 * 1024 * 1024
    };
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    const char *files = at_instance(starts(site, ""), "/attachments");
    Response file = http_send(site->admin, "POST", TEXT("%s?name=large", files), "image/png",
                              arena_allocate(test_arena(), FILE_BYTES), FILE_BYTES);
    int deaf = wire_open(site);
    wire_write(deaf,
               TEXT("GET /api/v1%s/%s HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s\r\n\r\n",
                    files, text_at(expect_status(file, 201), "id"), site->admin->token));
    int silent = wire_open(site);
    int slow = wire_open(site);
    wire_write(slow, "GET /healthz HTTP/1.1\r\nX-Slow: ");
    int sent = 0;
    while (sent < 100 && wire_write(slow, "a") && !wire_read(slow, 500)) {
        sent++;
    }
    cr_assert_lt(sent, 100);
    cr_assert(wire_read(silent, 30000));
    expect_eventually(
        strstr(http_get(site->admin, "//metrics").body, "\nbackflow_http_requests_running 1\n"));
    close(deaf);
    close(silent);
    close(slow);
}

Test(load, a_full_server_answers_503_and_recovers) {
    Site *site = site_open_private(PARAMS("--threads", "8"));
    int wires[6];
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++) {
        wires[i] = begin_slow_request(site);
    }
    Response refusal = http_get(site->admin, "/me");
    expect_error(refusal, 503, "overloaded");
    cr_assert_str_eq(response_header(refusal, "Retry-After"), "1");
    expect_status(http_get(site->admin, "//readyz"), 503);
    expect_status(http_get(site->admin, "//healthz"), 200);
    for (size_t i = 0; i < G_N_ELEMENTS(wires); i++) {
        close(wires[i]);
    }
    expect_eventually(http_get(site->admin, "//readyz").status == 200);
}

Test(load, requests_are_counted_and_logged) {
    Site *site = site_open_private(PARAMS("--log-format", "json", "--log-level", "debug"));
    expect_status(http_get(client_with(site->admin, "X-Request-Id: first"), "/users/nobody"), 404);
    expect_eventually(strstr(http_get(site->admin, "//metrics").body,
                             "\nbackflow_http_requests_total{status=\"404\"} 1\n"));
    expect_eventually(strstr(site_output(site), "\"first\""));
    LIST_EACH (const char, line, strings_split(test_arena(), site_output(site), "\n")) {
        if (strstr(line, "\"first\"")) {
            expect_json(
                json_parse_stored(test_arena(), line),
                "{'event': 'request', 'status': '404', 'user': 'admin', 'code': 'user_not_found'}");
        }
    }
    cr_assert_null(strstr(site_output(site), site->admin->token));
    expect_error(http_get(site_open()->admin, "//metrics"), 403, "default_tenant_required");
}

Test(load, a_dead_timer_shows_in_the_metrics) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > catch:pause(timer=PT1H) > end");
    starts(site, "");
    const char *metrics = http_get(site->admin, "//metrics").body;
    cr_assert(strstr(metrics, "\nbackflow_dead_jobs 0\n") &&
                  strstr(metrics, "\nbackflow_servers 1\n"),
              "%s", metrics);
    site_sql(site, "UPDATE ru_wait SET is_dead = TRUE");
    cr_assert(strstr(http_get(site->admin, "//metrics").body, "\nbackflow_dead_jobs 1\n"));
}

static int begin_start(const Site *site) {
    const char *body = "{\"key\": \"sketch\"}";
    int wire = wire_open(site);
    wire_write(wire, TEXT("POST /api/v1/instances HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer %s"
                          "\r\nContent-Length: %zu\r\n\r\n%s",
                          site->admin->token, strlen(body), body));
    return wire;
}

static int64_t writers_held(Site *site) {
    return site_count(site, "SELECT COUNT(*) FROM information_schema.processlist"
                            " WHERE db = DATABASE() AND state LIKE 'Waiting for table%%'");
}

/* The lock is kept until the answers have come, so no writer can have given them. */
Test(load, while_every_writer_is_held_commands_get_503_and_so_does_readyz) {
    Site *site = site_open_capped_with(site_open_private, NULL);
    office_publish(site, "start > manager > end");
    site_sql(site, "LOCK TABLES hi_operation WRITE");
    int wires[8];
    int count = 0;
    for (const char *answer = NULL; !answer;) {
        int wire = begin_start(site);
        expect_eventually(writers_held(site) > count || (answer = wire_read(wire, 0)));
        if (answer) {
            cr_assert(g_str_has_prefix(answer, "HTTP/1.1 503") && strstr(answer, "store_busy"));
            close(wire);
        } else {
            cr_assert_lt(count, (int)G_N_ELEMENTS(wires));
            wires[count++] = wire;
        }
    }
    expect_error(http_get(site->admin, "//readyz"), 503, "store_busy");
    site_sql(site, "UNLOCK TABLES");
    for (int i = 0; i < count; i++) {
        cr_assert(g_str_has_prefix(wire_read(wires[i], 30000), "HTTP/1.1 201"));
        close(wires[i]);
    }
    expect_eventually(http_get(site->admin, "//readyz").status == 200);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_instance"), count);
}

Test(load, two_long_texts_for_a_slow_pattern_are_refused_and_others_go_on) {
    Site *site = site_open_capped();
    const char *form = "{'type':'default','components':[{'type':'textarea','key':'mail',"
                       "'validate':{'pattern':'\\\\S+@\\\\S+\\\\.\\\\S+'}}]}";
    office_publish(site, TEXT("process sketch(extension=`<bf:form id='f'><![CDATA[%s]]></bf:form>`)"
                              "\nstart(form=f) > manager > end",
                              json_from_quotes(test_arena(), form)));
    const Json *earlier = starts(site, "'variables': {'mail': 'li@example.com'}");
    g_autofree char *signs = g_strnfill(200 * 1000, '@');
    const char *body = TEXT("{'key': 'sketch', 'variables': {'mail': '%s .'}}", signs);
    Posting calls[] = {
        {person(site, "wang"), "/instances", .body = body},
        {person(site, "zhao"), "/instances", .body = body},
        {person(site, "manager"), at_task(earlier, "manager", "/approve"), .body = "{}"},
    };
    meter_begin(site);
    send_together(calls, G_N_ELEMENTS(calls));
    expect_error(meter_end(site, "200 KB for a slow pattern", calls[0].response), 422,
                 "form_too_costly");
    expect_error(calls[1].response, 422, "form_too_costly");
    expect_status(calls[2].response, 200);
    expect_growth_below(site, 64);
    expect_status(http_get(site->admin, "//readyz"), 200);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_instance"), 0);
}
