/* One scope as a graph that can be simplified. Tokens lie on edges. Each edge remembers the part
 * of the model that it stands for, so a run of the net can be told as a run of the model. */
#pragma once

#include "engine/analysis/soundness/token_rules.h"

/* A sequence of ids that is joined in constant time. NULL is the empty one. */
typedef struct Passage Passage;

const Passage *passage_of(Arena *arena, const char *id);
const Passage *passage_join(Arena *arena, const Passage *first, const Passage *second);
void passage_append_to(Arena *arena, const Passage *passage, List *ids);

typedef enum EntryKind {
    ENTRY_ANY,
    ENTRY_ALL,
    ENTRY_INCLUSIVE,
} EntryKind;

typedef struct Vertex {
    const Node *node;       /* NULL for the net's start */
    const Passage *passage; /* told when it takes its tokens */
    EntryKind entry;
    List inputs; /* of Edge, in no order */
    List outputs;
    bool can_end_scope; /* a move that is never followed, since no token outlives it */
    bool can_absorb;    /* it can take a token and give none */
    bool is_removed;
    bool is_queued;
    bool reaches_inclusive_join; /* as of the last net_tidy; it errs towards true */
    int index;                   /* as of the last net_tidy */
} Vertex;

typedef struct Edge {
    Vertex *source;
    Vertex *target;
    LeaveMode mode;
    bool repeats;             /* LEAVE_ASIDE: it can fire more than once for one token */
    const Passage *departure; /* told when it gets a token */
    const Passage *journey;   /* told when that token is needed at its target */
    const Node *first_node;   /* the token rests in this node after the departure, */
    const Flow *first_flow;   /* or on this flow into it */
    const Flow *last_flow;
    size_t input_slot;
    size_t output_slot;
    int index; /* as of the last net_tidy */
} Edge;

typedef struct Net {
    Arena *arena;
    List vertices;
    List edges;  /* as of the last net_tidy */
    Edge *start; /* it holds the one token with which every run begins */
    bool can_end_scope;
} Net;

Vertex *net_add_vertex(Net *net, const Node *node);
Edge *net_add_edge(Net *net, Vertex *source, Vertex *target, LeaveMode mode);
void edge_remove(Edge *edge);
/* An edge like `first` that goes on through its target and along `second`. It is in no net. */
Edge edge_extended(Arena *arena, const Edge *first, const Edge *second);
/* Puts a copy of `edge` into the net. */
Edge *net_insert_edge(Net *net, Edge edge);
/* Forgets removed vertices, and numbers all the rest. */
void net_tidy(Net *net);

size_t vertex_count_outputs(const Vertex *vertex, LeaveMode mode);
/* Whether a token that it takes can go on along some edge. */
bool vertex_passes_on(const Vertex *vertex);
/* It takes one token at a time, and gives it to one edge of its free choice. */
bool vertex_is_choice(const Vertex *vertex);
/* It has one way in and none out: its token ends there, or ends the scope. */
bool vertex_is_dead_end(const Vertex *vertex);

/* components.c: numbers the strongly connected components, by vertex index, so that every edge
 * leads to the same number or a lower one. Only edges between vertices that `admits` count. */
const int *net_components(const Net *net, bool (*admits)(const Vertex *));

/* net_build.c: from the scope's entries or, if it is given, from `marking`. */
Net *net_build(Arena *arena, const Scope *scope, const CalledProcesses *called,
               const Marking *marking);
