/* A legal and costly request for each of the server's routes. Its route's shapes give the body and
 * the query, unless demand_rows.c knows better, so a new route is covered without a row there. */
#pragma once

#include <stdatomic.h>

#include "tests/bench/worker.h"

#define CLIENT_ACCOUNT "client%d"

enum {
    /* After a 503. Retry-After asks for ten times as long. */
    REFUSED_PAUSE_MS = 100
};

typedef struct Errand {
    const char *name;
    const char *method;
    const char *path; /* {tasks} stands for the id of a task, and so on */
    const char *body; /* $name stands for one of the Stock's texts */
    /* What the first id in the answer stands for from then on. May be NULL. */
    const char *gives;
    const char *user; /* for whom the admin acts; may be NULL */
} Errand;

typedef struct Demand {
    const char *route;
    List calls;         /* of Errand: the last is the route's own, and the others prepare for it */
    atomic_int done;    /* 2xx */
    atomic_int put_off; /* 503, or cut */
    atomic_int refused; /* 4xx */
    _Atomic(char *) first_refusal;
} Demand;

/* What the server holds, for the requests to aim at. */
typedef struct Stock {
    GHashTable *ids;   /* by the segment that comes before one in a path */
    GHashTable *texts; /* large parts of bodies, by $name */
} Stock;

/* What a route needs beyond its shapes. */
typedef struct DemandRow {
    const char *routes; /* such as "POST /tasks/{id}/claim"; * stands for anything */
    const char *before; /* the names of PREPARATIONS, apart by spaces */
    const char *body;
    const char *query;
    const char *user;
} DemandRow;

/* demand_rows.c. The lists end in {0}, and the first row that fits counts. */
extern const Errand PREPARATIONS[];
extern const DemandRow DEMAND_ROWS[];
/* Pairs: a segment of a path, and the one whose id follows it. */
extern const char *const SYNONYMS[];

/* stock.c */
Stock stock_up(Bench *bench);

/* Of Demand. */
List demands_make(Bench *bench, const Stock *stock);
/* Sends its calls until one is refused, and counts the outcome. After a 503 it tries again, if
 * there is time. */
void demand_send(Worker *worker, const Stock *stock, Demand *demand, int64_t until_us);
