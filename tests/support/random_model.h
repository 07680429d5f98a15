/* Random models, as sketches. One grows by putting blocks into its flows, which keeps it sound.
 * Then it gets some twists: links across blocks, stray ends and changed gateways. These leave it
 * no longer well nested, and often unsound. */
#pragma once

#include "engine/base/base.h"

/* Every model may have tasks, countersigns, exclusive and parallel gateways, implicit forks and
 * merges, loops, terminate ends and boundary timers. */
typedef enum ModelFeature {
    WITH_INCLUSIVE = 1 << 0, /* inclusive gateways, and conditions on a task's flows */
    WITH_EVENTS = 1 << 1,    /* messages, signals, event-based gateways and automatic steps */
    WITH_SCOPES = 1 << 2,    /* sub-processes of each kind, calls and errors */
    WITH_EVERYTHING = WITH_INCLUSIVE | WITH_EVENTS | WITH_SCOPES,
} ModelFeature;

typedef struct ModelRecipe {
    unsigned features;
    int blocks;
    int twists;
    bool has_last_task; /* one that all blocks come before */
    bool has_handlers;  /* steps that can be undone, compensation events and transactions */
} ModelRecipe;

typedef struct RandomModel {
    const char *sketch; /* its first process calls the others */
    /* Conditions are ${r0}, ${r1}, … Signers are in `signers` or `panel`, `nobody` is null, and
     * some tasks recheck `amount`. Some name alice, or the groups `team` and `solo`. Steps hide
     * `salary`, `pay`, `score` and `result`, and calls map these to each other. */
    int condition_count;
    struct Draft *draft;
} RandomModel;

RandomModel random_model(Arena *arena, GRand *random, ModelRecipe recipe);
/* The next version of its first process. A task that is renamed gets one more "_" after its id. */
RandomModel random_model_revise(struct Draft *draft);

bool random_chance(GRand *random, int percent);
/* NULL for an empty list. */
void *random_item(GRand *random, List list);
const char *random_word(GRand *random, const char *const *words);
#define RANDOM_WORD(random, ...) random_word(random, (const char *const[]){__VA_ARGS__, NULL})
