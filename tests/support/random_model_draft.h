/* A random model while it grows. */
#pragma once

#include "tests/support/random_model.h"

typedef struct DraftScope DraftScope;

typedef struct DraftNode {
    const char *kind; /* as in a sketch */
    const char *id;
    const char *attributes;
    DraftScope *body;
} DraftNode;

typedef struct DraftFlow {
    DraftNode *source;
    DraftNode *target;
    bool is_optional; /* where its source is a fork that reads conditions */
} DraftFlow;

struct DraftScope {
    const char *key; /* of a process */
    int depth;
    List nodes;
    List flows; /* those that may be changed */
    List fixed_flows;
};

typedef struct Draft {
    Arena *arena;
    GRand *random;
    unsigned features;
    int id_count;
    List processes;
    List scopes;
} Draft;

DraftNode *draft_node(Draft *draft, DraftScope *scope, const char *kind, const char *attributes);
DraftFlow *draft_flow(Draft *draft, DraftScope *scope, DraftNode *source, DraftNode *target);
/* Puts the node into the flow, which then ends there. Returns the flow that leaves it. */
DraftFlow *draft_insert(Draft *draft, DraftScope *scope, DraftFlow *flow, DraftNode *node);

/* random_model_text.c */
DraftNode *draft_task(Draft *draft, DraftScope *scope);
void draft_revise_task(Draft *draft, DraftScope *scope, DraftNode *task);
RandomModel draft_write(Draft *draft);
