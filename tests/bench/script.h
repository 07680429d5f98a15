/* What happens to one request from its start to its end, and the engines that can play that. */
#pragma once

#include "tests/bench/worker.h"

typedef enum Action {
    ACTION_START,
    ACTION_APPROVE,
    ACTION_REJECT, /* from both branches of the contract, back to the manager */
    ACTION_MESSAGE,
    ACTION_READ_INBOX,
} Action;

typedef struct Step {
    Action action;
    const char *person; /* NULL for a message, which a program sends */
} Step;

/* Of a script that only Backflow can play. */
typedef struct Extras {
    void (*prepare)(Bench *bench);
    /* A JSON object, for the request with that number. */
    const char *(*variables)(Arena *arena, int number);
    /* Once `count` requests have ended. */
    void (*check)(Bench *bench, int count);
} Extras;

typedef struct Script {
    const char *key; /* of its process, too */
    const char *label;
    const char *sketch;
    const Step *steps;
    int step_count;
    const char *closed_tasks; /* the activity ids of its tasks at the end, sorted */
    bool times_reads;         /* its latencies are those of the inbox pages alone */
    const Extras *extras;
} Script;

enum {
    INBOX_PAGE_SIZE = 20,
    ID_SIZE = 64,
};

/* Ends in NULL. */
extern const Script *const SCRIPTS[];
extern const Script CONTRACT;
extern const Script EXPENSE;
/* A JSON object. */
extern const char START_VARIABLES[];

/* One request on its way. */
typedef struct Case {
    const Script *script;
    int number; /* in its business key */
    int position;
    char instance_id[ID_SIZE];
    char wait_id[ID_SIZE]; /* of the task or execution that its next step acts on */
} Case;

typedef struct Engine {
    void (*deploy)(Bench *bench, const Server *server, const Script *script);
    void (*take_step)(Worker *worker, Case *request, const Step *step);
    /* Selects `instance`, `person` (empty for a message) and `id` of all that is open. */
    const char *waits_query;
    /* A query for how many instances have ended as the script says. */
    const char *(*count_finished)(Arena *arena, const Script *script);
} Engine;

extern const Engine BACKFLOW;
extern const Engine FLOWABLE;

/* On the MariaDB that Backflow uses. */
Server flowable_start(Bench *bench);

/* Keeps the id from the answer to a start. */
void case_note_start(Worker *worker, Case *request, const char *answer);
/* Ends the run unless `member` of the answer lists tasks of that person, and no others. */
void expect_inbox_page(Worker *worker, const char *answer, const char *member, const char *person);
