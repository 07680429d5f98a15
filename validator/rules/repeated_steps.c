/* After a reject, the automatic steps between the target and the rejecter run again: a second mail,
 * a second payment. The designer must decide that this is harmless, undo it, or set a barrier. */
#include "engine/definition/model/compensation.h"
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType STEP_REPEATED = {
    "automatic-step-repeated",
    GRAVITY_SUSPECT,
    {"“{element}” runs a second time when “{source}” rejects to “{target}”.",
     "当“{source}”驳回到“{target}”时，“{element}”会再执行一次。"},
    {"If its work can be undone, give it a compensation handler: a reject then undoes it first. If not, set bf:barrier=\"true\" on it: no reject then passes it.",
     "如果它的结果可以撤销，请为它设置撤销方式（补偿），驳回时会先撤销它。否则请为它设置 bf:barrier=\"true\"，驳回将无法越过它。"}};

static const FindingType EVENT_REPEATED = {
    "automatic-step-repeated",
    GRAVITY_SUSPECT,
    {"“{element}” runs a second time when “{source}” rejects to “{target}”.",
     "当“{source}”驳回到“{target}”时，“{element}”会再执行一次。"},
    {"If it must not happen twice, set bf:barrier=\"true\" on it: no reject then passes it.",
     "如果它不能重复执行，请为它设置 bf:barrier=\"true\"，驳回将无法越过它。"}};

static bool acts_on_the_world(const Node *node) {
    bool sends = (node->kind == NODE_THROW_EVENT || node->kind == NODE_END_EVENT) &&
                 (node->trigger.kind == TRIGGER_MESSAGE || node->trigger.kind == TRIGGER_SIGNAL);
    return !node->is_barrier && !node_is_undone_by_handler(node) &&
           (sends || node->kind == NODE_SERVICE_TASK || node->kind == NODE_CALL_ACTIVITY);
}

static void add_predecessors(Walk *walk, const Node *node) {
    LIST_EACH (const Flow, flow, node->incoming) {
        walk_add(walk, flow->source);
    }
    if (node->host) {
        walk_add(walk, node->host);
    }
    if (node->kind == NODE_START_EVENT && node->scope->owner) {
        LIST_EACH (const Flow, flow, node->scope->owner->incoming) {
            walk_add(walk, flow->source);
        }
    }
    LIST_EACH (const Node, inner, node->body ? node->body->nodes : (List){0}) {
        if (inner->outgoing.count == 0 && !inner->is_handler) {
            walk_add(walk, inner);
        }
    }
}

typedef struct Search {
    Check *check;
    GHashTable *unreported;
    Walk *back_to_initiator; /* shared by all tasks, so that no stretch is walked twice */
    Arena *scratch;          /* for one task */
    const Node *task;
} Search;

static void report(Search *search, const Node *step, const Node *target) {
    if (!g_hash_table_remove(search->unreported, step)) {
        return;
    }
    Arena *arena = search->check->arena;
    bool can_have_handler = node_is_activity(step);
    Json *params = params_to_json(
        arena, PARAMS("source", node_label(search->task), "target", node_label(target)));
    json_put_bool(arena, params, "canHaveHandler", can_have_handler);
    Finding *finding = report_at(search->check, can_have_handler ? &STEP_REPEATED : &EVENT_REPEATED,
                                 place_of_node(step), params);
    Cure *barrier = ARENA_NEW(arena, Cure);
    *barrier = (Cure){{"It cannot be taken back", "设为不可撤销"}, "barrier", "true", step->id};
    finding->cures = list_of_one(arena, barrier);
}

/* When a fork is undone, so are the branches beside the task. */
static void report_undone(Search *search, const Node *node, const Node *target) {
    report(search, node, target);
    if (!node_can_fork(node)) {
        return;
    }
    Walk *branches = walk_new(search->scratch);
    walk_avoid(branches, search->task);
    walk_avoid(branches, fork_meeting_point(node));
    walk_add_successors(branches, node);
    for (const Node *step = walk_next(branches); step; step = walk_next(branches)) {
        report(search, step, target);
        walk_add_successors(branches, step);
    }
}

static unsigned kinds_that_pick(Search *search, const Node *node) {
    bool is_step =
        node->kind == NODE_USER_TASK || (node->kind == NODE_START_EVENT && !node->scope->owner);
    return is_step
               ? outlook_of_pair(check_outlook(search->check), search->task, node).possible_kinds
               : 0;
}

static void add_followers(Walk *walk, const Node *node) {
    walk_add_successors(walk, node);
    LIST_EACH (const Node, start, node->body ? node->body->start_events : (List){0}) {
        walk_add(walk, start);
    }
    if (node->outgoing.count == 0 && node->scope->owner) {
        walk_add_successors(walk, node->scope->owner);
    }
}

/* Walks back to the previous step, or on to the listed ones, and then forward from the targets. */
static void search_near(Search *search, unsigned kinds) {
    size_t listed_left = kinds & REJECT_LISTED ? search->task->reject.targets.count : 0;
    List targets = {0};
    Walk *back = walk_new(search->scratch);
    walk_avoid(back, search->task);
    add_predecessors(back, search->task);
    for (const Node *node = walk_next(back); node; node = walk_next(back)) {
        unsigned picking = kinds_that_pick(search, node);
        if (picking & kinds) {
            list_append(search->scratch, &targets, node);
        }
        listed_left -= listed_left > 0 && (picking & REJECT_LISTED);
        if (!node->is_barrier && (listed_left > 0 || !(picking & REJECT_PREVIOUS))) {
            add_predecessors(back, node);
        }
    }
    Walk *forward = walk_new(search->scratch);
    walk_avoid(forward, search->task);
    LIST_EACH (const Node, target, targets) {
        walk_add(forward, target);
        for (const Node *node = walk_next(forward); node; node = walk_next(forward)) {
            if (walk_has_seen(back, node)) {
                report_undone(search, node, target);
                add_followers(forward, node);
            }
        }
    }
}

static void search_to_initiator(Search *search) {
    const Node *target = search->check->process->scope.start;
    List undone = {0};
    Walk *back = search->back_to_initiator;
    add_predecessors(back, search->task);
    for (const Node *node = walk_next(back); node; node = walk_next(back)) {
        list_append(search->scratch, &undone, node);
        if (node->assignment.is_initiator && (kinds_that_pick(search, node) & REJECT_INITIATOR)) {
            target = node;
        } else if (!node->is_barrier) {
            add_predecessors(back, node);
        }
    }
    LIST_EACH (const Node, node, target ? undone : (List){0}) {
        report_undone(search, node, target);
    }
}

static unsigned kinds_in_use(const Node *task) {
    if (!task->multi_instance || task->reject.on_reject != ON_REJECT_VOTE) {
        return task->reject.kinds;
    }
    static const unsigned ON_FAIL[] = {[ON_FAIL_PREVIOUS] = REJECT_PREVIOUS,
                                       [ON_FAIL_INITIATOR] = REJECT_INITIATOR,
                                       [ON_FAIL_REFUSE] = 0};
    return ON_FAIL[task->reject.on_fail];
}

static void search_from_task(Search *search) {
    unsigned possible = outlook_possible_kinds(check_outlook(search->check), search->task);
    unsigned kinds = kinds_in_use(search->task) & possible;
    if (kinds & ~REJECT_INITIATOR) {
        search_near(search, kinds);
    }
    if ((kinds & (REJECT_INITIATOR | REJECT_ANY)) && (possible & REJECT_INITIATOR)) {
        search_to_initiator(search);
    }
}

void check_repeated_steps(Check *check) {
    Search search = {.check = check,
                     .unreported = arena_pointer_map(check->arena),
                     .back_to_initiator = walk_new(check->arena)};
    LIST_EACH (const Node, node, check->process->all_nodes) {
        if (acts_on_the_world(node) && check->verdict == VERDICT_SOUND) {
            g_hash_table_add(search.unreported, (void *)node);
        }
    }
    LIST_EACH (const Node, task, check->process->all_nodes) {
        if (task->kind == NODE_USER_TASK && g_hash_table_size(search.unreported) > 0) {
            search.task = task;
            search.scratch = arena_new();
            search_from_task(&search);
            arena_free(search.scratch);
        }
    }
}
