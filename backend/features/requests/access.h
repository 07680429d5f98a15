/* Who may see an instance, and how much of it. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/store/stored_sight.h"

/* Fails with INSTANCE_NOT_FOUND unless the caller sees `process`. */
bool access_check(const StoredInstance *stored, const Caller *caller, Number process, Sight **sight,
                  Error *error);
/* The same for one who asks about a task. It fails with TASK_NOT_FOUND. */
bool access_check_task(StoredInstance *stored, const Caller *caller, Number task, Sight **sight,
                       Error *error);

/* An auditor or a reader sees an instance, but adds to it (a comment, a file, a copy) only by
 * taking part. Call it after access_check. Fails with ONLY_READING. */
bool access_check_contribution(const StoredInstance *stored, const Caller *caller, Error *error);
extern const ErrorType ONLY_READING;

/* Refuses a dry run to one from whom anything is hidden. Where it leads can give a
 * value away, and it can be repeated with other input without leaving a trace. */
bool access_check_trial(Sight *sight, Error *error);

/* One caller's look at one instance or task. It holds a connection, so its queries go through
 * stored_instance_query and not through `work`. */
typedef struct Reading {
    const Work *work;
    const Json *input;
    Arena *arena;
    StoredInstance *stored;
    Number number; /* of the root or called instance, or of the task */
    Sight *sight;
    void *context; /* what read_instance_with was given */
} Reading;

typedef Json *Reader(const Reading *reading, Error *error);

/* Each checks that the caller may see what `input` names as `id`, and then gives what `reader`
 * makes of a consistent snapshot. */
Json *read_instance(const Work *work, const Json *input, Reader *reader, Error *error);
Json *read_instance_with(const Work *work, const Json *input, Reader *reader, void *context,
                         Error *error);
Json *read_task(const Work *work, const Json *input, Reader *reader, Error *error);
