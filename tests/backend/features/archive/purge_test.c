#include <signal.h>

#include "tests/backend/features/requests/office.h"

static void restart(Site *site) {
    site_stop(site, SIGTERM);
    site_start(site);
}

Test(purge, old_keys_receipts_and_sign_ins_go_and_young_ones_stay) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > manager > end");
    Client *li = client_with(person(site, "li"), "Idempotency-Key: young");
    const char *first = http_post(li, "/instances", "{'key': 'sketch'}").body;
    const char *message = "{'messageName': 'paid', 'correlationKey': 'a', 'messageId': 'young'}";
    expect_status(http_post(site->admin, "/process-messages", message), 202);
    site_sql(site, "INSERT INTO ge_idempotency (id, tenant, request, status, created_at_ms)"
                   " SELECT MD5(seq), 'default', '', 200, (UNIX_TIMESTAMP() - 25 * 3600) * 1000"
                   " FROM seq_1_to_2500");
    site_sql(site, "INSERT INTO hi_message_receipt (id, tenant, message, expires_at_ms)"
                   " VALUES (MD5(1), 'default', 1, 1)");
    site_sign_in(site, "manager");
    site_sql(site, "UPDATE id_token SET expires_at_ms = 1 WHERE user_id = 'manager'");

    restart(site);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ge_idempotency") == 1);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM hi_message_receipt") == 1);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM id_token WHERE user_id = 'manager'") ==
                      0);
    expect_text(http_post(li, "/instances", "{'key': 'sketch'}").body, first);
    expect_json(http_post(site->admin, "/process-messages", message).json,
                "{'status': 'duplicate'}");
}
