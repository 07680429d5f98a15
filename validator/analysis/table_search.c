/* Finding what no rule covers. A box is cut in two until a rule holds all of it, or none touches
 * it. The cut is one that few rules cross, so a table that was made by dividing cases falls apart
 * along its own seams, in whichever order its columns stand. */
#include "validator/analysis/table_space.h"

enum {
    RULES_TRIED_FOR_A_CUT = 6,
    DEPTH_MAX = 500,
};

typedef struct Search {
    const TableSpace *space;
    const Region *within;
    Span *box;
    List points;
    size_t count_max;
} Search;

typedef struct Cut {
    size_t axis;
    size_t at; /* where the upper half begins */
    size_t cost;
} Cut;

/* The part of its first span that lies in `range`; empty if there is none. */
static Span first_within(Spans spans, Span range) {
    size_t low = 0;
    for (size_t high = spans.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (spans.items[middle].to <= range.from) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < spans.count
               ? (Span){MAX(spans.items[low].from, range.from), MIN(spans.items[low].to, range.to)}
               : (Span){0};
}

static bool touches(Spans spans, Span range) {
    Span part = first_within(spans, range);
    return part.from < part.to;
}

static size_t first_in_both(const TableSpace *space, Spans one, Spans other) {
    for (size_t i = 0; i < one.count; i++) {
        --*space->work_left;
        Span part = first_within(other, one.items[i]);
        if (part.from < part.to) {
            return part.from;
        }
    }
    return SIZE_MAX;
}

bool regions_meet(const TableSpace *space, const Region *one, const Region *other, size_t *point) {
    --*space->work_left;
    for (size_t axis = 0; axis < space->axes.count; axis++) {
        point[axis] = first_in_both(space, one->cells[axis], other->cells[axis]);
        if (point[axis] == SIZE_MAX) {
            return false;
        }
    }
    return true;
}

/* A place inside the box at which the region begins or ends; 0 if it holds all of that side. */
static size_t edge_inside(const Search *search, const Region *region, size_t axis) {
    Span side = search->box[axis];
    Span part = first_within(region->cells[axis], side);
    return part.from > side.from ? part.from : part.to < side.to ? part.to : 0;
}

static bool holds_box(const Search *search, const Region *region) {
    for (size_t axis = 0; axis < search->space->axes.count; axis++) {
        if (edge_inside(search, region, axis)) {
            return false;
        }
    }
    return true;
}

static Cut best_cut(const Search *search, const Region **regions, size_t count) {
    Cut best = {.cost = SIZE_MAX};
    for (size_t tried = 0; tried < count; tried += count / RULES_TRIED_FOR_A_CUT + 1) {
        for (size_t axis = 0; axis < search->space->axes.count; axis++) {
            size_t at = edge_inside(search, regions[tried], axis);
            size_t below = 0;
            size_t above = 0;
            for (size_t i = 0; at && i < count; i++) {
                below += touches(regions[i]->cells[axis], (Span){search->box[axis].from, at});
                above += touches(regions[i]->cells[axis], (Span){at, search->box[axis].to});
            }
            *search->space->work_left -= at ? 2 * (int64_t)count : 1;
            size_t cost = (below + above) * count + MAX(below, above);
            best = at && cost < best.cost ? (Cut){axis, at, cost} : best;
        }
    }
    return best;
}

static void add_point(Search *search) {
    const TableSpace *space = search->space;
    size_t *point = ARENA_ARRAY(space->arena, size_t, space->axes.count + 1);
    for (size_t axis = 0; axis < space->axes.count; axis++) {
        Span side = search->box[axis];
        point[axis] =
            search->within ? first_within(search->within->cells[axis], side).from : side.from;
    }
    list_append(space->arena, &search->points, point);
}

/* Moves those that touch the box on this axis to the front, and counts them. */
static size_t keep_touching(const Search *search, const Region **regions, size_t count,
                            size_t axis) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const Region *region = regions[i];
        if (touches(region->cells[axis], search->box[axis])) {
            regions[i] = regions[kept];
            regions[kept++] = region;
        }
    }
    return kept;
}

static bool has_room(const Search *search, size_t axis) {
    Span side = search->box[axis];
    return search->within ? touches(search->within->cells[axis], side) : side.from < side.to;
}

/* All of `regions` touch the box. */
static void search_box(Search *search, const Region **regions, size_t count, int depth) {
    int64_t *work_left = search->space->work_left;
    *work_left = depth > DEPTH_MAX ? -1 : *work_left - (int64_t)count;
    if (*work_left < 0 || search->points.count == search->count_max) {
        return;
    }
    if (!count) {
        add_point(search);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (holds_box(search, regions[i])) {
            return;
        }
    }
    Cut cut = best_cut(search, regions, count);
    Span side = search->box[cut.axis];
    const Span halves[] = {{side.from, cut.at}, {cut.at, side.to}};
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++) {
        search->box[cut.axis] = halves[i];
        if (has_room(search, cut.axis)) {
            search_box(search, regions, keep_touching(search, regions, count, cut.axis), depth + 1);
        }
    }
    search->box[cut.axis] = side;
}

List points_outside(const TableSpace *space, List regions, const Region *within, size_t count_max) {
    g_autofree const Region **touching = g_memdup2(regions.items, regions.count * sizeof(void *));
    size_t count = regions.count;
    Search search = {space, within, ARENA_ARRAY(space->arena, Span, space->axes.count),
                     .count_max = count_max};
    for (size_t i = 0; i < space->axes.count; i++) {
        const Axis *axis = space->axes.items[i];
        search.box[i] = (Span){0, within ? axis->count : axis->expected_count};
        if (!has_room(&search, i)) {
            return (List){0};
        }
        count = keep_touching(&search, touching, count, i);
    }
    search_box(&search, touching, count, 0);
    return search.points;
}
