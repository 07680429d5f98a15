#include <string.h>
#include <unistd.h>

#include "tests/backend/harness/harness.h"
#include "tests/backend/harness/wire.h"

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
