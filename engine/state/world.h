/* All that the engine knows of the outside, which its caller supplies: the time, definitions,
 * people, lists, balances, and the records that are kept outside an instance's document. What the
 * callbacks return must stay valid for the whole command. */
#pragma once

#include "engine/base/working_time.h"
#include "engine/definition/form/facts.h"
#include "engine/state/instance.h"

typedef struct Person {
    const char *id;
    const char *name;
    List groups;
    const char *manager;
    const char *department;
    bool has_left;
    const char
        *substitute; /* stands in between the two times (0 leaves one open), or for a leaver */
    int64_t away_from_ms;
    int64_t away_until_ms;
    List other_departments; /* beside the main one */
    List files_for;         /* those in whose name they may start a request */
} Person;

/* The main one comes first. */
List person_departments(Arena *arena, const Person *person);

typedef struct Department {
    const char *id;
    const char *name;
    const char *parent;
    const char *head;
    List members;      /* user ids */
    const Json *posts; /* {post: [user]}; may be NULL */
} Department;

/* One tenant's people. Unknown ids give NULL or an empty list. */
typedef struct Directory {
    const Person *(*person)(void *context, const char *id);
    List (*group_members)(void *context, const char *group); /* user ids, in a fixed order */
    bool (*has_group)(void *context, const char *group);     /* also an empty one */
    const Department *(*department)(void *context, const char *id);
    void *context;
} Directory;

/* The ids of that department and of each above it. NULL gives none. */
List department_line(Arena *arena, const Directory *directory, const char *id);

/* One instance's records, as they were before this command. The engine asks as seldom as it can,
 * and may change what it gets. A record that does not exist is NULL with `true`; `false` means that
 * the store failed. */
typedef struct Records {
    bool (*task)(void *context, Number number, Task **task, Error *error); /* open or closed */
    bool (*open_tasks)(void *context, List *tasks, Error *error);          /* by number */
    bool (*round)(void *context, Number number, Round **round, Error *error);
    bool (*round_tasks)(void *context, Number round, List *tasks, Error *error); /* closed ones */
    /* The `trail` of each earlier operation that had one, oldest first. */
    bool (*trail)(void *context, List *entries, Error *error);
    bool (*large_value)(void *context, const char *digest, const Json **value, Error *error);
    /* The same as it was printed. Left out where values are in memory anyway. */
    bool (*large_text)(void *context, const char *digest, const char **text, Error *error);
    /* Until when the job's last holder has it, or 0 if nobody has. Nobody else can then take it
     * before the command ends. Left out where no job is ever held. */
    bool (*job_lease)(void *context, Number job, int64_t *until_ms, Error *error);
    void *context;
} Records;

/* One tenant's stored data. A fact that does not exist is NULL with `true`; `false` means that the
 * store failed. With no `read`, none exists. */
typedef struct Facts {
    bool (*read)(void *context, FactName name, const Json **value, Error *error);
    void *context;
} Facts;

typedef struct World {
    int64_t now_ms;
    const char *tenant;
    const char *time_zone;           /* for models that name none; NULL is UTC */
    const WorkingCalendar *calendar; /* NULL is the usual one */
    int64_t serial_count; /* for a start that takes a bf:number; 0 in a trial, which shows 1 */
    /* For a proof: only this control is judged, and only at its moment. Otherwise NULL. */
    const struct Control *only_control;
    Catalog catalog;
    Directory directory;
    Records records;
    Facts facts;
} World;

/* Loads a large value if need be. NULL when the store fails. */
const Json *variable_value(const World *world, Variable *variable, Error *error);
/* The value for an answer, which the caller may put in a tree. A large one is folded (json.h). */
Json *variable_shown(Arena *arena, const World *world, Variable *variable, Error *error);
