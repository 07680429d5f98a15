/* The model as the search sees it. For this folder only. */
#pragma once

#include "validator/proof/proof.h"

enum {
    FIELDS_MAX = 64
};

typedef uint64_t Fields;  /* a bit for each of Ground.cuts */
typedef uint64_t Regions; /* a bit for each of one cut's regions */

#define BIT(index) ((uint64_t)1 << (index))
#define EACH_BIT(index, bits)                                                                      \
    for (uint64_t index##_left = (bits), index = 0;                                                \
         index##_left && ((index = (uint64_t)__builtin_ctzll(index##_left)), true);                \
         index##_left &= index##_left - 1)

typedef struct Test {
    const Expression *expression;
    Fields reads;     /* none where the regions do not decide it */
    Regions gives[2]; /* by Truth, where it reads one field */
} Test;

/* One node. */
typedef struct Spot {
    const Node *node;
    int index;
    int first_input; /* of a join: the place of a token on its first flow */
    List next;       /* of Spot: see nodes_next */
    List previous;
    Test *tests; /* one for each outgoing flow */
    Test skip;
    Test awaited;       /* of a conditional event */
    Fields reads;       /* by those tests */
    Fields reads_ahead; /* here and at all that follows */
    bool takes_one_flow;
    bool waits;
    bool is_join;
    bool is_scope;  /* a sub-process whose inside is played. Any other is one step */
    bool is_inside; /* such a step */
    bool feeds_inclusive_join;

    Fields writes;         /* when it finishes */
    Regions *gives;        /* by field: what it can write there */
    Regions *bars;         /* by field: what cannot be there when it finishes */
    Fields handlers_write; /* of an event that runs handlers */
    Fields writes_ahead;
    /* What may change while it is open: by its own part, or by later steps that are undone. */
    Fields undone_writes;
    bool can_reopen;
    bool may_be_last; /* nothing that waits lies ahead of it */
    bool has_company; /* other tokens may be under way when it finishes */
} Spot;

struct Ground {
    Arena *arena;
    Arena *scratch;
    const Process *process;
    const CalledProcesses *called;
    List cuts;
    List spots;
    GHashTable *spots_by_node;
    List joins_by_input;           /* of Spot */
    Regions any_gives[FIELDS_MAX]; /* what some node can write there */
    bool has_forks;
    bool has_side_paths;
    bool has_scope_catchers;
    /* The order of what the engine does within one command can matter. */
    bool has_races;
    bool is_beyond; /* it can end in a way that the search does not play */
    Outlook *outlook;
    int states_left;
};

static inline Spot *spot_of(const Ground *ground, const Node *node) {
    return g_hash_table_lookup(ground->spots_by_node, node);
}

static inline const Cut *cut_at(const Ground *ground, uint64_t field) {
    return ground->cuts.items[field];
}

static inline Regions all_regions(const Ground *ground, uint64_t field) {
    return BIT(cut_at(ground, field)->regions.count) - 1;
}

/* ground.c */
Test test_of(const Ground *ground, const Expression *condition);
/* The cut of that name, or none. */
Fields field_named(const Ground *ground, const char *name);
/* By a reject, or by a vote that fails. */
bool ground_may_return(Ground *ground, const Node *source, const Node *target);
/* Adds to the Fields at `offset` in each Spot those of the spots after it, unless it `stops` them.
 */
void ground_spread_back(const Ground *ground, size_t offset, bool (*stops)(const Spot *));

/* writes.c */
void writes_find(Ground *ground);
/* Needs Spot.has_company. */
void writes_find_undone(Ground *ground);
bool spot_asks_people(const Spot *spot);

/* passages.c */
/* A bit for each Passing by which a step that must approve may pass. */
unsigned step_passings(Ground *ground, const Control *control, const Node *step);
bool step_watches(Arena *arena, const Node *step, const Cut *cut);
