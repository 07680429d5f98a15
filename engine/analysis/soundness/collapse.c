/* The rules that look at one vertex. Alone they settle any well-nested model without loops. */
#include "engine/analysis/soundness/collapse.h"

/* Each round frees at least one level of loops and blocks within each other. */
enum {
    ROUNDS_MAX = 50
};

typedef struct Collapser {
    Net *net;
    bool keeps_scope_ends;
    GQueue queue;
    GHashTable *twins; /* by destination, for the vertex at hand */
} Collapser;

static void enqueue(Collapser *collapser, Vertex *vertex) {
    if (!vertex->is_queued) {
        vertex->is_queued = true;
        g_queue_push_tail(&collapser->queue, vertex);
    }
}

static void drop(Collapser *collapser, Edge *edge) {
    edge_remove(edge);
    enqueue(collapser, edge->source);
    enqueue(collapser, edge->target);
}

/* A parallel join keeps an input that stays empty: that is why it waits. */
static void drop_unused_outputs(Collapser *collapser, Vertex *vertex) {
    bool gets_tokens = vertex->inputs.count > 0;
    for (size_t i = vertex->outputs.count; i-- > 0;) {
        Edge *edge = vertex->outputs.items[i];
        bool is_unused =
            !gets_tokens || (edge->mode == LEAVE_NEVER && !edge->target->reaches_inclusive_join);
        if (is_unused && edge->target->entry != ENTRY_ALL) {
            drop(collapser, edge);
        }
    }
    vertex->is_removed = !gets_tokens && !vertex->outputs.count;
}

/* A token that is on its way to end the scope can do no harm that it could not do by another way
 * out, unless its leaving frees an inclusive join. */
static void drop_scope_ends(Collapser *collapser, Vertex *vertex) {
    size_t ways_on = vertex->outputs.count - vertex_count_outputs(vertex, LEAVE_NEVER) -
                     vertex_count_outputs(vertex, LEAVE_ASIDE);
    if (ways_on > 0) {
        vertex->can_end_scope = false;
    }
    for (size_t i = vertex->outputs.count; i-- > 0 && ways_on > 1;) {
        Edge *edge = vertex->outputs.items[i];
        if (edge->mode == LEAVE_ALONE && !vertex->reaches_inclusive_join &&
            vertex_is_dead_end(edge->target) && edge->target->can_end_scope) {
            drop(collapser, edge);
            ways_on--;
        }
    }
}

/* Dead ends of one kind are as good as one place. */
static const void *destination_of(const Edge *edge) {
    static const char DEAD_ENDS[2];
    const Vertex *target = edge->target;
    return vertex_is_dead_end(target) ? (const void *)&DEAD_ENDS[target->can_absorb] : target;
}

/* Whether the destination makes one token of what arrives together. */
static bool gathers(const Edge *edge) {
    return edge->target->entry == ENTRY_INCLUSIVE || vertex_is_dead_end(edge->target);
}

/* Whether whatever `spare` leads to can be had with `kept` alone. */
static bool makes_spare(const Edge *kept, const Edge *spare, bool has_always) {
    if (kept->target->entry == ENTRY_ALL || kept->mode == LEAVE_ASIDE) {
        return false;
    }
    switch (spare->mode) {
    case LEAVE_NEVER:
        return true;
    case LEAVE_ALONE:
        return kept->mode == LEAVE_ALONE || (kept->mode == LEAVE_OPTIONAL && !has_always);
    case LEAVE_OPTIONAL:
        return gathers(kept) && (kept->mode == LEAVE_OPTIONAL || kept->mode == LEAVE_ALWAYS);
    default:
        return false;
    }
}

static void run_together(Arena *arena, Edge *kept, const Edge *other) {
    const Passage *journey = other->journey;
    if (other->target != kept->target && other->target->can_absorb) {
        journey = passage_join(arena, journey, other->target->passage);
    }
    kept->departure = passage_join(arena, kept->departure, other->departure);
    kept->journey = passage_join(arena, kept->journey, journey);
}

/* Returns the one that later twins are compared with. */
static Edge *merge_pair(Collapser *collapser, Edge *first, Edge *second, bool has_always) {
    bool are_taken_together = first->mode == LEAVE_ALWAYS && second->mode == LEAVE_ALWAYS;
    if (are_taken_together && (gathers(first) || first->target->entry == ENTRY_ALL)) {
        run_together(collapser->net->arena, first, second);
        drop(collapser, second);
    } else if (makes_spare(first, second, has_always)) {
        drop(collapser, second);
    } else if (makes_spare(second, first, has_always)) {
        drop(collapser, first);
        return second;
    } else if (first->mode != LEAVE_ALWAYS && first->mode != LEAVE_OPTIONAL) {
        return second;
    }
    return first;
}

static void merge_twins(Collapser *collapser, Vertex *vertex) {
    bool has_always = vertex_count_outputs(vertex, LEAVE_ALWAYS) > 0;
    g_autofree void **outputs =
        g_memdup2(vertex->outputs.items, (vertex->outputs.count + 1) * sizeof(void *));
    for (void **cursor = outputs; *cursor; cursor++) {
        Edge *edge = *cursor;
        const void *destination = destination_of(edge);
        Edge *twin = g_hash_table_lookup(collapser->twins, destination);
        g_hash_table_insert(collapser->twins, (void *)destination,
                            twin ? merge_pair(collapser, twin, edge, has_always) : edge);
    }
    g_hash_table_remove_all(collapser->twins);
}

/* A fork of one branch is no fork, and a join of one is no join. */
static void simplify_kinds(Vertex *vertex) {
    if (vertex->inputs.count <= 1) {
        vertex->entry = ENTRY_ANY;
    }
    size_t forking =
        vertex_count_outputs(vertex, LEAVE_ALWAYS) + vertex_count_outputs(vertex, LEAVE_OPTIONAL);
    LIST_EACH (Edge, edge, vertex->outputs) {
        if (forking == 1 && (edge->mode == LEAVE_ALWAYS || edge->mode == LEAVE_OPTIONAL)) {
            edge->mode = LEAVE_ALONE;
        }
    }
}

static void splice(Collapser *collapser, Vertex *vertex) {
    Edge *input = list_first(vertex->inputs);
    Edge *output = list_first(vertex->outputs);
    if (vertex->inputs.count != 1 || vertex->outputs.count != 1 || input == output ||
        !vertex_is_choice(vertex)) {
        return;
    }
    /* In place, so that the edge keeps its slots and a run follows the order of the file. */
    *input = edge_extended(collapser->net->arena, input, output);
    input->input_slot = output->input_slot;
    input->target->inputs.items[input->input_slot] = input;
    vertex->is_removed = true;
    enqueue(collapser, input->source);
}

static void collapse_vertex(Collapser *collapser, Vertex *vertex) {
    drop_unused_outputs(collapser, vertex);
    if (!collapser->keeps_scope_ends) {
        drop_scope_ends(collapser, vertex);
    }
    if (vertex->outputs.count > 1) {
        merge_twins(collapser, vertex);
    }
    simplify_kinds(vertex);
    splice(collapser, vertex);
}

static void collapse_vertices(Collapser *collapser) {
    Net *net = collapser->net;
    LIST_EACH (Vertex, vertex, net->vertices) {
        enqueue(collapser, vertex);
    }
    for (Vertex *vertex = NULL; (vertex = g_queue_pop_head(&collapser->queue));) {
        vertex->is_queued = false;
        if (!vertex->is_removed && vertex != net->start->source) {
            collapse_vertex(collapser, vertex);
        }
    }
    net_tidy(net);
}

void net_collapse(Net *net, bool keeps_scope_ends) {
    Collapser collapser = {net, keeps_scope_ends, G_QUEUE_INIT, arena_pointer_map(net->arena)};
    for (int round = 1;; round++) {
        size_t edges_before = net->edges.count;
        collapse_vertices(&collapser);
        if (round == ROUNDS_MAX) {
            return;
        }
        if (collapse_loops(net) || collapse_detours(net) || collapse_leaky_branches(net)) {
            net_tidy(net);
        } else if (net->edges.count == edges_before) {
            return;
        }
    }
}
