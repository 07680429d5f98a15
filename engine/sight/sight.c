#include "engine/sight/openness.h"
#include "engine/sight/sight_state.h"

Sight *sight_new(Arena *arena, const char *user) {
    Sight *sight = ARENA_NEW(arena, Sight);
    *sight = (Sight){.arena = arena, .user = user, .by_number = arena_pointer_map(arena)};
    return sight;
}

SightedProcess *sight_find(const Sight *sight, Number process) {
    return g_hash_table_lookup(sight->by_number, NUMBER_KEY(process));
}

static void forget(Sight *sight) {
    sight->spreads = sight->hidden = NULL;
}

static Place *place_for(Sight *sight, Place *caller, const Definition *definition) {
    LIST_EACH (Place, place, caller ? caller->called : (List){0}) {
        if (string_equals(place->definition->id, definition->id)) {
            return place;
        }
    }
    Place *place = ARENA_NEW(sight->arena, Place);
    *place = (Place){.caller = caller, .definition = definition, .index = sight->places.count};
    list_append(sight->arena, &sight->places, place);
    if (caller) {
        list_append(sight->arena, &caller->called, place);
    }
    return place;
}

void sight_add_process(Sight *sight, Number process, Number caller, const Definition *definition) {
    SightedProcess *outer = sight_find(sight, caller);
    if (sight_find(sight, process) || (caller && !outer)) {
        return;
    }
    SightedProcess *added = ARENA_NEW(sight->arena, SightedProcess);
    *added = (SightedProcess){.number = process,
                              .caller = outer,
                              .place = place_for(sight, outer ? outer->place : NULL, definition)};
    list_append(sight->arena, &sight->processes, added);
    g_hash_table_insert(sight->by_number, NUMBER_KEY(process), added);
    forget(sight);
}

static void add_with_callers(Sight *sight, const Execution *process) {
    const Execution *caller = process->parent ? execution_process(process->parent) : NULL;
    if (caller && !sight_find(sight, caller->number)) {
        add_with_callers(sight, caller);
    }
    sight_add_process(sight, process->number, caller ? caller->number : 0, process->definition);
}

void sight_add_processes(Sight *sight, List executions) {
    LIST_EACH (const Execution, execution, sight ? executions : (List){0}) {
        if (execution->kind == EXECUTION_PROCESS) {
            add_with_callers(sight, execution);
        }
    }
}

void sight_add_move(Sight *sight, const Definition *from, const Json *mapping) {
    Move *move = ARENA_NEW(sight->arena, Move);
    *move = (Move){from, mapping};
    list_append(sight->arena, &sight->moves, move);
    forget(sight);
}

void sight_add_involvement(Sight *sight, Involvement involvement) {
    SightedProcess *process = sight_find(sight, involvement.process);
    if (!process) {
        return;
    }
    Involvement *added = ARENA_NEW(sight->arena, Involvement);
    *added = involvement;
    added->definition = added->definition ? added->definition : process->place->definition;
    list_append(sight->arena, added->is_copy ? &process->copies : &process->steps, added);
    list_append(sight->arena, &sight->involvements, added);
    forget(sight);
}

static List nearest(const SightedProcess *process, bool of_copies) {
    for (; process; process = process->caller) {
        List involvements = of_copies ? process->copies : process->steps;
        if (involvements.count) {
            return involvements;
        }
    }
    return (List){0};
}

bool sight_shows(Sight *sight, Number process) {
    const SightedProcess *found = sight ? sight_find(sight, process) : NULL;
    return !sight || nearest(found, false).count || nearest(found, true).count;
}

/* Most steps list nothing, and then no model need be read. */
static List hidden_by(Sight *sight, const Involvement *involvement, const Place *place) {
    return involvement_listed(sight, involvement).count
               ? involvement_spread(sight, involvement)[place->index]
               : (List){0};
}

static List hidden_by_all(Sight *sight, List involvements, const Place *place) {
    Arena *arena = sight->arena;
    List hidden = {0};
    LIST_EACH (const Involvement, involvement, involvements) {
        List names = hidden_by(sight, involvement, place);
        hidden = involvement == list_first(involvements)
                     ? list_copy(arena, names)
                     : strings_without(arena, hidden, strings_without(arena, hidden, names));
        if (!hidden.count) {
            break;
        }
    }
    return hidden;
}

static List work_out_hidden(Sight *sight, const SightedProcess *process) {
    List steps = nearest(process, false);
    if (steps.count) {
        return hidden_by_all(sight, steps, process->place);
    }
    List hidden = hidden_by_all(sight, nearest(process, true), process->place);
    LIST_EACH (const SightedProcess, other, sight->processes) {
        LIST_EACH (const char, name, hidden_by_all(sight, other->steps, process->place)) {
            strings_add_once(sight->arena, &hidden, name);
        }
    }
    return hidden;
}

List sight_hidden(Sight *sight, Number process) {
    if (!sight || !sight_shows(sight, process)) {
        return (List){0};
    }
    sight->hidden = sight->hidden ? sight->hidden : arena_pointer_map(sight->arena);
    List *hidden = g_hash_table_lookup(sight->hidden, NUMBER_KEY(process));
    if (!hidden) {
        hidden = ARENA_NEW(sight->arena, List);
        *hidden = work_out_hidden(sight, sight_find(sight, process));
        g_hash_table_insert(sight->hidden, NUMBER_KEY(process), hidden);
    }
    return *hidden;
}

List sight_hidden_at(Sight *sight, const Execution *step) {
    const SightedProcess *process =
        sight ? sight_find(sight, execution_process(step)->number) : NULL;
    if (!process) {
        return (List){0};
    }
    Involvement involvement = {process->number, step->definition, .activity_id = step->node->id};
    List hidden = list_copy(sight->arena, sight_hidden(sight, process->number));
    list_append_all(sight->arena, &hidden, hidden_by(sight, &involvement, process->place));
    return hidden;
}

bool sight_shows_variable(Sight *sight, Number process, const char *name) {
    return sight_shows(sight, process) && !strings_contain(sight_hidden(sight, process), name);
}

bool sight_hides_anything(Sight *sight) {
    LIST_EACH (const SightedProcess, process, sight ? sight->processes : (List){0}) {
        if (!sight_shows(sight, process->number) || sight_hidden(sight, process->number).count) {
            return true;
        }
    }
    return false;
}

bool sight_lists_nothing(const Sight *sight) {
    LIST_EACH (const Involvement, involvement, sight->involvements) {
        if (involvement_listed(sight, involvement).count) {
            return false;
        }
    }
    return true;
}

bool sight_shows_files(Sight *sight, Number process) {
    if (sight_shows(sight, process)) {
        return true;
    }
    places_read_models(sight);
    LIST_EACH (const Involvement, involvement, sight->involvements) {
        for (const SightedProcess *inner = sight_find(sight, involvement->process);
             inner->caller && inner->place->inherits_variables; inner = inner->caller) {
            if (inner->caller->number == process) {
                return true;
            }
        }
    }
    return false;
}

Number sight_entry(Sight *sight) {
    Number entry = 0;
    LIST_EACH (const Involvement, involvement, sight ? sight->involvements : (List){0}) {
        entry = entry ? MIN(entry, involvement->process) : involvement->process;
    }
    return entry ? entry : ROOT_EXECUTION;
}

List sight_lent(Sight *sight) {
    bool steps_hide = false;
    LIST_EACH (const Involvement, involvement, sight->involvements) {
        steps_hide |= !involvement->is_copy && involvement_listed(sight, involvement).count;
    }
    List lent = {0};
    GHashTable *steps = arena_string_map(sight->arena);
    LIST_EACH (const Involvement, involvement, sight->involvements) {
        /* For the reader, a copy that is passed on would count beside the sender's steps. */
        bool counts =
            !involvement->is_copy ||
            (!steps_hide && !nearest(sight_find(sight, involvement->process), false).count);
        char *step = arena_printf(sight->arena, "%d %d %s", involvement->process,
                                  involvement->definition->version,
                                  involvement->activity_id ? involvement->activity_id : "");
        if (counts && g_hash_table_add(steps, step)) {
            list_append(sight->arena, &lent, involvement);
        }
    }
    return lent;
}

Number sight_known_process(Sight *sight, const Execution *execution) {
    const Execution *process = execution_process(execution);
    while (sight && process->parent && !sight_find(sight, process->number)) {
        process = execution_process(process->parent);
    }
    return process->number;
}
