/* Jobs: the rows of ru_wait for timers, external workers and calls to endpoints.
 *
 * A job is free once `due_at_ms` has passed. Claiming it names a holder and moves that time to the
 * end of the lease, so a holder who dies loses it with no sweep. */
#pragma once

#include "backend/platform/query/listing.h"
#include "backend/store/store.h"

typedef struct Job {
    RecordId id;
    const char *tenant;
    const char *kind; /* timer, worker or endpoint */
    const char *name; /* the topic or the endpoint */
    const char *process_key;
    const char *definition_id;
    const char *business_key;
    const char *activity_id;
    Number process;
    Number execution;
    int64_t created_at_ms;
    int64_t due_at_ms;
    int attempts_left;
    bool is_suspended;
    bool is_dead;
    const char *holder; /* the last one; see job_is_held */
    const char *last_error;
    const char *last_error_zh; /* NULL for a worker's own words */
} Job;

extern const ErrorType JOB_NOT_FOUND;

#define JOB_TABLES                                                                                 \
    "ru_wait job STRAIGHT_JOIN hi_process process"                                                 \
    " ON process.instance_id = job.instance_id AND process.number = job.process"
#define FROM_JOBS " FROM " JOB_TABLES
#define IS_JOB "job.kind IN ('timer', 'worker', 'endpoint')"
extern const Member JOB_COLUMNS[];
/* The statement that job_from_row reads. Continue it with AND. */
Sql *job_select(Arena *arena, const char *tenant);
Job *job_from_row(Arena *arena, const Row *row);
Job *job_find(Work *work, const char *id, Error *error);
bool job_is_held(const Job *job);
/* Its node in the model, or NULL on failure. */
const Node *job_node(Server *server, const Job *job, Error *error);

typedef struct Claim {
    const char *tenant;
    const char *kind;
    const char *name;
    const char *holder;
    int64_t until_ms;
    int count_max;
} Claim;

/* Commits before it returns. */
bool jobs_claim(Server *server, const Claim *claim, List *jobs, Error *error);

typedef struct JobInput {
    Json *variables;
    Json *declared_types; /* {name: type}, where a Flowable client gave one */
    bool is_whole_body;   /* `variables` is what its bf:body gives */
    Json *amends; /* {id, kind, businessKey} of the request that its own is to change, or NULL */
    Json *undoes; /* of a handler's job, {activityId, jobId} of what it undoes; or NULL */
} JobInput;

/* Fails with JOB_NOT_FOUND if the job has gone since it was claimed. */
bool job_read_input(Server *server, const Job *job, JobInput *input, Error *error);

/* An operation that ends the job: COMMAND_FIRE or COMMAND_THROW_ERROR. It fails with JOB_NOT_FOUND
 * unless the job's `holder` is still the last one. */
Operation *job_ending(Arena *arena, const Caller *caller, const Job *job, CommandKind kind);
/* Frees it for `due_at_ms`. With no attempts left it is dead. `problem` may be NULL. It does
 * nothing if another has claimed the job since. A withdrawn job is given up instead. */
bool job_release(Server *server, const Job *job, int attempts_left, int64_t due_at_ms, Text problem,
                 Error *error);
/* For a call that may have taken effect, though no answer was stored: it is made again at
 * `due_at_ms`. It keeps its holder, so that a reject meanwhile withdraws it and it is undone. */
bool job_postpone(Server *server, const Job *job, int64_t due_at_ms, Error *error);
/* Frees all the jobs that this worker holds. */
bool jobs_unclaim(Work *work, const char *holder, Error *error);

/* The rest add one statement each. This one leaves a job that has a holder as it is. */
void job_add_rescheduling(Sql *sql, RecordId job, int64_t due_at_ms, int attempts_if_dead);
/* Makes it due now. It matches only a job that has failed, and is not running. */
void job_add_retry(Sql *sql, RecordId job, int attempts_if_dead);
/* It matches nothing if the timer has gone or been suspended, or if another server has counted
 * this failure. */
void timer_add_failure(Sql *sql, RecordId timer, int64_t attempts_left, int64_t due_at_ms,
                       Text problem);

/* The timers of start events, by their position among a process's start events. A time of 0 removes
 * one. A firing counts only if `fired_count` is still the stored one. */
void start_timers_add_removal(Sql *sql, const char *tenant, const char *process_key);
void start_timer_add_row(Sql *sql, const char *tenant, const Definition *definition, int position,
                         int64_t due_at_ms);
void start_timer_add_move(Sql *sql, const char *tenant, const char *process_key, int position,
                          int64_t due_at_ms);
void start_timer_add_firing(Sql *sql, const char *tenant, const Definition *definition,
                            int position, int fired_count, int64_t next_at_ms);
