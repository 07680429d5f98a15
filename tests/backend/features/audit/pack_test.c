/* The signed audit pack, and `backflow audit`. */
#include <string.h>

#include "tests/backend/http/capped.h"

static const char *saved(const char *text) {
    const char *path = TEXT("%s/file", temporary_folder());
    cr_assert(g_file_set_contents(path, text, -1, NULL));
    return path;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    GString *copy = g_string_append(arena_string_buffer(test_arena()), text);
    cr_assert_gt(g_string_replace(copy, old, new, 0), 0, "%s", old);
    return copy->str;
}

static void expect_verdict(const char *key, const char *pack, int status, const char *words) {
    Outcome outcome = run_backflow(PARAMS("audit", "verify", "--key", saved(key), saved(pack)));
    cr_assert(outcome.status == status && strstr(status ? outcome.errors : outcome.output, words),
              "exit %d: %s%s", outcome.status, outcome.output, outcome.errors);
}

static Json *content_of(Site *site, const Json *request) {
    return json_get(fetched(site->admin, at_instance(request, "/audit-pack")), "content");
}

static const char *data_seen(const Json *content, const char *opinion) {
    const char *index = json_number_text(json_at(content, TEXT("%s.saw", opinion)));
    return g_strdelimit(
        json_print(test_arena(), json_at(content, TEXT("data.%s.variables", index))), "\"", '\'');
}

Test(pack, tells_who_was_asked_what_they_saw_and_what_was_cancelled) {
    Site *site = office_open("start > manager(hidden=account) >"
                             " sign(each=signers onReject=group) > end");
    Json *request =
        starts(site, "'variables': {'amount': 199.10, 'account': 'x', 'signers': ['a', 'b']}");
    request = does(site, request, "manager", "approve", "{'variables': {'amount': 150}}");
    Json *file =
        http_post(person(site, "li"), at_instance(request, "/attachments?name=a.pdf"), "abc").json;
    does(site, request, "a", "reject", "{'comment': '金额不对'}");

    Json *content = content_of(site, request);
    expect_json(
        content,
        "{'exportedBy': 'admin', 'instance': {'status': 'returned'}, 'rounds': ["
        "{'participantSnapshot': ['manager'], 'basis': 'assignment', 'decision': 'approved'},"
        "{'participantSnapshot': ['a', 'b'], 'opinions': [{'user': 'a', 'comment': '金额不对'}],"
        " 'cancelled': [{'user': 'b', 'endReason': 'reject', 'endedIn': 4}]},"
        "{'roundNo': 2, 'basis': 'snapshot', 'decision': null}],"
        " 'attachments': [{'name': 'a.pdf', 'by': 'li', 'sha256':"
        " 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad'}],"
        " 'models': [{'key': 'sketch', 'version': 1, 'publishedBy': 'admin'}]}");
    expect_text(data_seen(content, "rounds.0.opinions.0"),
                "{'amount':199.10,'initiator':'li','signers':['a','b']}");
    expect_text(data_seen(content, "rounds.1.opinions.0"),
                "{'account':'x','amount':150,'initiator':'li','signers':['a','b']}");
    expect_json(content, TEXT("{'data': [{'attachments': []}, {'attachments': ['%s']}]}",
                              text_at(file, "id")));

    size_t length = 0;
    g_autofree guchar *model = g_base64_decode(text_at(content, "models.0.bpmnBase64"), &length);
    Response published =
        http_get(site->admin, TEXT("/definitions/%s/xml", text_at(request, "definitionId")));
    cr_assert(length == published.length && memcmp(model, published.body, length) == 0);
}

Test(pack, leaves_out_a_hidden_column_and_what_is_made_from_it) {
    Site *site = office_open(
        "process sketch(extension=`<bf:form id='f'>{\"components\": [{\"type\": \"expression\","
        " \"key\": \"first\", \"expression\": \"=lines[1].note\"}]}</bf:form>`)\n"
        "start > manager(hidden=lines.note) > call:review(calls=inner in=lines:items) > end\n"
        "process inner\nstart > clerk(hidden=items.note) > end");
    Json *request =
        starts(site, TEXT("'variables': {'lines': [{'price': 3, 'note': '%0*d'}]}", 20000, 0));
    does(site, request, "manager", "approve", NULL);
    const char *task = text_at(fetched(person(site, "clerk"), "/tasks"), "items.0.id");
    expect_status(http_post(person(site, "clerk"), TEXT("/tasks/%s/approve", task), NULL), 200);
    Json *content = content_of(site, request);
    expect_text(data_seen(content, "rounds.0.opinions.0"),
                "{'initiator':'li','lines':[{'price':3}]}");
    cr_assert(strstr(data_seen(content, "rounds.1.opinions.0"), "'items':[{'price':3}]"));
    cr_assert_null(json_first(json_get(content, "values")));
}

Test(pack, holds_a_large_value_once_for_all_who_saw_it) {
    enum {
        SIGNERS = 20,
        BYTES = 100 * 1000,
    };
    Site *site = office_open(
        "start > sign(times=${count} assignee=a onDuplicate=keep onReject=group) > end");
    const char *terms = TEXT("%0*d", BYTES, 0);
    Json *request = starts(site, TEXT("'variables': {'count': %d, 'terms': '%s'}", SIGNERS, terms));
    for (int i = 0; i < SIGNERS; i++) {
        request = does(site, request, "a", "approve", TEXT("{'variables': {'note': %d}}", i));
    }
    Response pack = http_get(site->admin, at_instance(request, "/audit-pack"));
    /* In the instance, in the operation that set it, and for the signers. */
    cr_assert_lt(pack.length, (size_t)4 * BYTES);

    Json *content = json_get(pack.json, "content");
    cr_assert_eq(json_count(json_get(content, "data")), SIGNERS);
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, TEXT("\"%s\"", terms), -1);
    JSON_EACH (version, json_get(content, "data")) {
        expect_text(text_at(version, "largeVariables.terms"), digest);
    }
    expect_text(json_get_string(json_get(content, "values"), digest), terms);
}

Test(pack, keeps_a_called_instances_variables_apart_from_its_roots) {
    Site *site =
        office_open("start > manager > call:review(calls=inner in=fee:amount) > boss > end\n"
                    "process inner\nstart > clerk > end");
    Json *request = starts(site, "'variables': {'amount': 1, 'fee': 2}");
    does(site, request, "manager", "approve", NULL);
    const char *task = text_at(fetched(person(site, "clerk"), "/tasks"), "items.0.id");
    expect_status(http_post(person(site, "clerk"), TEXT("/tasks/%s/approve", task),
                            "{'variables': {'amount': 3}}"),
                  200);
    request = fetched(site->admin, at_instance(request, ""));
    expect_json(
        json_at(fetched(site->admin, at_instance(request, "/rounds")), "items.0.opinions.0"),
        "{'changedSince': []}");
    does(site, request, "boss", "approve", NULL);

    Json *content = content_of(site, request);
    expect_text(data_seen(content, "rounds.1.opinions.0"), "{'amount':2,'initiator':'li'}");
    expect_text(data_seen(content, "rounds.2.opinions.0"), "{'amount':1,'fee':2,'initiator':'li'}");
    expect_json(content, "{'models': [{'key': 'sketch'}, {'key': 'inner'}]}");
}

Test(pack, is_verified_with_the_public_key_alone) {
    Site *site = office_open("start > manager > end");
    Json *request = starts(site, "'variables': {'amount': 199.10}");
    does(site, request, "manager", "approve", "{'comment': '同意 \\\"\\u0001'}");
    const char *path = at_instance(request, "/audit-pack");
    expect_error(http_get(person(site, "li"), path), 403, "role_required");
    const char *pack = http_get(site_user(site, "checker", "{'roles': ['auditor']}"), path).body;
    const char *key = http_get(site->admin, "/audit-public-key").body;
    const char *folder = TEXT("%s/data", suite_setting("FOLDER"));
    expect_text(run_backflow(PARAMS("audit", "key", "--data", folder)).output, key);

    expect_verdict(key, pack, 0, "version 1, is completed");
    expect_verdict(replaced(key, "\n", "\r\n"),
                   TEXT("\xEF\xBB\xBF%s", replaced(pack, "\n", "\r\n  ")), 0, "is valid");
    expect_verdict(key, replaced(pack, "199.10", "199.11"), 1, "has been changed");
    expect_verdict(key, replaced(pack, "\n}", ",\"content\":{}}"), 1, "not a whole audit pack");
    expect_verdict(key, arena_copy_bytes(test_arena(), pack, 500), 1, "not a whole audit pack");
    expect_verdict(pack + 60, pack, 2, "no Ed25519 public key");

    g_setenv("BACKFLOW_AUDIT_KEY", TEXT("%040d", 1), true);
    const char *other = run_backflow(PARAMS("audit", "key", "--data", folder)).output;
    expect_verdict(other, pack, 1, "not signed with that key");
    const char *own_line = strings_split(test_arena(), key, "\n").items[1];
    const char *other_line = strings_split(test_arena(), other, "\n").items[1];
    expect_verdict(other, replaced(pack, own_line, other_line), 1, "has been changed");
    cr_assert_eq(run_backflow(PARAMS("audit", "verify", saved(pack))).status, 2);
}

Test(pack, one_that_is_larger_than_the_servers_memory_is_exported_and_so_is_its_trail) {
    enum {
        ROUNDS = 45,
        VALUE_BYTES = 900 * 1000,
    };
    Site *site =
        site_open_capped_with(site_open_private, PARAMS("--threads", "16", "--memory", "64"));
    office_publish(site, "start > sign(times=50 assignee=a onDuplicate=keep sequential) > end");
    Json *request = starts(site, "");
    char *value = arena_own(test_arena(), g_strnfill(VALUE_BYTES, 'x'), g_free);
    for (int i = 0; i < ROUNDS; i++) {
        value[i] = 'y';
        request = does(site, request, "a", "approve", TEXT("{'variables': {'text': '%s'}}", value));
    }
    meter_begin(site);
    expect_json(fetched(site->admin, at_instance(request, "/verification")), "{'intact': true}");
    Response trail = http_get(site->admin, at_instance(request, "/audit.csv"));
    cr_assert(trail.status == 200 && trail.length > (size_t)(2 * ROUNDS - 1) * VALUE_BYTES,
              "%.300s", trail.body);
    cr_assert(g_str_has_suffix(trail.body, "\r\n") && strstr(trail.body, value));
    expect_growth_below(site, 64);

    Response pack = http_get(site->admin, at_instance(request, "/audit-pack"));
    cr_assert(pack.status == 200 && pack.length > (size_t)100 << 20, "%.300s", pack.body);
    cr_assert_eq(json_count(json_at(pack.json, "content.values")), ROUNDS - 1);
    expect_verdict(http_get(site->admin, "/audit-public-key").body, pack.body, 0,
                   "Operations: 46.");
}
