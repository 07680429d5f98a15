/* Every approval file that imports is driven to an end, and rejected once at each step that offers
 * a target. */
#include "engine/definition/form/form.h"
#include "tests/acceptance/corpus.h"
#include "tests/acceptance/outside.h"

enum {
    IMPORTS_WANTED = 24,
    COMMANDS_MAX = 200,
};

/* What each file's own application would have supplied, with the answers that lead forward. */
static const char *const VARIABLES[][2] = {
    {"hazard-conditional", "{'riskArea': '2'}"},
    {"modeler-leave", "{'approverId': 'wang', 'status': 'approve'}"},
    {"leave-update", "{'pm': 'wang', 'bm': 'chen', 'hr': 'zhao', 'day': 5, 'approved': 'true'}"},
    {"demo-budget",
     "{'deptLeaderGroup': 'a', 'branchLeaderGroup': 'b', 'hqLeaderGroup': 'c', 'result': 'pass'}"},
    {"vacation", "{'vacationApproved': 'true'}"},
    {"Plus-leave-countersign", "{'userList': ['s1', 's2'], 'userList2': ['s3', 's4']}"},
    {"sales-lead", "{'notEnoughInformation': 'false'}"},
    {"codes-leave-countersign",
     "{'users': ['s1', 's2'], 'approvedCounter': 2, 'reApply': 'false'}"},
    {"mail-timeout",
     "{'deptLeaderApproved': 'true', 'hrApproved': 'true', 'reportBackTimeout': 'P2D', 'to': 'li@example.org', 'name': 'Li'}"},
    {"purchase-callactivity", "{'deptLeaderApproved': 'true'}"},
    {"operaton-invoice", "{'approverGroups': ['sales'], 'approved': true}"},
    {"activiti-leave",
     "{'deptleader': 'wang', 'hr': 'chen', 'deptleaderapprove': 'true', 'hrapprove': 'true'}"},
    {"activiti-purchase",
     "{'purchasemanager': 'wang', 'purchaseauditi': 'true', 'finance': 'true', 'manager': 'true', 'pay': 'chen', 'money': 20000}"},
};

typedef struct Drive {
    Story *story;
    const Json *variables;
    List rejected_steps;
} Drive;

static const Json *variables_for(const char *file) {
    const char *text = "{}";
    for (size_t row = 0; row < G_N_ELEMENTS(VARIABLES); row++) {
        text = strstr(file, VARIABLES[row][0]) ? VARIABLES[row][1] : text;
    }
    return json_parse_stored(test_arena(), json_from_quotes(test_arena(), text));
}

static const Json *sample_value(const Drive *drive, const FormField *field) {
    const char *type = json_get_string(field->component, "type");
    const Json *known = json_get(drive->variables, field->variable);
    const Json *option = json_at(field->component, "values.0.value");
    if (string_equals(type, "checkbox")) {
        return json_new_bool(test_arena(), !string_equals(json_string(known), "false"));
    }
    if (known || option) {
        return known ? known : option;
    }
    if (string_equals(type, "number")) {
        return json_new_integer(test_arena(), 2);
    }
    return json_new_string(test_arena(), string_equals(type, "datetime") ? "2027-02-01" : "wang");
}

/* What a person would send from a step's page. */
static const char *filled_in(const Drive *drive, const Json *step) {
    Error error = {.arena = test_arena()};
    const Form *form = form_from_schema(test_arena(), "", json_get(step, "form"), &error);
    const Json *writes = json_get(step, "writes");
    Json *values = json_new_object(test_arena());
    LIST_EACH (const FormField, field, form ? form->fields : (List){0}) {
        if (field->is_editable && !json_get(values, field->variable) &&
            (json_is_null(writes) ||
             strings_contain(json_strings(test_arena(), writes), field->variable))) {
            json_put_copy(test_arena(), values, field->variable, sample_value(drive, field));
        }
    }
    return json_print(test_arena(), values);
}

static void start_request(Drive *drive) {
    Story *story = drive->story;
    Client *initiator = story_person(story, INITIATOR);
    const Json *page =
        expect_status(http_get(initiator, TEXT("/processes/%s/start", story->key)), 200);
    const char *known = json_print(test_arena(), drive->variables);
    bool has_form = !json_is_null(json_at(page, "step.form"));
    story_start(story, has_form ? filled_in(drive, json_get(page, "step")) : known);
    if (has_form && json_first(drive->variables)) {
        admin_sets(story, known);
    }
}

static void act_on(Drive *drive, const Json *task) {
    Client *person = story_owner(drive->story, task);
    if (person == drive->story->site->admin) {
        story_person(drive->story, "clerk");
        expect_status(http_post(person, task_path(task, "reassign"), "{'user': 'clerk'}"), 200);
        return;
    }
    const char *step = text_at(task, "activityId");
    const char *target = text_at(
        expect_status(http_get(person, task_path(task, "reject-targets")), 200), "items.0.id");
    if (target && !strings_contain(drive->rejected_steps, step)) {
        list_append(test_arena(), &drive->rejected_steps, step);
        const char *body = TEXT("{'comment': 'no', 'targets': ['%s']}", target);
        expect_json(expect_status(http_post(person, task_path(task, "reject"), body), 200),
                    "{'status': 'returned'}");
        return;
    }
    const Json *page = expect_status(http_get(person, TEXT("/tasks/%s", text_at(task, "id"))), 200);
    const char *body = TEXT("{'variables': %s}", filled_in(drive, json_get(page, "step")));
    expect_status(http_post(person, task_path(task, "approve"), body), 200);
}

static void drive_to_end(Drive *drive) {
    start_request(drive);
    for (int command = 0; command < COMMANDS_MAX; command++) {
        const Json *instance = story_instance(drive->story);
        if (text_at(instance, "endedAt")) {
            expect_completed(drive->story);
            return;
        }
        if (json_at(instance, "tasks.0")) {
            act_on(drive, json_at(instance, "tasks.0"));
        } else {
            expect_status(worker_completes(drive->story, worker_acquires(drive->story)), 204);
        }
    }
    cr_assert_fail("%s does not end: %s", drive->story->key, story_snapshot(drive->story));
}

/* Returns the number of rejects, or -1 for a file that is refused. */
static int import_and_drive(const char *file) {
    Story *story =
        story_publish("strict", sketch_to_xml(test_arena(), "process payment; start > end"));
    const char *xml = read_file(TEXT(APPROVALS_FOLDER "/%s", file));
    Response answer = http_post_xml(story->site->admin, "/models/publish?profile=import", xml);
    if (answer.status != 201) {
        int reasons = 0;
        JSON_EACH (finding, json_get(expect_status(answer, 422), "findings")) {
            reasons += string_equals(text_at(finding, "severity"), "error") &&
                       text_at(finding, "elementId") && !string_is_empty(text_at(finding, "hint"));
        }
        cr_expect_gt(reasons, 0, "%s is refused with no reason to act on", file);
        return -1;
    }
    int reject_count = 0;
    JSON_EACH (definition, json_get(answer.json, "definitions")) {
        Drive drive = {story, variables_for(file), {0}};
        story->key = text_at(definition, "key");
        drive_to_end(&drive);
        reject_count += (int)drive.rejected_steps.count;
    }
    return reject_count;
}

Test(corpus, nearly_all_import_and_each_of_those_ends) {
    skip_without_corpus();
    g_autoptr(GDir) folder = g_dir_open(APPROVALS_FOLDER, 0, NULL);
    int imported = 0;
    int with_rejects = 0;
    for (const char *file = g_dir_read_name(folder); file; file = g_dir_read_name(folder)) {
        if (g_str_has_suffix(file, ".bpmn")) {
            cr_log_info("%s", file);
            int reject_count = import_and_drive(file);
            cr_log_info("%d rejects", reject_count);
            imported += reject_count >= 0;
            with_rejects += reject_count > 0;
        }
    }
    cr_expect_geq(imported, IMPORTS_WANTED, "only %d import", imported);
    cr_expect_geq(with_rejects, IMPORTS_WANTED, "only %d offer a reject", with_rejects);
}
