/* A plain model of who may see what. It shares nothing with engine/sight, which reads the models'
 * mappings: here each secret is a text that is written only once, and is known by that text
 * wherever it turns up. */
#pragma once

#include "tests/property/walk.h"

#define SECRET_PREFIX "secret"

/* A process instance, running or ended. */
typedef struct Room {
    Number number;
    const struct Room *caller;
    GHashTable *arrivals; /* by secret: under which names it first came here */
} Room;

/* A step in which somebody has taken part. */
typedef struct Part {
    const Room *room;
    const char *activity_id; /* NULL for an admin, who has every part */
    List listed;             /* in bf:hidden, in its own version and in the later ones */
} Part;

typedef struct Viewer {
    List parts;
    List senders; /* of Viewer: each as they were when they sent a copy */
} Viewer;

/* The secret that a text ends in, or NULL. */
const char *secret_in(const char *text);
void room_note_secret(Arena *arena, Room *room, const char *name, const char *secret, int revision);
void part_follow_migration(Arena *arena, Part *part, const Process *newer);

/* Those that count in a room: the viewer's own there, or else in the nearest caller. */
List viewer_parts_for(Arena *arena, const Viewer *viewer, const Room *room);
bool viewer_may_enter(Arena *arena, const Viewer *viewer, const Room *room);
/* Why a value must not be shown, or NULL. `name` is NULL for a text that was made from a value. */
const char *why_hidden(Arena *arena, const Viewer *viewer, const Room *room, const char *name,
                       const char *secret);
