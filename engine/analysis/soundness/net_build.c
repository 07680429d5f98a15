/* Turns one scope into a net. */
#include "engine/analysis/soundness/net.h"
#include "engine/analysis/soundness/side_paths.h"
#include "engine/analysis/soundness/step_exits.h"

typedef struct Builder {
    Net *net;
    ExitFinder exits;
    SidePaths side_paths;
    bool *is_marked;     /* by node index */
    Vertex **entries;    /* by node index: where its flows arrive */
    Vertex **exits_from; /* by node index: where its flows leave */
    Vertex **flow_heads; /* by flow index: only for a flow that begins with a token */
} Builder;

static EntryKind entry_kind(const Node *node) {
    if (node->incoming.count > 1 && node->kind == NODE_PARALLEL_GATEWAY) {
        return ENTRY_ALL;
    }
    bool is_inclusive = node->incoming.count > 1 && node->kind == NODE_INCLUSIVE_GATEWAY;
    return is_inclusive ? ENTRY_INCLUSIVE : ENTRY_ANY;
}

static Vertex *add_named_vertex(Net *net, const Node *node) {
    Vertex *vertex = net_add_vertex(net, node);
    vertex->passage = passage_of(net->arena, node->id);
    return vertex;
}

/* An activity is two vertices, and a token on the edge between them is in the activity. */
static void add_vertices(Builder *builder, const Node *node) {
    Net *net = builder->net;
    Vertex *entry = node->host ? net_add_vertex(net, node) : add_named_vertex(net, node);
    Vertex *exit = entry;
    entry->entry = entry_kind(node);
    if (node_is_activity(node) || (builder->is_marked[node->index] && entry->entry != ENTRY_ANY)) {
        exit = net_add_vertex(net, node);
        net_add_edge(net, entry, exit, LEAVE_ALONE);
    }
    builder->entries[node->index] = entry;
    builder->exits_from[node->index] = exit;
}

/* Paths may share an end event, so each flow gets one of its own. */
static Vertex *arrival_of(Builder *builder, const Flow *flow) {
    const Node *node = flow->target;
    if (node->kind != NODE_END_EVENT) {
        return builder->entries[node->index];
    }
    Vertex *end = add_named_vertex(builder->net, node);
    end->can_end_scope = node_ends_scope(node);
    end->can_absorb = !end->can_end_scope;
    return end;
}

static Edge *add_flow(Builder *builder, Vertex *source, const Flow *flow, LeaveMode mode) {
    Vertex *head = builder->flow_heads[flow->index];
    Edge *edge = net_add_edge(builder->net, source, head ? head : arrival_of(builder, flow), mode);
    edge->first_flow = edge->last_flow = flow;
    return edge;
}

static void add_flows(Builder *builder, const Node *node, bool completes) {
    Vertex *vertex = builder->exits_from[node->index];
    const LeaveMode *modes = node_leave_modes(builder->net->arena, node);
    bool always_ends_scope = false;
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        always_ends_scope |= modes[i] == LEAVE_ALWAYS && node_ends_scope(flow->target);
    }
    for (size_t i = 0; i < node->outgoing.count; i++) {
        const Flow *flow = node->outgoing.items[i];
        LeaveMode mode = completes ? modes[i] : LEAVE_NEVER;
        if (node_ends_scope(flow->target)) {
            vertex->can_end_scope |= mode != LEAVE_NEVER;
            continue;
        }
        mode = always_ends_scope && mode != LEAVE_ALONE ? LEAVE_NEVER : mode;
        add_flow(builder, vertex, flow, mode)->departure =
            passage_of(builder->net->arena, flow->id);
    }
    vertex->can_absorb = completes && !node->outgoing.count;
}

static void add_event(Builder *builder, Vertex *source, const Node *event, LeaveMode mode) {
    Edge *edge = net_add_edge(builder->net, source, builder->entries[event->index], mode);
    edge->departure = passage_of(builder->net->arena, event->id);
    /* A return to a later pass of a loop sets its timers again. */
    edge->repeats = event->trigger.kind != TRIGGER_TIMER ||
                    event->trigger.timer_kind == TIMER_CYCLE || (event->host && event->host->loop);
}

static bool stays_apart(const Builder *builder, const Node *event) {
    return event->host && node_starts_side_path(event) &&
           builder->side_paths.stays_apart[event->index];
}

static void add_ways_out(Builder *builder, const Node *node) {
    Vertex *vertex = builder->exits_from[node->index];
    if (node->kind == NODE_END_EVENT) {
        vertex->can_end_scope = node_ends_scope(node);
        vertex->can_absorb = !vertex->can_end_scope;
        return;
    }
    StepExits exits = step_exits(&builder->exits, node);
    vertex->can_end_scope = exits.ends_scope;
    add_flows(builder, node, exits.completes);
    size_t next_live = 0;
    LIST_EACH (const Node, event, node->boundary_events) {
        bool can_fire = list_items(exits.events)[next_live] == event;
        next_live += can_fire;
        if (can_fire && !stays_apart(builder, event)) {
            add_event(builder, vertex, event,
                      node_starts_side_path(event) ? LEAVE_ASIDE : LEAVE_ALONE);
            continue;
        }
        vertex->can_end_scope |= can_fire && builder->side_paths.can_end_scope[event->index];
        if (builder->side_paths.reaches_inclusive_join[event->index]) {
            add_event(builder, vertex, event, LEAVE_NEVER);
        }
    }
}

static void start_at_entries(Builder *builder, Vertex *start, const Scope *scope) {
    LeaveMode mode = scope->start_events.count ? LEAVE_ALONE : LEAVE_ALWAYS;
    LIST_EACH (const Node, node, scope_beginnings(builder->net->arena, scope, true)) {
        net_add_edge(builder->net, start, builder->entries[node->index], mode);
    }
    LIST_EACH (const Node, node, scope->nodes) {
        if (builder->side_paths.is_reached[node->index] && stays_apart(builder, node)) {
            add_event(builder, start, node, LEAVE_ALONE);
        }
    }
}

static void start_at_marking(Builder *builder, Vertex *start, const Marking *marking) {
    LIST_EACH (const Node, node, marking->nodes) {
        Vertex *entry = builder->entries[node->index];
        bool is_join = entry->entry != ENTRY_ANY;
        net_add_edge(builder->net, start, is_join ? builder->exits_from[node->index] : entry,
                     LEAVE_ALWAYS);
    }
    LIST_EACH (const Flow, flow, marking->flows) {
        if (!builder->flow_heads[flow->index]) {
            Vertex *head = net_add_vertex(builder->net, flow->target);
            add_flow(builder, head, flow, LEAVE_ALONE);
            builder->flow_heads[flow->index] = head;
        }
        add_flow(builder, start, flow, LEAVE_ALWAYS);
    }
}

Net *net_build(Arena *arena, const Scope *scope, const CalledProcesses *called,
               const Marking *marking) {
    Net *net = ARENA_NEW(arena, Net);
    net->arena = arena;
    Builder builder = {.net = net,
                       .exits = {.arena = arena, .called = called},
                       .side_paths = side_paths_find(arena, scope),
                       .is_marked = ARENA_ARRAY(arena, bool, scope->nodes.count),
                       .entries = ARENA_ARRAY(arena, Vertex *, scope->nodes.count),
                       .exits_from = ARENA_ARRAY(arena, Vertex *, scope->nodes.count),
                       .flow_heads = ARENA_ARRAY(arena, Vertex *, scope->flows.count)};
    LIST_EACH (const Node, node, marking ? marking->nodes : (List){0}) {
        builder.is_marked[node->index] = true;
    }
    Vertex *source = net_add_vertex(net, NULL);
    Vertex *start = net_add_vertex(net, NULL);
    net->start = net_add_edge(net, source, start, LEAVE_ALONE);
    LIST_EACH (const Node, node, scope->nodes) {
        add_vertices(&builder, node);
    }
    if (marking) {
        start_at_marking(&builder, start, marking);
    } else {
        start_at_entries(&builder, start, scope);
    }
    start->can_absorb = !start->outputs.count;
    LIST_EACH (const Node, node, scope->nodes) {
        add_ways_out(&builder, node);
    }
    LIST_EACH (const Vertex, vertex, net->vertices) {
        net->can_end_scope |= vertex->can_end_scope;
    }
    net_tidy(net);
    return net;
}
