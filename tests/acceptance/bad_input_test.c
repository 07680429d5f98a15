/* Each mistake gets an error that names its cause, and changes nothing. */
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/acceptance/story.h"

#define expect_mentions(text, words) cr_expect(strstr(text, words), "“%s” lacks “%s”", text, words)

static const char *message_of(const Json *answer) {
    cr_assert(text_at(answer, "error.message"));
    return text_at(answer, "error.message");
}

static const char *nested(const char *opening, const char *closing, int depth) {
    GString *text = arena_string_buffer(test_arena());
    for (int level = 0; level < 2 * depth; level++) {
        g_string_append(text, level < depth ? opening : closing);
    }
    return text->str;
}

static Story *begin_at_manager(void) {
    Story *story = story_begin("start > apply > manager > exclusive:size(name=Size)\n"
                               "size -[${amount > 100}]> boss > end; size -[default]> end",
                               NULL);
    approves(story, "apply");
    return story;
}

Test(bad_input, a_broken_model_is_not_published) {
    Site *site = site_open();
    const char *good = sketch_to_xml(test_arena(), "start > a > end");
    const char *rows[][2] = {
        {arena_copy_bytes(test_arena(), good, strlen(good) - 20), "well-formed"},
        {TEXT("<!DOCTYPE definitions [<!ENTITY a 'b'>]>\n%s", good), "DOCTYPE"},
        {nested("<a>", "</a>", 10000), "nested"},
        {"<html><body>Sign in</body></html>", "not BPMN"},
        {"{\"key\": \"leave\"}", "JSON"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        const Json *answer =
            expect_status(http_post_xml(site->admin, "/models/publish", rows[row][0]), 422);
        expect_json(json_get(answer, "findings"), "[{'code': 'xml-invalid', 'severity': 'error'}]");
        expect_mentions(text_at(answer, "findings.0.message"), rows[row][1]);
        cr_expect_geq(json_integer(json_at(answer, "findings.0.line")), 1);
    }
    expect_json(expect_status(http_get(site->admin, "/models"), 200), "{'items': []}");
}

Test(bad_input, broken_json_changes_nothing) {
    Story *story = begin_at_manager();
    const char *before = story_snapshot(story);
    const char *rows[][2] = {
        {"{'comment': 'cut", "line 1"},
        {"{'comment': 'a'} junk", "line 1"},
        {"{'comment': 'a', 'comment': 'b'}", "line 1"},
        {"{'comment': '\xff'}", "UTF-8"},
        {"[]", "object"},
        {"{'comment': 7}", "comment"},
        {"{'variables': [1]}", "variables"},
        {TEXT("{'variables': {'a': %s}}", nested("[", "]", 100000)), "64"},
    };
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        const Json *answer = expect_status(tries(story, "manager", "approve", rows[row][0]), 400);
        expect_mentions(message_of(answer), rows[row][1]);
    }
    const char *huge = TEXT("{'comment': '%s'}", nested("a", "b", 600000));
    expect_status(tries(story, "manager", "approve", huge), 413);
    expect_words(story_snapshot(story), before);
}

Test(bad_input, a_failing_expression_names_its_node_and_keeps_the_task) {
    Story *story = begin_at_manager();
    const char *before = story_snapshot(story);
    const Json *missing = expect_status(tries(story, "manager", "approve", "{}"), 422);
    expect_mentions(message_of(missing), "Size");
    expect_mentions(message_of(missing), "amount");
    const Json *wrong =
        expect_status(tries(story, "manager", "approve", "{'variables': {'amount': 'lots'}}"), 422);
    expect_mentions(message_of(wrong), "lots");
    expect_words(story_snapshot(story), before);
    approves_with(story, "manager", "{'amount': 199.10}");
    expect_open(story, "boss");
}

Test(bad_input, only_an_offered_target_is_taken) {
    Story *story = begin_at_manager();
    const char *stale = text_at(story_targets(story, "manager"), "items.0.id");
    approves_with(story, "manager", "{'amount': 500}");
    const char *before = story_snapshot(story);
    const char *ids[] = {stale, "manager", "apply", "0", "-1", "99999999999999999999999"};
    for (size_t row = 0; row < G_N_ELEMENTS(ids); row++) {
        const char *body = TEXT("{'comment': 'no', 'targets': ['%s']}", ids[row]);
        expect_error(tries(story, "boss", "reject", body), 422, "target_not_allowed");
    }
    expect_words(story_snapshot(story), before);
}

Test(bad_input, a_task_is_only_its_own_persons) {
    Story *story = begin_at_manager();
    const char *before = story_snapshot(story);
    const Json *task = story_task(story, "manager");
    static const char *const ACTIONS[] = {"approve", "reject", "refuse"};
    for (size_t row = 0; row < G_N_ELEMENTS(ACTIONS); row++) {
        const char *path = task_path(task, ACTIONS[row]);
        expect_status(http_post(story_person(story, INITIATOR), path, "{'comment': 'x'}"), 403);
        int status = http_post(story_person(story, "outsider"), path, "{'comment': 'x'}").status;
        cr_expect(status == 403 || status == 404, "an outsider gets %d", status);
        expect_status(http_post(site_stranger(story->site), path, "{'comment': 'x'}"), 401);
    }
    expect_status(http_get(story_person(story, "outsider"), instance_path(story, "/audit")), 404);
    expect_error(tries(story, "manager", "approve", "{'variables': {'initiator': 'manager'}}"), 422,
                 "variable_not_writable");
    expect_words(story_snapshot(story), before);
}

/* A port that this test holds. Unless it listens, connections to it are refused. */
static const char *hold_port(bool listens, int *socket_number) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    *socket_number = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(*socket_number, (struct sockaddr *)&address, length), 0);
    cr_assert_eq(getsockname(*socket_number, (struct sockaddr *)&address, &length), 0);
    cr_assert(!listens || listen(*socket_number, 1) == 0);
    return TEXT("127.0.0.1:%d", ntohs(address.sin_port));
}

static const char *new_data_folder(const char *name) {
    return TEXT("%s/%s", g_getenv("BACKFLOW_TEST_FOLDER"), name);
}

Test(bad_input, a_port_in_use_is_named) {
    int held = 0;
    const char *address = hold_port(true, &held);
    Outcome outcome =
        run_backflow(PARAMS("serve", "--listen", address, "--data", new_data_folder("port-taken")));
    close(held);
    cr_expect_eq(outcome.status, 1);
    expect_mentions(outcome.errors, address);
    expect_mentions(outcome.errors, "in use");
}

Test(bad_input, an_unreachable_database_is_named_without_its_password) {
    int held = 0;
    const char *address = hold_port(false, &held);
    Outcome outcome = run_backflow(PARAMS("serve", "--listen", "127.0.0.1:0", "--data",
                                          new_data_folder("no-database"), "--db",
                                          TEXT("mariadb://flow:hush-hush@%s/flow", address)));
    close(held);
    cr_expect_eq(outcome.status, 1);
    expect_mentions(outcome.errors, address);
    cr_expect_null(strstr(outcome.errors, "hush-hush"));
}
