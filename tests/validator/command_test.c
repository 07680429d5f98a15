/* `backflow validate`, run in a folder of its own. */
#include <glib/gstdio.h>
#include <sys/wait.h>

#include "tests/support/model_sketch.h"
#include "tests/validator/checking.h"

static char *folder;

typedef struct Outcome {
    int status;
    char *output;
    char *errors;
} Outcome;

static Outcome run_in_folder(const char *command) {
    g_auto(GStrv) arguments = NULL;
    cr_assert(g_shell_parse_argv(command, NULL, &arguments, NULL));
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
    Outcome outcome = {0};
    int status = 0;
    cr_assert(g_spawn_sync(folder, arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                           &outcome.output, &outcome.errors, &status, NULL));
    arena_own(arena, outcome.output, g_free);
    arena_own(arena, outcome.errors, g_free);
    cr_assert(WIFEXITED(status), "%s", outcome.errors);
    outcome.status = WEXITSTATUS(status);
    return outcome;
}

static void make_folder(void) {
    begin();
    folder = arena_own(arena, g_dir_make_tmp("backflow-validate-XXXXXX", NULL), g_free);
    cr_assert(folder);
}

static void remove_folder(void) {
    run_in_folder(TEXT("rm -r '%s'", folder));
    end();
}

TestSuite(command, .init = make_folder, .fini = remove_folder);

static Outcome validate(const char *arguments, int status) {
    Outcome outcome = run_in_folder(TEXT("'" BACKFLOW_PROGRAM "' validate %s", arguments));
    cr_expect_eq(outcome.status, status, "%s: %d\n%s%s", arguments, outcome.status, outcome.output,
                 outcome.errors);
    return outcome;
}

static Json *validate_as_json(const char *arguments, int status) {
    const char *text = validate(arguments, status).output;
    Error error = {.arena = arena};
    Json *json = json_parse(arena, text, strlen(text), &error);
    cr_assert(json, "%s", text);
    return json;
}

static void save(const char *name, const char *content) {
    const char *path = TEXT("%s/%s", folder, name);
    g_autofree char *parent = g_path_get_dirname(path);
    cr_assert_eq(g_mkdir_with_parents(parent, S_IRWXU), 0);
    cr_assert(g_file_set_contents(path, content, -1, NULL));
}

/* A path such as "files/0/file". */
static const Json *at(const Json *json, const char *path) {
    LIST_EACH (const char, key, strings_split(arena, path, "/")) {
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, (int)g_ascii_strtoll(key, NULL, 10))
                                   : json_get(json, key);
    }
    return json;
}

#define expect_at(json, path, expected) expect_text(json_print(arena, at(json, path)), expected)

static const char GOOD[] = "start → manager → boss → end";
static const char GAP[] = "<exclusiveGateway id=\"size\"/>\nstart → size\nsize → a if ${n > 5}\n"
                          "size → b if ${n < 5}\na, b → end";
static const char STUCK[] = "<startEvent id=\"start\" name=\"Submit\"/>\n"
                            "<exclusiveGateway id=\"size\" name=\"Size?\" default=\"size_a\"/>\n"
                            "<parallelGateway id=\"join\"/>\n"
                            "<userTask id=\"pay\" name=\"付款\" flowable:assignee=\"li\"/>\n"
                            "start → size → a\nsize → b if ${n > 5}\na, b → join → pay → end";
static const char NO_POLICY[] = "<parallelGateway id=\"fork\"/>\nstart → fork → a, b → end";

Test(command, the_status_tells_the_outcome) {
    save("good.bpmn", example_to_xml(GOOD));
    save("gap.bpmn", example_to_xml(GAP));
    save("stuck.bpmn", example_to_xml(STUCK));
    expect_contains(validate("good.bpmn gap.bpmn", 0).output,
                    "2 of 2 files valid: 0 errors, 1 warning.");
    validate("good.bpmn stuck.bpmn", 1);
    validate("--profile import stuck.bpmn", 0);
    Outcome missing = validate("lost.bpmn stuck.bpmn", 2);
    expect_contains(missing.errors, "lost.bpmn");
    expect_contains(missing.output, "join-deadlock");
    expect_contains(validate("", 2).errors, "at least one");
    expect_contains(validate("--format xml good.bpmn", 2).errors, "text, json, sarif");
    expect_contains(validate("--fast good.bpmn", 2).errors, "--fast");
}

Test(command, rules_can_be_picked) {
    save("gap.bpmn", example_to_xml(GAP));
    save("stuck.bpmn", example_to_xml(STUCK));
    save("broken.bpmn", "<definitions");
    validate("--fail-on warning gap.bpmn", 1);
    validate("--fail-on warning --ignore condition-gap gap.bpmn", 0);
    validate("--only conditions stuck.bpmn", 0);
    validate("--profile import --only control-flow,conditions --fail-on warning stuck.bpmn", 1);
    validate("--only conditions --ignore file broken.bpmn", 1);
    expect_contains(validate("--only join-dedlock stuck.bpmn", 2).errors, "“join-deadlock”?");
}

Test(command, text_reads_like_a_compilers_in_both_languages) {
    save("m.bpmn", example_to_xml(STUCK));
    const char *english = validate("m.bpmn", 1).output;
    expect_contains(english,
                    "m.bpmn:3: error: A request can wait for ever at “join” (before “付款”)");
    expect_contains(english, "[join-deadlock]\n    run:  Submit → Size? → ");
    expect_contains(english, "\n    hint: Lead every branch to the join");
    expect_contains(english, "m.bpmn:1: the control flow of “example” can get stuck at a join\n");
    const char *chinese = validate("--language zh m.bpmn", 1).output;
    expect_contains(chinese, "m.bpmn:3: 错误: 申请可能永远停在“join”（在“付款”之前）");
    expect_contains(chinese, "\n    经过：Submit → Size? → ");
    expect_text(
        run_in_folder("env LC_ALL=zh_CN.UTF-8 '" BACKFLOW_PROGRAM "' validate m.bpmn").output,
        chinese);
}

Test(command, a_run_shows_the_decisions_and_keeps_branches_apart) {
    save("m.bpmn", example_to_xml("<parallelGateway id=\"fork\"/><parallelGateway id=\"join\"/>"
                                  "<exclusiveGateway id=\"x\"/><endEvent id=\"out\"/>"
                                  "<sequenceFlow name=\"no\" sourceRef=\"x\" targetRef=\"out\"/>\n"
                                  "start → fork → a, b\na → x → join\nb → join → end"));
    const char *text = validate("m.bpmn", 1).output;
    expect_contains(text, "x → [no] → out");
    expect_contains(text, " | ");
}

Test(command, colour_is_for_terminals_and_never_from_a_model) {
    save("m.bpmn",
         example_to_xml("<userTask id=\"a\" name=\"x&#10;&#155;31m\"/>\nstart → a → end"));
    const char *plain = validate("m.bpmn", 1).output;
    cr_expect(!strchr(plain, '\033') && !strstr(plain, "\xc2\x9b"));
    expect_contains(plain, "“x 31m”");
    expect_contains(validate("--color always m.bpmn", 1).output, "\033[1;31merror\033[0m");
}

Test(command, an_import_is_reported_in_three_parts) {
    save("m.bpmn",
         example_to_xml("<userTask id=\"a\"/><serviceTask id=\"c\" flowable:class=\"x.Y\"/>"
                        "<userTask id=\"b\" flowable:candidateStrategy=\"37\"/>\n"
                        "start → a → b → c → end"));
    const char *text = validate("--profile import m.bpmn", 0).output;
    expect_contains(text, "── Needs a person ──\nm.bpmn:1: warning: “c” ran x.Y");
    expect_contains(text, "── Assumed ──\nm.bpmn:1: warning: “a” names nobody");
    expect_contains(text, "── Translated ──\nm.bpmn:1: info: yudao's candidate strategy 37");
    expect_at(validate_as_json("--profile import --format json m.bpmn", 0), "files/0/report",
              "{\"translated\":[2,3,4],\"assumed\":[1],\"needsPerson\":[0]}");
}

Test(command, findings_carry_their_params_and_terms) {
    save("stuck.bpmn", example_to_xml(STUCK));
    const Json *json = validate_as_json("--format json --only join-deadlock stuck.bpmn", 1);
    expect_at(json, "files/0/findings/0/params/element", "\"join\"");
    expect_at(json, "files/0/findings/0/params/neighbour", "\"付款\"");
    expect_at(json, "files/0/findings/0/terms/0/kind", "\"element\"");
    expect_at(json, "files/0/findings/0/terms/0/name", "\"join\"");

    save("typo.bpmn", example_to_xml("<userTask id=\"a\" bf:resume=\"later\"/>\nstart → a → end"));
    json = validate_as_json("--format json --only attribute-invalid typo.bpmn", 1);
    expect_at(json, "files/0/findings/0/params/value", "\"later\"");
    expect_at(json, "files/0/findings/0/terms/0/name", "\"bf:resume\"");
}

Test(command, json_has_each_file_of_a_folder) {
    save("models/b/审批.BPMN", example_to_xml(STUCK));
    save("models/a.bpmn20.xml", example_to_xml(GOOD));
    save("models/pom.xml", "<project/>");
    save("models/.git/old.bpmn", "");
    const Json *json = validate_as_json("--format json models", 1);
    cr_expect_eq(json_count(at(json, "files")), 2);
    expect_at(json, "files/0/file", "\"models/a.bpmn20.xml\"");
    expect_at(json, "files/0/valid", "true");
    expect_at(json, "files/1/file", "\"models/b/审批.BPMN\"");
    expect_at(json, "files/1/valid", "false");
    expect_at(json, "files/1/processes/0/verdict", "\"join-deadlock\"");
    const Json *finding = at(json, "files/1/findings/0");
    expect_at(finding, "code", "\"join-deadlock\"");
    expect_at(finding, "severity", "\"error\"");
    expect_at(finding, "elementId", "\"join\"");
    expect_at(finding, "line", "3");
    expect_at(finding, "trace/0", "\"start\"");
    save("empty/notes.txt", "");
    expect_contains(validate("empty", 2).errors, "no BPMN file in empty");
}

Test(command, sarif_has_rules_places_and_the_run) {
    save("my models/m.bpmn", example_to_xml(STUCK));
    const Json *log = validate_as_json("--format sarif 'my models'", 1);
    expect_at(log, "version", "\"2.1.0\"");
    expect_at(
        log, "runs/0/tool/driver/rules/0",
        "{\"id\":\"join-deadlock\",\"shortDescription\":{\"text\":\"A join can wait for ever\"}}");
    const Json *result = at(log, "runs/0/results/0");
    expect_at(result, "level", "\"error\"");
    expect_at(
        result, "locations/0/physicalLocation",
        "{\"artifactLocation\":{\"uri\":\"my%20models/m.bpmn\"},\"region\":{\"startLine\":3}}");
    expect_at(result, "codeFlows/0/threadFlows/0/locations/0/location/message/text", "\"Submit\"");
    save("m.bpmn", example_to_xml("start → end if ${n >}"));
    expect_contains(validate("--format sarif m.bpmn", 1).output, "${{n >}}");
}

Test(command, targets_are_printed_with_their_reasons) {
    save("m.bpmn",
         example_to_xml("<userTask id=\"b\" flowable:assignee=\"b\" bf:onSelf=\"pass\"/>\n"
                        "start → a → b → c → end"));
    expect_contains(
        validate("--targets m.bpmn", 0).output,
        "“c” can return to:\n"
        "    sometimes b (previous): Where “b” passes with nobody acting, nobody can get it back.\n");
    expect_contains(
        validate("--targets m.bpmn", 0).output,
        "“b” can return to:\n    always    a (previous)\n    never     start: It would be safe");
    cr_expect_eq(
        json_count(at(validate_as_json("--targets --format json m.bpmn", 0), "files/0/targets")),
        3);
}

Test(command, cases_say_who_approves_what) {
    save("m.bpmn",
         sketch_to_xml(arena, "start > manager > exclusive:size; size -[default]> accounts > end;"
                              " size -[${amount > 5000}]> committee > accounts"));
    expect_contains(
        validate("--cases m.bpmn", 0).output,
        "  amount is up to 5,000: manager, accounts\n  amount is over 5,000: also committee\n");
    cr_expect_eq(json_count(at(validate_as_json("--cases --format json m.bpmn", 0),
                               "files/0/cases/0/items")),
                 2);
}

Test(command, fix_keeps_a_files_mode_and_the_link_to_it) {
    save("real.xml", example_to_xml(NO_POLICY));
    run_in_folder("chmod 640 real.xml");
    run_in_folder("ln -s real.xml m.bpmn");
    expect_contains(validate("m.bpmn", 1).output, "--fix writes bf:rejectScope=\"both\"");
    expect_contains(validate("--fix m.bpmn", 0).output,
                    "m.bpmn:1: fixed: “fork” bf:rejectScope=\"both\"");
    validate("real.xml", 0);
    expect_text(run_in_folder("stat -c %a real.xml").output, "640\n");
    cr_expect(g_file_test(TEXT("%s/m.bpmn", folder), G_FILE_TEST_IS_SYMLINK));
}

Test(command, a_call_is_followed_into_another_file) {
    save("a/caller.bpmn",
         example_to_xml("<callActivity id=\"pay\" calledElement=\"payment\"/>\nstart → pay → end"));
    save("0/payment.bpmn", example_to_xml("<process id=\"payment\">\nstart → end\n</process>"));
    expect_contains(validate("a", 0).output, "[call-target-unknown]");
    cr_expect_null(strstr(validate(".", 0).output, "[call-"));
    save(
        "a/payment.bpmn",
        example_to_xml("<process id=\"payment\" isExecutable=\"false\">\nstart → end\n</process>"));
    expect_contains(validate(".", 1).output, "[call-invalid]");
}

Test(command, a_wrong_encoding_is_named) {
    save("m.bpmn", example_to_xml("<task id=\"a\" name=\"\xbe\xad\xc0\xed\"/>"));
    expect_contains(validate("m.bpmn", 1).output, "not in the encoding that it declares");
}

/* A pipe that is slow to fill stands in for a long run. */
Test(command, a_long_run_shows_its_progress) {
    save("m.bpmn", example_to_xml(GOOD));
    run_in_folder("mkfifo slow");
    Outcome outcome = run_in_folder("sh -c '(sleep 1.2; cat m.bpmn) >slow & exec \"$0\" validate "
                                    "--format json slow m.bpmn' '" BACKFLOW_PROGRAM "'");
    expect_contains(outcome.errors, "1/2 files checked");
    cr_expect(json_parse_stored(arena, outcome.output));
}

Test(command, an_import_finds_its_table_beside_it_and_keeps_its_lines) {
    const char *model =
        "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'\n targetNamespace='t'\n"
        " xmlns:camunda='http://camunda.org/schema/1.0/bpmn'><process id='p' isExecutable='true'>\n"
        "<startEvent id='a'/><sequenceFlow id='f' sourceRef='a' targetRef='rate'/>\n"
        "<businessRuleTask id='rate' camunda:decisionRef='risk' camunda:resultVariable='r'/>\n"
        "<sequenceFlow id='g' sourceRef='rate' targetRef='z'/><endEvent id='z'/></process></definitions>";
    save("m/p.bpmn", model);
    const char *arguments = "--profile import --format json m/p.bpmn";
    cr_assert_null(strstr(validate(arguments, 0).output, "part of the process"));
    save(
        "m/risk.dmn",
        "<definitions xmlns='http://www.omg.org/spec/DMN/20151101/dmn.xsd' id='d' name='d' namespace='t'>\n"
        "<decision id='risk' name='Risk'>\n<decisionTable>\n<input><inputExpression><text>1</text></inputExpression></input>\n"
        "<output name='level'/>\n<rule><inputEntry/>\n<outputEntry><text>1</text></outputEntry></rule>\n"
        "</decisionTable></decision></definitions>");
    const Json *report = NULL;
    JSON_EACH (finding, at(validate_as_json(arguments, 0), "files/0/findings")) {
        report =
            strstr(json_get_string(finding, "message"), "part of the process") ? finding : report;
    }
    cr_assert(report);
    expect_at(report, "line", "5");
}

Test(command, the_small_program_says_the_same_without_the_servers_libraries) {
    save("stuck.bpmn", "<definitions");
    g_autofree char *examples = g_canonicalize_filename("examples", NULL);
    const char *arguments = TEXT("--format json --targets --cases stuck.bpmn '%s'", examples);
    Outcome small = run_in_folder(TEXT("'" VALIDATOR_PROGRAM "' %s", arguments));
    cr_expect_eq(small.status, 1);
    cr_expect_str_eq(small.output, validate(arguments, 1).output);
    const char *libraries = run_in_folder("ldd '" VALIDATOR_PROGRAM "'").output;
    cr_expect(strstr(libraries, "libxml2") && !strstr(libraries, "mariadb"), "%s", libraries);
}
