/* The initiator's step: the first user task if that is their own, and otherwise the start event. */
#include "engine/analysis/outlook/outlook_graph.h"

static void note_first_task(Outlook *outlook, Point *finish) {
    const Node *task = finish->node;
    Beginning *beginning = &outlook->beginning;
    finish->may_be_first = task->assignment.is_initiator && !node_is_countersign(task);
    if (finish->may_be_first) {
        list_append(outlook->arena, &beginning->own_tasks, finish);
    }
    beginning->may_be_start |= !finish->may_be_first || task->skip_condition;
    beginning->is_unknown |= task->loop && (task->loop->tests_before || finish->may_be_first);
}

/* Whether the search for the first task goes on after this point. */
static bool pass_point(Outlook *outlook, Point *point) {
    const Node *node = point->node;
    Beginning *beginning = &outlook->beginning;
    if (node->kind == NODE_USER_TASK) {
        note_first_task(outlook, point + 1);
        return false;
    }
    beginning->is_unknown |= node->kind == NODE_CALL_ACTIVITY || node_repeats(node);
    beginning->may_be_start |=
        node_can_fork(node) || beginning->is_unknown || node->boundary_events.count || node->body;
    return !node_starts_side_path(node) && node->kind != NODE_EVENT_SUB_PROCESS &&
           !(point->is_finish && node_always_forks(outlook->arena, node));
}

void outlook_find_beginning(Outlook *outlook) {
    Arena *arena = outlook->arena;
    Beginning *beginning = &outlook->beginning;
    bool *is_seen = ARENA_ARRAY(arena, bool, 2 * outlook->process->all_nodes.count);
    List pending = {0};
    LIST_EACH (const Node, start, outlook->process->scope.start_events) {
        beginning->is_unknown |= start->trigger.kind != TRIGGER_NONE;
        list_append(arena, &pending, outlook_entry(outlook, start));
    }
    for (size_t i = 0; i < pending.count; i++) {
        Point *point = pending.items[i];
        if (!is_seen[point->index] && pass_point(outlook, point)) {
            list_append_all(arena, &pending, point->after);
        }
        is_seen[point->index] = true;
    }
    if (beginning->own_tasks.count == 1 && !beginning->may_be_start && !beginning->is_unknown) {
        beginning->own_task = list_first(beginning->own_tasks);
    }
}

bool beginning_is_dependable(const Outlook *outlook, const Node *source) {
    LIST_EACH (const Point, finish, outlook->beginning.own_tasks) {
        const Node *task = finish->node;
        if (task == source || !task->reject.is_rejectable || task->boundary_events.count ||
            task->scope->owner || finish->memberships.count || finish->may_be_aside) {
            return false;
        }
    }
    return !outlook->beginning.is_unknown;
}
