#include "tests/property/secrets.h"

#include <string.h>

typedef struct Arrival {
    int revision;
    List names;
} Arrival;

const char *secret_in(const char *text) {
    return text ? strstr(text, SECRET_PREFIX) : NULL;
}

void room_note_secret(Arena *arena, Room *room, const char *name, const char *secret,
                      int revision) {
    Arrival *arrival = g_hash_table_lookup(room->arrivals, secret);
    if (!arrival) {
        arrival = ARENA_NEW(arena, Arrival);
        arrival->revision = revision;
        g_hash_table_insert(room->arrivals, (char *)secret, arrival);
    }
    if (arrival->revision == revision) {
        strings_add_once(arena, &arrival->names, name);
    }
}

void part_follow_migration(Arena *arena, Part *part, const Process *newer) {
    const char *id = first_id_of(arena, part->activity_id);
    LIST_EACH (const Node, node, newer->all_nodes) {
        if (node->fields.hidden.count && string_equals(first_id_of(arena, node->id), id)) {
            list_append_all(arena, &part->listed, node->fields.hidden);
        }
    }
}

static List parts_in(Arena *arena, const Viewer *viewer, const Room *room) {
    List parts = {0};
    LIST_EACH (const Part, part, viewer->parts) {
        if (part->room == room) {
            list_append(arena, &parts, part);
        }
    }
    return parts;
}

List viewer_parts_for(Arena *arena, const Viewer *viewer, const Room *room) {
    List parts = {0};
    for (; room && !parts.count; room = room->caller) {
        parts = parts_in(arena, viewer, room);
    }
    return parts;
}

bool viewer_may_enter(Arena *arena, const Viewer *viewer, const Room *room) {
    LIST_EACH (const Viewer, sender, viewer->senders) {
        if (viewer_may_enter(arena, sender, room)) {
            return true;
        }
    }
    return viewer_parts_for(arena, viewer, room).count;
}

/* A step hides a secret if it lists each name under which that first came to its process. */
static bool part_hides(const Part *part, const Room *room, const char *name, const char *secret) {
    const Arrival *arrival = secret ? g_hash_table_lookup(part->room->arrivals, secret) : NULL;
    if (name && part->room == room && strings_contain(part->listed, name)) {
        return true;
    }
    LIST_EACH (const char, first_name, arrival ? arrival->names : (List){0}) {
        if (!strings_contain(part->listed, first_name)) {
            return false;
        }
    }
    return arrival;
}

static bool all_hide(List parts, const Room *room, const char *name, const char *secret) {
    LIST_EACH (const Part, part, parts) {
        if (!part_hides(part, room, name, secret)) {
            return false;
        }
    }
    return parts.count;
}

static const char *why_hidden_in_a_copy(Arena *arena, const Viewer *viewer, const Room *room,
                                        const char *name, const char *secret) {
    bool senders_hide = true;
    LIST_EACH (const Viewer, sender, viewer->senders) {
        senders_hide &= why_hidden(arena, sender, room, name, secret) != NULL;
    }
    if (senders_hide) {
        return "from the sender of a copy";
    }
    LIST_EACH (const Part, part, viewer->parts) {
        if (all_hide(parts_in(arena, viewer, part->room), room, name, secret)) {
            return "in a caller, despite a copy";
        }
    }
    return NULL;
}

const char *why_hidden(Arena *arena, const Viewer *viewer, const Room *room, const char *name,
                       const char *secret) {
    if (!viewer_may_enter(arena, viewer, room)) {
        return "outside the called process";
    }
    List parts = viewer_parts_for(arena, viewer, room);
    if (!parts.count) {
        return why_hidden_in_a_copy(arena, viewer, room, name, secret);
    }
    if (!all_hide(parts, room, name, secret)) {
        return NULL;
    }
    LIST_EACH (const Viewer, sender, viewer->senders) {
        if (!why_hidden(arena, sender, room, name, secret)) {
            return "despite a copy";
        }
    }
    if (((const Part *)list_first(parts))->room != room) {
        return "inside a call";
    }
    return name ? "by the person's steps" : "in a task's name";
}
