#include "engine/analysis/outlook/outlook_graph.h"

#include "engine/analysis/soundness/token_rules.h"

bool point_is_join(const Point *point) {
    const Node *node = point->node;
    return !point->is_finish && node->incoming.count > 1 &&
           (node->kind == NODE_PARALLEL_GATEWAY || node->kind == NODE_INCLUSIVE_GATEWAY);
}

bool point_finishes_scope(const Point *point) {
    return point->is_finish && point->node->body && point->node->body->nodes.count;
}

bool node_always_forks(Arena *arena, const Node *node) {
    const LeaveMode *modes = node_leave_modes(arena, node);
    int always_taken = 0;
    for (size_t i = 0; i < node->outgoing.count; i++) {
        always_taken += modes[i] == LEAVE_ALWAYS;
    }
    return always_taken > 1;
}

static void add_link(Outlook *outlook, Point *from, Point *to) {
    list_append(outlook->arena, &from->after, to);
}

static void link_body(Outlook *outlook, const Node *owner) {
    Point *entry = outlook_entry(outlook, owner);
    Point *finish = entry + 1;
    LIST_EACH (const Node, start, scope_entries(outlook->arena, owner->body)) {
        add_link(outlook, entry, outlook_entry(outlook, start));
    }
    finish->is_one_path =
        !owner->handler && !node_repeats(owner) && !owner->body->event_sub_processes.count;
    LIST_EACH (const Node, inner, owner->body->nodes) {
        if (inner->kind == NODE_EVENT_SUB_PROCESS) {
            add_link(outlook, entry, outlook_entry(outlook, inner));
        }
        bool raises_error = inner->kind == NODE_END_EVENT && inner->trigger.kind == TRIGGER_ERROR;
        if (!inner->outgoing.count && inner->trigger.kind != TRIGGER_CANCEL && !raises_error) {
            add_link(outlook, outlook_finish(outlook, inner), finish);
        }
        if (node_can_fork(inner) || node_starts_side_path(inner) ||
            inner->trigger.kind == TRIGGER_TERMINATE) {
            finish->is_one_path = false;
        }
    }
}

static void link_node(Outlook *outlook, const Node *node) {
    Point *entry = outlook_entry(outlook, node);
    Point *finish = entry + 1;
    if (point_finishes_scope(finish)) {
        link_body(outlook, node);
    }
    if (!point_finishes_scope(finish) || node_repeats(node)) {
        add_link(outlook, entry, finish);
    }
    LIST_EACH (const Flow, flow, node->outgoing) {
        add_link(outlook, finish, outlook_entry(outlook, flow->target));
    }
    LIST_EACH (const Node, event, node->boundary_events) {
        add_link(outlook, entry, outlook_entry(outlook, event));
        /* The host of a side path may well have finished by the time it is looked at. */
        if (node_starts_side_path(event)) {
            add_link(outlook, finish, outlook_entry(outlook, event));
        }
    }
}

/* Depth first, last link first, numbering backwards: branches keep the order of the file. */
static void order_points(Outlook *outlook, List roots) {
    Arena *arena = outlook->arena;
    size_t count = 2 * outlook->process->all_nodes.count;
    size_t *next_link = ARENA_ARRAY(arena, size_t, count);
    bool *is_seen = ARENA_ARRAY(arena, bool, count);
    List left = {0};
    g_autoptr(GPtrArray) path = g_ptr_array_new();
    LIST_EACH (Point, root, roots) {
        g_ptr_array_add(path, root);
        is_seen[root->index] = true;
        while (path->len) {
            Point *point = path->pdata[path->len - 1];
            size_t links_left = point->after.count - next_link[point->index]++;
            Point *next = links_left ? point->after.items[links_left - 1] : NULL;
            if (!next) {
                list_append(arena, &left, g_ptr_array_steal_index(path, path->len - 1));
            } else if (!is_seen[next->index]) {
                is_seen[next->index] = true;
                g_ptr_array_add(path, next);
            }
        }
    }
    for (size_t i = left.count; i-- > 0;) {
        Point *point = left.items[i];
        list_append(arena, &outlook->ordered, point);
        point->order = (int)outlook->ordered.count;
    }
    LIST_EACH (Point, point, outlook->ordered) {
        LIST_EACH (Point, next, point->after) {
            list_append(arena, &next->before, point);
            next->level =
                next->order > point->order ? MAX(next->level, point->level + 1) : next->level;
        }
    }
}

/* A scope finishes on the path on which it was entered, whatever went on inside. */
static void mark_paths(Arena *arena, List pending, bool is_aside) {
    for (size_t i = 0; i < pending.count; i++) {
        Point *point = pending.items[i];
        bool *flag = is_aside ? &point->may_be_aside : &point->is_on_main_path;
        if (*flag || (!is_aside && node_starts_side_path(point->node))) {
            continue;
        }
        *flag = true;
        if (!point->is_finish) {
            list_append(arena, &pending, point + 1);
        }
        LIST_EACH (Point, next, point->after) {
            if (!next->is_finish) {
                list_append(arena, &pending, next);
            }
        }
    }
}

void outlook_link_points(Outlook *outlook) {
    Arena *arena = outlook->arena;
    const Scope *top = &outlook->process->scope;
    List nodes = outlook->process->all_nodes;
    List side_starts = {0};
    outlook->points = ARENA_ARRAY(arena, Point, 2 * nodes.count);
    outlook->entries = arena_pointer_map(arena);
    for (size_t i = 0; i < nodes.count; i++) {
        const Node *node = nodes.items[i];
        bool is_target =
            node->kind == NODE_USER_TASK || (node->kind == NODE_START_EVENT && node->scope == top);
        Point *entry = &outlook->points[2 * i];
        entry[0] = (Point){.node = node, .index = 2 * i};
        entry[1] =
            (Point){.node = node, .is_finish = true, .index = 2 * i + 1, .is_target = is_target};
        g_hash_table_insert(outlook->entries, (void *)node, entry);
        if (node_starts_side_path(node)) {
            list_append(arena, &side_starts, entry);
        }
    }
    LIST_EACH (const Node, node, nodes) {
        link_node(outlook, node);
    }
    List roots = {0};
    LIST_EACH (const Node, node, scope_entries(arena, top)) {
        list_append(arena, &roots, outlook_entry(outlook, node));
    }
    LIST_EACH (const Node, node, top->event_sub_processes) {
        list_append(arena, &roots, outlook_entry(outlook, node));
    }
    order_points(outlook, roots);
    mark_paths(arena, roots, false);
    mark_paths(arena, side_starts, true);
}
