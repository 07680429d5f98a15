/* Each approval of the corpus is imported, and each of its processes is taken to its end by the
 * people whom it asks. Every step that is offered a target rejects once. */
#include "engine/form/form.h"
#include "engine/model/reader.h"
#include "engine/sandbox/sandbox.h"
#include "engine/view/view.h"
#include "tests/validator/checking.h"

TestSuite(corpus_run, .init = begin, .fini = end);

enum {
    MOVES_MAX = 300
};

static const char REFUSED_FILE[] = "henryyan-activiti-in-action-codes-leave-countersign.bpmn";

/* What the files' own applications and people would send. A step sends those that it may write. */
static const char ANSWERS[] =
    "{'riskArea': '2', 'approverId': 'li', 'status': 'approve', 'approved': true, 'day': 5,"
    " 'pm': 'li', 'bm': 'wang', 'hr': 'chen', 'result': 'pass', 'deptLeaderGroup': 'heads',"
    " 'branchLeaderGroup': 'heads', 'hqLeaderGroup': 'heads', 'vacationApproved': 'true',"
    " 'resendRequest': 'true', 'userList': ['li', 'wang'], 'userList2': ['chen', 'zhao'],"
    " 'notEnoughInformation': 'false', 'deptLeaderApproved': 'true', 'hrApproved': 'true',"
    " 'reApply': 'true', 'reportBackTimeout': 'P1D', 'approverGroups': ['heads'],"
    " 'deptleader': 'li', 'deptleaderapprove': 'true', 'hrapprove': 'true', 'reapply': 'true',"
    " 'purchasemanager': 'li', 'purchaseauditi': 'true', 'finance': 'true', 'manager': 'true',"
    " 'pay': 'chen', 'money': 20000, 'updateapply': 'true', 'details': 'none'}";

/* The called process that the corpus lacks. */
static const char PAYMENT[] = "process payment\nstart > cashier > end";

/* Does what goes to a group, and is given what goes to nobody. */
static const Person MEMBER = {.id = "member", .name = "Member"};

typedef struct Drive {
    const char *name;
    Sandbox *sandbox;
    const Json *answers;
    GHashTable *rejecters; /* the activities that have rejected */
} Drive;

static void give(Drive *drive, Command command) {
    Error error = {.arena = arena};
    cr_assert(sandbox_run(drive->sandbox, &command, &error), "%s: %s: %s", drive->name,
              command_action(command.kind), error.message.english);
}

static Json *value_for(const Json *component) {
    const char *type = json_get_string(component, "type");
    if (string_equals(type, "number")) {
        return json_new_integer(arena, 3);
    }
    if (string_equals(type, "checkbox")) {
        return json_new_bool(arena, false);
    }
    if (string_equals(type, "select")) {
        return json_copy(arena, json_get(json_first(json_get(component, "values")), "value"));
    }
    const char *subtype = json_get_string(component, "subtype");
    return json_new_string(arena, !subtype                         ? "text"
                                  : string_equals(subtype, "date") ? "2027-01-04"
                                                                   : "2027-01-04T09:00");
}

static Json *input_for(const Drive *drive, const Node *step) {
    Json *input = json_new_object(arena);
    JSON_EACH (answer, drive->answers) {
        if (step_may_write(step, answer->string)) {
            json_put_copy(arena, input, answer->string, answer);
        }
    }
    LIST_EACH (const FormField, field, step->fields.form ? step->fields.form->fields : (List){0}) {
        bool is_checkbox = string_equals(json_get_string(field->component, "type"), "checkbox");
        if (step_may_write(step, field->variable) &&
            (is_checkbox || !json_get(input, field->variable))) {
            json_set(arena, input, field->variable, value_for(field->component));
        }
    }
    return input;
}

static const Node *step_of(const Drive *drive, const Task *task) {
    LIST_EACH (const Definition, definition, drive->sandbox->definitions) {
        if (string_equals(definition->id, task->definition_id)) {
            return process_find_node(definition->process, task->activity_id);
        }
    }
    return NULL;
}

static const char *first_target(Drive *drive, const Task *task, const Actor *actor) {
    Error error = {.arena = arena};
    const Json *answer =
        view_reject_targets(arena, &drive->sandbox->world, sandbox_load(drive->sandbox, &error),
                            task->number, actor, LANGUAGE_ENGLISH, &error);
    cr_assert(answer, "%s: %s", drive->name, error.message.english);
    return json_get_string(json_first(json_get(answer, "items")), "id");
}

static void do_task(Drive *drive, const Task *task) {
    const char *user = task->assignee ? task->assignee : list_first(task->candidate_users);
    Command command = {
        .task = task->number,
        .actor = {.user = user ? user : MEMBER.id, .groups = task->candidate_groups}};
    if (!user && task->candidate_groups.count == 0) {
        give(drive, (Command){.kind = COMMAND_REASSIGN,
                              .task = task->number,
                              .actor = {.user = "admin", .is_admin = true},
                              .people = list_of_one(arena, command.actor.user)});
    }
    const char *target = first_target(drive, task, &command.actor);
    if (target && g_hash_table_add(drive->rejecters, arena_copy_string(arena, task->activity_id))) {
        command.kind = COMMAND_REJECT;
        command.comment = "Please look again.";
        command.targets = list_of_one(arena, target);
    } else {
        command.kind = COMMAND_APPROVE;
        command.variables = input_for(drive, step_of(drive, task));
    }
    give(drive, command);
}

static void do_job(Drive *drive) {
    LIST_EACH (const Wait, wait, sandbox_waits(drive->sandbox)) {
        if (wait->kind == WAIT_WORKER) {
            give(drive, (Command){.kind = COMMAND_FIRE, .wait = wait->number});
            return;
        }
    }
    cr_assert_fail("%s waits for nobody", drive->name);
}

static Status status_of(const Drive *drive) {
    return instance_status(drive->sandbox->instance, drive->sandbox->instance->root);
}

static void drive_to_the_end(const char *path, const Process *process) {
    Drive drive = {
        .name = TEXT("%s (%s)", path, process->key),
        .sandbox = sandbox_new(arena, 1),
        .answers =
            json_parse_stored(arena, g_strdelimit(arena_copy_string(arena, ANSWERS), "'", '"')),
        .rejecters = arena_string_map(arena),
    };
    list_append(arena, &drive.sandbox->people, &MEMBER);
    sandbox_publish(drive.sandbox, sketch_to_process(arena, PAYMENT), true);
    give(&drive, (Command){.kind = COMMAND_START,
                           .actor.user = "alice",
                           .definition = sandbox_publish(drive.sandbox, process, true),
                           .variables = input_for(&drive, process->scope.start)});
    for (int moves = 0; moves < MOVES_MAX && !status_is_final(status_of(&drive)); moves++) {
        const Task *task = list_first(sandbox_open_tasks(drive.sandbox));
        if (task) {
            do_task(&drive, task);
        } else {
            do_job(&drive);
        }
    }
    cr_expect_eq(status_of(&drive), STATUS_COMPLETED, "%s", drive.name);
    cr_expect_gt(g_hash_table_size(drive.rejecters), 0, "%s offered no reject", drive.name);
}

Test(corpus_run, all_approvals_but_one_import_and_end_after_rejects) {
    const ValidationOptions options = {.profile = PROFILE_IMPORT, .is_for_publishing = true};
    size_t imported = 0;
    LIST_EACH (const char, path, corpus_files("approvals")) {
        const Validation *validation = validator_check(arena, read_source(path), options);
        cr_expect_eq(validation->is_valid, !g_str_has_suffix(path, REFUSED_FILE), "%s", path);
        if (!validation->is_valid) {
            continue;
        }
        cr_expect_null(finding_of(validation, "reject-disabled"), "%s", path);
        /* A server runs what it reads from the stored translation. */
        Error error = {.arena = arena};
        const Model *model =
            model_read(arena, validation->translated.bytes, validation->translated.length, &error);
        cr_assert(model, "%s: %s", path, error.message.english);
        LIST_EACH (const Process, process, model->processes) {
            drive_to_the_end(path, process);
        }
        imported++;
    }
    cr_expect_eq(imported, 24);
}
