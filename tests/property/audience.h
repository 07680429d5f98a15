/* Who has taken part in a walk, and what there is to see. Each fact is told both to the plain model
 * and, as the server would tell it, to the engine's Sight. */
#pragma once

#include "tests/property/secrets.h"

typedef struct Member {
    const char *user;
    Viewer viewer;
    List involvements;
    Sight *sight;    /* NULL when it has to be made anew */
    bool is_checked; /* since then */
} Member;

/* A value that a variable has had, or a task's name that was made from a secret. */
typedef struct Exhibit {
    const Room *room;
    const char *name;
    const Task *task;
    const char *secret; /* NULL for a value that is none */
} Exhibit;

typedef struct Audience {
    List members;
    List rooms;
    List definitions; /* of each room */
    List parts;
    List versions_left;
    List mappings; /* of the move from each of those */
    List exhibits;
    List operations; /* the audit trail */
    GHashTable *known;
} Audience;

/* Takes in the last command. */
void audience_follow(Walk *walk);
Sight *audience_sight(Walk *walk, Member *member);
/* The process instance with that id; the root for NULL. */
Room *audience_room(const Walk *walk, const char *id);
