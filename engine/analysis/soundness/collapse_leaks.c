/* A leak is a choice between going on and a dead end, such as an approval's "no". Thirty branches
 * that each have one could end in 2^30 ways, but two of them show all that can happen. */
#include "engine/analysis/soundness/collapse.h"

enum {
    BRANCHES_KEPT = 2
};

typedef struct Leak {
    Edge *entry; /* NULL where the vertex is no leak */
    Edge *onward;
    Edge *away;
} Leak;

static Leak leak_at(const Vertex *vertex) {
    if (vertex->inputs.count != 1 || vertex->outputs.count != 2 || !vertex_is_choice(vertex)) {
        return (Leak){0};
    }
    Edge *first = vertex->outputs.items[0];
    Edge *second = vertex->outputs.items[1];
    bool first_leads_away = vertex_is_dead_end(first->target);
    if (first_leads_away == vertex_is_dead_end(second->target)) {
        return (Leak){0};
    }
    return (Leak){list_first(vertex->inputs), first_leads_away ? second : first,
                  first_leads_away ? first : second};
}

static bool end_alike(Leak left, Leak right) {
    return left.away->target->can_absorb == right.away->target->can_absorb;
}

/* Of two leaks in a row, the later stands for both. */
static bool close_earlier_leaks(Net *net) {
    List closed = {0};
    LIST_EACH (const Vertex, vertex, net->vertices) {
        Leak leak = leak_at(vertex);
        Leak next = leak.entry ? leak_at(leak.onward->target) : (Leak){0};
        if (next.entry && end_alike(leak, next)) {
            list_append(net->arena, &closed, leak.away);
        }
    }
    LIST_EACH (Edge, edge, closed) {
        edge_remove(edge);
    }
    return closed.count > 0;
}

static void follow(Arena *arena, Edge *leading, const Edge *following, bool is_absorbed) {
    const Passage *choice = passage_join(arena, following->source->passage, following->departure);
    const Passage *end = is_absorbed ? following->target->passage : NULL;
    leading->departure = passage_join(arena, leading->departure, choice);
    leading->journey =
        passage_join(arena, leading->journey, passage_join(arena, following->journey, end));
}

/* A branch that is always taken does as the leading one does. Any other is just not taken. */
static void remove_branch(Arena *arena, Leak leading, Leak spare) {
    if (spare.entry->mode == LEAVE_ALWAYS) {
        leading.entry->departure =
            passage_join(arena, leading.entry->departure, spare.entry->departure);
        leading.entry->journey = passage_join(arena, leading.entry->journey, spare.entry->journey);
        follow(arena, leading.onward, spare.onward, false);
        follow(arena, leading.away, spare.away, spare.away->target->can_absorb);
    }
    edge_remove(spare.entry);
    edge_remove(spare.onward);
    edge_remove(spare.away);
}

/* The leaky branches from one fork to one join that have been kept so far. */
typedef struct Siblings {
    const Vertex *fork;
    int count;
    Leak latest;
} Siblings;

static bool thin_out_branches(Net *net, const Vertex *fork, Siblings *all_siblings) {
    bool has_changed = false;
    for (size_t i = fork->outputs.count; i-- > 0;) {
        const Edge *edge = fork->outputs.items[i];
        Leak leak = leak_at(edge->target);
        EntryKind join = leak.entry ? leak.onward->target->entry : ENTRY_ANY;
        bool is_always = edge->mode == LEAVE_ALWAYS;
        if (is_always ? join == ENTRY_ANY
                      : edge->mode != LEAVE_OPTIONAL || join != ENTRY_INCLUSIVE) {
            continue;
        }
        int variant = 2 * is_always + leak.away->target->can_absorb;
        Siblings *siblings = &all_siblings[4 * leak.onward->target->index + variant];
        if (siblings->fork != fork) {
            *siblings = (Siblings){.fork = fork};
        }
        if (siblings->count == BRANCHES_KEPT) {
            remove_branch(net->arena, siblings->latest, leak);
            has_changed = true;
        } else {
            siblings->count++;
            siblings->latest = leak;
        }
    }
    return has_changed;
}

bool collapse_leaky_branches(Net *net) {
    if (close_earlier_leaks(net)) {
        return true;
    }
    Siblings *siblings = g_new0(Siblings, 4 * net->vertices.count);
    bool has_changed = false;
    LIST_EACH (const Vertex, vertex, net->vertices) {
        has_changed |= thin_out_branches(net, vertex, siblings);
    }
    g_free(siblings);
    return has_changed;
}
