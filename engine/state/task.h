/* Tasks and rounds. They are records of their own, outside the instance's document, so that one
 * vote in a large countersign touches only one of them. */
#pragma once

#include "engine/state/trail.h"

typedef enum Decision {
    DECISION_OPEN,
    DECISION_APPROVED,
    DECISION_REJECTED,
    DECISION_CARRIED,
    DECISION_WITHDRAWN,
    DECISION_CANCELLED,
    DECISION_SKIPPED,
    DECISION_REFUSED,
} Decision;

/* NULL for DECISION_OPEN. */
const char *decision_name(Decision decision);
Decision decision_from_name(const char *name);

typedef enum SignerPosition {
    SIGNER_BESIDE,
    SIGNER_BEFORE,
    SIGNER_AFTER,
} SignerPosition;

const char *signer_position_name(SignerPosition position);

/* It changes while it is open, and never once it has a decision. */
typedef struct Task {
    Number number;
    Number process;   /* the execution of its process instance */
    Number execution; /* for a signer, the multi-instance root */
    int seat;         /* a signer's place in the round, from 1; else 0 */
    const char *definition_id;
    const char *activity_id;
    const char *name;
    const char *description;
    const char *category;
    const char *form_key;
    int priority;
    Number round;
    int round_no;
    const char *assignee;
    List candidate_users;
    List candidate_groups;
    const char *barred; /* of a task for groups: the initiator, to whom it is not offered */
    const char *owner;  /* who delegated it, and gets it back */
    bool is_delegated;
    Number added_to; /* of an added signer: the task of the person who added them */
    SignerPosition position;
    bool has_added; /* its person has added a signer */
    int paused_for; /* how many others must act before it can; it is in no inbox till then */
    List locals;    /* of Variable */
    Json *extras;   /* an object of what only other engines' clients use; may be NULL */
    /* Why an approval that was to be carried was not: "changed", "attachments" or "person". */
    const char *asked_again_for;
    List changed_variables;
    int64_t created_at_ms;
    int64_t claimed_at_ms;
    int64_t due_at_ms;

    Decision decision;
    const char *closed_by; /* for a cancelled task, the actor of the operation that cancelled it */
    const char *comment;
    int64_t ended_at_ms;
    int ended_in;           /* the `seq` of that operation */
    const char *end_reason; /* see Event.reason */
    const char *end_detail; /* behind that reason: targets' or an event's ids, a cancel's comment */
    Number carried_from;    /* the task whose approval, or other vote, this one carries */
    int voted_in;           /* of a vote that stands over a take-back: when it was cast */
    Json *seen;             /* what was approved, where that may be carried: see carry.c */
    Json *given;            /* where a control names its step: who approved, when and what */
    const char *gathered;   /* a signer's entries for the lists that are collected: see gather.c */
    Json *decision_values;  /* the decision variables that it wrote; may be NULL */
} Task;

/* One entry into a user task: who was asked. Its opinions are its tasks. */
typedef struct Round {
    Number number;
    Number process;
    const char *definition_id;
    const char *activity_id;
    const char *name;
    int round_no;
    List snapshot; /* user ids */
    List added;    /* against the round before */
    List removed;
    const char *basis;  /* why these people: "assignment", "snapshot", "chosen", or a rule's name */
    Json *replacements; /* [{user, by, why}] for a substitute, a leaver or a hand-over; or NULL */
    Json *seats;        /* in the order of signing: see rounds.c */
    Number source_task; /* the task whose reject opened it */
    int opened_in;      /* the `seq` of that operation */
    int64_t started_at_ms;

    Decision decision;
    int64_t ended_at_ms;
} Round;

/* The stored forms. A store keeps these whole, beside the columns that it searches by. A round's
 * leaves out `decision` and `ended_at_ms`, which a RoundEnd sets without reading the round. */
Json *task_to_document(Arena *arena, const Task *task);
Task *task_from_document(Arena *arena, const Json *document);
Json *round_to_document(Arena *arena, const Round *round);
Round *round_from_document(Arena *arena, const Json *document);
