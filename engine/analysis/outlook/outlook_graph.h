/* A whole process as one graph, linked as its trails would be. Each node is two points: its entry
 * and its finish. For the outlook's own files only. */
#pragma once

#include "engine/analysis/outlook/outlook.h"

typedef struct Fork Fork;

typedef struct Point {
    const Node *node;
    bool is_finish;
    size_t index; /* in Outlook.points */
    List before;  /* of Point; only those that a run can reach */
    List after;
    int order; /* from 1: forward links lead to a higher one. 0 where no run comes */
    int level; /* the length of the longest way here, loops aside */
    bool is_on_main_path;
    bool may_be_aside;   /* on the side path of a non-interrupting event */
    const Node *barrier; /* one that holds whenever this point is passed */
    const Node *hazard;  /* a barrier that may follow from here, even off the way to the source */
    List memberships;    /* of Membership */
    const Fork *closes;  /* at a join's entry: the fork whose branches, and no others, meet here */
    bool is_one_path;    /* at a scope's finish: it has one token, and is never cut short */
    bool may_be_first;   /* at a task's finish: it may be the initiator's own first task */
    bool is_target;      /* the finish of a user task or of the process's start */
    int walked[4];       /* the latest walk that came here, for each manner of walking */
} Point;

struct Fork {
    const Point *point; /* its finish */
    bool always_forks;
    bool has_inner_fork;
    const Node *hazard;     /* one in a branch */
    int hazard_branch;      /* the only branch with hazards, or SEVERAL_BRANCHES */
    bool has_shared_hazard; /* one that several branches lead to */
};

enum {
    SEVERAL_BRANCHES = -1
};

/* A point that may be inside a fork. */
typedef struct Membership {
    const Fork *fork;
    int branch;     /* the only one that leads here, or SEVERAL_BRANCHES */
    bool is_pure;   /* every way here comes straight from the fork */
    bool is_inside; /* on every run */
} Membership;

/* Where a request may be amended. */
typedef struct Beginning {
    List own_tasks;        /* of Point: the first tasks that may be the initiator's own */
    const Point *own_task; /* the first task, where it is the same on every run, and theirs */
    bool may_be_start;
    bool is_unknown; /* a call comes first, or something other than a person can start it */
} Beginning;

struct Outlook {
    Arena *arena;
    const Process *process;
    Point *points;
    GHashTable *entries; /* by node */
    List ordered;        /* the points that a run can reach */
    Beginning beginning;
    struct Ancestries *ancestries; /* made when first needed */
    int walk_count;
};

static inline Point *outlook_entry(const Outlook *outlook, const Node *node) {
    return g_hash_table_lookup(outlook->entries, node);
}

static inline Point *outlook_finish(const Outlook *outlook, const Node *node) {
    return outlook_entry(outlook, node) + 1;
}

/* outlook_graph.c */
void outlook_link_points(Outlook *outlook);
bool point_is_join(const Point *point);
bool point_finishes_scope(const Point *point);
/* Whether it takes several flows on every run. */
bool node_always_forks(Arena *arena, const Node *node);

/* outlook_barriers.c */
void outlook_mark_barriers(Outlook *outlook);
bool task_can_pass_itself(const Node *task);

/* outlook_forks.c */
void outlook_find_forks(Outlook *outlook);
const Membership *point_membership(const Point *point, const Fork *fork);

/* outlook_beginning.c */
void outlook_find_beginning(Outlook *outlook);
/* Whether, on each run where the start event is no target, the first task is one in its place. */
bool beginning_is_dependable(const Outlook *outlook, const Node *source);

/* outlook_ancestry.c: what lies between the target's latest visit and an entry into the source. */
typedef struct Between {
    bool may_precede;
    bool may_be_unbarred;
    bool always_precedes;
    bool may_be_barred;
} Between;

Between outlook_between(Outlook *outlook, const Point *source, const Point *target);

/* outlook_policies.c: whether policies let a source return to a target that came before it. */
typedef struct Ruling {
    Availability availability;
    Obstacle obstacle;
    const Node *node;
} Ruling;

Ruling ruling_worse(Ruling left, Ruling right);
Ruling outlook_rule(const Outlook *outlook, const Point *source, const Point *target);
/* Whether a person is there to return it to. */
Ruling outlook_rule_on_person(const Outlook *outlook, const Point *target);
/* A barrier in a branch beside the source, which returning to the target may undo. */
const Node *outlook_barrier_beside(const Point *source, const Point *target);
/* Whether nothing before `point` can be a target of the source. */
bool outlook_is_confined(const Point *source, const Point *point);
bool points_are_in_sibling_branches(const Point *left, const Point *right, const Node **fork);

/* outlook_walk.c: walks back from a source, as far as one kind looks. */
typedef struct Findings {
    List targets;    /* of Point: those that the kind may pick */
    List sure_ones;  /* `predecessor`: those from which the token comes on every run */
    bool is_certain; /* it finds one on every run; not worked out with `stops_at_first` */
} Findings;

Findings outlook_walk(Outlook *outlook, const Point *source, RejectKind kind, bool stops_at_first);
