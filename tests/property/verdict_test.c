/* The validator's verdict against the brute-force token game. */
#include <criterion/criterion.h>
#include <string.h>

#include "tests/property/property.h"
#include "tests/support/model_sketch.h"
#include "tests/support/token_game.h"
#include "validator/validator.h"

static const Process *find_called(void *model, const char *key) {
    return model_find_process(model, key);
}

static TokenGame *new_game(Trial *trial, const Model *model, const Scope *scope) {
    return token_game_new(trial->arena, model, scope, property_setting("PROPERTY_STATES", 2000));
}

/* Brute force may stop once it has confirmed a fault, or has refuted "sound". */
static unsigned settling_faults(Verdict verdict) {
    return verdict == VERDICT_SOUND || verdict == VERDICT_UNDECIDED ? ANY_FAULT : FAULT(verdict);
}

/* False where the two differ, or brute force gave up. */
static bool confirm(Trial *trial, const char *subject, Verdict verdict, unsigned faults) {
    unsigned found = faults & ~FAULT(VERDICT_UNDECIDED);
    if (found != faults && !(found & settling_faults(verdict))) {
        trial_count(trial, arena_printf(trial->arena, "too large for brute force (%s)",
                                        verdict_name(verdict)));
        return false;
    }
    trial_count(trial, verdict_name(verdict));
    if (verdict == VERDICT_SOUND ? found : !(found & FAULT(verdict))) {
        trial_fail(trial, "%s is called %s, but brute force finds the faults %#x", subject,
                   verdict_name(verdict), found);
    }
    return !trial->has_failed;
}

static const char *element_name(const Node *node) {
    if (node->trigger.kind == TRIGGER_TERMINATE || node->trigger.kind == TRIGGER_ERROR) {
        return node->trigger.kind == TRIGGER_ERROR ? "error event" : "terminate end";
    }
    return node->kind == NODE_EVENT_SUB_PROCESS ? "event subProcess" : node->element;
}

static void count_elements(Trial *trial, const Scope *scope) {
    List names = {0};
    LIST_EACH (const Node, node, scope->nodes) {
        strings_add_once(trial->arena, &names, element_name(node));
    }
    LIST_EACH (const char, name, names) {
        trial_count(trial, arena_printf(trial->arena, "with %s", name));
    }
}

static Verdict compare_scope(Trial *trial, const Model *model, const Scope *scope) {
    CalledProcesses called = {find_called, (void *)model};
    Soundness claim = soundness_of_scope(trial->arena, scope, &called);
    TokenGame *game = new_game(trial, model, scope);
    const char *name = scope->owner ? scope->owner->id : scope->process->key;
    unsigned faults = token_game_play(game, settling_faults(claim.verdict));
    if (!confirm(trial, name, claim.verdict, faults)) {
        return claim.verdict;
    }
    count_elements(trial, scope);
    if (claim.verdict != VERDICT_SOUND && !token_game_replays(game, claim)) {
        trial_fail(trial, "the trace to the %s at %s does not replay: %s",
                   verdict_name(claim.verdict), claim.node->id,
                   strings_join(trial->arena, claim.trace, " "));
    }
    return claim.verdict;
}

static const char *draw_sketch(Trial *trial, unsigned features, bool has_handlers) {
    ModelRecipe recipe = {.features = features, .blocks = g_rand_int_range(trial->random, 0, 7)};
    recipe.has_handlers = has_handlers;
    recipe.twists = g_rand_int_range(trial->random, 0, 5);
    const char *sketch = random_model(trial->arena, trial->random, recipe).sketch;
    g_string_append(trial->story, sketch);
    return sketch;
}

static void compare_drawn(Trial *trial, bool has_handlers) {
    unsigned features =
        random_chance(trial->random, 50) ? WITH_EVERYTHING : g_rand_int(trial->random);
    const char *xml = sketch_to_xml(trial->arena, draw_sketch(trial, features, has_handlers));
    const Validation *validation =
        validator_check(trial->arena, (Source){xml, strlen(xml)}, (ValidationOptions){0});
    LIST_EACH (const ProcessVerdict, given, validation->verdicts) {
        unsigned verdicts = FAULT(compare_scope(trial, validation->model, &given->process->scope));
        LIST_EACH (const Node, node, given->process->all_nodes) {
            verdicts |= node->body ? FAULT(compare_scope(trial, validation->model, node->body)) : 0;
        }
        if (!(verdicts & FAULT(given->verdict)) ||
            given->is_sound != (verdicts == FAULT(VERDICT_SOUND))) {
            trial_fail(trial, "the validator calls %s %s, but its scopes have the verdicts %#x",
                       given->process->key, verdict_name(given->verdict), verdicts);
        }
    }
}

static void compare_model(Trial *trial) {
    compare_drawn(trial, false);
}

static void compare_model_with_handlers(Trial *trial) {
    compare_drawn(trial, true);
}

Test(verdict, with_handlers_equals_brute_force) {
    property_check(compare_model_with_handlers, 100,
                   PARAMS("sound", "join-deadlock", "token-duplicate", "with transaction"));
}

Test(verdict, equals_brute_force_and_its_trace_replays) {
    property_check(compare_model, 300,
                   PARAMS("sound", "join-deadlock", "token-duplicate", "no-exit",
                          "with inclusiveGateway", "with eventBasedGateway", "with boundaryEvent",
                          "with terminate end", "with error event", "with subProcess",
                          "with event subProcess", "with callActivity"));
}

static Marking draw_marking(Trial *trial, const Scope *scope, const TokenGame *game) {
    Marking marking = {0};
    for (int count = g_rand_int_range(trial->random, 1, 4); count > 0; count--) {
        const Flow *flow = random_item(trial->random, scope->flows);
        if (list_contains(marking.flows, flow) || flow->target->kind == NODE_END_EVENT ||
            token_game_is_apart(game, flow->target)) {
            continue;
        }
        if (random_chance(trial->random, 40) || !node_is_activity(flow->target)) {
            list_append(trial->arena, &marking.flows, flow);
            g_string_append_printf(trial->story, "a token on %s\n", flow->id);
        } else {
            list_append(trial->arena, &marking.nodes, flow->target);
            g_string_append_printf(trial->story, "a token in %s\n", flow->target->id);
        }
    }
    return marking;
}

/* This is the question that an admin's move asks. */
static void compare_marking(Trial *trial) {
    const Model *model =
        sketch_to_model(trial->arena, draw_sketch(trial, WITH_INCLUSIVE | WITH_EVENTS, false));
    const Scope *scope = &((const Process *)list_first(model->processes))->scope;
    TokenGame *game = new_game(trial, model, scope);
    Marking marking = draw_marking(trial, scope, game);
    Verdict verdict = soundness_of_marking(trial->arena, scope, marking).verdict;
    confirm(trial, "that", verdict, token_game_play_from(game, marking, settling_faults(verdict)));
}

Test(verdict, from_any_marking_equals_brute_force) {
    property_check(compare_marking, 150, PARAMS("sound", "join-deadlock", "token-duplicate"));
}
