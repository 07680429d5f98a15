/* Tarjan's strongly connected components, with a stack of its own: a model may be 20,000 deep. */
#include "engine/analysis/soundness/net.h"

typedef struct Finder {
    const bool *is_admitted;
    int *component; /* 0 until it is known */
    int *order;     /* 0 until it is seen */
    int *lowest;
    size_t *next_output;
    GPtrArray *path;
    GPtrArray *undecided;
    int seen_count;
    int component_count;
} Finder;

static void enter(Finder *finder, const Vertex *vertex) {
    finder->order[vertex->index] = finder->lowest[vertex->index] = ++finder->seen_count;
    g_ptr_array_add(finder->path, (void *)vertex);
    g_ptr_array_add(finder->undecided, (void *)vertex);
}

static void leave(Finder *finder, const Vertex *vertex) {
    g_ptr_array_set_size(finder->path, (int)finder->path->len - 1);
    if (finder->lowest[vertex->index] != finder->order[vertex->index]) {
        return;
    }
    finder->component_count++;
    for (const Vertex *member = NULL; member != vertex;) {
        member = g_ptr_array_steal_index(finder->undecided, finder->undecided->len - 1);
        finder->component[member->index] = finder->component_count;
    }
}

static void step(Finder *finder) {
    const Vertex *vertex = finder->path->pdata[finder->path->len - 1];
    int index = vertex->index;
    if (!finder->is_admitted[index] || finder->next_output[index] == vertex->outputs.count) {
        leave(finder, vertex);
        return;
    }
    const Edge *edge = vertex->outputs.items[finder->next_output[index]];
    int target = edge->target->index;
    if (!finder->order[target]) {
        enter(finder, edge->target); /* the same edge is looked at again afterwards */
        return;
    }
    if (!finder->component[target]) {
        finder->lowest[index] = MIN(finder->lowest[index], finder->lowest[target]);
    }
    finder->next_output[index]++;
}

const int *net_components(const Net *net, bool (*admits)(const Vertex *)) {
    size_t count = net->vertices.count;
    bool *is_admitted = ARENA_ARRAY(net->arena, bool, count);
    LIST_EACH (const Vertex, vertex, net->vertices) {
        is_admitted[vertex->index] = !admits || admits(vertex);
    }
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    g_autoptr(GPtrArray) undecided = g_ptr_array_new();
    Finder finder = {.is_admitted = is_admitted,
                     .component = ARENA_ARRAY(net->arena, int, count),
                     .order = ARENA_ARRAY(net->arena, int, count),
                     .lowest = ARENA_ARRAY(net->arena, int, count),
                     .next_output = ARENA_ARRAY(net->arena, size_t, count),
                     .path = path,
                     .undecided = undecided};
    LIST_EACH (const Vertex, vertex, net->vertices) {
        if (!finder.order[vertex->index]) {
            enter(&finder, vertex);
        }
        while (path->len) {
            step(&finder);
        }
    }
    return finder.component;
}
