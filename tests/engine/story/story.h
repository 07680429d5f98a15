/* Tests that tell the story of one request, on the engine in memory. Each runs in a process of its
 * own, so the story is global. A suite names story_end as its `.fini`.
 *
 * A task is written `activity`, or `activity:user` where its user is not the activity's id or
 * alice, the initiator. `#2` after it is its round, where that is not the first. */
#pragma once

#include <criterion/criterion.h>

#include "engine/api/sandbox.h"
#include "engine/api/view/view.h"

#define HOUR_MS (60 * 60 * 1000L)
#define expect_text(actual, expected)                                                              \
    do {                                                                                           \
        const char *found = (actual);                                                              \
        cr_assert(string_equals(found, expected), "expected “%s” but found “%s” (%s)", expected,   \
                  found, story.last_message);                                                      \
    } while (0)
#define expect_open(tasks) expect_text(open_tasks(), tasks)
#define must(outcome) expect_text(outcome, "ok")

typedef struct Story {
    Arena *arena;
    Sandbox *sandbox;
    const char *last_message;
} Story;

extern Story story;

/* Publishes the sketch's processes. The first is the one that story_start starts. */
void story_model(const char *sketch);
/* JSON is written with single quotes, and may be NULL. */
const char *story_start(const char *variables);
/* Both, and the start must succeed. */
void story_begin(const char *sketch, const char *variables);
void story_end(void);
Person *add_person(const char *id, const char *manager);
Json *json_of(const char *text);
List words(const char *text);

/* Each returns "ok", or the code of the error. */
const char *give(Command command);
/* By the task's assignee, unless the command names an actor. */
const char *on_task(const char *task, Command command);
const char *as_admin(Command command);
const char *as_initiator(CommandKind kind);
/* Several tasks, one after the other. */
const char *approve(const char *tasks);
const char *approve_with(const char *task, const char *variables);
const char *reject(const char *task);
const char *reject_to(const char *task, const char *activities);
const char *take_back(const char *task);
const char *move(const char *from, const char *to);
const char *set_variables(const char *variables);
/* The wait of that activity. For a timer, the clock goes on to its time. */
const char *fire(const char *activity);
const char *fire_with(const char *activity, const char *variables);

/* The open one, or else the latest. */
const Task *task_of(const char *task);
const Wait *wait_of(const char *activity);
const Round *round_of(const char *activity, int round_no);
const char *open_tasks(void);
/* The activities of the waits, and of the tokens at joins. */
const char *waits(void);
const char *at_joins(void);
const char *status(void);
const char *variable(const char *name);
const Json *reject_targets(const char *task);
/* The targets' activities, nearest first; with none, the code of the reason in brackets. */
const char *targets(const char *task);
/* The last command's events of these types, as TYPE:activity. */
const char *events(const char *types);
const char *joined(List strings);
