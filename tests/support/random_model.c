#include "tests/support/random_model_draft.h"

/* A flow that is to take a block or a twist. */
typedef struct Spot {
    Draft *draft;
    DraftScope *scope;
    DraftFlow *flow;
} Spot;

typedef struct Growth {
    void (*apply)(Spot spot);
    unsigned needs; /* of ModelFeature */
    int weight;
} Growth;

DraftNode *draft_node(Draft *draft, DraftScope *scope, const char *kind, const char *attributes) {
    DraftNode *node = ARENA_NEW(draft->arena, DraftNode);
    const char *id = arena_printf(draft->arena, "%.2s%d", kind, ++draft->id_count);
    *node = (DraftNode){kind, id, attributes, NULL};
    list_append(draft->arena, &scope->nodes, node);
    return node;
}

DraftFlow *draft_flow(Draft *draft, DraftScope *scope, DraftNode *source, DraftNode *target) {
    DraftFlow *flow = ARENA_NEW(draft->arena, DraftFlow);
    *flow = (DraftFlow){source, target, string_equals(source->kind, "inclusive")};
    flow->is_optional &= random_chance(draft->random, 85);
    list_append(draft->arena, &scope->flows, flow);
    return flow;
}

DraftFlow *draft_insert(Draft *draft, DraftScope *scope, DraftFlow *flow, DraftNode *node) {
    DraftFlow *onward = draft_flow(draft, scope, node, flow->target);
    flow->target = node;
    return onward;
}

static bool chance(Spot spot, int percent) {
    return random_chance(spot.draft->random, percent);
}

static bool may_use(Spot spot, ModelFeature feature, int percent) {
    return (spot.draft->features & feature) && chance(spot, percent);
}

static DraftNode *add(Spot spot, const char *kind, const char *attributes) {
    return draft_node(spot.draft, spot.scope, kind, attributes);
}

static DraftNode *gateway(Spot spot, const char *kind) {
    const char *policy = RANDOM_WORD(spot.draft->random, "rejectScope=both", "rejectScope=both",
                                     "rejectScope=branch", "rejectScope=whole");
    return add(spot, kind, string_equals(kind, "exclusive") ? "" : policy);
}

static DraftNode *task(Spot spot) {
    return draft_task(spot.draft, spot.scope);
}

/* Moves the spot to the flow after the node. */
static DraftNode *put(Spot *spot, DraftNode *node) {
    spot->flow = draft_insert(spot->draft, spot->scope, spot->flow, node);
    return node;
}

static void connect(Spot spot, DraftNode *source, DraftNode *target, int task_percent) {
    spot.flow = draft_flow(spot.draft, spot.scope, source, target);
    if (chance(spot, task_percent)) {
        put(&spot, task(spot));
    }
}

static void grow_task(Spot spot) {
    put(&spot, task(spot));
}

static void grow_automatic_step(Spot spot) {
    static const char *const steps[][2] = {
        {"service", "topic=work"},
        {"service", "topic=work times=2"},
        {"service", "topic=work times=2 collect=answers:loopCounter,salary"},
        {"service", "topic=work atMost=2"},
        {"service", "topic=pay barrier"},
        {"service", "topic=work extension=`<flowable:mapException errorCode='NO'/>`"},
        {"catch", "condition=${ready}"},
        {"manual", ""},
        {"throw", "signal=bell"},
        {"throw", "signal=bell"},
        {"catch", "signal=bell barrier=false"},
        {"receive", "message=news"}};
    const char *const *step = steps[g_rand_int_range(spot.draft->random, 0, G_N_ELEMENTS(steps))];
    put(&spot, add(spot, step[0], step[1]));
}

static void grow_block(Spot spot, DraftNode *split, const char *join_kind) {
    put(&spot, split);
    put(&spot, task(spot));
    DraftNode *join = put(&spot, join_kind ? gateway(spot, join_kind) : task(spot));
    do {
        connect(spot, split, join, 85);
    } while (chance(spot, 25));
}

static void grow_choice(Spot spot) {
    grow_block(spot, gateway(spot, "exclusive"), chance(spot, 70) ? "exclusive" : NULL);
}

static void grow_parallel(Spot spot) {
    DraftNode *split = chance(spot, 75) ? gateway(spot, "parallel") : task(spot);
    grow_block(spot, split, may_use(spot, WITH_INCLUSIVE, 25) ? "inclusive" : "parallel");
}

static void grow_inclusive(Spot spot) {
    grow_block(spot, gateway(spot, "inclusive"), "inclusive");
}

static void grow_loop(Spot spot) {
    DraftNode *head = put(&spot, chance(spot, 50) ? gateway(spot, "exclusive") : task(spot));
    put(&spot, task(spot));
    connect(spot, put(&spot, gateway(spot, "exclusive")), head, 30);
}

static const char *random_trigger(Spot spot) {
    if (may_use(spot, WITH_EVENTS, 12)) {
        return "condition=${ready}";
    }
    if (may_use(spot, WITH_EVENTS, 35)) {
        return arena_printf(spot.draft->arena, "message='m%d%s'%s", spot.draft->id_count,
                            chance(spot, 25) ? "-${amount}" : "",
                            chance(spot, 70) ? " barrier=false" : "");
    }
    return chance(spot, 75) ? "timer=PT1H" : "cycle=R2/PT1H";
}

static void grow_race(Spot spot) {
    DraftNode *race = put(&spot, add(spot, "eventGateway", ""));
    DraftFlow *direct = spot.flow;
    DraftNode *merge = put(&spot, gateway(spot, "exclusive"));
    list_remove(&spot.scope->flows, direct);
    for (int i = 0; i < 2; i++) {
        DraftNode *event = add(spot, "catch", random_trigger(spot));
        DraftFlow *flow = draft_flow(spot.draft, spot.scope, race, event);
        list_remove(&spot.scope->flows, flow);
        list_append(spot.draft->arena, &spot.scope->fixed_flows, flow);
        connect(spot, event, merge, 50);
    }
}

static void grow_refusal(Spot spot) {
    bool raises = spot.scope->depth > 0 && chance(spot, 50);
    DraftNode *end =
        add(spot, "end",
            raises ? "error=NO"
                   : RANDOM_WORD(spot.draft->random, "terminate", "terminate outcome=refused",
                                 spot.scope->depth > 0 ? "terminate=group" : "terminate"));
    connect(spot, put(&spot, gateway(spot, "exclusive")), end, 50);
}

static DraftNode *boundary(Spot spot, const DraftNode *host, const char *trigger, bool interrupts) {
    return add(spot, "boundary",
               arena_printf(spot.draft->arena, "on=%s %s%s", host->id, trigger,
                            interrupts ? "" : " interrupting=false"));
}

static const char *interrupting_trigger(Spot spot) {
    return may_use(spot, WITH_EVENTS, 30) ? "signal=bell barrier=false" : random_trigger(spot);
}

static void add_timeout(Spot *spot, const DraftNode *host, const char *trigger) {
    connect(*spot, boundary(*spot, host, trigger, true), put(spot, gateway(*spot, "exclusive")),
            50);
}

static void add_reminder(Spot spot, const DraftNode *host) {
    connect(spot, boundary(spot, host, random_trigger(spot), false), add(spot, "end", ""), 90);
}

static void grow_timeout(Spot spot) {
    const DraftNode *host = put(&spot, task(spot));
    add_timeout(&spot, host, interrupting_trigger(spot));
}

static void grow_reminder(Spot spot) {
    add_reminder(spot, put(&spot, task(spot)));
}

static DraftScope *new_scope(Draft *draft, int depth, const char *trigger) {
    DraftScope *scope = ARENA_NEW(draft->arena, DraftScope);
    scope->depth = depth;
    list_append(draft->arena, &draft->scopes, scope);
    Spot spot = {draft, scope, NULL};
    DraftNode *start = add(spot, "start", trigger);
    connect(spot, start, add(spot, "end", ""), 100);
    return scope;
}

static DraftScope *new_process(Draft *draft, int depth) {
    DraftScope *scope =
        new_scope(draft, depth, !depth && random_chance(draft->random, 40) ? "hidden=result" : "");
    scope->key = arena_printf(draft->arena, "process%zu", draft->processes.count);
    list_append(draft->arena, &draft->processes, scope);
    return scope;
}

/* Every called process gets `salary` and `pay`, though not always its caller's. */
static const char *call_mappings(Draft *draft) {
    const char *inputs = RANDOM_WORD(
        draft->random, "inheritVariables", "inheritVariables in=salary:pay",
        "in=amount:amount in=note:note in=signers:signers in=panel:panel in=nobody:nobody"
        " in=salary:pay in=${pay}:salary");
    return arena_printf(draft->arena, "%s%s", inputs,
                        RANDOM_WORD(draft->random, "", " out=score:result", " out=pay:result"));
}

/* On the way through the scope, or at an end of its own. */
static void add_escalation(Draft *draft, DraftScope *scope) {
    Spot spot = {draft, scope, random_item(draft->random, scope->flows)};
    if (chance(spot, 65)) {
        put(&spot, add(spot, "throw", "escalation=UP"));
    } else {
        connect(spot, put(&spot, gateway(spot, "exclusive")), add(spot, "end", "escalation=UP"),
                50);
    }
    if (chance(spot, 70)) {
        put(&spot, task(spot));
    }
}

static void catch_escalation(Spot *spot, const DraftNode *host) {
    if (chance(*spot, 30)) {
        add_timeout(spot, host, "escalation=UP");
    } else if (chance(*spot, 70)) {
        connect(*spot, boundary(*spot, host, "escalation=UP", false), add(*spot, "end", ""), 90);
    } else {
        add(*spot, "eventSub", "")->body = new_scope(
            spot->draft, 0, chance(*spot, 70) ? "escalation interrupting=false" : "escalation");
    }
}

static void grow_scope(Spot spot) {
    Draft *draft = spot.draft;
    const char *policy = chance(spot, 70) ? "rejectScope=open" : "rejectScope=closed";
    const char *times =
        RANDOM_WORD(draft->random, "", "", "", "", " times=2", " times=2 sequential", " atMost=2",
                    " times=3 until=${nrOfCompletedInstances > 1}");
    DraftNode *step =
        put(&spot, add(spot, "sub", arena_printf(draft->arena, "%s%s", policy, times)));
    if (chance(spot, 40)) {
        step->kind = "call";
        const char *mappings = call_mappings(draft);
        step->attributes = arena_printf(draft->arena, "%s %s calls=%s", step->attributes, mappings,
                                        new_process(draft, spot.scope->depth + 1)->key);
    } else {
        step->body = new_scope(draft, spot.scope->depth + 1, "");
    }
    if (may_use(spot, WITH_EVENTS, 35)) {
        add_escalation(draft, list_last(draft->scopes));
        catch_escalation(&spot, step);
    }
    if (chance(spot, 60)) {
        add_timeout(&spot, step, chance(spot, 60) ? "error=NO" : interrupting_trigger(spot));
    }
    if (chance(spot, 25)) {
        add_reminder(spot, step);
    }
}

static void grow_handler(Spot spot) {
    const char *trigger = chance(spot, 20) ? "error=NO" : random_trigger(spot);
    bool interrupts = trigger[0] == 'e' || chance(spot, 40);
    if (!interrupts) {
        trigger = arena_printf(spot.draft->arena, "%s interrupting=false", trigger);
    }
    DraftNode *handler = add(spot, "eventSub", "");
    handler->body = new_scope(spot.draft, 0, trigger);
    if (chance(spot, 50)) {
        return;
    }
    size_t known_count = spot.scope->flows.count;
    connect(spot, boundary(spot, handler, "timer=PT1H", true), add(spot, "end", ""), 100);
    /* Beside the main flow, such a path must stay apart, so nothing grows in it. */
    while (!interrupts && spot.scope->flows.count > known_count) {
        DraftFlow *flow = list_last(spot.scope->flows);
        list_remove(&spot.scope->flows, flow);
        list_append(spot.draft->arena, &spot.scope->fixed_flows, flow);
    }
}

static void add_undoing_step(Spot spot, const DraftNode *step) {
    add(spot, "service", arena_printf(spot.draft->arena, "topic=undo undoes=%s", step->id));
}

static void grow_booking(Spot spot) {
    const char *attributes =
        RANDOM_WORD(spot.draft->random, "topic=book", "topic=book", "topic=book",
                    "topic=book times=2", "topic=book times=2 sequential");
    add_undoing_step(spot, put(&spot, add(spot, "service", attributes)));
}

static Spot inside(Spot spot, DraftNode *step) {
    step->body = new_scope(spot.draft, spot.scope->depth + 1, "");
    return (Spot){spot.draft, step->body, list_first(step->body->flows)};
}

static void grow_undone_scope(Spot spot) {
    DraftNode *step = put(&spot, add(spot, "sub", "rejectScope=open"));
    grow_booking(inside(spot, step));
    add_undoing_step(spot, step);
}

static void grow_compensation(Spot spot) {
    const DraftNode *step = put(&spot, add(spot, "service", "topic=book"));
    add_undoing_step(spot, step);
    put(&spot, task(spot));
    const char *trigger = chance(spot, 50)
                              ? "compensate"
                              : arena_printf(spot.draft->arena, "compensate=%s", step->id);
    if (chance(spot, 70)) {
        put(&spot, add(spot, "throw", trigger));
    } else {
        connect(spot, put(&spot, gateway(spot, "exclusive")), add(spot, "end", trigger), 0);
    }
}

static void grow_transaction(Spot spot) {
    const char *attributes = chance(spot, 75) ? "rejectScope=open" : "rejectScope=open times=2";
    DraftNode *step = put(&spot, add(spot, "transaction", attributes));
    Spot body = inside(spot, step);
    Spot last = {spot.draft, step->body, list_last(step->body->flows)};
    connect(last, put(&last, gateway(last, "exclusive")), add(last, "end", "cancel"), 0);
    grow_booking(body);
    add_timeout(&spot, step, "cancel");
}

static const char *any_gateway(Spot spot) {
    if (may_use(spot, WITH_INCLUSIVE, 35)) {
        return "inclusive";
    }
    return chance(spot, 55) ? "parallel" : "exclusive";
}

/* A new join somewhere else in the scope. */
static DraftNode *join_elsewhere(Spot spot, const char *kind) {
    spot.flow = random_item(spot.draft->random, spot.scope->flows);
    return put(&spot, gateway(spot, kind));
}

static void twist_link(Spot spot) {
    const char *kind = any_gateway(spot);
    DraftNode *split = put(&spot, gateway(spot, kind));
    connect(spot, split, join_elsewhere(spot, chance(spot, 70) ? kind : any_gateway(spot)), 50);
}

static void twist_stray_end(Spot spot) {
    DraftNode *end =
        chance(spot, 80) ? add(spot, "end", chance(spot, 25) ? "terminate" : "") : task(spot);
    connect(spot, put(&spot, gateway(spot, any_gateway(spot))), end, 70);
}

/* A loop with no way out, or none but a terminate end. */
static void twist_trap(Spot spot) {
    DraftNode *head = task(spot);
    DraftNode *choice = gateway(spot, "exclusive");
    connect(spot, put(&spot, gateway(spot, any_gateway(spot))), head, 0);
    connect(spot, head, choice, 0);
    connect(spot, choice, head, 30);
    if (chance(spot, 50)) {
        connect(spot, choice, add(spot, "end", "terminate"), 50);
    }
}

static void twist_event(Spot spot) {
    const DraftNode *host = put(&spot, task(spot));
    DraftNode *event = boundary(spot, host, random_trigger(spot), chance(spot, 40));
    connect(spot, event, join_elsewhere(spot, any_gateway(spot)), 50);
}

static void twist_target(Spot spot) {
    const DraftFlow *other = random_item(spot.draft->random, spot.scope->flows);
    bool is_new = chance(spot, 60);
    DraftFlow *flow =
        is_new ? draft_flow(spot.draft, spot.scope, spot.flow->source, other->target) : spot.flow;
    flow->target = other->target;
    flow->is_optional |= may_use(spot, WITH_INCLUSIVE, 30);
}

static void twist_gateway(Spot spot) {
    DraftNode *node = spot.flow->source;
    if (string_equals(node->kind, "parallel") || string_equals(node->kind, "exclusive")) {
        node->kind = any_gateway(spot);
        node->attributes = string_equals(node->kind, "exclusive") ? "" : "rejectScope=both";
    }
}

static const Growth BLOCKS[] = {
    {grow_task, 0, 3},
    {grow_automatic_step, WITH_EVENTS, 3},
    {grow_choice, 0, 2},
    {grow_parallel, 0, 6},
    {grow_loop, 0, 2},
    {grow_refusal, 0, 2},
    {grow_timeout, 0, 1},
    {grow_reminder, 0, 1},
    {grow_inclusive, WITH_INCLUSIVE, 4},
    {grow_race, WITH_EVENTS, 1},
    {grow_scope, WITH_SCOPES, 5},
    {grow_handler, WITH_SCOPES, 1},
    {0},
};

static const Growth UNDOABLE_BLOCKS[] = {
    {grow_booking, 0, 6},
    {grow_undone_scope, 0, 1},
    {grow_compensation, 0, 2},
    {grow_transaction, 0, 2},
    {0},
};

static const Growth TWISTS[] = {
    {twist_link, 0, 5},
    {twist_stray_end, 0, 2},
    {twist_event, 0, 2},
    {twist_target, 0, 2},
    {twist_gateway, 0, 1},
    {twist_trap, 0, 1},
    {0},
};

static void grow(Draft *draft, const Growth *growths, int count) {
    List lots = {0};
    for (const Growth *growth = growths; growth->apply; growth++) {
        for (int i = 0; i < growth->weight && !(growth->needs & ~draft->features); i++) {
            list_append(draft->arena, &lots, growth);
        }
    }
    for (int i = 0; i < count; i++) {
        DraftScope *scope = random_item(draft->random, draft->scopes);
        Spot spot = {draft, scope, random_item(draft->random, scope->flows)};
        ((const Growth *)random_item(draft->random, lots))->apply(spot);
    }
}

RandomModel random_model(Arena *arena, GRand *random, ModelRecipe recipe) {
    Draft *draft = ARENA_NEW(arena, Draft);
    *draft = (Draft){.arena = arena, .random = random, .features = recipe.features};
    DraftScope *process = new_process(draft, 0);
    Spot last = {draft, process, list_last(process->flows)};
    if (recipe.has_last_task) {
        put(&last, task(last));
        list_remove(&process->flows, last.flow);
        list_append(arena, &process->fixed_flows, last.flow);
    }
    grow(draft, UNDOABLE_BLOCKS, recipe.has_handlers ? 1 : 0);
    grow(draft, BLOCKS, recipe.blocks);
    grow(draft, UNDOABLE_BLOCKS, recipe.has_handlers ? 2 : 0);
    grow(draft, TWISTS, recipe.twists);
    Spot spot = {draft, process, list_first(process->flows)};
    if (chance(spot, 60)) {
        const char *passes =
            chance(spot, 30) ? "assignee=${initiator} passFirstTime" : "assignee=${initiator}";
        put(&spot, add(spot, "user", passes));
    }
    return draft_write(draft);
}

static void revise_scope(Draft *draft, DraftScope *scope) {
    list_append(draft->arena, &draft->scopes, scope);
    LIST_EACH (DraftNode, node, scope->nodes) {
        if (node->body) {
            revise_scope(draft, node->body);
        } else if (string_equals(node->kind, "user")) {
            draft_revise_task(draft, scope, node);
        }
    }
}

RandomModel random_model_revise(Draft *draft) {
    draft->scopes = (List){0};
    revise_scope(draft, list_first(draft->processes));
    grow(draft, BLOCKS, g_rand_int_range(draft->random, 0, 3));
    return draft_write(draft);
}
