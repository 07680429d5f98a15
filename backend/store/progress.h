/* What the store knows of an operation on its way through. Private to backend/store. */
#pragma once

#include <semaphore.h>

#include "backend/store/store.h"

typedef struct Progress {
    sem_t *finished; /* of the thread that waits for it */
    int64_t queued_at_ms;
    bool is_settled;   /* its outcome is final */
    bool is_large;     /* it needs much memory, and so much time: it runs in a group of its own */
    bool has_outgrown; /* its last attempt found that out, so it is to be queued again */
    bool has_collided; /* with a unique key, so the next attempt looks for the cause */
    int doubtful_seq;  /* the first `seq` that it may have committed unseen; else 0 */

    Json *evidence;      /* of this attempt: see backend/store/evidence.h */
    List claimed_files;  /* of Json: the loose files that it puts into fields */
    List entries;        /* of Entry: what it has booked, with its follower */
    Operation *follower; /* on the request that its own voids or changes; see follower.c */
    bool is_follower;

    /* Before the engine decided. */
    List holdings; /* of Holding */
    bool was_suspended;
    const char *business_key; /* of the root */
    GHashTable *statuses;     /* the name of each process's status, by its number */
} Progress;
