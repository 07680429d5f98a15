#include "engine/analysis/outlook/outlook_graph.h"

/* One source, with what its walks have found. */
typedef struct Source {
    Outlook *outlook;
    const Point *entry;
    Findings previous;
    Findings predecessors;
} Source;

Outlook *outlook_new(Arena *arena, const Process *process) {
    Outlook *outlook = ARENA_NEW(arena, Outlook);
    *outlook = (Outlook){.arena = arena, .process = process};
    outlook_link_points(outlook);
    outlook_mark_barriers(outlook);
    outlook_find_forks(outlook);
    outlook_find_beginning(outlook);
    return outlook;
}

static Source source_at(Outlook *outlook, const Node *task) {
    const Point *entry = outlook_entry(outlook, task);
    return (Source){outlook, entry, outlook_walk(outlook, entry, REJECT_PREVIOUS, false),
                    outlook_walk(outlook, entry, REJECT_PREDECESSOR, false)};
}

/* Whether the route lets the source return to the target, whoever did that step. */
static Ruling rule_on_route(Outlook *outlook, const Point *source, const Point *target) {
    bool is_step = target->is_target && target->node != source->node;
    Between between = is_step ? outlook_between(outlook, source, target) : (Between){0};
    Ruling ruling = {between.may_precede ? OFFERED_SOMETIMES : OFFERED_NEVER, OBSTACLE_NOT_UPSTREAM,
                     NULL};
    if (between.always_precedes) {
        ruling = (Ruling){OFFERED_ALWAYS, OBSTACLE_NONE, NULL};
    } else if (points_are_in_sibling_branches(source, target, &ruling.node)) {
        ruling.obstacle = OBSTACLE_SIBLING_BRANCH;
    }
    if (!between.may_precede) {
        return (Ruling){OFFERED_NEVER, ruling.obstacle ? ruling.obstacle : OBSTACLE_NOT_UPSTREAM,
                        ruling.node};
    }
    ruling = ruling_worse(outlook_rule(outlook, source, target), ruling);
    const Node *beside = outlook_barrier_beside(source, target);
    if (between.may_be_barred || beside) {
        Availability left = between.may_be_unbarred ? OFFERED_SOMETIMES : OFFERED_NEVER;
        const Node *barrier = between.may_be_barred ? NULL : beside;
        ruling = ruling_worse(ruling, (Ruling){left, OBSTACLE_BARRIER, barrier});
    }
    return ruling;
}

static Ruling rule_on_pair(Outlook *outlook, const Point *source, const Point *target) {
    Ruling ruling = rule_on_route(outlook, source, target);
    return ruling.availability == OFFERED_NEVER
               ? ruling
               : ruling_worse(ruling, outlook_rule_on_person(outlook, target));
}

/* The points that lie before the source, nearest first, itself included. */
static List points_before(Outlook *outlook, const Point *source) {
    List points = list_of_one(outlook->arena, source);
    outlook->walk_count++;
    for (size_t i = 0; i < points.count; i++) {
        const Point *point = points.items[i];
        LIST_EACH (Point, earlier, point->before) {
            if (earlier->walked[0] != outlook->walk_count && earlier != source) {
                earlier->walked[0] = outlook->walk_count;
                list_append(outlook->arena, &points, earlier);
            }
        }
    }
    return points;
}

/* The barrier nearest to the source that comes after the target, or is the target. */
static const Node *name_barrier(Outlook *outlook, List before, const Point *target, bool is_sure) {
    LIST_EACH (const Point, point, before) {
        const Node *barrier = is_sure ? point->barrier : point->hazard;
        if (barrier &&
            (point->node == target->node || outlook_between(outlook, point, target).may_precede)) {
            return barrier;
        }
    }
    return NULL;
}

static bool is_listed(const Node *task, const Node *target) {
    return strings_contain(task->reject.targets, target->id);
}

static void add_kind(Prospect *prospect, RejectKind kind, bool is_possible, bool is_certain) {
    prospect->possible_kinds |= is_possible ? kind : 0;
    prospect->certain_kinds |=
        is_possible && is_certain && prospect->as_candidate == OFFERED_ALWAYS ? kind : 0;
}

static void add_kinds(const Source *source, const Point *target, Prospect *prospect) {
    const Findings *previous = &source->previous;
    const Findings *predecessors = &source->predecessors;
    bool is_start = target->node->kind == NODE_START_EVENT;
    add_kind(prospect, REJECT_ANY, true, true);
    add_kind(prospect, REJECT_LISTED, is_listed(source->entry->node, target->node), true);
    add_kind(prospect, REJECT_INITIATOR, is_start || target->may_be_first,
             is_start || target == source->outlook->beginning.own_task);
    add_kind(prospect, REJECT_PREVIOUS, list_contains(previous->targets, target),
             previous->is_certain && previous->targets.count == 1);
    add_kind(prospect, REJECT_PREDECESSOR, list_contains(predecessors->targets, target),
             list_contains(predecessors->sure_ones, target));
}

/* `before` may be empty, and is then filled if a barrier must be named. */
static Prospect prospect_of(const Source *source, const Point *target, List before) {
    Outlook *outlook = source->outlook;
    Ruling ruling = rule_on_pair(outlook, source->entry, target);
    Prospect prospect = {.target = target->node,
                         .as_candidate = ruling.availability,
                         .obstacle = ruling.obstacle,
                         .obstacle_node = ruling.node};
    if (ruling.obstacle == OBSTACLE_BARRIER && !ruling.node) {
        before = before.count ? before : points_before(outlook, source->entry);
        prospect.obstacle_node =
            name_barrier(outlook, before, target, ruling.availability == OFFERED_NEVER);
    }
    if (ruling.availability == OFFERED_NEVER) {
        return prospect;
    }
    add_kinds(source, target, &prospect);
    unsigned chosen = source->entry->node->reject.kinds;
    if (prospect.possible_kinds & chosen) {
        prospect.offered = prospect.certain_kinds & chosen ? OFFERED_ALWAYS : OFFERED_SOMETIMES;
    }
    if (prospect.offered == OFFERED_NEVER) {
        prospect.obstacle = OBSTACLE_KIND_NOT_CHOSEN;
        prospect.obstacle_node = NULL;
    } else if (prospect.offered < prospect.as_candidate) {
        prospect.obstacle = OBSTACLE_NOT_ALWAYS_NEAREST;
    }
    return prospect;
}

Prospect outlook_of_pair(Outlook *outlook, const Node *task, const Node *target) {
    Source source = source_at(outlook, task);
    return prospect_of(&source, outlook_finish(outlook, target), (List){0});
}

const TaskOutlook *outlook_of_task(Outlook *outlook, const Node *task) {
    Source source = source_at(outlook, task);
    TaskOutlook *result = ARENA_NEW(outlook->arena, TaskOutlook);
    *result = (TaskOutlook){.source = task, .certain_kinds = outlook_certain_kinds(outlook, task)};
    List before = points_before(outlook, source.entry);
    LIST_EACH (const Point, point, before) {
        if (point->is_target && point->node != task) {
            Prospect *prospect = ARENA_NEW(outlook->arena, Prospect);
            *prospect = prospect_of(&source, point, before);
            list_append(outlook->arena, &result->prospects, prospect);
        }
    }
    return result;
}

static Availability best_listed(Outlook *outlook, const Point *source) {
    Availability best = OFFERED_NEVER;
    LIST_EACH (const char, id, source->node->reject.targets) {
        const Node *target = process_find_node(outlook->process, id);
        if (target) {
            Ruling ruling = rule_on_pair(outlook, source, outlook_finish(outlook, target));
            best = MAX(best, ruling.availability);
        }
    }
    return best;
}

static Availability initiators_step(Outlook *outlook, const Point *source) {
    const Beginning *beginning = &outlook->beginning;
    if (beginning->own_task) {
        return rule_on_pair(outlook, source, beginning->own_task).availability;
    }
    Availability best = OFFERED_NEVER;
    LIST_EACH (const Node, start, outlook->process->scope.start_events) {
        const Point *finish = outlook_finish(outlook, start);
        if (beginning_is_dependable(outlook, source->node) &&
            rule_on_route(outlook, source, finish).availability == OFFERED_ALWAYS) {
            return OFFERED_ALWAYS;
        }
        best = MAX(best, rule_on_pair(outlook, source, finish).availability);
    }
    LIST_EACH (const Point, task, beginning->own_tasks) {
        best = MAX(best, rule_on_pair(outlook, source, task).availability);
    }
    return MIN(best, OFFERED_SOMETIMES);
}

static unsigned kinds_with_target(Outlook *outlook, const Node *task, Availability at_least) {
    const Point *source = outlook_entry(outlook, task);
    bool needs_one = at_least == OFFERED_SOMETIMES;
    unsigned kinds = (best_listed(outlook, source) >= at_least ? REJECT_LISTED : 0) |
                     (initiators_step(outlook, source) >= at_least ? REJECT_INITIATOR : 0);
    for (RejectKind kind = REJECT_PREVIOUS; kind <= REJECT_PREDECESSOR; kind++) {
        Findings findings = outlook_walk(outlook, source, kind, needs_one);
        kinds |= (needs_one ? findings.targets.count > 0 : findings.is_certain) ? kind : 0;
    }
    if (kinds || (needs_one && outlook_walk(outlook, source, REJECT_ANY, true).targets.count)) {
        kinds |= REJECT_ANY;
    }
    return kinds;
}

unsigned outlook_possible_kinds(Outlook *outlook, const Node *task) {
    return kinds_with_target(outlook, task, OFFERED_SOMETIMES);
}

unsigned outlook_certain_kinds(Outlook *outlook, const Node *task) {
    return kinds_with_target(outlook, task, OFFERED_ALWAYS);
}
