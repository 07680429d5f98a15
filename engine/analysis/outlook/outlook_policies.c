/* What the policies of forks and scopes say to one pair of steps. It mirrors targets.c. */
#include "engine/analysis/outlook/outlook_graph.h"

static const Ruling ALLOWED = {OFFERED_ALWAYS, OBSTACLE_NONE, NULL};

Ruling ruling_worse(Ruling left, Ruling right) {
    return right.availability < left.availability ? right : left;
}

static Ruling refusal(bool is_sure, Obstacle obstacle, const Node *node) {
    return (Ruling){is_sure ? OFFERED_NEVER : OFFERED_SOMETIMES, obstacle, node};
}

static bool are_siblings(const Membership *left, const Membership *right) {
    return left && right && left->is_pure && right->is_pure && left->branch != right->branch &&
           left->branch != SEVERAL_BRANCHES && right->branch != SEVERAL_BRANCHES;
}

bool points_are_in_sibling_branches(const Point *left, const Point *right, const Node **fork) {
    LIST_EACH (const Membership, membership, left->memberships) {
        if (are_siblings(membership, point_membership(right, membership->fork))) {
            *fork = membership->fork->point->node;
            return true;
        }
    }
    return false;
}

static Ruling rule_on_forks(const Point *source, const Point *target) {
    Ruling ruling = ALLOWED;
    LIST_EACH (const Membership, own, target->memberships) {
        const Node *fork = own->fork->point->node;
        if (fork->reject_scope == REJECT_SCOPE_WHOLE) {
            ruling = ruling_worse(ruling, refusal(own->is_inside, OBSTACLE_INSIDE_FORK, fork));
        }
    }
    LIST_EACH (const Membership, own, source->memberships) {
        const Node *fork = own->fork->point->node;
        if (fork->reject_scope != REJECT_SCOPE_BRANCH) {
            continue;
        }
        const Membership *other = point_membership(target, own->fork);
        if (!other || are_siblings(own, other)) {
            ruling = ruling_worse(ruling, refusal(own->is_inside, OBSTACLE_LEAVES_BRANCH, fork));
        } else if (!own->is_pure || !other->is_pure) {
            ruling = ruling_worse(ruling, refusal(false, OBSTACLE_LEAVES_BRANCH, fork));
        }
    }
    return ruling;
}

static bool is_closed(const Node *owner) {
    return owner->kind != NODE_EVENT_SUB_PROCESS && owner->reject_scope != REJECT_SCOPE_OPEN;
}

static Ruling rule_on_scopes(const Outlook *outlook, const Node *source, const Node *target) {
    Ruling ruling = ALLOWED;
    for (const Scope *left = source->scope; !scope_contains(left, target);
         left = left->owner->scope) {
        if (is_closed(left->owner)) {
            return refusal(true, OBSTACLE_CLOSED_SCOPE, left->owner);
        }
    }
    for (const Scope *entered = target->scope; !scope_contains(entered, source);
         entered = entered->owner->scope) {
        const Node *owner = entered->owner;
        if (is_closed(owner)) {
            return refusal(true, OBSTACLE_CLOSED_SCOPE, owner);
        }
        bool is_sure =
            owner->handler || node_repeats(owner) || owner->kind == NODE_EVENT_SUB_PROCESS;
        if (is_sure || !outlook_finish(outlook, owner)->is_one_path) {
            ruling = ruling_worse(ruling, refusal(is_sure, OBSTACLE_FINISHED_SCOPE, owner));
        }
    }
    return ruling;
}

Ruling outlook_rule(const Outlook *outlook, const Point *source, const Point *target) {
    if (!target->node->reject.is_rejectable) {
        return refusal(true, OBSTACLE_NOT_REJECTABLE, target->node);
    }
    Ruling ruling = ruling_worse(rule_on_forks(source, target),
                                 rule_on_scopes(outlook, source->node, target->node));
    /* On a side path, another firing of its event may also have overtaken the target's visit. */
    if (source->may_be_aside) {
        bool is_sure = !source->is_on_main_path && !target->may_be_aside;
        ruling = ruling_worse(ruling, refusal(is_sure, OBSTACLE_SIDE_PATH, NULL));
    }
    return ruling;
}

Ruling outlook_rule_on_person(const Outlook *outlook, const Point *target) {
    const Beginning *beginning = &outlook->beginning;
    const Node *node = target->node;
    if (node->kind == NODE_USER_TASK) {
        bool is_asked = !task_can_pass_itself(node) || target == beginning->own_task;
        return is_asked ? ALLOWED : refusal(false, OBSTACLE_PASSED_ITSELF, node);
    }
    if (node->trigger.kind != TRIGGER_NONE) {
        return refusal(true, OBSTACLE_PASSED_ITSELF, node);
    }
    const Point *own_task = list_first(beginning->own_tasks);
    if (!own_task && !beginning->is_unknown) {
        return ALLOWED;
    }
    return refusal(!beginning->may_be_start && !beginning->is_unknown, OBSTACLE_INITIATORS_TASK,
                   own_task ? own_task->node : NULL);
}

const Node *outlook_barrier_beside(const Point *source, const Point *target) {
    LIST_EACH (const Membership, own, source->memberships) {
        const Fork *fork = own->fork;
        if (!fork->hazard) {
            continue;
        }
        bool is_in_one_branch = own->is_pure && own->branch != SEVERAL_BRANCHES;
        const Membership *other = point_membership(target, fork);
        bool shares_branch = other && other->is_pure && other->branch == own->branch;
        bool is_only_on_own_branch = fork->hazard_branch == own->branch;
        if (!is_in_one_branch ||
            !(is_only_on_own_branch || (shares_branch && !fork->has_shared_hazard))) {
            return fork->hazard;
        }
    }
    return NULL;
}

bool outlook_is_confined(const Point *source, const Point *point) {
    const Node *node = point->node;
    if (!point->is_finish) {
        return node->body && is_closed(node) && scope_contains(node->body, source->node);
    }
    LIST_EACH (const Membership, own, source->memberships) {
        if (own->fork->point == point && own->is_inside) {
            return node->reject_scope == REJECT_SCOPE_BRANCH;
        }
    }
    return false;
}
