/* The steps of a story. */
#include "tests/engine/story/story.h"
#include "tests/support/model_sketch.h"

#define NEW_YEAR_2027_MS 1798761600000

Story story;

void story_model(const char *sketch) {
    story.arena = arena_new();
    story.sandbox = sandbox_new(story.arena, NEW_YEAR_2027_MS);
    const Model *model = sketch_to_model(story.arena, sketch);
    LIST_EACH (const ModelFault, fault, model->faults) {
        cr_assert(!fault->is_fatal, "%s", fault->message.english);
    }
    LIST_EACH (const Process, process, model->processes) {
        sandbox_publish(story.sandbox, process, true);
    }
}

const char *story_start(const char *variables) {
    return give((Command){.kind = COMMAND_START,
                          .actor.user = "alice",
                          .start.definition = list_first(story.sandbox->definitions),
                          .start.business_key = "order-1",
                          .variables = json_of(variables)});
}

void story_begin(const char *sketch, const char *variables) {
    story_model(sketch);
    must(story_start(variables));
}

void story_end(void) {
    arena_free(story.arena);
    story = (Story){0};
}

Person *add_person(const char *id, const char *manager) {
    Person *person = ARENA_NEW(story.arena, Person);
    *person = (Person){.id = id, .name = id, .manager = manager};
    list_append(story.arena, &story.sandbox->people, person);
    return person;
}

Json *json_of(const char *text) {
    if (!text) {
        return NULL;
    }
    Json *value = json_parse_stored(story.arena,
                                    g_strdelimit(arena_copy_string(story.arena, text), "'", '"'));
    cr_assert(value, "not JSON: %s", text);
    return value;
}

List words(const char *text) {
    return strings_split(story.arena, text, " ");
}

const char *give(Command command) {
    Error error = {.arena = story.arena};
    bool succeeded = sandbox_run(story.sandbox, &command, &error);
    story.last_message = succeeded ? "" : error.message.english;
    return succeeded ? "ok" : error.type->code;
}

const char *on_task(const char *task, Command command) {
    command.task = task_of(task)->number;
    if (!command.actor.user) {
        command.actor = sandbox_actor(story.sandbox, task_of(task)->assignee);
    }
    return give(command);
}

const char *as_admin(Command command) {
    command.actor = (Actor){.user = "admin", .powers = POWERS_OF_ADMIN};
    return give(command);
}

const char *as_initiator(CommandKind kind) {
    return give((Command){.kind = kind, .actor.user = "alice"});
}

const char *approve(const char *tasks) {
    const char *outcome = "ok";
    LIST_EACH (const char, task, words(tasks)) {
        outcome = string_equals(outcome, "ok") ? approve_with(task, NULL) : outcome;
    }
    return outcome;
}

const char *approve_with(const char *task, const char *variables) {
    return on_task(task, (Command){.kind = COMMAND_APPROVE, .variables = json_of(variables)});
}

const char *reject(const char *task) {
    return on_task(task, (Command){.kind = COMMAND_REJECT, .comment = "No"});
}

const char *reject_to(const char *task, const char *activities) {
    Command command = {.kind = COMMAND_REJECT, .comment = "No"};
    JSON_EACH (target, json_get(reject_targets(task), "items")) {
        if (strings_contain(words(activities), json_get_string(target, "activityId"))) {
            list_append(story.arena, &command.reject.targets, json_get_string(target, "id"));
        }
    }
    cr_assert_eq(command.reject.targets.count, words(activities).count, "%s may return only to: %s",
                 task, targets(task));
    return on_task(task, command);
}

const char *take_back(const char *task) {
    return on_task(task, (Command){.kind = COMMAND_TAKE_BACK});
}

const char *move(const char *from, const char *to) {
    return as_admin(
        (Command){.kind = COMMAND_MOVE, .move.from = words(from), .move.to = words(to)});
}

const char *set_variables(const char *variables) {
    return as_admin((Command){.kind = COMMAND_SET_VARIABLES, .variables = json_of(variables)});
}

const char *fire(const char *activity) {
    return fire_with(activity, NULL);
}

const char *fire_with(const char *activity, const char *variables) {
    const Wait *wait = wait_of(activity);
    story.sandbox->world.now_ms = MAX(story.sandbox->world.now_ms, wait->due_at_ms);
    return give(
        (Command){.kind = COMMAND_FIRE, .wait = wait->number, .variables = json_of(variables)});
}
