/* Follows what one step hides through the request's versions, mappings and calls. */
#include "engine/definition/form/form.h"
#include "engine/sight/derivation.h"
#include "engine/sight/sight_state.h"

static bool add_all(Arena *arena, List *names, List more) {
    size_t before = names->count;
    LIST_EACH (const char, name, more) {
        strings_add_once(arena, names, name);
    }
    return names->count > before;
}

List place_models(const Sight *sight, const Place *place) {
    List models = {0};
    LIST_EACH (const Move, move, place->caller ? (List){0} : sight->moves) {
        list_append(sight->arena, &models, move->from->process);
    }
    list_append(sight->arena, &models, place->definition->process);
    return models;
}

/* An ended instance does not say which node called it, so each that could have counts. */
static bool may_call(const Node *node, const Place *place) {
    const Expression *key = node->kind == NODE_CALL_ACTIVITY ? node->call.process_key : NULL;
    return key && (!expression_is_plain_text(key) ||
                   string_equals(expression_source(key), place->definition->process->key));
}

static void read_calls(Arena *arena, Place *place, const Process *caller) {
    LIST_EACH (const Node, node, caller->all_nodes) {
        if (may_call(node, place)) {
            list_append_all(arena, &place->inputs, call_input_derivations(arena, node));
            list_append_all(arena, &place->outputs, call_output_derivations(arena, node));
            place->inherits_variables |= node->call.inherits_variables;
            place->returns_variables |= node->call.returns_variables;
        }
    }
}

void places_read_models(Sight *sight) {
    if (sight->spreads) {
        return;
    }
    Arena *arena = sight->arena;
    sight->spreads = arena_string_map(arena);
    LIST_EACH (Place, place, sight->places) {
        place->derivations = place->inputs = place->outputs = (List){0};
        LIST_EACH (const Process, model, place_models(sight, place)) {
            list_append_all(arena, &place->derivations, process_derivations(arena, model));
        }
        LIST_EACH (const Process, model,
                   place->caller ? place_models(sight, place->caller) : (List){0}) {
            read_calls(arena, place, model);
        }
    }
}

static List hidden_anywhere(Arena *arena, const Process *process) {
    List names = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        add_all(arena, &names, node->fields.hidden);
    }
    return names;
}

static const Node *step_of(const Involvement *involvement) {
    return process_find_node(involvement->definition->process, involvement->activity_id);
}

/* Submitting also does a first task that has bf:passFirstTime. */
static List listed_at(Arena *arena, const Node *step) {
    List names = list_copy(arena, step->fields.hidden);
    LIST_EACH (const Flow, flow, step->kind == NODE_START_EVENT ? step->outgoing : (List){0}) {
        add_all(arena, &names,
                flow->target->passes_first_time ? flow->target->fields.hidden : (List){0});
    }
    return names;
}

List involvement_listed(const Sight *sight, const Involvement *involvement) {
    Arena *arena = sight->arena;
    List names = list_copy(arena, involvement->hidden);
    const Node *step = step_of(involvement);
    if (!step) {
        return names;
    }
    add_all(arena, &names, listed_at(arena, step));
    const Place *place = sight_find(sight, involvement->process)->place;
    List models = place_models(sight, place);
    const char *id = step->id;
    for (size_t i = 0; i + 1 < models.count; i++) {
        const Move *move = sight->moves.items[i];
        if (move->from->version < involvement->definition->version) {
            continue;
        }
        const Process *newer = models.items[i + 1];
        id = json_get_string(move->mapping, id) ? json_get_string(move->mapping, id) : id;
        step = step && step->kind == NODE_START_EVENT && !process_find_node(newer, id)
                   ? newer->scope.start
                   : process_find_node(newer, id);
        /* Where the step is gone, all that the newer version has begun to hide is hidden. */
        add_all(arena, &names,
                step ? listed_at(arena, step)
                     : strings_without(arena, hidden_anywhere(arena, newer),
                                       hidden_anywhere(arena, move->from->process)));
    }
    return names;
}

static bool encloses(const Place *place, const Place *inner) {
    while (inner && inner != place) {
        inner = inner->caller;
    }
    return inner;
}

/* A value is followed forward everywhere, and back to its source only away from the step: in its
 * own process the step has said what it hides. */
static bool cross_call(Arena *arena, const Place *place, const Place *origin, List *names) {
    List *inside = &names[place->index];
    List *outside = &names[place->caller->index];
    bool is_inside = encloses(place, origin);
    bool has_grown = derivations_follow(arena, place->inputs, outside, inside);
    has_grown |= derivations_follow(arena, place->outputs, inside, outside);
    has_grown |= is_inside ? derivations_trace_back(arena, place->inputs, *inside, outside)
                           : derivations_trace_back(arena, place->outputs, *outside, inside);
    List key = strings_split(arena, BUSINESS_KEY_NAME " " TITLE_NAME, " ");
    if (place->inherits_variables || (place->returns_variables && !is_inside)) {
        has_grown |= add_all(arena, inside, strings_without(arena, *outside, key));
    }
    if (place->returns_variables || (place->inherits_variables && is_inside)) {
        has_grown |= add_all(arena, outside, strings_without(arena, *inside, key));
    }
    return has_grown;
}

List *involvement_spread(Sight *sight, const Involvement *involvement) {
    Arena *arena = sight->arena;
    const Place *origin = sight_find(sight, involvement->process)->place;
    places_read_models(sight);
    char *key = arena_printf(arena, "%zu %d %s %s", origin->index, involvement->definition->version,
                             involvement->activity_id ? involvement->activity_id : "",
                             strings_join(arena, involvement->hidden, " "));
    List *names = g_hash_table_lookup(sight->spreads, key);
    if (names) {
        return names;
    }
    names = ARENA_ARRAY(arena, List, sight->places.count);
    g_hash_table_insert(sight->spreads, key, names);
    List listed = involvement_listed(sight, involvement);
    names[origin->index] = list_copy(arena, listed);
    for (bool has_grown = listed.count; has_grown;) {
        has_grown = false;
        LIST_EACH (const Place, place, sight->places) {
            List *own = &names[place->index];
            has_grown |= derivations_follow(arena, place->derivations, own, own);
            has_grown |= place->caller && cross_call(arena, place, origin, names);
        }
    }
    names[origin->index] =
        step_without_inputs(arena, step_of(involvement), names[origin->index], listed);
    return names;
}
