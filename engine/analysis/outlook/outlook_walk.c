/* Walks back from a source as `previous`, `predecessor` or `any` would, along every route at once.
 * The first two stop at the nearest steps, so they cost little in a large model. */
#include "engine/analysis/outlook/outlook_graph.h"

typedef struct Position {
    Point *point;
    /* For `previous`, it is not known to lie on every trail path. For `predecessor`, the token may
     * have come another way. */
    bool is_unsure;
    /* Set on a look into a block that the walk has also stepped over: where that look ends. */
    const Point *limit;
} Position;

typedef struct Walk {
    Outlook *outlook;
    const Point *source;
    RejectKind kind;
    GArray *pending; /* of Position */
    GHashTable *found;
    Findings findings;
} Walk;

static void go_to(Walk *walk, Position position, const Point *point) {
    position.point = &walk->outlook->points[point->index];
    int *walked = &position.point->walked[position.is_unsure + 2 * (position.limit != NULL)];
    if (point != position.limit && *walked != walk->outlook->walk_count) {
        *walked = walk->outlook->walk_count;
        g_array_append_val(walk->pending, position);
    }
}

static void doubt(Walk *walk, Position position) {
    walk->findings.is_certain &= position.limit != NULL;
}

static void go_back(Walk *walk, Position position) {
    if (!position.point->before.count) {
        doubt(walk, position);
    }
    LIST_EACH (const Point, earlier, position.point->before) {
        go_to(walk, position, earlier);
    }
}

/* Notes a step that the kind may pick. Returns whether it will, unless a barrier stops it and all
 * before it. */
static bool consider(Walk *walk, Position position) {
    const Point *target = position.point;
    Outlook *outlook = walk->outlook;
    if (!target->is_target || target->node == walk->source->node) {
        return false;
    }
    Availability allowed = outlook_rule(outlook, walk->source, target).availability;
    Availability person = outlook_rule_on_person(outlook, target).availability;
    if (MIN(allowed, person) != OFFERED_NEVER && g_hash_table_add(walk->found, (void *)target)) {
        list_append(outlook->arena, &walk->findings.targets, target);
    }
    if (walk->kind == REJECT_PREVIOUS && target->node->kind == NODE_START_EVENT &&
        beginning_is_dependable(outlook, walk->source->node)) {
        person = OFFERED_ALWAYS;
    }
    if (outlook_barrier_beside(walk->source, target)) {
        doubt(walk, position);
    }
    return MIN(allowed, person) == OFFERED_ALWAYS;
}

/* `previous` steps over a finished block, and picks inside it only if one branch was taken. */
static void step_over(Walk *walk, Position position, const Point *beginning, bool looks_inside,
                      bool is_unsure_inside) {
    go_to(walk, position, beginning);
    if (looks_inside) {
        position.is_unsure |= is_unsure_inside;
        position.limit = beginning;
        go_back(walk, position);
    }
}

/* Unlike a barrier, a compensation event may bar a step and leave an earlier one open. */
static bool may_be_passed_over(const Walk *walk) {
    const Process *process = walk->outlook->process;
    bool has_met_hazard = process->has_handlers && !walk->findings.is_certain;
    LIST_EACH (const Node, node, has_met_hazard ? process->all_nodes : (List){0}) {
        if (node->trigger.kind == TRIGGER_COMPENSATE) {
            return true;
        }
    }
    return false;
}

static void step_as_previous(Walk *walk, Position position) {
    const Point *point = position.point;
    const Fork *fork = point->closes;
    if (consider(walk, position) && !position.is_unsure && !may_be_passed_over(walk)) {
        return;
    }
    bool is_open = point->node->reject_scope == REJECT_SCOPE_OPEN;
    if (fork) {
        if (fork->hazard) {
            doubt(walk, position);
        }
        step_over(walk, position, fork->point, !fork->always_forks, fork->has_inner_fork);
    } else if (point_finishes_scope(point) && !point->is_one_path) {
        step_over(walk, position, point - 1, is_open, true);
    } else {
        position.is_unsure |= point_is_join(point);
        if (position.is_unsure) {
            doubt(walk, position);
        }
        go_back(walk, position);
    }
}

static void step_as_predecessor(Walk *walk, Position position) {
    const Point *point = position.point;
    if (point == walk->source || node_is_gateway(point->node)) {
        bool takes_all = point->node->kind == NODE_PARALLEL_GATEWAY;
        position.is_unsure |= point->before.count > 1 && !takes_all;
        go_back(walk, position);
        return;
    }
    if (!consider(walk, position)) {
        doubt(walk, position);
    }
    if (!position.is_unsure) {
        list_append(walk->outlook->arena, &walk->findings.sure_ones, point);
    }
}

static void step(Walk *walk, Position position) {
    const Point *point = position.point;
    bool is_last = point->barrier || outlook_is_confined(walk->source, point);
    /* A step's own side paths hang on its entry. */
    if (is_last || point->hazard || (point->is_target && (point - 1)->hazard)) {
        doubt(walk, position);
    }
    if (is_last) {
        return;
    }
    if (walk->kind == REJECT_PREVIOUS) {
        step_as_previous(walk, position);
    } else if (walk->kind == REJECT_PREDECESSOR) {
        step_as_predecessor(walk, position);
    } else {
        consider(walk, position);
        go_back(walk, position);
    }
}

Findings outlook_walk(Outlook *outlook, const Point *source, RejectKind kind, bool stops_at_first) {
    g_autoptr(GArray) pending = g_array_new(false, false, sizeof(Position));
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    Walk walk = {outlook, source, kind, pending, found, {.is_certain = true}};
    outlook->walk_count++;
    go_to(&walk, (Position){0}, source);
    for (guint i = 0; i < pending->len && !(stops_at_first && walk.findings.targets.count); i++) {
        step(&walk, g_array_index(pending, Position, i));
    }
    walk.findings.is_certain &= walk.findings.targets.count > 0;
    return walk.findings;
}
