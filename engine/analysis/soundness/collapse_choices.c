/* Rules for the parts of a net through which a token travels alone, however they are drawn. */
#include "engine/analysis/soundness/collapse.h"

/* Choices that can all reach each other. A token among them can leave by any of their exits, and
 * two tokens can leave by the same, so one vertex stands for them all. */
typedef struct Circuit {
    Net *net;
    const int *components;
    Vertex *head;
    List members;
    Edge **from_head; /* by vertex index: a shortest way, as one edge */
    Edge **to_head;
} Circuit;

static bool is_member(const Circuit *loop, const Vertex *vertex) {
    return loop->components[vertex->index] == loop->components[loop->head->index];
}

static Edge *joined(Arena *arena, Edge *first, Edge *second) {
    if (!first || !second) {
        return first ? first : second;
    }
    Edge *edge = ARENA_NEW(arena, Edge);
    *edge = edge_extended(arena, first, second);
    return edge;
}

/* Returns whether it is a loop, and has a way out. */
static bool find_ways_from_head(Circuit *loop) {
    Arena *arena = loop->net->arena;
    bool has_cycle = false;
    bool has_exit = false;
    loop->members = list_of_one(arena, loop->head);
    for (size_t i = 0; i < loop->members.count; i++) {
        const Vertex *member = loop->members.items[i];
        LIST_EACH (Edge, edge, member->outputs) {
            Vertex *next = edge->target;
            has_cycle |= next == loop->head;
            has_exit |= !is_member(loop, next);
            if (is_member(loop, next) && next != loop->head && !loop->from_head[next->index]) {
                loop->from_head[next->index] = joined(arena, loop->from_head[member->index], edge);
                list_append(arena, &loop->members, next);
            }
        }
    }
    return has_cycle && has_exit;
}

static void find_ways_to_head(Circuit *loop) {
    Arena *arena = loop->net->arena;
    List pending = list_of_one(arena, loop->head);
    for (size_t i = 0; i < pending.count; i++) {
        const Vertex *member = pending.items[i];
        LIST_EACH (Edge, edge, member->inputs) {
            Vertex *before = edge->source;
            if (is_member(loop, before) && before != loop->head && !loop->to_head[before->index]) {
                loop->to_head[before->index] = joined(arena, edge, loop->to_head[member->index]);
                list_append(arena, &pending, before);
            }
        }
    }
}

/* The way through the loop is told at once: inside it, a token reaches more than at its exit. */
static void move_exit_to_head(Circuit *loop, const Edge *exit) {
    Arena *arena = loop->net->arena;
    const Edge *way = loop->from_head[exit->source->index];
    const Passage *inside = passage_join(arena, way->departure, way->journey);
    Edge moved = *exit;
    moved.source = loop->head;
    moved.departure =
        passage_join(arena, passage_join(arena, inside, exit->source->passage), exit->departure);
    net_insert_edge(loop->net, moved);
}

static void contract(Circuit *loop) {
    Arena *arena = loop->net->arena;
    find_ways_to_head(loop);
    LIST_EACH (Vertex, member, loop->members) {
        LIST_EACH (Edge, edge, list_copy(arena, member->outputs)) {
            if (is_member(loop, edge->target)) {
                edge_remove(edge);
            } else if (member != loop->head) {
                edge_remove(edge);
                move_exit_to_head(loop, edge);
            }
        }
    }
    LIST_EACH (Vertex, member, loop->members) {
        if (member == loop->head) {
            continue;
        }
        LIST_EACH (Edge, edge, list_copy(arena, member->inputs)) {
            edge_remove(edge);
            net_insert_edge(loop->net, edge_extended(arena, edge, loop->to_head[member->index]));
        }
        member->is_removed = true;
    }
}

static bool is_entered_from_outside(const Circuit *loop) {
    LIST_EACH (const Edge, edge, loop->head->inputs) {
        if (!is_member(loop, edge->source)) {
            return true;
        }
    }
    return false;
}

bool collapse_loops(Net *net) {
    size_t count = net->vertices.count;
    Circuit loop = {.net = net,
                    .components = net_components(net, vertex_is_choice),
                    .from_head = ARENA_ARRAY(net->arena, Edge *, count),
                    .to_head = ARENA_ARRAY(net->arena, Edge *, count)};
    bool *is_done = ARENA_ARRAY(net->arena, bool, count + 1);
    bool has_changed = false;
    LIST_EACH (Vertex, vertex, net->vertices) {
        int component = loop.components[vertex->index];
        loop.head = vertex;
        if (is_done[component] || !vertex_is_choice(vertex) || !is_entered_from_outside(&loop)) {
            continue;
        }
        is_done[component] = true;
        if (find_ways_from_head(&loop)) {
            contract(&loop);
            has_changed = true;
        }
    }
    return has_changed;
}

static bool is_open_merge(const Vertex *vertex) {
    return vertex->entry == ENTRY_ANY && vertex_passes_on(vertex);
}

/* By vertex index, the last merge that a token there is bound to come to. */
static const Vertex **find_last_merges(const Net *net) {
    const Vertex **last = ARENA_ARRAY(net->arena, const Vertex *, net->vertices.count);
    g_autoptr(GPtrArray) chain = g_ptr_array_new();
    LIST_EACH (const Vertex, first, net->vertices) {
        const Vertex *vertex = first;
        while (!last[vertex->index]) {
            last[vertex->index] = vertex;
            const Edge *only = vertex->outputs.count == 1 ? list_first(vertex->outputs) : NULL;
            if (only && vertex_is_choice(vertex) && is_open_merge(only->target)) {
                g_ptr_array_add(chain, (void *)vertex);
                vertex = only->target;
            }
        }
        while (chain->len) {
            const Vertex *passed = g_ptr_array_steal_index(chain, chain->len - 1);
            last[passed->index] = last[vertex->index];
        }
    }
    return last;
}

/* Of several choices that lead through merges alone to one place, one is enough. */
bool collapse_detours(Net *net) {
    const Vertex **last = find_last_merges(net);
    const Vertex **chosen_by = ARENA_ARRAY(net->arena, const Vertex *, net->vertices.count);
    bool has_changed = false;
    LIST_EACH (const Vertex, vertex, net->vertices) {
        for (size_t i = vertex->outputs.count; i-- > 0;) {
            Edge *edge = vertex->outputs.items[i];
            if (edge->mode != LEAVE_ALONE || edge->target->entry != ENTRY_ANY) {
                continue;
            }
            int merge = last[edge->target->index]->index;
            if (chosen_by[merge] == vertex) {
                edge_remove(edge);
                has_changed = true;
            }
            chosen_by[merge] = vertex;
        }
    }
    return has_changed;
}
