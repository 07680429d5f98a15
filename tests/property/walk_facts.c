/* What the actions and checks look up. */
#include "engine/runtime/run/run.h"
#include "engine/state/document.h"
#include "tests/property/walk.h"

/* A random model's ids are unique among all its processes. The running version comes first. */
const Node *walk_node(const Walk *walk, const char *id) {
    const Instance *instance = walk->sandbox->instance;
    const Node *node = instance ? process_find_node(instance->root->definition->process, id) : NULL;
    LIST_EACH (const Definition, definition, walk->sandbox->definitions) {
        node = node ? node : process_find_node(definition->process, id);
    }
    return node;
}

const Definition *walk_definition(const Walk *walk, const char *id) {
    const Catalog *catalog = &walk->sandbox->world.catalog;
    return catalog->by_id(catalog->context, id, NULL);
}

Person *walk_person(const Walk *walk, const char *id) {
    LIST_EACH (Person, person, walk->sandbox->people) {
        if (string_equals(person->id, id)) {
            return person;
        }
    }
    return NULL;
}

const char *walk_decider(const Task *task) {
    return task->is_delegated ? task->owner : task->assignee;
}

List walk_candidates(const Walk *walk, const Task *task) {
    List people = list_copy(walk->arena, task->candidate_users);
    LIST_EACH (const Person, person, walk->sandbox->people) {
        if (strings_without(walk->arena, person->groups, task->candidate_groups).count <
            person->groups.count) {
            list_append(walk->arena, &people, person->id);
        }
    }
    return people;
}

/* Each stuck task has an admin of its own, since one admin has only one vote. */
Actor walk_holder(const Walk *walk, const Task *task) {
    List candidates = walk_candidates(walk, task);
    if (task->barred || (walk_bars_initiator(walk, task) &&
                         !g_hash_table_contains(walk->kept_rounds, NUMBER_KEY(task->round)))) {
        candidates = strings_without(walk->arena, candidates, list_of_one(walk->arena, INITIATOR));
    }
    LIST_EACH (const Task, other,
               task->assignee ? (List){0} : walk_round_tasks(walk, task->round)) {
        if (other->decision != DECISION_CANCELLED && walk_decider(other)) {
            candidates = strings_without(walk->arena, candidates,
                                         list_of_one(walk->arena, walk_decider(other)));
        }
    }
    if (task->assignee || candidates.count) {
        return sandbox_actor(walk->sandbox,
                             task->assignee ? task->assignee
                                            : candidates.items[task->number % candidates.count]);
    }
    return (Actor){.user = arena_printf(walk->arena, "admin%d", task->number),
                   .powers = POWERS_OF_ADMIN};
}

const Round *walk_round(const Walk *walk, Number number) {
    return g_hash_table_lookup(walk->rounds, NUMBER_KEY(number));
}

List walk_round_tasks(const Walk *walk, Number round) {
    List tasks = sandbox_round_tasks(walk->sandbox, round);
    LIST_EACH (const Task, task, walk->open_tasks) {
        if (task->round == round) {
            list_append(walk->arena, &tasks, task);
        }
    }
    return tasks;
}

List walk_passed_rounds(const Walk *walk) {
    List rounds = {0};
    LIST_EACH (const RoundEnd, end, walk->sandbox->changes.round_ends) {
        /* The first round of a start event is written when the request is first returned there. */
        bool is_past =
            end->round < walk->sandbox->changes.first_number && !walk_place(walk, end->round);
        if (!is_past && (end->decision == DECISION_APPROVED || end->decision == DECISION_CARRIED ||
                         end->decision == DECISION_SKIPPED)) {
            list_append(walk->arena, &rounds, walk_round(walk, end->round));
        }
    }
    return rounds;
}

const char *walk_place(const Walk *walk, Number round) {
    return g_hash_table_lookup(walk->places, NUMBER_KEY(round));
}

Number walk_round_taken_back(const Walk *walk) {
    Number round = 0;
    LIST_EACH (const Json, document, number_tree_values(walk->arena, walk->sandbox->tasks)) {
        const Task *task = task_from_document(walk->arena, document);
        if (task->number == walk->command->task || task->carried_from == walk->command->task) {
            round = task->round;
        }
    }
    return round;
}

const char *first_id_of(Arena *arena, const char *id) {
    return strings_join(arena, strings_split(arena, id, "_"), "");
}

static void note_place(Walk *walk, const Visit *visit) {
    if (visit && visit->round && !walk_place(walk, visit->round)) {
        GString *place = g_string_append(arena_string_buffer(walk->arena),
                                         visit->place ? visit->place : visit->node_id);
        g_string_replace(place, "_", "", 0);
        g_hash_table_insert(walk->places, NUMBER_KEY(visit->round), place->str);
    }
}

void walk_note_rounds(Walk *walk) {
    const Changes *changes = &walk->sandbox->changes;
    LIST_EACH (const Round, round, changes->rounds) {
        g_hash_table_insert(walk->rounds, NUMBER_KEY(round->number), (Round *)round);
    }
    LIST_EACH (const RoundEnd, end, changes->round_ends) {
        ((Round *)walk_round(walk, end->round))->decision = end->decision;
    }
    JSON_EACH (document, json_get(changes->trail, "visits")) {
        note_place(walk, visit_from_document(walk->arena, document, NULL));
    }
    LIST_EACH (const Execution, execution,
               execution_subtree(walk->arena, walk->sandbox->instance->root)) {
        note_place(walk, execution->visit);
    }
}
