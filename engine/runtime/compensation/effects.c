/* What finished steps have done: noting it, and choosing what is to be undone. */
#include "engine/runtime/compensation/compensation.h"
#include "engine/runtime/run/variables.h"
#include "engine/state/document.h"

enum {
    EFFECTS_MAX = 10000
};

static const ErrorType TOO_MANY_EFFECTS = {
    "too_many_effects",
    ERROR_REFUSED,
    {"With “{step}”, the request would have more than 10,000 finished steps that can be undone.",
     "加上“{step}”，此申请中可撤销的已完成步骤将超过 10000 个。"},
    {"Do that work in fewer steps, or in several requests.", "请减少步骤数量，或拆分为多个申请。"}};

/* The data lies outside the request's document, which each command reads and writes. */
void effect_keep_data(Run *run, Effect *effect, const Execution *execution) {
    Arena *arena = run->arena;
    effect->variables = (List){0};
    LIST_EACH (const Variable, variable, variables_visible(arena, execution)) {
        Variable *copy = ARENA_NEW(arena, Variable);
        *copy = *variable;
        list_append(arena, &effect->variables, copy);
    }
    effect->digest = NULL;
    if (!effect->variables.count) {
        return;
    }
    Variable *kept = ARENA_NEW(arena, Variable);
    kept->name = effect->node_id;
    kept->value = variables_to_document(arena, effect->variables);
    const char *text = json_print(arena, kept->value);
    kept->digest = effect->digest =
        arena_own(arena, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), g_free);
    list_append(arena, &run->changes->large_values, kept);
}

Effect *effect_of(Run *run, const Execution *step) {
    Effect *effect = ARENA_NEW(run->arena, Effect);
    *effect = (Effect){.visit = step->visit->number,
                       .finished = run->instance->last_number,
                       .process = execution_process(step)->number,
                       .definition_id = step->definition->id,
                       .node_id = step->node->id,
                       .present_id = step->node->id};
    effect_keep_data(run, effect, step);
    return effect;
}

/* A group's elements each have their own, but a countersign is one step. */
void effect_note(Run *run, const Execution *step) {
    bool is_group = step->kind == EXECUTION_GROUP && !node_is_countersign(step->node);
    if (is_group || step->is_skipped || step->visit->is_in_handler) {
        return;
    }
    if (run->instance->effects.count >= EFFECTS_MAX) {
        run_fail(run, &TOO_MANY_EFFECTS, PARAMS("step", node_label(step->node)));
        return;
    }
    Effect *effect = effect_of(run, step);
    const Wait *ended = list_first(run->changes->waits_removed);
    if (ended && ended->execution == step->number && step->node->kind == NODE_SERVICE_TASK) {
        effect->job = ended->number;
    }
    list_append(run->arena, &run->instance->effects, effect);
}

const Node *effect_step(Run *run, const Effect *effect, const Definition **definition) {
    const Catalog *catalog = &run->world->catalog;
    *definition = run->instance->root->definition;
    if (!string_equals((*definition)->id, effect->definition_id)) {
        *definition = catalog->by_id(catalog->context, effect->definition_id, run->error);
    }
    return *definition ? process_find_node((*definition)->process, effect->node_id) : NULL;
}

bool handler_covers(const Waypoint *step) {
    for (const Waypoint *outer = step; outer && outer->node; outer = outer->scope) {
        VisitEnd end = outer->visit->end;
        if (outer->node->handler && (end == VISIT_PASSED || end == VISIT_APPROVED)) {
            return true;
        }
    }
    return false;
}

List effects_among(const History *history, const bool *is_flagged) {
    List found = {0};
    LIST_EACH (const Effect, effect, history->run->instance->effects) {
        const Waypoint *step = history_find(history, effect->visit);
        if (step && is_flagged[step->index]) {
            list_append(history->run->arena, &found, effect);
        }
    }
    return found;
}

static GHashTable *visits_of(Arena *arena, List effects) {
    GHashTable *visits = arena_pointer_map(arena);
    LIST_EACH (const Effect, effect, effects) {
        g_hash_table_add(visits, NUMBER_KEY(effect->visit));
    }
    return visits;
}

/* A sub-process's handler undoes all of it, so those inside do not run. */
static List effects_outermost(const History *history, List effects) {
    Arena *arena = history->run->arena;
    GHashTable *visits = visits_of(arena, effects);
    List outermost = {0};
    LIST_EACH (const Effect, effect, effects) {
        const Waypoint *step = history_find(history, effect->visit);
        const Waypoint *outer = step ? step->scope : NULL;
        while (outer && !g_hash_table_contains(visits, NUMBER_KEY(outer->visit->number))) {
            outer = outer->scope;
        }
        if (!outer) {
            list_append(arena, &outermost, effect);
        }
    }
    return outermost;
}

List handlers_for(const History *history, List effects, Sight *sight) {
    List outermost = effects_outermost(history, effects);
    List handlers = {0};
    for (size_t i = outermost.count; i-- > 0;) {
        const Effect *effect = outermost.items[i];
        const Definition *definition = NULL;
        const Node *step = effect_step(history->run, effect, &definition);
        if (step && sight_shows(sight, effect->process)) {
            list_append(history->run->arena, &handlers, step->handler);
        }
    }
    return handlers;
}

void effects_undo(const History *history, List effects, Cause cause) {
    Run *run = history->run;
    if (!effects.count) {
        return;
    }
    GHashTable *visits = visits_of(run->arena, effects);
    List standing = {0};
    LIST_EACH (const Effect, effect, run->instance->effects) {
        if (!g_hash_table_contains(visits, NUMBER_KEY(effect->visit))) {
            list_append(run->arena, &standing, effect);
        }
    }
    run->instance->effects = standing;
    List outermost = effects_outermost(history, effects);
    for (size_t i = outermost.count; i-- > 0;) {
        const Execution *undoing = undoing_add(run, outermost.items[i], 0);
        if (undoing) {
            run_event(run, EVENT_ACTIVITY_COMPENSATE, undoing, cause.reason);
        }
    }
}

void effects_undo_all(Run *run, Cause cause) {
    const History *history = run->instance->effects.count ? history_load(run) : NULL;
    if (history) {
        effects_undo(history, run->instance->effects, cause);
    }
}
