#include "engine/analysis/soundness/net.h"

struct Passage {
    const char *id; /* or else: */
    const Passage *first;
    const Passage *second;
};

/* Passages share their parts, so loops within loops could spell out a run of any length. */
static const size_t TRACE_LENGTH_MAX = 10 * (size_t)MODEL_ELEMENTS_MAX;

const Passage *passage_of(Arena *arena, const char *id) {
    Passage *passage = ARENA_NEW(arena, Passage);
    passage->id = id;
    return id ? passage : NULL;
}

const Passage *passage_join(Arena *arena, const Passage *first, const Passage *second) {
    if (!first || !second) {
        return first ? first : second;
    }
    Passage *passage = ARENA_NEW(arena, Passage);
    *passage = (Passage){NULL, first, second};
    return passage;
}

void passage_append_to(Arena *arena, const Passage *passage, List *ids) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_ptr_array_add(pending, (void *)passage);
    while (pending->len && ids->count < TRACE_LENGTH_MAX) {
        const Passage *next = g_ptr_array_steal_index(pending, pending->len - 1);
        if (next && next->id) {
            list_append(arena, ids, next->id);
        } else if (next) {
            g_ptr_array_add(pending, (void *)next->second);
            g_ptr_array_add(pending, (void *)next->first);
        }
    }
}

Vertex *net_add_vertex(Net *net, const Node *node) {
    Vertex *vertex = ARENA_NEW(net->arena, Vertex);
    vertex->node = node;
    list_append(net->arena, &net->vertices, vertex);
    return vertex;
}

Edge *net_insert_edge(Net *net, Edge edge) {
    Edge *added = ARENA_NEW(net->arena, Edge);
    *added = edge;
    added->output_slot = edge.source->outputs.count;
    added->input_slot = edge.target->inputs.count;
    list_append(net->arena, &edge.source->outputs, added);
    list_append(net->arena, &edge.target->inputs, added);
    return added;
}

Edge *net_add_edge(Net *net, Vertex *source, Vertex *target, LeaveMode mode) {
    return net_insert_edge(
        net, (Edge){.source = source, .target = target, .mode = mode, .first_node = target->node});
}

/* Fills the slot with the list's last edge, and returns that edge. */
static Edge *vacate(List *edges, size_t slot) {
    Edge *last = edges->items[--edges->count];
    edges->items[slot] = last;
    edges->items[edges->count] = NULL;
    return last;
}

void edge_remove(Edge *edge) {
    vacate(&edge->source->outputs, edge->output_slot)->output_slot = edge->output_slot;
    vacate(&edge->target->inputs, edge->input_slot)->input_slot = edge->input_slot;
}

Edge edge_extended(Arena *arena, const Edge *first, const Edge *second) {
    const Passage *through = passage_join(arena, first->journey, first->target->passage);
    const Passage *onward = passage_join(arena, second->departure, second->journey);
    Edge edge = *first;
    edge.target = second->target;
    edge.journey = passage_join(arena, through, onward);
    edge.last_flow = second->last_flow;
    return edge;
}

static void mark_ways_to_inclusive_joins(Net *net) {
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    LIST_EACH (Vertex, vertex, net->vertices) {
        vertex->reaches_inclusive_join = vertex->entry == ENTRY_INCLUSIVE;
        if (vertex->reaches_inclusive_join) {
            g_ptr_array_add(pending, vertex);
        }
    }
    for (guint i = 0; i < pending->len; i++) {
        const Vertex *vertex = pending->pdata[i];
        LIST_EACH (const Edge, edge, vertex->inputs) {
            if (!edge->source->reaches_inclusive_join) {
                edge->source->reaches_inclusive_join = true;
                g_ptr_array_add(pending, edge->source);
            }
        }
    }
}

void net_tidy(Net *net) {
    List kept = {0};
    net->edges = (List){0};
    LIST_EACH (Vertex, vertex, net->vertices) {
        if (vertex->is_removed) {
            continue;
        }
        vertex->index = (int)kept.count;
        list_append(net->arena, &kept, vertex);
        LIST_EACH (Edge, edge, vertex->outputs) {
            edge->index = (int)net->edges.count;
            list_append(net->arena, &net->edges, edge);
        }
    }
    net->vertices = kept;
    mark_ways_to_inclusive_joins(net);
}

size_t vertex_count_outputs(const Vertex *vertex, LeaveMode mode) {
    size_t count = 0;
    LIST_EACH (const Edge, edge, vertex->outputs) {
        count += edge->mode == mode;
    }
    return count;
}

bool vertex_passes_on(const Vertex *vertex) {
    LIST_EACH (const Edge, edge, vertex->outputs) {
        if (edge->mode != LEAVE_NEVER && edge->mode != LEAVE_ASIDE) {
            return true;
        }
    }
    return false;
}

bool vertex_is_choice(const Vertex *vertex) {
    return vertex->node && vertex->entry == ENTRY_ANY && !vertex->can_end_scope &&
           !vertex->can_absorb && vertex->outputs.count > 0 &&
           vertex_count_outputs(vertex, LEAVE_ALONE) == vertex->outputs.count;
}

bool vertex_is_dead_end(const Vertex *vertex) {
    return vertex->inputs.count == 1 && !vertex->outputs.count &&
           vertex->can_absorb != vertex->can_end_scope;
}
