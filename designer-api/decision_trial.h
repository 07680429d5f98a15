/* Trying a DMN file on some inputs, without storing it. */
#pragma once

#include "engine/base/base.h"

typedef struct DecisionTrial {
    const char *xml;
    const Json *inputs; /* may be NULL */
    int64_t now_ms;
    const char *zone;
    Language language;
} DecisionTrial;

/* {results: {decision's name: value}, messages: [{decision, code, message, hint, params}]} */
Json *decision_trial_run(Arena *arena, const DecisionTrial *trial, Error *error);
