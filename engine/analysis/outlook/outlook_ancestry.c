/* Which targets come before each point, by data flow, for 64 neighbouring targets at a time. Each
 * batch is followed only as far as somebody asks, so questions about near steps stay cheap. */
#include "engine/analysis/outlook/outlook_graph.h"

enum {
    BATCH_SIZE = 64,
    NO_BATCH = -1,
};

/* A bit for each target, about its latest visit. */
typedef struct Ancestry {
    uint64_t may_precede;
    uint64_t may_be_unbarred;
    uint64_t always_precedes;
    uint64_t may_be_barred;
} Ancestry;

/* Points by their order, from `first` to just before `end`. */
typedef struct Stretch {
    int first;
    int end;
} Stretch;

typedef struct Batch {
    int number;
    Stretch stretch; /* no loop crosses its ends */
    Ancestry *items;
} Batch;

/* The first two arrays go by a point's order. */
typedef struct Ancestries {
    Stretch *loops;      /* the loops that overlap the point, or else the point alone */
    int *target_numbers; /* from 0, in order; -1 where the point is no target */
    Batch *batches;
    Batch of_no_target; /* what holds before a batch's stretch */
} Ancestries;

static const Point *point_at(const Outlook *outlook, int order) {
    return outlook->ordered.items[order - 1];
}

static Ancestry *ancestry_at(const Ancestries *all, const Batch *batch, int order) {
    const Batch *holder = order < batch->stretch.first ? &all->of_no_target : batch;
    return &holder->items[order - holder->stretch.first];
}

/* A parallel join has all that its branches have. Anywhere else, only one way need be taken. */
static Ancestry gather(const Ancestries *all, const Batch *batch, const Point *point) {
    bool has_all = point_is_join(point) && point->node->kind == NODE_PARALLEL_GATEWAY;
    Ancestry sum = {.always_precedes = has_all || !point->before.count ? 0 : UINT64_MAX};
    LIST_EACH (const Point, earlier, point->before) {
        const Ancestry *part = ancestry_at(all, batch, earlier->order);
        sum.may_precede |= part->may_precede;
        sum.may_be_unbarred |= part->may_be_unbarred;
        sum.may_be_barred |= part->may_be_barred;
        sum.always_precedes = has_all ? sum.always_precedes | part->always_precedes
                                      : sum.always_precedes & part->always_precedes;
    }
    return sum;
}

static Ancestry pass(const Ancestries *all, const Batch *batch, const Point *point) {
    Ancestry ancestry = gather(all, batch, point);
    int number = all->target_numbers[(point->is_finish ? point : point + 1)->order];
    bool is_own = number >= 0 && number / BATCH_SIZE == batch->number;
    uint64_t own = is_own ? UINT64_C(1) << (number % BATCH_SIZE) : 0;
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

static void work_out(const Outlook *outlook, Batch *batch) {
    Stretch stretch = batch->stretch;
    batch->items = ARENA_ARRAY(outlook->arena, Ancestry, stretch.end - stretch.first);
    for (int i = 0; i < stretch.end - stretch.first; i++) {
        batch->items[i].always_precedes = UINT64_MAX;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int order = stretch.first; order < stretch.end; order++) {
            Ancestry ancestry = pass(outlook->ancestries, batch, point_at(outlook, order));
            Ancestry *kept = &batch->items[order - stretch.first];
            has_changed |= memcmp(&ancestry, kept, sizeof ancestry) != 0;
            *kept = ancestry;
        }
    }
}

static Stretch *find_loops(const Outlook *outlook, int end) {
    Stretch *loops = ARENA_ARRAY(outlook->arena, Stretch, end);
    for (int first = 1; first < end; first = loops[first].end) {
        Stretch loop = {first, first + 1};
        for (int order = first; order < loop.end; order++) {
            LIST_EACH (const Point, earlier, point_at(outlook, order)->before) {
                loop.end = MAX(loop.end, earlier->order + 1);
            }
        }
        for (int order = first; order < loop.end; order++) {
            loops[order] = loop;
        }
    }
    return loops;
}

/* A batch's stretch begins, still empty, at the first entry into one of its targets. */
static void form_batches(const Outlook *outlook, Ancestries *all, int end) {
    all->batches = ARENA_ARRAY(outlook->arena, Batch, end / BATCH_SIZE + 1);
    all->target_numbers = ARENA_ARRAY(outlook->arena, int, end);
    all->target_numbers[0] = -1;
    int count = 0;
    LIST_EACH (const Point, point, outlook->ordered) {
        all->target_numbers[point->order] = point->is_target ? count : -1;
        if (!point->is_target) {
            continue;
        }
        Batch *batch = &all->batches[count / BATCH_SIZE];
        int first = all->loops[(point - 1)->order].first;
        if (count % BATCH_SIZE == 0 || first < batch->stretch.first) {
            *batch = (Batch){.number = count / BATCH_SIZE, .stretch = {first, first}};
        }
        count++;
    }
}

static Ancestries *ancestries_of(Outlook *outlook) {
    if (!outlook->ancestries) {
        int end = (int)outlook->ordered.count + 1;
        Ancestries *all = outlook->ancestries = ARENA_NEW(outlook->arena, Ancestries);
        all->loops = find_loops(outlook, end);
        form_batches(outlook, all, end);
        all->of_no_target = (Batch){.number = NO_BATCH, .stretch = {1, end}};
        work_out(outlook, &all->of_no_target);
    }
    return outlook->ancestries;
}

/* It goes twice as far as is asked, so that all the extensions together cost as much as the last.
 */
static void extend(const Outlook *outlook, Batch *batch, int order) {
    int last = MIN(2 * order - batch->stretch.first, (int)outlook->ordered.count);
    batch->stretch.end = outlook->ancestries->loops[last].end;
    work_out(outlook, batch);
}

Between outlook_between(Outlook *outlook, const Point *source, const Point *target) {
    if (!source->order || !target->order) {
        return (Between){0};
    }
    const Ancestries *all = ancestries_of(outlook);
    int number = all->target_numbers[target->order];
    Batch *batch = &all->batches[number / BATCH_SIZE];
    if (source->order >= batch->stretch.end) {
        extend(outlook, batch, source->order);
    }
    const Ancestry *ancestry = ancestry_at(all, batch, source->order);
    uint64_t bit = UINT64_C(1) << (number % BATCH_SIZE);
    return (Between){ancestry->may_precede & bit, ancestry->may_be_unbarred & bit,
                     ancestry->always_precedes & bit, ancestry->may_be_barred & bit};
}
