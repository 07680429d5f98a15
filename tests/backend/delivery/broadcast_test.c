/* Notices for more people than one command may write rows for. */
#include <signal.h>

#include "tests/backend/delivery/receiver.h"
#include "tests/backend/http/capped.h"

#define NOTICES " FROM ru_outbox WHERE JSON_VALUE(body, '$.type') = 'notice.task'"
#define RECIPIENT "JSON_VALUE(body, '$.recipient.id')"

/* p1, p2… are in `staff`, and the even ones read Chinese and are in `evens` too. */
static void add_staff(Site *site, int count) {
    site_sql(site,
             "INSERT INTO id_user (tenant, id, name, language, created_at_ms) SELECT 'default',"
             " CONCAT('p', seq), 'Person', IF(seq %% 2, NULL, 'zh-CN'), 1 FROM seq_1_to_%d",
             count);
    site_sql(
        site,
        "INSERT INTO id_membership SELECT tenant, id, 'staff' FROM id_user WHERE id LIKE 'p%%'");
    site_sql(
        site,
        "INSERT INTO id_membership SELECT tenant, id, 'evens' FROM id_user WHERE language = 'zh-CN'");
    expect_status(http_put(site->admin, "/groups/staff", "{}"), 200);
    expect_status(http_put(site->admin, "/groups/evens", "{}"), 200);
    reload_directory(site);
    receiver_register(site, "chat", "'events': ['notice.*'], 'paused': true");
}

static void expect_one_notice_each(Site *site, int count) {
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_broadcast") == 0);
    cr_assert_eq(site_count(site, "SELECT COUNT(*)" NOTICES), count);
    cr_assert_eq(site_count(site, "SELECT COUNT(DISTINCT " RECIPIENT ")" NOTICES), count);
}

static const char *subject_for(Site *site, const char *user) {
    return site_text(site, "SELECT JSON_VALUE(body, '$.subject')" NOTICES " AND " RECIPIENT " = %s",
                     user);
}

Test(broadcast, a_step_for_a_group_of_20000_opens_and_each_is_told_once_in_spite_of_a_crash) {
    Site *site = site_open_capped();
    office_publish(site, "start > boss > all(candidateGroups=staff) > end");
    person(site, "boss");
    Json *request = starts(site, "'name': 'Desk'");
    add_staff(site, 20000);
    fetched(site->admin, at_instance(request, ""));
    meter_begin(site);
    does(site, request, "boss", "approve", NULL);
    expect_eventually(site_count(site, "SELECT COUNT(*) FROM ru_outbox") >= 1000);
    expect_growth_below(site, 48);
    site_stop(site, SIGKILL);
    site_start(site);
    expect_one_notice_each(site, 20000);
    expect_text(subject_for(site, "p1"), "To do: Desk");
    expect_text(subject_for(site, "p20000"), "待办：Desk");
}

Test(broadcast, two_servers_leave_out_the_actor_the_barred_initiator_and_leavers) {
    Site *site = site_open_private(NULL);
    site_open_beside(site);
    office_publish(
        site,
        "start > p1 > all(candidateGroups='staff,evens' candidateUsers='p2,zhao' onSelf=manager) > end");
    add_staff(site, 1000);
    person(site, "zhao");
    site_user(site, "li", "{'groups': ['staff']}");
    expect_status(http_put(site->admin, "/users/p3", "{'hasLeft': true}"), 200);
    Json *request = starts(site, "");
    site_sql(site, "DELETE FROM ru_outbox");
    expect_status(http_post(site_sign_in(site, "p1"), at_task(request, "p1", "/approve"), NULL),
                  200);
    expect_one_notice_each(site, 999);
    cr_assert(subject_for(site, "zhao") && !subject_for(site, "li") && !subject_for(site, "p1") &&
              !subject_for(site, "p3"));
}

Test(broadcast, an_initiator_who_is_asked_is_told_too) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > boss > all(candidateGroups=staff onSelf=ask) > end");
    site_user(site, "li", "{'groups': ['staff']}");
    person(site, "boss");
    Json *request = starts(site, "");
    add_staff(site, 300);
    expect_status(http_put(site->admin, "/groups/another", "{}"), 200);
    does(site, request, "boss", "approve", NULL);
    expect_one_notice_each(site, 301);
}

Test(broadcast, so_does_one_whose_rule_names_that_group) {
    Site *site = site_open_capped();
    person(site, "boss");
    add_staff(site, 20000);
    office_publish(site, "start > boss > all(approvers=group approverValue=staff) > end");
    Json *request = starts(site, "");
    site_sql(site, "DELETE FROM ru_outbox");
    meter_begin(site);
    does(site, request, "boss", "approve", NULL);
    expect_one_notice_each(site, 20000);
    expect_growth_below(site, MEBIBYTES(48));
}

Test(broadcast, one_that_keeps_failing_holds_back_no_other) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > all(candidateGroups=staff) > end");
    add_staff(site, 300);
    site_sql(site, "CREATE TRIGGER stuck BEFORE DELETE ON ru_broadcast FOR EACH ROW"
                   " IF OLD.id = 1 THEN SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = 1114; END IF");
    site_sql(site, "INSERT INTO ru_broadcast (id, tenant, document) VALUES (1, 'default', %s)",
             "{\"type\": \"notice.task\", \"letter\": {}}");
    starts(site, "");
    expect_eventually(site_count(site, "SELECT COUNT(*)" NOTICES) == 300);
    cr_assert_eq(site_count(site, "SELECT COUNT(*) FROM ru_broadcast"), 1);
}

static void erase(Site *site, const Json *request) {
    const char *reason = "{'comment': 'Asked for'}";
    expect_status(http_post(site->admin, at_instance(request, "/cancel"), reason), 200);
    expect_status(http_post(site->admin, at_instance(request, "/erase"), reason), 204);
}

Test(broadcast, erasure_takes_a_requests_unsent_notices_and_leaves_events_and_others_notices) {
    Site *site = site_open_private(NULL);
    office_publish(site, "start > all(candidateGroups=staff) > end");
    add_staff(site, 1000);
    receiver_register(site, "erp", "'events': ['instance.ended'], 'paused': true");
    starts(site, "'name': 'Desk'");
    const Json *secret = starts(site, "'name': 'Divorce'");
    expect_eventually(site_count(site, "SELECT COUNT(*)" NOTICES) == 2000);
    site_sql(site, "UPDATE ru_outbox SET due_at_ms = NULL WHERE " RECIPIENT " = 'p1'");
    erase(site, secret);
    erase(site, starts(site, "'name': 'Divorce'")); /* its notices may still be being written */
    expect_one_notice_each(site, 1000);
    expect_text(
        strings_join(
            test_arena(),
            site_texts(site, "SELECT endpoint FROM ru_outbox WHERE body LIKE '%%Divorce%%'"), " "),
        "erp erp");
}
