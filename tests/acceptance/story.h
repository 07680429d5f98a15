/* One request, told in business verbs, through HTTP. A task is named by its activity's id, or by
 * "activity:person" where it has several. Each verb is done by the task's own person. */
#pragma once

#include "tests/backend/harness/harness.h"
#include "tests/support/model_sketch.h"

typedef struct Story {
    Site *site;
    const char *key;
    const char *instance_id;
    GHashTable *clients; /* by user id */
} Story;

/* The initiator of every story, and the people of its countersigns. */
#define INITIATOR "li"
#define THREE_SIGNERS "{'signers': ['s1', 's2', 's3']}"

/* Publishes the model in a new tenant. Its first process is the one to start. */
Story *story_publish(const char *profile, const char *xml);
void story_start(Story *story, const char *variables);
/* Publishes a sketch under the strict profile, and starts it. `variables` may be NULL. */
Story *story_begin(const char *sketch, const char *variables);

/* Created when first named. */
Client *story_person(Story *story, const char *user);
Client *story_owner(Story *story, const Json *task);
const char *instance_path(const Story *story, const char *rest);
const char *task_path(const Json *task, const char *action);

Json *story_instance(Story *story);
/* An open task; the test fails if there is none. */
Json *story_task(Story *story, const char *name);
const char *task_id(Story *story, const char *name);
Json *story_rounds(Story *story, const char *activity_id);
Json *last_operation(Story *story);
Json *story_targets(Story *story, const char *name);
/* Everything that can be read of the request, as one text. */
const char *story_snapshot(Story *story);

/* These give sorted words, apart by spaces. */
const char *open_steps(Story *story); /* also checks that every inbox agrees */
const char *offered_steps(Story *story, const char *name);
const char *members_of(const Json *items, const char *key);

Response tries(Story *story, const char *name, const char *action, const char *body);
/* `activity_ids` are looked up among the offered targets. */
Response tries_to_reject_to(Story *story, const char *name, const char *activity_ids);
Response admin_tries(Story *story, const char *action, const char *body);

#define approves(story, name) expect_status(tries(story, name, "approve", "{}"), 200)
#define approves_with(story, name, variables)                                                      \
    expect_status(tries(story, name, "approve", TEXT("{'variables': %s}", variables)), 200)
#define rejects(story, name) expect_status(tries(story, name, "reject", "{'comment': 'no'}"), 200)
#define rejects_to(story, name, ids) expect_status(tries_to_reject_to(story, name, ids), 200)
#define admin_sets(story, variables)                                                               \
    expect_status(http_patch((story)->site->admin, instance_path(story, "/variables"), variables), \
                  200)

#define expect_words(actual, wanted) expect_same_words(__FILE__, __LINE__, actual, wanted)
#define expect_open(story, steps) expect_words(open_steps(story), steps)
#define expect_offered(story, name, steps) expect_words(offered_steps(story, name), steps)
#define expect_state(story, pattern) expect_json(story_instance(story), pattern)
#define expect_executions(story, count)                                                            \
    expect_words(TEXT("%zu", json_count(json_get(story_instance(story), "executions"))), #count)
#define expect_completed(story) expect_state(story, "{'status': 'completed', 'tasks': []}")

/* Approves the tasks of those steps, in that order. */
void walks_through(Story *story, const char *names);
/* Lets time pass: every timer that the request has now falls due. */
void timers_fall_due(Story *story);
void expect_same_words(const char *file, int line, const char *actual, const char *wanted);
