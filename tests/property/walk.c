#include "tests/property/walk.h"

#include <string.h>

#include "tests/support/model_sketch.h"
#include "validator/catalogue.h"
#include "validator/validator.h"

enum {
    RANDOM_STEPS_MAX = 90,
    FINISHING_STEPS_MAX = 3000,
};

#define NEW_YEAR_2027_MS 1798761600000
/* With random conditions, no flow may fit, and a loop may never wait. */
#define DATA_REFUSALS "no_flow too_many_steps"

static void (*const CHECKS[])(Walk *) = {
    check_tokens,    check_records,      check_undone_visits, check_approvals, check_holders,
    check_objectors, check_side_effects, check_sight,         check_undoings,
};

bool walk_is_over(const Walk *walk) {
    return walk->trial->has_failed || instance_has_ended(walk->sandbox->instance);
}

const Json *walk_reject_targets(Walk *walk, const Task *task) {
    Actor actor = walk_holder(walk, task);
    Instance *instance = sandbox_load(walk->sandbox, &walk->error);
    const Json *view = view_reject_targets(walk->arena, &walk->sandbox->world, instance,
                                           task->number, &actor, LANGUAGE_ENGLISH, &walk->error);
    if (!view) {
        trial_fail(walk->trial, "no targets for %s: %s", task->activity_id,
                   walk->error.message.english);
    }
    return view;
}

static const Json *draw_conditions(Walk *walk, GString *told) {
    Json *values = json_new_object(walk->arena);
    bool skips = random_chance(walk->random, 30);
    json_put_bool(walk->arena, values, "_FLOWABLE_SKIP_EXPRESSION_ENABLED", true);
    json_put_bool(walk->arena, values, "skips", skips);
    g_string_append(told, skips ? " skips" : "");
    for (int i = 0; i < walk->condition_count; i++) {
        bool holds = random_chance(walk->random, 55);
        json_put_bool(walk->arena, values, arena_printf(walk->arena, "r%d", i), holds);
        if (holds) {
            g_string_append_printf(told, " r%d", i);
        }
    }
    return values;
}

/* Tells what the command is about, and returns the process instance that this lies in. */
static Number tell_subject(const Walk *walk, const Command *command, GString *told) {
    if (command->wait) {
        const Wait *wait = instance_find_wait(walk->sandbox->instance, command->wait);
        g_string_append_printf(told, " %s", wait->activity_id);
        return wait->process;
    }
    if (command->task) {
        Task *task = NULL;
        const Records *records = &walk->sandbox->world.records;
        records->task(records->context, command->task, &task, NULL);
        g_string_append_printf(told, " %s/%d by %s", task->activity_id, task->number,
                               command->actor.user);
        return task->process;
    }
    return command->execution ? command->execution : ROOT_EXECUTION;
}

static void tell_outcome(const Walk *walk, GString *told) {
    const Json *details = walk->sandbox->changes.details;
    g_string_append_printf(told, " %s\n   ", details ? json_print(walk->arena, details) : "");
    LIST_EACH (const Execution, execution,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        if (execution->node && execution->kind != EXECUTION_LISTENER) {
            const char *flow = execution->arrival.flow_id;
            g_string_append_printf(told, " %s", flow ? flow : execution->node->id);
        }
    }
    LIST_EACH (const Task, task, walk->sandbox->changes.tasks) {
        if (task->decision == DECISION_OPEN) {
            const char *candidates = strings_join(walk->arena, walk_candidates(walk, task), ",");
            g_string_append_printf(told, " [%d: %s]", task->number,
                                   task->assignee ? task->assignee : candidates);
        }
    }
    g_string_append_c(told, '\n');
}

bool walk_give(Walk *walk, Command command, const char *refusals) {
    GString *told = walk->trial->story;
    const char *action = command_action(command.kind);
    g_string_append(told, action);
    walk->process = tell_subject(walk, &command, told);
    if (command.people.count || command_resume_asked(&command)) {
        g_string_append_printf(told, " (%s)",
                               command_resume_asked(&command)
                                   ? command_resume_asked(&command)
                                   : strings_join(walk->arena, command.people, " "));
    }
    if (command.variables) {
        g_string_append_printf(told, " %s", json_print(walk->arena, command.variables));
    }
    const Wait *job = command.kind == COMMAND_FIRE
                          ? instance_find_wait(walk->sandbox->instance, command.wait)
                          : NULL;
    const Execution *answered =
        job && job->kind == WAIT_WORKER
            ? instance_find_execution(walk->sandbox->instance, job->execution)
            : NULL;
    command.transient_variables = draw_conditions(walk, told);
    if (!sandbox_run(walk->sandbox, &command, &walk->error)) {
        const char *code = walk->error.type->code;
        const char *allowed = arena_printf(walk->arena, DATA_REFUSALS " %s", refusals);
        g_string_append_printf(told, ": %s\n", code);
        trial_count(walk->trial, arena_printf(walk->arena, "refused: %s", code));
        if (!strings_contain(strings_split(walk->arena, allowed, " "), code)) {
            trial_fail(walk->trial, "%s is refused with %s: %s", action, code,
                       walk->error.message.english);
        }
        return false;
    }
    tell_outcome(walk, told);
    trial_count(walk->trial, action);
    walk->has_migrated |= command.kind == COMMAND_MIGRATE;
    walk->has_moved |= command.kind == COMMAND_MOVE || walk->has_migrated;
    walk->command = &command;
    walk->tasks_before = walk->open_tasks;
    walk->open_tasks = sandbox_open_tasks(walk->sandbox);
    walk_note_rounds(walk);
    if (answered) {
        walk_note_answer(walk, answered, command.variables);
    }
    walk->writes_nothing = answered && execution_undoing(answered);
    for (size_t i = 0; i < G_N_ELEMENTS(CHECKS); i++) {
        CHECKS[i](walk);
    }
    walk->command = NULL;
    if (walk->checks_outlook) {
        check_target_table(walk);
    }
    return true;
}

static bool caller_catches(const Model *model, const Process *called) {
    LIST_EACH (const Process, process, model->processes) {
        LIST_EACH (const Node, event, process->all_nodes) {
            if (event->host && event->host->kind == NODE_CALL_ACTIVITY &&
                event->trigger.kind == TRIGGER_ERROR &&
                string_equals(expression_source(event->host->call.process_key), called->key)) {
                return true;
            }
        }
    }
    return false;
}

/* These two are only warnings, but the command that runs into one fails. */
static bool is_fit_to_walk(const Validation *validation) {
    LIST_EACH (const Finding, finding, validation->findings) {
        if (string_equals(finding->code, "loop-without-wait") ||
            (string_equals(finding->code, "error-uncaught") &&
             !caller_catches(validation->model, finding->process))) {
            return false;
        }
    }
    return validation->is_valid;
}

const Model *walk_accept_model(Walk *walk, const char *sketch) {
    const char *xml = sketch_to_xml(walk->arena, sketch);
    /* An import may show what it hides, and then the engine must keep the secret by itself. */
    Selection selection = {.ignored = list_of_one(walk->arena, "hidden-value-shown"),
                           .fails_at = SEVERITY_ERROR};
    const Validation *validation = validation_select(
        walk->arena,
        validator_check(walk->arena, (Source){xml, strlen(xml)}, (ValidationOptions){0}),
        &selection);
    return is_fit_to_walk(validation) && games_prepare(walk, validation->model) ? validation->model
                                                                                : NULL;
}

static void draw_model(Walk *walk) {
    bool has_everything = random_chance(walk->random, 60);
    ModelRecipe recipe = {.features = has_everything ? WITH_EVERYTHING : g_rand_int(walk->random)};
    recipe.has_handlers = walk->has_handlers;
    recipe.twists = g_rand_int_range(walk->random, 0, 3);
    recipe.has_last_task = random_chance(walk->random, 70);
    do {
        recipe.blocks = g_rand_int_range(walk->random, 2, 10);
        walk->drawn = random_model(walk->arena, walk->random, recipe);
        walk->model = walk_accept_model(walk, walk->drawn.sketch);
    } while (!walk->model);
    walk->condition_count = walk->drawn.condition_count;
    g_string_append(walk->trial->story, walk->drawn.sketch);
    trial_count(walk->trial, recipe.twists ? "model with twists" : "model of blocks");
}

static void add_people(Walk *walk) {
    const char *head = random_chance(walk->random, 80) ? "boss" : NULL;
    const char *const people[][3] = {{INITIATOR, head, "team solo"},
                                     {"ann", "boss", "team"},
                                     {"bob", "boss", "team"},
                                     {"cai", "boss", ""},
                                     {"dee", INITIATOR, ""},
                                     {"eve", INITIATOR, ""},
                                     {"boss", NULL, ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(people); i++) {
        Person *person = ARENA_NEW(walk->arena, Person);
        *person = (Person){.id = people[i][0],
                           .name = people[i][0],
                           .manager = people[i][1],
                           .groups = strings_split(walk->arena, people[i][2], " ")};
        list_append(walk->arena, &walk->sandbox->people, person);
    }
    g_string_append(walk->trial->story, head ? "" : INITIATOR " has no manager\n");
    if (random_chance(walk->random, 10)) {
        Person *leaver = walk_person(walk, "cai");
        leaver->has_left = true;
        leaver->substitute = INITIATOR;
        list_append(walk->arena, &walk->absentees, leaver->id);
        g_string_append(walk->trial->story, "cai is gone, with the substitute " INITIATOR "\n");
    }
}

static void start(Walk *walk) {
    walk->sandbox = sandbox_new(walk->arena, NEW_YEAR_2027_MS);
    add_people(walk);
    LIST_EACH (const Process, process, walk->model->processes) {
        sandbox_publish(walk->sandbox, process, true);
    }
    const char *variables = "{\"amount\":0,\"note\":0,\"signers\":[\"ann\",\"bob\",\"cai\"],"
                            "\"panel\":[\"ann\",\"" INITIATOR "\",\"dee\"],\"nobody\":null,"
                            "\"salary\":\"secret-salary\",\"pay\":\"secret-pay\"}";
    Command command = {.kind = COMMAND_START,
                       .actor.user = INITIATOR,
                       .start.definition = list_first(walk->sandbox->definitions),
                       .variables = json_parse_stored(walk->arena, variables)};
    while (!walk_give(walk, command, "") && !walk->trial->has_failed) {
    }
}

void walk_run(Trial *trial, Walk options) {
    Walk walk = options;
    Arena *arena = walk.arena = trial->arena;
    walk.trial = trial;
    walk.random = trial->random;
    walk.error.arena = arena;
    walk.games = arena_pointer_map(arena);
    walk.visits = arena_pointer_map(arena);
    walk.stored_waits = arena_pointer_map(arena);
    walk.closed_tasks = arena_pointer_map(arena);
    walk.outlooks = arena_pointer_map(arena);
    walk.rounds = arena_pointer_map(arena);
    walk.places = arena_pointer_map(arena);
    walk.kept_rounds = arena_pointer_map(arena);
    walk.second_seats = arena_string_map(arena);
    walk.ledger = ledger_new(arena);
    walk.deeds = deeds_new(arena);
    draw_model(&walk);
    start(&walk);
    int steps = g_rand_int_range(walk.random, 5, RANDOM_STEPS_MAX);
    for (; steps > 0 && !walk_is_over(&walk); steps--) {
        walk_act(&walk);
    }
    for (steps = 0; steps < FINISHING_STEPS_MAX && !walk_is_over(&walk); steps++) {
        walk_act_toward_the_end(&walk);
    }
    if (!walk_is_over(&walk)) {
        trial_fail(trial, "the request does not finish");
    }
    walk_finish_undoings(&walk);
    LIST_EACH (const char, way, walk.ways_of_hiding) {
        trial_count(trial, arena_printf(arena, "hidden %s", way));
    }
}
