/* Which points may be inside each fork: those that its branches reach before they have all met. */
#include "engine/analysis/outlook/outlook_graph.h"
#include "engine/analysis/soundness/token_rules.h"

typedef struct Member {
    Point *point;
    uint64_t *branches; /* a bit for each flow of the fork that may lead here */
    bool is_impure;
    bool leads_to_join;
} Member;

typedef struct Region {
    Arena *scratch;
    Point *fork;
    const Point *join; /* NULL where the branches may never meet */
    size_t words;
    GHashTable *by_point;
    List members;
    GTree *pending; /* of Point, by level */
} Region;

static int compare_levels(const void *left_key, const void *right_key) {
    const Point *left = left_key;
    const Point *right = right_key;
    return left->level != right->level ? left->level - right->level : left->order - right->order;
}

static Member *member_at(const Region *region, const Point *point) {
    return g_hash_table_lookup(region->by_point, point);
}

/* The end of the fork's scope gathers whatever is left of its branches. */
static void spread_to(Region *region, Point *point, const uint64_t *branches) {
    if (point == region->fork || point == region->join ||
        point->node == region->fork->node->scope->owner) {
        return;
    }
    Member *member = member_at(region, point);
    if (!member) {
        member = ARENA_NEW(region->scratch, Member);
        *member = (Member){.point = point,
                           .branches = ARENA_ARRAY(region->scratch, uint64_t, region->words)};
        g_hash_table_insert(region->by_point, point, member);
        list_append(region->scratch, &region->members, member);
    }
    for (size_t i = 0; i < region->words; i++) {
        if (branches[i] & ~member->branches[i]) {
            member->branches[i] |= branches[i];
            g_tree_insert(region->pending, point, member);
        }
    }
}

static Region region_begin(const Outlook *outlook, Arena *scratch, Point *fork, const Point *join) {
    List flows = fork->node->outgoing;
    Region region = {
        .scratch = scratch,
        .fork = fork,
        .join = join,
        .words = flows.count / 64 + 1,
        .by_point = arena_pointer_map(scratch),
        .pending = arena_own(scratch, g_tree_new(compare_levels), (GDestroyNotify)g_tree_unref)};
    uint64_t *branch = ARENA_ARRAY(scratch, uint64_t, region.words);
    for (size_t i = 0; i < flows.count; i++) {
        branch[i / 64] = UINT64_C(1) << (i % 64);
        spread_to(&region, outlook_entry(outlook, ((const Flow *)flows.items[i])->target), branch);
        branch[i / 64] = 0;
    }
    return region;
}

static Member *take_pending(Region *region) {
    GTreeNode *first = g_tree_node_first(region->pending);
    Member *member = first ? g_tree_node_value(first) : NULL;
    if (member) {
        g_tree_remove(region->pending, member->point);
    }
    return member;
}

static size_t count_branches(const Region *region, const Member *member) {
    size_t count = 0;
    for (size_t i = 0; i < region->words; i++) {
        count += (size_t)__builtin_popcountll(member->branches[i]);
    }
    return count;
}

/* The first join that every branch reaches. */
static Point *find_join(const Outlook *outlook, Arena *scratch, Point *fork) {
    Region region = region_begin(outlook, scratch, fork, NULL);
    for (Member *member = NULL; (member = take_pending(&region));) {
        Point *point = member->point;
        bool has_all = count_branches(&region, member) == fork->node->outgoing.count;
        if (has_all && point_is_join(point) && point->node->scope == fork->node->scope) {
            return point;
        }
        if (!g_tree_nnodes(region.pending)) {
            break;
        }
        LIST_EACH (Point, next, point->after) {
            if (next->order > point->order) {
                spread_to(&region, next, member->branches);
            }
        }
    }
    return NULL;
}

static bool is_pure(const Region *region, const Point *point) {
    const Member *member = member_at(region, point);
    return point == region->fork || (member && !member->is_impure);
}

static bool has_only_pure_ways_in(const Region *region, const Point *point) {
    LIST_EACH (const Point, earlier, point->before) {
        if (!is_pure(region, earlier)) {
            return false;
        }
    }
    return true;
}

static Region region_of(const Outlook *outlook, Arena *scratch, Point *fork, const Point *join) {
    Region region = region_begin(outlook, scratch, fork, join);
    for (Member *member = NULL; (member = take_pending(&region));) {
        LIST_EACH (Point, next, member->point->after) {
            spread_to(&region, next, member->branches);
        }
    }
    List doubtful = list_copy(scratch, region.members);
    for (size_t i = 0; i < doubtful.count; i++) {
        Member *member = doubtful.items[i];
        if (member->is_impure || has_only_pure_ways_in(&region, member->point)) {
            continue;
        }
        member->is_impure = true;
        LIST_EACH (const Point, next, member->point->after) {
            if (member_at(&region, next)) {
                list_append(scratch, &doubtful, member_at(&region, next));
            }
        }
    }
    return region;
}

/* An inclusive join goes on without a branch that has turned away. A parallel one does not. */
static bool can_lose_a_branch(Region *region) {
    bool has_inclusive_join = false;
    bool has_way_out = false;
    List pending = list_of_one(region->scratch, region->join);
    for (size_t i = 0; i < pending.count; i++) {
        const Point *point = pending.items[i];
        has_inclusive_join |= point_is_join(point) && point->node->kind == NODE_INCLUSIVE_GATEWAY;
        LIST_EACH (const Point, earlier, point->before) {
            Member *member = member_at(region, earlier);
            if (member && !member->leads_to_join) {
                member->leads_to_join = true;
                list_append(region->scratch, &pending, earlier);
            }
        }
    }
    for (size_t i = 1; i < pending.count; i++) {
        const Point *point = pending.items[i];
        LIST_EACH (const Point, next, point->after) {
            const Member *member = member_at(region, next);
            has_way_out |= next != region->join && !(member && member->leads_to_join) &&
                           next->node->scope == region->fork->node->scope &&
                           !node_ends_scope(next->node) && !node_starts_side_path(next->node);
        }
    }
    return has_inclusive_join && has_way_out;
}

static int only_branch(const Region *region, const Member *member) {
    for (size_t i = 0; count_branches(region, member) == 1; i++) {
        if (member->branches[i]) {
            return (int)(64 * i) + __builtin_ctzll(member->branches[i]);
        }
    }
    return SEVERAL_BRANCHES;
}

static void record_members(Outlook *outlook, const Region *region, Fork *fork) {
    const Node *node = fork->point->node;
    const LeaveMode *modes = node_leave_modes(region->scratch, node);
    uint64_t *always_taken = ARENA_ARRAY(region->scratch, uint64_t, region->words);
    for (size_t i = 0; i < node->outgoing.count; i++) {
        always_taken[i / 64] |= (uint64_t)(modes[i] == LEAVE_ALWAYS) << (i % 64);
    }
    LIST_EACH (const Member, member, region->members) {
        Point *point = member->point;
        Membership *membership = ARENA_NEW(outlook->arena, Membership);
        *membership = (Membership){fork, only_branch(region, member), !member->is_impure, false};
        for (size_t i = 0; i < region->words; i++) {
            membership->is_inside |=
                membership->is_pure && (always_taken[i] & ~member->branches[i]);
        }
        list_append(outlook->arena, &point->memberships, membership);
        fork->has_inner_fork |= node_can_fork(point->node) || point->may_be_aside;
        if (point->hazard) {
            bool is_same = !fork->hazard || fork->hazard_branch == membership->branch;
            fork->hazard_branch = is_same ? membership->branch : SEVERAL_BRANCHES;
            fork->hazard = point->hazard;
            fork->has_shared_hazard |= membership->branch == SEVERAL_BRANCHES;
        }
    }
}

static void find_fork(Outlook *outlook, Arena *scratch, Point *point, bool has_hazards) {
    Point *join = find_join(outlook, scratch, point);
    Region region = join ? region_of(outlook, scratch, point, join) : (Region){0};
    if (!join || can_lose_a_branch(&region)) {
        RejectScope policy = point->node->reject_scope;
        if (!has_hazards && policy != REJECT_SCOPE_BRANCH && policy != REJECT_SCOPE_WHOLE) {
            return; /* its region may be the whole model, and would change nothing */
        }
        join = NULL;
        region = region_of(outlook, scratch, point, NULL);
    }
    Fork *fork = ARENA_NEW(outlook->arena, Fork);
    *fork = (Fork){.point = point, .always_forks = node_always_forks(scratch, point->node)};
    record_members(outlook, &region, fork);
    if (join && has_only_pure_ways_in(&region, join)) {
        join->closes = fork;
    }
}

void outlook_find_forks(Outlook *outlook) {
    bool has_hazards = false;
    LIST_EACH (const Point, point, outlook->ordered) {
        has_hazards |= point->hazard != NULL;
    }
    LIST_EACH (Point, point, outlook->ordered) {
        if (point->is_finish && node_can_fork(point->node)) {
            Arena *scratch = arena_new();
            find_fork(outlook, scratch, point, has_hazards);
            arena_free(scratch);
        }
    }
}

const Membership *point_membership(const Point *point, const Fork *fork) {
    LIST_EACH (const Membership, membership, point->memberships) {
        if (membership->fork == fork) {
            return membership;
        }
    }
    return NULL;
}
