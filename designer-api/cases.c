#include "designer-api/cases.h"

#include "designer-api/case_tables.h"

enum {
    CASES_MAX = 200,
    WALKS_MAX = 5000,
    VISITS_MAX = 300000,
    PATH_LENGTH_MAX = 1000,
    SPLITS_DEEP_MAX = 64,
};

static const Text AND = {", and ", "，且"};
static const Text COMMA = {", ", "、"};
static const Text CUT_SHORT = {"There are more cases than can be listed.",
                               "情形过多，未能全部列出。"};

typedef enum Ending {
    ENDING_COMPLETED,
    ENDING_REFUSED,
    ENDING_STUCK,
} Ending;

static const struct {
    const char *name;
    Text in_table;
    Text in_comparison;
} ENDINGS[] = {
    {"completed", {"", ""}, {"can now be completed", "现在可以完成"}},
    {"refused", {"refused", "拒绝"}, {"are now refused", "现在会被拒绝"}},
    {"stuck", {"no route fits", "没有符合的分支"}, {"now fit no route", "现在没有符合的分支"}},
};

/* What a changed table gives at a step. */
typedef struct Answer {
    const Node *step;
    const char *words;
} Answer;

/* What one case does in one process. */
typedef struct Way {
    List steps;
    Ending ending;
    List answers;
} Way;

/* Some of an axis's choices. */
typedef struct Limit {
    const Axis *axis;
    uint64_t choices;
} Limit;

typedef struct Case {
    List limits; /* the last that was split by comes first */
    Way way;
    const char *outcome; /* in words; cases with the same are joined */
} Case;

typedef struct Search {
    const Wording *wording;
    const Process *before; /* NULL unless two are compared */
    const Process *process;
    ChangedTables tables;
    Axes axes;
    int walks;
    size_t visits; /* of flows */
    bool is_cut_short;
} Search;

typedef struct Walk {
    Search *search;
    Arena *arena;
    GHashTable *reached;
    Way way;
    Axis *open;
} Walk;

static List flows_taken(Walk *walk, const Node *node) {
    if (node->kind == NODE_PARALLEL_GATEWAY) {
        return node->outgoing;
    }
    bool is_for_events = node->kind == NODE_EVENT_GATEWAY;
    const Flow *otherwise = is_for_events ? list_last(node->outgoing) : node->default_flow;
    List taken = {0};
    LIST_EACH (const Flow, flow, node->outgoing) {
        Truth truth = flow == otherwise
                          ? TRUTH_NO
                          : axes_test(&walk->search->axes, walk->arena, flow, &walk->open);
        if (truth == TRUTH_FAILS) {
            return (List){0};
        }
        if (truth == TRUTH_YES) {
            list_append(walk->arena, &taken, flow);
        }
        if (taken.count && (is_for_events || node->kind == NODE_EXCLUSIVE_GATEWAY)) {
            break;
        }
    }
    return taken.count || !otherwise ? taken : list_of_one(walk->arena, otherwise);
}

static void ask_table(Walk *walk, const Node *step) {
    Search *search = walk->search;
    const char *words = table_gives(&search->tables, search->wording, &search->axes, walk->arena,
                                    step, &walk->open);
    if (g_hash_table_contains(search->tables.rules, step)) {
        search->visits += search->tables.tests.count / 2;
    }
    if (words) {
        Answer *answer = ARENA_NEW(search->wording->arena, Answer);
        *answer = (Answer){step, words};
        list_append(search->wording->arena, &walk->way.answers, answer);
    }
}

static void visit(Walk *walk, const Node *node, int depth);

/* Walks its inside, whose steps go to `steps`. Gives the event by which it is then left, if any. */
static const Node *visit_transaction(Walk *walk, const Node *transaction, int depth, List *steps) {
    List later = walk->way.steps;
    walk->way.steps = (List){0};
    visit(walk, transaction->body->start, depth + 1);
    *steps = walk->way.steps;
    walk->way.steps = later;
    bool is_cancelled = false;
    LIST_EACH (const Node, inner, transaction->body->nodes) {
        is_cancelled |= inner->kind == NODE_END_EVENT && inner->trigger.kind == TRIGGER_CANCEL &&
                        g_hash_table_contains(walk->reached, inner);
    }
    LIST_EACH (const Node, event, is_cancelled ? transaction->boundary_events : (List){0}) {
        if (event->trigger.kind == TRIGGER_CANCEL) {
            return event;
        }
    }
    return NULL;
}

/* A step is listed after all that follow it, so the reversed list is in the order of the run. */
static void visit(Walk *walk, const Node *node, int depth) {
    walk->search->is_cut_short |= depth > PATH_LENGTH_MAX;
    if (!node || walk->open || depth > PATH_LENGTH_MAX ||
        !g_hash_table_add(walk->reached, (Node *)node)) {
        return;
    }
    walk->search->visits += node->outgoing.count;
    ask_table(walk, node);
    List inner_steps = {0};
    const Node *way_out =
        node->is_transaction ? visit_transaction(walk, node, depth, &inner_steps) : NULL;
    visit(walk, way_out, depth + 1);
    List flows = walk->open || way_out ? (List){0} : flows_taken(walk, node);
    if (node->refuses || (node->outgoing.count && !flows.count && !way_out)) {
        walk->way.ending = node->refuses ? ENDING_REFUSED : ENDING_STUCK;
    }
    for (size_t i = flows.count; i-- > 0;) {
        visit(walk, ((const Flow *)flows.items[i])->target, depth + 1);
    }
    visit(walk, node->body ? node->body->start : NULL, depth + 1);
    list_append_all(walk->arena, &walk->way.steps, inner_steps);
    if ((node->kind == NODE_USER_TASK && !node->assignment.is_initiator) ||
        node->kind == NODE_CALL_ACTIVITY) {
        list_append(walk->arena, &walk->way.steps, node);
    }
}

/* Gives the axis that must be chosen first, or else NULL and the way. */
static Axis *follow(Search *search, const Process *process, Way *way) {
    Arena *scratch = arena_new();
    Walk walk = {search, scratch, arena_pointer_map(scratch), .open = NULL};
    const Scope *scope = &process->scope;
    visit(&walk, scope->start ? scope->start : list_first(scope->start_events), 0);
    *way = (Way){.ending = walk.way.ending, .answers = walk.way.answers};
    for (size_t i = walk.open ? 0 : walk.way.steps.count; i-- > 0;) {
        list_append(search->wording->arena, &way->steps, walk.way.steps.items[i]);
    }
    arena_free(scratch);
    return walk.open;
}

/* The names of those among `steps` that are not among `others`. */
static List names_beyond(Arena *arena, List steps, List others, bool quotes) {
    GHashTable *known = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_EACH (const Node, other, others) {
        g_hash_table_add(known, (char *)other->id);
    }
    List names = {0};
    LIST_EACH (const Node, step, steps) {
        if (!g_hash_table_contains(known, step->id)) {
            list_append(arena, &names,
                        quotes ? arena_printf(arena, "“%s”", node_label(step)) : node_label(step));
        }
    }
    g_hash_table_destroy(known);
    return names;
}

static List changed_answers(const Wording *wording, Way before, Way after) {
    List parts = {0};
    LIST_EACH (const Answer, now, after.answers) {
        Text said = now->step->kind == NODE_USER_TASK
                        ? (Text){"go to {now} at “{step}” in place of {was}",
                                 "在“{step}”改由{now}审批（原为{was}）"}
                        : (Text){"get {now} from “{step}” in place of {was}",
                                 "在“{step}”得到{now}（原为{was}）"};
        LIST_EACH (const Answer, was, before.answers) {
            if (string_equals(was->step->id, now->step->id) &&
                !string_equals(was->words, now->words)) {
                list_append(wording->arena, &parts,
                            words_fill(wording, said,
                                       PARAMS("step", node_label(now->step), "now", now->words,
                                              "was", was->words)));
            }
        }
    }
    return parts;
}

static const char *difference_words(const Wording *wording, Way before, Way after) {
    Arena *arena = wording->arena;
    List lost = names_beyond(arena, before.steps, after.steps, true);
    List gained = names_beyond(arena, after.steps, before.steps, true);
    List parts = {0};
    if (lost.count) {
        list_append(arena, &parts,
                    words_fill(wording, (Text){"no longer reach {steps}", "不再经过{steps}"},
                               PARAMS("steps", words_join(wording, lost, COMMA))));
    }
    if (gained.count) {
        list_append(arena, &parts,
                    words_fill(wording, (Text){"now reach {steps}", "现在要经过{steps}"},
                               PARAMS("steps", words_join(wording, gained, COMMA))));
    }
    list_append_all(arena, &parts, changed_answers(wording, before, after));
    if (before.ending != after.ending) {
        list_append(arena, &parts, text_in(ENDINGS[after.ending].in_comparison, wording->language));
    }
    return words_join(wording, parts, (Text){", and ", "，"});
}

static const char *way_key(Arena *arena, Way way) {
    GString *key = g_string_append(arena_string_buffer(arena), ENDINGS[way.ending].name);
    LIST_EACH (const Node, step, way.steps) {
        g_string_append_printf(key, " %s", step->id);
    }
    return key->str;
}

static bool are_alike(List left, List right) {
    bool is_alike = left.count == right.count;
    for (size_t i = 0; is_alike && i < left.count; i++) {
        const Case *one = left.items[i];
        const Case *other = right.items[i];
        is_alike =
            string_equals(one->outcome, other->outcome) && one->limits.count == other->limits.count;
        for (size_t j = 0; is_alike && j < one->limits.count; j++) {
            const Limit *limit = one->limits.items[j];
            const Limit *twin = other->limits.items[j];
            is_alike = limit->axis == twin->axis && limit->choices == twin->choices;
        }
    }
    return is_alike;
}

static List explore(Search *search, int depth);

static List split(Search *search, Axis *axis, int depth) {
    Arena *arena = search->wording->arena;
    List *found = ARENA_ARRAY(arena, List, axis->count);
    uint64_t *alike = ARENA_ARRAY(arena, uint64_t, axis->count);
    for (size_t choice = 0; choice < axis->count; choice++) {
        axis->choice = (int)choice;
        found[choice] = explore(search, depth + 1);
        size_t first = 0;
        while (!are_alike(found[first], found[choice])) {
            first++;
        }
        alike[first] |= (uint64_t)1 << choice;
    }
    axis->choice = UNCHOSEN;
    if (alike[0] == ((uint64_t)1 << axis->count) - 1) {
        return found[0];
    }
    List cases = {0};
    for (size_t choice = 0; choice < axis->count; choice++) {
        Limit *limit = ARENA_NEW(arena, Limit);
        *limit = (Limit){axis, alike[choice]};
        LIST_EACH (Case, each, limit->choices ? found[choice] : (List){0}) {
            list_append(arena, &each->limits, limit);
            list_append(arena, &cases, each);
        }
    }
    return cases;
}

/* The cases within the one at hand. In a comparison, only those that have changed. */
static List explore(Search *search, int depth) {
    Arena *arena = search->wording->arena;
    if (search->walks++ > WALKS_MAX || search->visits > VISITS_MAX || depth > SPLITS_DEEP_MAX) {
        search->is_cut_short = true;
        return (List){0};
    }
    Way before = {0};
    Way way = {0};
    Axis *open = search->before ? follow(search, search->before, &before) : NULL;
    open = open ? open : follow(search, search->process, &way);
    if (open) {
        return split(search, open, depth);
    }
    Case *found = ARENA_NEW(arena, Case);
    *found = (Case){.way = way,
                    .outcome = search->before ? difference_words(search->wording, before, way)
                                              : way_key(arena, way)};
    return *found->outcome ? list_of_one(arena, found) : (List){0};
}

static List find_cases(Search *search) {
    Arena *arena = search->wording->arena;
    List processes = search->before ? list_of_one(arena, search->before) : (List){0};
    list_append(arena, &processes, search->process);
    search->tables = tables_changed(arena, search->before, search->process);
    search->is_cut_short = search->tables.is_cut_short;
    search->axes = axes_of(arena, processes, search->tables.tests);
    List cases = {0};
    LIST_EACH (const Case, found, explore(search, 0)) {
        search->is_cut_short |= cases.count == CASES_MAX;
        if (cases.count < CASES_MAX) {
            list_append(arena, &cases, found);
        }
    }
    return cases;
}

static const char *limits_words(const Search *search, const Case *found) {
    const Wording *wording = search->wording;
    List words = {0};
    for (size_t i = found->limits.count; i-- > 0;) {
        const Limit *limit = found->limits.items[i];
        list_append(wording->arena, &words,
                    case_words(wording, search->process, limit->axis, limit->choices));
    }
    return words_join(wording, words, AND);
}

static const char *case_title(const Search *search, const Case *found) {
    const char *words = limits_words(search, found);
    if (g_str_has_prefix(words, "the applicant ")) {
        return arena_printf(search->wording->arena, "T%s", words + 1);
    }
    return *words ? words : text_in((Text){"Every request", "所有申请"}, search->wording->language);
}

Json *cases_of_process(const Wording *wording, const Process *process) {
    Arena *arena = wording->arena;
    Search search = {wording, .process = process};
    Json *answer = json_new_object(arena);
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    LIST_EACH (const Case, found, find_cases(&search)) {
        Json *item =
            json_append(arena, items,
                        params_to_json(arena, PARAMS("when", case_title(&search, found), "end",
                                                     ENDINGS[found->way.ending].name)));
        Json *steps = json_put(arena, item, "steps", json_new_array(arena));
        LIST_EACH (const Node, step, found->way.steps) {
            json_append(
                arena, steps,
                params_to_json(arena, PARAMS("activityId", step->id, "name", node_label(step))));
        }
    }
    json_put_bool(arena, answer, "complete", !search.is_cut_short);
    return answer;
}

/* One that only adds to the first case says "also". */
static const char *way_words(const Wording *wording, Way way, const Way *first) {
    Arena *arena = wording->arena;
    bool adds = first && first->steps.count && way.steps.count > first->steps.count &&
                first->ending == ENDING_COMPLETED &&
                !names_beyond(arena, first->steps, way.steps, false).count;
    List words = names_beyond(arena, way.steps, adds ? first->steps : (List){0}, false);
    if (way.ending != ENDING_COMPLETED) {
        list_append(arena, &words, text_in(ENDINGS[way.ending].in_table, wording->language));
    }
    Text said = adds          ? (Text){"also {steps}", "另加{steps}"}
                : words.count ? (Text){"{steps}", "{steps}"}
                              : (Text){"no approval at all", "无需任何审批"};
    return words_fill(wording, said, PARAMS("steps", words_join(wording, words, COMMA)));
}

const char *cases_to_text(const Wording *wording, const Process *process) {
    Search search = {wording, .process = process};
    GString *text = g_string_append(
        arena_string_buffer(wording->arena),
        words_fill(wording, (Text){"Who approves what in “{name}”\n", "“{name}”的审批权限表\n"},
                   PARAMS("name", process->name ? process->name : process->key)));
    List cases = find_cases(&search);
    const Case *first = list_first(cases);
    LIST_EACH (const Case, found, cases) {
        /* With more cases, a reader could not tell what "also" adds to. */
        const Way *base = cases.count == 2 && found != first ? &first->way : NULL;
        g_string_append(text, words_fill(wording, (Text){"  {when}: {way}\n", "  {when}：{way}\n"},
                                         PARAMS("when", case_title(&search, found), "way",
                                                way_words(wording, found->way, base))));
    }
    if (search.is_cut_short) {
        g_string_append_printf(text, "  %s\n", text_in(CUT_SHORT, wording->language));
    }
    return text->str;
}

List cases_compare(const Wording *wording, const Process *before, const Process *after) {
    Search search = {wording, before, .process = after};
    List sentences = {0};
    LIST_EACH (const Case, found, find_cases(&search)) {
        Text said = found->limits.count
                        ? (Text){"Requests where {when} {change}.", "{when}的申请{change}。"}
                        : (Text){"All requests {change}.", "所有申请{change}。"};
        list_append(
            wording->arena, &sentences,
            words_fill(wording, said,
                       PARAMS("when", limits_words(&search, found), "change", found->outcome)));
    }
    if (search.is_cut_short) {
        list_append(wording->arena, &sentences, text_in(CUT_SHORT, wording->language));
    }
    return sentences;
}
