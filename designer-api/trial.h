/* Runs a draft on the real engine, in memory. Nothing is kept between calls: each one plays all
 * the steps again from the same moment, and so gives the same ids. */
#pragma once

#include "designer-api/model_store.h"
#include "engine/api/sandbox.h"

extern const ErrorType TRIAL_PROCESS_UNKNOWN;

/* One thing that the designer does. The trial fills in the command's actor, task and nodes. */
typedef struct TrialStep {
    Command command;
    const char *user;        /* NULL for a timer, a message or a job */
    const char *task_id;     /* as an earlier answer gave it */
    const char *start_event; /* an id; NULL for the plain one */
    /* Of a start: "some" or "none" plays the trial with made-up people, as a counterexample does.
     */
    const char *example_people;
} TrialStep;

typedef struct Trial {
    ModelFile file;
    const char *key; /* NULL for the file's first executable process */
    List steps;      /* of TrialStep */
    int64_t started_at_ms;
    Language language;
    const char *tenant;
    const char *time_zone;
    const WorkingCalendar *calendar;
    Directory directory;
    Facts facts;
    Registry registry;
    Catalog published; /* for calls to processes that are not in the file */
} Trial;

/* A sandbox that has the draft, and borrows `trial`. Fails with `model_invalid`. */
Sandbox *trial_open(Arena *arena, const Trial *trial, const Definition **draft, Error *error);

/* {now, starts, choices, instance, passed, tasks, waits, operations}. Fails with `model_invalid`,
 * or with the engine's own error and the number of the `step` that raised it, from 1. */
Json *designer_trial(Arena *arena, const Trial *trial, Error *error);
