#include "engine/api/sandbox.h"

#include "engine/runtime/run/run.h"

#define INSTANCE_ID "trial"

static const ErrorType DEFINITION_NOT_FOUND = {
    DEFINITION_NOT_FOUND_CODE,
    {"There is no process “{key}”.", "流程“{key}”不存在。"},
    {"Publish it first.", "请先发布该流程。"}};

static const ErrorType NOT_STARTED = {INSTANCE_NOT_FOUND_CODE,
                                      {"The trial has not started.", "试运行尚未开始。"},
                                      {"Start it first.", "请先开始试运行。"}};

static const Definition *find_definition(const Sandbox *sandbox, const char *id, const char *key,
                                         Error *error) {
    const Definition *found = NULL;
    LIST_EACH (const Definition, definition, sandbox->definitions) {
        if (string_equals(definition->id, id) || string_equals(definition->process->key, key)) {
            found = definition;
        }
    }
    if (!found) {
        error_raise(error, &DEFINITION_NOT_FOUND, PARAMS("key", key ? key : id));
    }
    return found;
}

static const Definition *definition_by_id(void *context, const char *id, Error *error) {
    return find_definition(context, id, NULL, error);
}

static const Definition *latest_definition(void *context, const char *key, Error *error) {
    return find_definition(context, NULL, key, error);
}

static const Person *find_person(void *context, const char *id) {
    const Sandbox *sandbox = context;
    LIST_EACH (const Person, person, sandbox->people) {
        if (string_equals(person->id, id)) {
            return person;
        }
    }
    return NULL;
}

static List find_group_members(void *context, const char *group) {
    const Sandbox *sandbox = context;
    List members = {0};
    LIST_EACH (const Person, person, sandbox->people) {
        if (strings_contain(person->groups, group)) {
            list_append(sandbox->arena, &members, person->id);
        }
    }
    return members;
}

static bool has_group(void *context, const char *group) {
    const Sandbox *sandbox = context;
    return strings_contain(sandbox->empty_groups, group) ||
           find_group_members(context, group).count;
}

static const Department *find_department(void *context, const char *id) {
    const Sandbox *sandbox = context;
    LIST_EACH (const Department, department, sandbox->departments) {
        if (string_equals(department->id, id)) {
            return department;
        }
    }
    return NULL;
}

static bool read_task(void *context, Number number, Task **task, Error *error) {
    (void)error;
    Sandbox *sandbox = context;
    const Json *document = g_tree_lookup(sandbox->tasks, NUMBER_KEY(number));
    *task = document ? task_from_document(sandbox->arena, document) : NULL;
    return true;
}

static bool read_open_tasks(void *context, List *tasks, Error *error) {
    (void)error;
    *tasks = sandbox_open_tasks(context);
    return true;
}

static Round *round_with_end(Sandbox *sandbox, const Json *document) {
    Round *round = round_from_document(sandbox->arena, document);
    const RoundEnd *end = g_hash_table_lookup(sandbox->round_ends, NUMBER_KEY(round->number));
    if (end) {
        round->decision = end->decision;
        round->ended_at_ms = end->ended_at_ms;
    }
    return round;
}

static bool read_round(void *context, Number number, Round **round, Error *error) {
    (void)error;
    Sandbox *sandbox = context;
    const Json *document = g_tree_lookup(sandbox->rounds, NUMBER_KEY(number));
    *round = document ? round_with_end(sandbox, document) : NULL;
    return true;
}

static bool read_round_tasks(void *context, Number round, List *tasks, Error *error) {
    (void)error;
    *tasks = sandbox_round_tasks(context, round);
    return true;
}

static bool read_trail(void *context, List *entries, Error *error) {
    (void)error;
    *entries = ((Sandbox *)context)->trail;
    return true;
}

static bool read_large_value(void *context, const char *digest, const Json **value, Error *error) {
    (void)error;
    *value = g_hash_table_lookup(((Sandbox *)context)->large_values, digest);
    return true;
}

static bool read_job_lease(void *context, Number job, int64_t *until_ms, Error *error) {
    (void)error;
    const int64_t *lease = g_hash_table_lookup(((Sandbox *)context)->leases, NUMBER_KEY(job));
    *until_ms = lease ? *lease : 0;
    return true;
}

Sandbox *sandbox_new(Arena *arena, int64_t now_ms) {
    Sandbox *sandbox = ARENA_NEW(arena, Sandbox);
    sandbox->arena = arena;
    sandbox->world = (World){
        .now_ms = now_ms,
        .tenant = "default",
        .catalog = {definition_by_id, latest_definition, sandbox},
        .directory = {find_person, find_group_members, has_group, find_department, sandbox},
        .records = {read_task, read_open_tasks, read_round, read_round_tasks, read_trail,
                    read_large_value, .job_lease = read_job_lease, .context = sandbox},
    };
    sandbox->tasks = number_tree_new(arena);
    sandbox->rounds = number_tree_new(arena);
    sandbox->round_ends = arena_pointer_map(arena);
    sandbox->leases = arena_pointer_map(arena);
    sandbox->large_values = arena_string_map(arena);
    return sandbox;
}

const Definition *sandbox_publish(Sandbox *sandbox, const Process *process, bool is_sound) {
    int version = 1;
    LIST_EACH (const Definition, earlier, sandbox->definitions) {
        version += string_equals(earlier->process->key, process->key);
    }
    Definition *definition = ARENA_NEW(sandbox->arena, Definition);
    *definition = (Definition){arena_printf(sandbox->arena, "%s:%d:trial", process->key, version),
                               version, process, is_sound};
    list_append(sandbox->arena, &sandbox->definitions, definition);
    return definition;
}

static void store(Sandbox *sandbox, Instance *instance, const Changes *changes) {
    Arena *arena = sandbox->arena;
    LIST_EACH (const Task, task, changes->tasks) {
        g_tree_insert(sandbox->tasks, NUMBER_KEY(task->number), task_to_document(arena, task));
    }
    LIST_EACH (const Round, round, changes->rounds) {
        g_tree_insert(sandbox->rounds, NUMBER_KEY(round->number), round_to_document(arena, round));
    }
    LIST_EACH (RoundEnd, end, changes->round_ends) {
        g_hash_table_insert(sandbox->round_ends, NUMBER_KEY(end->round), end);
    }
    LIST_EACH (const Variable, variable, changes->large_values) {
        g_hash_table_insert(sandbox->large_values, (char *)variable->digest,
                            json_copy(arena, variable->value));
    }
    if (changes->trail) {
        list_append(arena, &sandbox->trail, changes->trail);
    }
    sandbox->document = json_print(arena, instance_to_document(arena, instance));
    sandbox->instance = instance;
    sandbox->changes = *changes;
}

Instance *sandbox_load(Sandbox *sandbox, Error *error) {
    if (!sandbox->document) {
        error_raise(error, &NOT_STARTED, NULL);
        return NULL;
    }
    return instance_from_document(sandbox->arena,
                                  json_parse_stored(sandbox->arena, sandbox->document),
                                  &sandbox->world.catalog, error);
}

bool sandbox_run(Sandbox *sandbox, const Command *command, Error *error) {
    g_return_val_if_fail(command->kind != COMMAND_START || !sandbox->document, false);
    Instance *instance = command->kind == COMMAND_START ? instance_new(sandbox->arena, INSTANCE_ID)
                                                        : sandbox_load(sandbox, error);
    Changes changes;
    if (!instance ||
        !engine_decide(sandbox->arena, &sandbox->world, instance, command, &changes, error)) {
        return false;
    }
    store(sandbox, instance, &changes);
    return true;
}

/* The open tasks, or with a round its closed ones. */
static List select_tasks(Sandbox *sandbox, Number round) {
    List tasks = {0};
    LIST_EACH (const Json, document, number_tree_values(sandbox->arena, sandbox->tasks)) {
        bool is_open = !json_get(document, "decision");
        if (round ? !is_open && json_get_integer(document, "round") == round : is_open) {
            list_append(sandbox->arena, &tasks, task_from_document(sandbox->arena, document));
        }
    }
    return tasks;
}

List sandbox_open_tasks(Sandbox *sandbox) {
    return select_tasks(sandbox, 0);
}

List sandbox_round_tasks(Sandbox *sandbox, Number round) {
    return select_tasks(sandbox, round);
}

List sandbox_rounds(Sandbox *sandbox) {
    List rounds = {0};
    LIST_EACH (const Json, document, number_tree_values(sandbox->arena, sandbox->rounds)) {
        list_append(sandbox->arena, &rounds, round_with_end(sandbox, document));
    }
    return rounds;
}

List sandbox_waits(Sandbox *sandbox) {
    return sandbox->instance ? instance_waits(sandbox->arena, sandbox->instance) : (List){0};
}

Actor sandbox_actor(const Sandbox *sandbox, const char *user) {
    const Directory *directory = &sandbox->world.directory;
    const Person *person = user ? directory->person(directory->context, user) : NULL;
    return (Actor){.user = user, .groups = person ? person->groups : (List){0}};
}
