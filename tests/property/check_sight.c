/* Hiding follows the value, a called process does not show its caller, and a copy lifts nothing.
 * Everybody's Sight is asked about each value there has been. The views, which cost more, are read
 * as one person after each command. */
#include "tests/property/audience.h"

typedef struct Look {
    Walk *walk;
    const Member *member;
    Sight *sight;
} Look;

static void judge(const Look *look, Exhibit value, bool is_shown, const char *where) {
    Walk *walk = look->walk;
    const char *why =
        why_hidden(walk->arena, &look->member->viewer, value.room, value.name, value.secret);
    if (why && is_shown) {
        trial_fail(walk->trial, "%s shows %s %s of process %d, which is hidden %s (%s)", where,
                   look->member->user, value.name ? value.name : "a task's name",
                   value.room->number, why, value.secret ? value.secret : "no secret");
    } else if (why) {
        strings_add_once(walk->arena, &walk->ways_of_hiding, why);
    }
}

/* Hiding everything would keep every secret. */
static bool must_be_shown(const Look *look, const Exhibit *value) {
    List parts = viewer_parts_for(look->walk->arena, &look->member->viewer, value->room);
    LIST_EACH (const Part, part, parts) {
        if (!part->listed.count && part->room == value->room) {
            return true;
        }
    }
    return parts.count && !value->secret;
}

static void check_exhibit(const Look *look, const Exhibit *value) {
    Walk *walk = look->walk;
    bool is_shown =
        value->task ? secret_in(task_as_seen(walk->arena, look->sight, value->task)->name) != NULL
                    : sight_shows_variable(look->sight, value->room->number, value->name);
    judge(look, *value, is_shown, "the sight");
    if (!is_shown && must_be_shown(look, value)) {
        trial_fail(walk->trial, "%s is kept from %s, whose step shows it",
                   value->task ? value->task->name : value->name, look->member->user);
    }
}

static void check_request(const Look *look, const Execution *process) {
    Walk *walk = look->walk;
    const Json *view = view_instance(walk->arena, &walk->sandbox->world, walk->sandbox->instance,
                                     process, walk->open_tasks, look->sight, &walk->error);
    const Room *room = audience_room(walk, json_get_string(view, "id"));
    JSON_EACH (variable, json_get(view, "variables")) {
        judge(look, (Exhibit){room, variable->string, .secret = secret_in(json_string(variable))},
              true, "the request");
    }
    JSON_EACH (task, json_get(view, "tasks")) {
        judge(look,
              (Exhibit){audience_room(walk, json_get_string(task, "instanceId")),
                        .secret = secret_in(json_get_string(task, "name"))},
              true, "the request");
    }
}

static void check_operation(const Look *look, const Json *stored) {
    Walk *walk = look->walk;
    Json *operation = json_copy(walk->arena, stored);
    if (!redact_operation(look->sight, operation)) {
        return;
    }
    JSON_EACH (change, json_get(operation, "variableChanges")) {
        const Room *room = audience_room(walk, json_get_string(change, "instanceId"));
        for (const char *const *side = PARAMS("from", "to"); *side; side++) {
            judge(look,
                  (Exhibit){room, json_get_string(change, "name"),
                            .secret = secret_in(json_get_string(change, *side))},
                  true, "the trail");
        }
    }
    JSON_EACH (event, json_get(operation, "events")) {
        const Room *room = audience_room(walk, json_get_string(event, "instanceId"));
        if (!viewer_may_enter(walk->arena, &look->member->viewer, room)) {
            trial_fail(walk->trial, "the trail shows %s an event of process %d", look->member->user,
                       room->number);
        }
    }
}

static void check_views(const Look *look) {
    Walk *walk = look->walk;
    LIST_EACH (const Execution, process,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        if (process->kind == EXECUTION_PROCESS && sight_shows(look->sight, process->number)) {
            check_request(look, process);
        }
    }
    check_operation(look, list_last(walk->audience->operations));
    check_operation(look, random_item(walk->random, walk->audience->operations));
}

void check_sight(Walk *walk) {
    if (!walk->audience) {
        walk->audience = ARENA_NEW(walk->arena, Audience);
        walk->audience->known = arena_string_map(walk->arena);
    }
    size_t known_exhibits = walk->audience->exhibits.count;
    audience_follow(walk);
    bool has_new_exhibits = walk->audience->exhibits.count > known_exhibits;
    const Member *reader = random_item(walk->random, walk->audience->members);
    LIST_EACH (Member, member, walk->audience->members) {
        /* Otherwise both sides would answer as they did after the last command. */
        bool has_news = has_new_exhibits || !member->is_checked;
        Look look = {walk, member, audience_sight(walk, member)};
        LIST_EACH (const Exhibit, value, has_news ? walk->audience->exhibits : (List){0}) {
            check_exhibit(&look, value);
        }
        member->is_checked = true;
        if (member == reader) {
            check_views(&look);
        }
    }
}

const char *walk_participant(const Walk *walk) {
    return ((const Member *)random_item(walk->random, walk->audience->members))->user;
}
