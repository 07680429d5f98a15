/* Which targets come before each point, by data flow, for 64 targets at a time. */
#include "engine/reject/outlook_graph.h"

/* A bit for each target, about its latest visit. */
typedef struct Ancestry {
    uint64_t may_precede;
    uint64_t may_be_unbarred;
    uint64_t always_precedes;
    uint64_t may_be_barred;
} Ancestry;

/* A parallel join has all that its branches have. Anywhere else, only one way need be taken. */
static Ancestry gather(const Ancestry *ancestries, const Point *point) {
    bool has_all = point_is_join(point) && point->node->kind == NODE_PARALLEL_GATEWAY;
    Ancestry sum = {.always_precedes = has_all || !point->before.count ? 0 : UINT64_MAX};
    LIST_EACH (const Point, earlier, point->before) {
        const Ancestry *part = &ancestries[earlier->index];
        sum.may_precede |= part->may_precede;
        sum.may_be_unbarred |= part->may_be_unbarred;
        sum.may_be_barred |= part->may_be_barred;
        sum.always_precedes = has_all ? sum.always_precedes | part->always_precedes
                                      : sum.always_precedes & part->always_precedes;
    }
    return sum;
}

static Ancestry pass(Ancestry ancestry, const Point *point, int group) {
    int number = (point->is_finish ? point : point + 1)->target_number;
    uint64_t own = number >= 0 && number / 64 == group ? UINT64_C(1) << (number % 64) : 0;
    if (point->is_finish) {
        ancestry.may_precede |= own;
        ancestry.always_precedes |= own;
        ancestry.may_be_unbarred |= own;
    } else {
        ancestry.may_precede &= ~own;
        ancestry.always_precedes &= ~own;
        ancestry.may_be_unbarred &= ~own;
        ancestry.may_be_barred &= ~own;
    }
    ancestry.may_be_unbarred = point->barrier ? 0 : ancestry.may_be_unbarred;
    ancestry.may_be_barred = point->hazard ? UINT64_MAX : ancestry.may_be_barred;
    return ancestry;
}

static Ancestry *work_out(const Outlook *outlook, int group) {
    Ancestry *ancestries =
        ARENA_ARRAY(outlook->arena, Ancestry, 2 * outlook->process->all_nodes.count);
    LIST_EACH (const Point, point, outlook->ordered) {
        ancestries[point->index].always_precedes = UINT64_MAX;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        LIST_EACH (const Point, point, outlook->ordered) {
            Ancestry ancestry = pass(gather(ancestries, point), point, group);
            has_changed |= memcmp(&ancestry, &ancestries[point->index], sizeof ancestry) != 0;
            ancestries[point->index] = ancestry;
        }
    }
    return ancestries;
}

Between outlook_between(Outlook *outlook, const Point *source, const Point *target) {
    int group = target->target_number / 64;
    if (!outlook->ancestries[group]) {
        outlook->ancestries[group] = work_out(outlook, group);
    }
    const Ancestry *ancestry = &outlook->ancestries[group][source->index];
    uint64_t bit = UINT64_C(1) << (target->target_number % 64);
    return (Between){ancestry->may_precede & bit, ancestry->may_be_unbarred & bit,
                     ancestry->always_precedes & bit, ancestry->may_be_barred & bit};
}
