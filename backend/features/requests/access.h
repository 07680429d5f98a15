/* Who may see an instance, and how much of it. */
#pragma once

#include "backend/http/reply.h"
#include "backend/store/stored_sight.h"

/* Fails with INSTANCE_NOT_FOUND unless the caller sees `process`. */
bool access_check(const StoredInstance *stored, const Caller *caller, Number process, Sight **sight,
                  Error *error);
/* The same for one who asks about a task. It fails with TASK_NOT_FOUND. */
bool access_check_task(StoredInstance *stored, const Caller *caller, Number task, Sight **sight,
                       Error *error);

/* An auditor sees every instance, but adds to one (a comment, a file, a copy) only by taking part.
 * Call it after access_check. Fails with ONLY_READING. */
bool access_check_contribution(const StoredInstance *stored, const Caller *caller, Error *error);
extern const ErrorType ONLY_READING;

/* Refuses a dry run to one from whom anything is hidden. Where it leads can give a
 * value away, and it can be repeated with other input without leaving a trace. */
bool access_check_trial(Sight *sight, Error *error);

/* A request that reads the instance or task which its path names as {id}. */
typedef struct Reading {
    Request *request;
    Arena *arena;
    StoredInstance *stored;
    Number number; /* of the root or called instance, or of the task */
    Sight *sight;
} Reading;

typedef bool (*Reader)(const Reading *reading, Error *error);

/* Each checks that the caller may see it, then calls `reader` on a consistent snapshot. */
bool read_instance(Request *request, Reader reader, Error *error);
bool read_task(Request *request, Reader reader, Error *error);
