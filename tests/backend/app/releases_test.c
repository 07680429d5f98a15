/* tests/releases has a backup, an archive and an audit pack from each release, which this version
 * must open and carry on with. */
#include <stdio.h>
#include <string.h>

#include "tests/backend/app/stored_purchases.h"
#include "tests/backend/app/upkeep.h"
#include "tests/backend/features/requests/office.h"

#define RELEASES "tests/releases"
#define SKETCH                                                                                                 \
    "start > manager > sign(each=signers onReject=group) > call:check(calls=check inheritBusinessKey) > end\n" \
    "boundary:late(on=sign timer=P36500D) > boss > end\n"                                                      \
    "process check\nstart > lawyer > catch:paid(message=paid) > end"

static const char FILE_BYTES[] = "\0\xFF receipt";

static Json *approve_all(Site *site, Json *request, const char *const *people) {
    for (; *people; people++) {
        request = does(site, request, *people, "approve", "{'comment': '同意'}");
    }
    return request;
}

static void approve_as_lawyer(Site *site) {
    Client *lawyer = person(site, "lawyer");
    expect_status(
        http_post(lawyer, TEXT("/tasks/%s/approve", listed(lawyer, "/tasks", "id")), NULL), 200);
}

static Response send_payment(Site *site, const char *key) {
    return http_post(site->admin, "/process-messages",
                     TEXT("{'messageName': 'paid', 'correlationKey': '%s'}", key));
}

static Json *start_with_key(Site *site, const char *key) {
    return starts(site, TEXT("'businessKey': '%s', 'variables': {'signers': ['a', 'b', 'c'],"
                             " 'amount': 199.10, 'terms': '%02000d'}",
                             key, 0));
}

static void fill(Site *site) {
    expect_status(http_put(site->admin, "/departments/sales", "{'name': '销售部'}"), 200);
    site_user(site, "manager", "{'department': 'sales', 'groups': ['heads']}");
    office_publish(site, SKETCH);
    approve_all(site, start_with_key(site, "ended"), PARAMS("manager", "a", "b", "c"));
    approve_as_lawyer(site);
    expect_status(send_payment(site, "ended"), 200);
    approve_all(site, start_with_key(site, "unpaid"), PARAMS("manager", "a", "b", "c"));
    approve_as_lawyer(site);

    Json *request = approve_all(site, start_with_key(site, "half-signed"), PARAMS("manager"));
    request = does(site, request, "b", "reject", "{'comment': 'Again'}");
    approve_all(site, request, PARAMS("manager", "a"));
    expect_status(http_send(person(site, "li"), "POST", at_instance(request, "/attachments?name=a"),
                            "text/plain", FILE_BYTES, sizeof FILE_BYTES),
                  201);
}

static Json *request_with_key(Site *site, const char *key) {
    const char *search = TEXT("/instances?view=all&businessKey=%s", key);
    return fetched(site->admin, at_instance(json_at(fetched(site->admin, search), "items.0"), ""));
}

/* Of the requests that have ended. Returns the file. */
static const char *archive_into(Site *site, const char *folder) {
    expect_exit(run_on(site, PARAMS("archive", "0", folder)), 0, "");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    return TEXT("%s/%s", folder, g_dir_read_name(files));
}

static void store(const char *folder, const char *name, const char *text) {
    cr_assert(g_file_set_contents(TEXT("%s/%s", folder, name), text, -1, NULL));
}

/* Tests run in the order of their names. */
Test(releases, a_backup_of_this_one_is_stored) {
    const char *folder = g_getenv("BACKFLOW_TEST_FIXTURE");
    if (!folder) {
        cr_skip_test("scripts/make-fixture runs this.");
    }
    Site *site = site_open_private(NULL);
    fill(site);
    purchases_begin(site);
    expect_exit(run_on(site, PARAMS("backup", folder)), 0, "");
    const char *pack = at_instance(request_with_key(site, "half-signed"), "/audit-pack");
    store(folder, "pack.json", http_get(site->admin, pack).body);
    store(folder, "public.pem", http_get(site->admin, "/audit-public-key").body);
    const char *archive = archive_into(site, TEXT("%s/archive", folder));
    cr_assert_eq(rename(archive, TEXT("%s/archive.sql", folder)), 0);
    remove(TEXT("%s/archive", folder));
}

static List describe_schema(Site *site) {
    const Result *lines = site_sql(
        site,
        "SELECT CONCAT_WS(' ', table_name, column_name, column_type, is_nullable,"
        " generation_expression) FROM information_schema.columns WHERE table_schema = DATABASE()"
        " UNION SELECT CONCAT_WS(' ', table_name, index_name, seq_in_index, column_name)"
        " FROM information_schema.statistics WHERE table_schema = DATABASE()");
    return only_column(lines);
}

static void expect_present_schema(Site *site, const char *folder) {
    List stored = describe_schema(site);
    List present = describe_schema(site_open());
    List differences = strings_without(test_arena(), stored, present);
    list_append_all(test_arena(), &differences, strings_without(test_arena(), present, stored));
    cr_assert_eq(differences.count, 0, "The schema has changed since %s with no new migration.\n%s",
                 folder, strings_join(test_arena(), differences, "\n"));
}

/* That release let the lawyer of the called process read its caller. */
static void expect_each_sees_their_part(Site *site, const char *key) {
    const Json *request = request_with_key(site, key);
    Client *lawyer = site_sign_in(site, "lawyer");
    const Json *found = fetched(lawyer, TEXT("/instances?businessKey=%s", key));
    expect_json(found, "{'items': [{'key': 'check'}]}");
    expect_status(http_get(lawyer, at_instance(json_at(found, "items.0"), "")), 200);
    expect_status(http_get(lawyer, at_instance(request, "")), 404);
    for (const char *const *user = PARAMS("li", "manager", "a"); *user; user++) {
        expect_json(fetched(site_sign_in(site, *user), at_instance(request, "")),
                    "{'variables': {'amount': 199.10}}");
    }
}

static void carry_on(Site *site) {
    Json *session = expect_status(http_post(site_stranger(site), "/login",
                                            "{'user': 'admin', 'password': '" ADMIN_PASSWORD "'}"),
                                  200);
    site->admin->token = text_at(session, "token");
    expect_json(fetched(site->admin, "/users/manager"),
                "{'department': 'sales', 'groups': ['heads']}");
    expect_json(request_with_key(site, "ended"),
                "{'status': 'completed', 'variables': {'amount': 199.10}}");
    expect_each_sees_their_part(site, "unpaid");
    expect_status(send_payment(site, "unpaid"), 200);
    expect_json(request_with_key(site, "unpaid"), "{'status': 'completed'}");

    Json *request = request_with_key(site, "half-signed");
    expect_json(request, "{'tasks': [{'assignee': 'b', 'roundNo': 2}, {'assignee': 'c'}],"
                         " 'timers': [{'activityId': 'late'}]}");
    cr_assert_eq(strlen(text_at(request, "variables.terms")), 2000);
    const char *file = listed(site->admin, at_instance(request, "/attachments"), "id");
    Response download = http_get(site->admin, at_instance(request, TEXT("/attachments/%s", file)));
    cr_assert(download.length == sizeof FILE_BYTES &&
              memcmp(download.body, FILE_BYTES, sizeof FILE_BYTES) == 0);
    request =
        does(site, approve_all(site, request, PARAMS("b")), "c", "reject", "{'comment': 'No'}");
    expect_json(request, "{'tasks': [{'assignee': 'manager', 'roundNo': 3}]}");
    start_with_key(site, "new");
}

static void put_archive_back(Site *site, const char *folder) {
    const char *trail = at_instance(request_with_key(site, "ended"), "/audit");
    const char *before = http_get(site_sign_in(site, "manager"), trail).body;
    archive_into(site, TEXT("%s/archive", site->folder));
    expect_status(http_get(site->admin, trail), 404);
    expect_exit(run_on(site, PARAMS("unarchive", TEXT("%s/archive.sql", folder))), 0, "");
    Response after = http_get(site_sign_in(site, "manager"), trail);
    expect_status(after, 200);
    cr_assert_str_eq(after.body, before);
    expect_each_sees_their_part(site, "ended");
}

static void verify_pack(const char *folder) {
    expect_exit(run_backflow(PARAMS("audit", "verify", "--key", TEXT("%s/public.pem", folder),
                                    TEXT("%s/pack.json", folder))),
                0, "");
}

Test(releases, each_stored_database_opens_and_its_requests_carry_on) {
    g_autoptr(GDir) releases = g_dir_open(RELEASES, 0, NULL);
    int count = 0;
    for (const char *name; releases && (name = g_dir_read_name(releases)); count++) {
        const char *folder = TEXT(RELEASES "/%s", name);
        Site *site = site_open_blank();
        expect_exit(run_on(site, PARAMS("restore", folder)), 0, "");
        site_start(site);
        expect_present_schema(site, folder);
        carry_on(site);
        put_archive_back(site, folder);
        verify_pack(folder);
        /* The first release had none of their features. */
        if (!string_equals(name, "0.1.0")) {
            purchases_carry_on(site);
        }
        expect_exit(run_on(site, PARAMS("check")), 0, "");
    }
    cr_assert_gt(count, 0);
}
