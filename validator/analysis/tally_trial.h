/* Plays a group's completion and pass conditions through the tallies that it can reach. */
#pragma once

#include "engine/definition/model/reserved.h"

typedef struct TallyTrial {
    bool is_known;        /* false where the conditions read more than the counters */
    const Error *failure; /* a condition that reads only counters, and fails on them */
    bool completes_before_anyone_acts;
    bool can_complete; /* the completion condition holds on some tally */
    bool can_pass;
    bool can_fail;
} TallyTrial;

/* A group of unknown size is tried in several sizes. */
TallyTrial tally_trial_run(Arena *arena, const Node *node);
/* The number of signers or instances, where the model fixes it; else -1. */
int64_t group_fixed_size(Arena *arena, const Node *node);
