#include "validator/proof/search.h"

#include <string.h>

enum {
    SEARCH_STATES_MAX = 20000,
    KEY_OFFSET = offsetof(State, size),
};

static guint hash_state(gconstpointer key) {
    const State *state = key;
    uint64_t hash = state->approved_in * 31 + state->way_back * 7ULL + state->approval +
                    ((uint64_t)state->signed_steps << 8);
    for (int i = 0; i < state->token_count; i++) {
        hash = (hash ^ state->tokens[i]) * 0x100000001b3;
    }
    for (size_t i = 0; i < (state->size - offsetof(State, values)) / sizeof(Regions); i++) {
        hash = (hash ^ state->values[i]) * 0x100000001b3;
    }
    return (guint)(hash ^ (hash >> 29));
}

static gboolean states_equal(gconstpointer left, gconstpointer right) {
    return memcmp((const char *)left + KEY_OFFSET, (const char *)right + KEY_OFFSET,
                  ((const State *)left)->size - KEY_OFFSET) == 0;
}

static void free_table(void *table) {
    g_hash_table_unref(table);
}

void state_follow(State *next, const State *state) {
    memcpy(next, state, state->size);
    next->parent = state;
    next->move = (Move){0};
}

static bool lacks_approval(const Search *search, const State *state) {
    if (state->approval != APPROVAL_STANDS || state->changed == NO_FIELD) {
        return state->approval != APPROVAL_STANDS && search->control->approved_by.count;
    }
    Regions both = state->approved_in | state->values[state->changed];
    const Cut *cut = cut_at(search->ground, state->changed);
    return (both & (both - 1)) ||
           ((const Region *)cut->regions.items[__builtin_ctzll(both)])->other;
}

/* Nothing ahead can make the control apply, or take its approval away. */
static bool is_safe_for_good(const Search *search, const State *state, Fields writes) {
    bool stays_approved = !search->control->different.count && !(writes & search->covered) &&
                          state->approval == APPROVAL_STANDS && state->changed == NO_FIELD;
    bool reads_one = !(search->when.reads & (search->when.reads - 1));
    return stays_approved || (reads_one && !(writes & search->when.reads) &&
                              !test_may_give(search, state, &search->when, TRUTH_YES));
}

void search_add(Search *search, State *next) {
    Ground *ground = search->ground;
    search->move_count++;
    if (!search->manner.goes_back) {
        Fields needed = search->covered | search->when.reads;
        Fields writes = 0;
        for (int i = 0; i < next->token_count; i++) {
            needed |= place_spot(ground, next->tokens[i])->reads_ahead;
            writes |= place_spot(ground, next->tokens[i])->writes_ahead;
        }
        EACH_BIT(field, search->followed & ~needed) {
            next->values[field] = 0;
        }
        if (is_safe_for_good(search, next, writes)) {
            return;
        }
    }
    if (g_hash_table_contains(search->seen, next)) {
        return;
    }
    if (search->states.count == SEARCH_STATES_MAX || ground->states_left == 0) {
        search->is_cut_short = true;
        return;
    }
    ground->states_left--;
    State *kept = memcpy(arena_allocate(search->arena, next->size), next, next->size);
    if (kept->last_step == next) {
        kept->last_step = kept;
    }
    g_hash_table_add(search->seen, kept);
    list_append(search->arena, &search->states, kept);
}

static bool is_followed(const Search *search, const Test *test) {
    return test->reads && !(test->reads & ~search->followed);
}

static void narrow(Search *search, const State *state, uint64_t field, Regions regions) {
    if (state->values[field] & regions) {
        State next;
        state_follow(&next, state);
        next.values[field] &= regions;
        next.move.narrowed = BIT(field);
        search_add(search, &next);
    }
}

bool search_learn(Search *search, const State *state, const Test *test) {
    bool reads_one = !(test->reads & (test->reads - 1));
    EACH_BIT(field, is_followed(search, test) ? test->reads : 0) {
        Regions regions = state->values[field];
        if (reads_one && (regions & ~test->gives[TRUTH_YES]) &&
            (regions & ~test->gives[TRUTH_NO])) {
            narrow(search, state, field, test->gives[TRUTH_YES]);
            narrow(search, state, field, test->gives[TRUTH_NO]);
            return true;
        }
        if (!reads_one && (regions & (regions - 1))) {
            EACH_BIT(region, regions) {
                narrow(search, state, field, BIT(region));
            }
            return true;
        }
    }
    return false;
}

bool test_may_give(const Search *search, const State *state, const Test *test, Truth truth) {
    if (!test->expression || !is_followed(search, test)) {
        return test->expression || truth == TRUTH_YES;
    }
    if (!(test->reads & (test->reads - 1))) {
        return (state->values[__builtin_ctzll(test->reads)] & test->gives[truth]) != 0;
    }
    Json *variables = json_new_object(search->arena);
    EACH_BIT(field, test->reads) {
        Regions regions = state->values[field];
        if (!regions || (regions & (regions - 1))) {
            return true;
        }
        const Cut *cut = cut_at(search->ground, field);
        const Region *region = cut->regions.items[__builtin_ctzll(regions)];
        cut_put(search->arena, cut, region->value, variables);
    }
    return regions_test(search->arena, search->ground->process, test->expression, variables) ==
           truth;
}

bool search_judge(Search *search, const State *state) {
    if (!state->has_one_signer_twice && !lacks_approval(search, state)) {
        return true;
    }
    if (search_learn(search, state, &search->when)) {
        return false;
    }
    if (test_may_give(search, state, &search->when, TRUTH_YES)) {
        search->violation = state;
    }
    /* The engine may let this pass, where the approval was voided only in expectation. */
    return search->manner.expects_take_back ||
           test_may_give(search, state, &search->when, TRUTH_NO);
}

Search search_new(Ground *ground, Arena *arena, const Control *control, const unsigned *passings,
                  Manner manner) {
    Search search = {.ground = ground,
                     .arena = arena,
                     .control = control,
                     .passings = passings,
                     .manner = manner,
                     .when = test_of(ground, control->when),
                     .seen =
                         arena_own(arena, g_hash_table_new(hash_state, states_equal), free_table)};
    LIST_EACH (const char, name, control->approved_by.count ? control->covers : (List){0}) {
        search.covered |= field_named(ground, name);
    }
    for (size_t i = 0; i < control->approved_by.count; i++) {
        search.seeks_repeat |= !manner.proves && (passings[i] & BIT(BY_REPEAT));
    }
    search.followed = search.covered | search.when.reads;
    LIST_EACH (const Spot, spot, manner.follows_routes ? ground->spots : (List){0}) {
        search.followed |= spot->reads_ahead;
    }
    LIST_EACH (const Node, start, ground->process->scope.start_events) {
        State first;
        memset(&first, 0, sizeof first);
        first.size = (uint16_t)(offsetof(State, values) + ground->cuts.count * sizeof(Regions));
        first.changed = NO_FIELD;
        EACH_BIT(field, search.followed) {
            first.values[field] = BIT(REGION_EMPTY);
        }
        token_open(&search, &first, spot_of(ground, start));
        search_add(&search, &first);
    }
    return search;
}

const State *search_on(Search *search) {
    search->violation = NULL;
    while (!search->violation && search->done < search->states.count) {
        moves_make(search, search->states.items[search->done++]);
    }
    return search->violation;
}

void search_for_company(Ground *ground) {
    Arena *arena = arena_new();
    Search search =
        search_new(ground, arena, &(Control){0}, NULL, (Manner){.proves = true, .is_loose = true});
    search_on(&search);
    LIST_EACH (const State, state, search.states) {
        for (int i = 0; i < state->token_count; i++) {
            Spot *spot = place_spot(ground, state->tokens[i]);
            int enclosing = 0;
            for (const Node *outer = spot->node->scope->owner; outer; outer = outer->scope->owner) {
                enclosing++;
            }
            spot->has_company |= state->token_count > 1 + enclosing;
        }
    }
    LIST_EACH (Spot, spot, ground->spots) {
        spot->has_company |= search.is_cut_short;
    }
    arena_free(arena);
}
