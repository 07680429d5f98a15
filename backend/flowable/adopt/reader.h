/* Reads one running request from Flowable, with the instances that it has called. All of it lives
 * in the error's arena. */
#pragma once

#include "backend/flowable/adopt/adopter.h"
#include "engine/runtime/adopt/adoption.h"

/* `comments` gets a list of {message, author, writtenAt, instance, task?, onlyForTask?}, oldest
 * first, with Flowable's ids. */
const Adoption *request_read(const Adopter *adopter, const Json *instance, List *comments,
                             Error *error);

/* The rest is for the reader's own files. */

typedef struct RequestReader {
    const Adopter *adopter;
    Arena *arena;
    Error *error;
    List comments;
    List barriers;
} RequestReader;

/* One root or called instance. */
typedef struct InstanceReader {
    RequestReader *request;
    const char *id;
    const Node *call; /* the node of the root's model that it runs under; NULL for the root */
    int depth;
    const Process *model;
    List activities;      /* Flowable's history of it, */
    List historic_tasks;  /* open ones too */
    GHashTable *branches; /* of Branch, by id */
} InstanceReader;

/* One of Flowable's executions. */
typedef struct Branch {
    const char *id;
    struct Branch *parent;
    List children; /* of Branch */
    AdoptedExecution adopted;
    const char *called_id;
    int64_t arrived_at_ms; /* by `adopted.flow_id` */
} Branch;

/* read_instance.c. `pattern` is a path whose {id} is the instance's. */
bool instance_list(const InstanceReader *reader, const char *pattern, List *items);
/* The one that the item's `executionId` names, or NULL. */
Branch *branch_of(const InstanceReader *reader, const Json *item);
/* Whether it is one element of a multi-instance activity. */
bool branch_is_element(const Branch *branch);

/* read_history.c */
/* Fills `activities` and `historic_tasks`, and gathers comments and barriers, also from the
 * instances that it has called and that have ended. */
bool history_read(InstanceReader *reader);
/* A reader for the instance that was called at that node. False past the limit of depth. */
bool reader_of_called(const InstanceReader *caller, const char *activity_id, const char *id,
                      InstanceReader *called);

/* read_finished_steps.c: after history, and once the branches are complete. An instance that has
 * ended has no `process`. */
bool finished_steps_read(const InstanceReader *reader, AdoptedProcess *process, List branches);

/* read_jobs.c: gives each timer to its execution. Call it once history has been applied. */
bool jobs_read(const InstanceReader *reader, bool is_suspended);

/* read_variables.c: also the counters of multi-instance activities. `tasks` are AdoptedTask. */
bool variables_read(const InstanceReader *reader, AdoptedProcess *process, List tasks);

/* read_tasks.c */
/* Gives each open task to its execution, and appends it to `tasks`. */
bool open_tasks_read(const InstanceReader *reader, List *tasks);
/* Gives the closed tasks to the countersigns that are under way, and returns the rest. */
List closed_tasks_place(const InstanceReader *reader, List branches);
