#include "tests/property/audience.h"

static Room *find_room(const Walk *walk, Number number) {
    LIST_EACH (Room, room, walk->audience->rooms) {
        if (room->number == number) {
            return room;
        }
    }
    return NULL;
}

static Room *room_numbered(const Walk *walk, Number number) {
    Room *room = find_room(walk, number);
    if (!room) {
        g_error("no command has started process %d", number);
    }
    return room;
}

Room *audience_room(const Walk *walk, const char *id) {
    const char *request = NULL;
    Number number = ROOT_EXECUTION;
    bool is_valid = !id || instance_id_split(walk->arena, id, &request, &number);
    return room_numbered(walk, is_valid ? number : 0);
}

static bool is_news(Walk *walk, char *fact) {
    return g_hash_table_add(walk->audience->known, fact);
}

static void forget_sights(Walk *walk) {
    LIST_EACH (Member, member, walk->audience->members) {
        member->sight = NULL;
        member->is_checked = false;
    }
}

Sight *audience_sight(Walk *walk, Member *member) {
    const Audience *audience = walk->audience;
    if (member->sight) {
        return member->sight;
    }
    Sight *sight = member->sight = sight_new(walk->arena, member->user);
    for (size_t i = 0; i < audience->rooms.count; i++) {
        const Room *room = audience->rooms.items[i];
        sight_add_process(sight, room->number, room->caller ? room->caller->number : 0,
                          audience->definitions.items[i]);
    }
    for (size_t i = 0; i < audience->versions_left.count; i++) {
        sight_add_move(sight, audience->versions_left.items[i], audience->mappings.items[i]);
    }
    LIST_EACH (const Involvement, involvement, member->involvements) {
        sight_add_involvement(sight, *involvement);
    }
    return sight;
}

static Member *find_member(const Walk *walk, const char *user) {
    LIST_EACH (Member, member, walk->audience->members) {
        if (string_equals(member->user, user)) {
            return member;
        }
    }
    return NULL;
}

static Member *involve(Walk *walk, const char *user, Involvement involvement) {
    Member *member = find_member(walk, user);
    if (!member) {
        member = ARENA_NEW(walk->arena, Member);
        member->user = user;
        list_append(walk->arena, &walk->audience->members, member);
    }
    Involvement *added = ARENA_NEW(walk->arena, Involvement);
    *added = involvement;
    list_append(walk->arena, &member->involvements, added);
    member->sight = NULL;
    member->is_checked = false;
    return member;
}

static Part *new_part(Walk *walk, Involvement step) {
    Part *part = ARENA_NEW(walk->arena, Part);
    *part = (Part){.room = room_numbered(walk, step.process), .activity_id = step.activity_id};
    if (step.activity_id) {
        const Node *node = process_find_node(step.definition->process, step.activity_id);
        part->listed = list_copy(walk->arena, node->fields.hidden);
        list_append(walk->arena, &walk->audience->parts, part);
    }
    return part;
}

static void take_part(Walk *walk, const char *user, Involvement step) {
    if (user && is_news(walk, arena_printf(walk->arena, "%s at %s of %s in %d", user,
                                           step.activity_id, step.definition->id, step.process))) {
        list_append(walk->arena, &involve(walk, user, step)->viewer.parts, new_part(walk, step));
    }
}

static void exhibit(Walk *walk, Exhibit shown) {
    const char *what = shown.task ? shown.task->activity_id : shown.name;
    if (is_news(walk, arena_printf(walk->arena, "%s in %d is %s", what, shown.room->number,
                                   shown.secret ? shown.secret : "plain"))) {
        Exhibit *added = ARENA_NEW(walk->arena, Exhibit);
        *added = shown;
        list_append(walk->arena, &walk->audience->exhibits, added);
    }
}

static void note_task(Walk *walk, const Task *task) {
    Involvement step = {task->process, walk_definition(walk, task->definition_id),
                        .activity_id = task->activity_id};
    take_part(walk, task->assignee, step);
    take_part(walk, task->owner, step);
    LIST_EACH (const char, user, task->assignee ? (List){0} : walk_candidates(walk, task)) {
        take_part(walk, user, step);
    }
    if (secret_in(task->name)) {
        exhibit(walk, (Exhibit){room_numbered(walk, task->process), .task = task,
                                .secret = secret_in(task->name)});
    }
}

static void note_value(Walk *walk, Room *room, const char *name, const Json *value) {
    const char *secret = secret_in(json_string(value));
    if (secret) {
        room_note_secret(walk->arena, room, name, secret, walk->sandbox->instance->revision);
    }
    if (secret || string_equals(name, "amount")) {
        exhibit(walk, (Exhibit){room, name, .secret = secret});
    }
}

static void note_room(Walk *walk, const Execution *process) {
    Room *room = find_room(walk, process->number);
    if (!room) {
        const Execution *caller = process->parent ? execution_process(process->parent) : NULL;
        room = ARENA_NEW(walk->arena, Room);
        *room = (Room){process->number, caller ? room_numbered(walk, caller->number) : NULL,
                       arena_string_map(walk->arena)};
        list_append(walk->arena, &walk->audience->rooms, room);
        list_append(walk->arena, &walk->audience->definitions, process->definition);
        forget_sights(walk);
    }
    LIST_EACH (const Variable, variable, process->variables) {
        note_value(walk, room, variable->name, variable->value);
    }
}

static void note_migration(Walk *walk) {
    Audience *audience = walk->audience;
    list_append(walk->arena, &audience->versions_left, audience->definitions.items[0]);
    list_append(walk->arena, &audience->mappings, walk->command->migrate.mapping);
    audience->definitions.items[0] = (void *)walk->command->migrate.definition;
    LIST_EACH (Part, part, audience->parts) {
        size_t before = strings_without(walk->arena, part->listed, (List){0}).count;
        part_follow_migration(walk->arena, part, walk->command->migrate.definition->process);
        if (strings_without(walk->arena, part->listed, (List){0}).count > before) {
            trial_count(walk->trial, "a newer version hides more");
        }
    }
    forget_sights(walk);
}

/* It comes from a person, from an admin or from a step that has bf:copyTo. */
static void note_copy(Walk *walk, const Event *event) {
    Arena *arena = walk->arena;
    bool is_by_hand = walk->command->kind == COMMAND_COPY;
    Member *person = is_by_hand ? find_member(walk, walk->command->actor.user) : NULL;
    Viewer *sender = ARENA_NEW(arena, Viewer);
    Involvement step = {ROOT_EXECUTION, .definition = walk->sandbox->instance->root->definition};
    List lent = list_of_one(arena, &step);
    if (person) {
        *sender = (Viewer){list_copy(arena, person->viewer.parts),
                           list_copy(arena, person->viewer.senders)};
        lent = sight_lent(audience_sight(walk, person));
    } else {
        for (size_t i = 0; !is_by_hand && i < walk->audience->rooms.count; i++) {
            if (((const Room *)walk->audience->rooms.items[i])->number == event->process) {
                step = (Involvement){event->process, walk->audience->definitions.items[i],
                                     .activity_id = event->activity_id};
            }
        }
        sender->parts = list_of_one(arena, new_part(walk, step));
    }
    LIST_EACH (const Involvement, involvement, lent) {
        Involvement copy = *involvement;
        copy.is_copy = true;
        involve(walk, event->user, copy);
    }
    list_append(arena, &find_member(walk, event->user)->viewer.senders, sender);
    trial_count(walk->trial, person       ? "a copy from a person"
                             : is_by_hand ? "a copy from an admin"
                                          : "a copy from a step");
}

static void note_operation(Walk *walk) {
    Arena *arena = walk->arena;
    const Instance *instance = walk->sandbox->instance;
    const Changes *changes = &walk->sandbox->changes;
    Json *operation = json_new_object(arena);
    json_put_string(arena, operation, "actor", walk->command->actor.user);
    json_put_string(arena, operation, "action", command_action(walk->command->kind));
    json_put_string(arena, operation, "taskId",
                    instance_id_of(arena, instance, walk->command->task));
    json_put_copy(arena, operation, "variableChanges", changes->variable_changes);
    json_put(arena, operation, "events", view_events(arena, instance->id, changes->events));
    list_append(arena, &walk->audience->operations, operation);
    JSON_EACH (change, changes->variable_changes) {
        note_value(walk, audience_room(walk, json_get_string(change, "instanceId")),
                   json_get_string(change, "name"), json_get(change, "to"));
    }
}

void audience_follow(Walk *walk) {
    const Changes *changes = &walk->sandbox->changes;
    const Execution *root = walk->sandbox->instance->root;
    LIST_EACH (const Execution, process, changes->processes) {
        note_room(walk, process);
    }
    if (walk->command->kind == COMMAND_START) {
        take_part(walk, INITIATOR,
                  (Involvement){ROOT_EXECUTION, root->definition,
                                .activity_id = root->process_state->start_activity_id});
    } else if (walk->command->kind == COMMAND_MIGRATE) {
        note_migration(walk);
    }
    note_operation(walk);
    LIST_EACH (const Task, task, changes->tasks) {
        note_task(walk, task);
    }
    LIST_EACH (const Event, event, changes->events) {
        if (event->type == EVENT_COPIED) {
            note_copy(walk, event);
        }
    }
}
