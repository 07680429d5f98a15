#include "backend/store/stored_sight.h"

const char *stored_department(const StoredInstance *stored) {
    const Instance *instance = stored->instance;
    if (instance->applicant || !instance->initiator) {
        return json_get_string(instance->applicant, "department");
    }
    const Directory *directory = &stored->world.directory;
    const Person *person = directory->person(directory->context, instance->initiator);
    return person ? person->department : NULL;
}

static const Stewardship *stewardship_of(const StoredInstance *stored, const Caller *caller) {
    const Execution *root = stored->instance->root;
    return root && caller->stewardships.count
               ? access_stewardship_over(caller, root->definition->process->key,
                                         stored_department(stored))
               : NULL;
}

Standing stored_standing(const StoredInstance *stored, const Caller *caller) {
    const Stewardship *held = stewardship_of(stored, caller);
    return held ? held->standing : STANDING_NONE;
}

Actor stored_actor(const StoredInstance *stored, const Caller *caller) {
    Actor actor = access_actor(caller);
    actor.powers |= stored_standing(stored, caller) == STANDING_OWNER ? POWERS_OF_ADMIN : 0;
    return actor;
}

bool stored_sight(const StoredInstance *stored, const Caller *caller, Sight **sight, Error *error) {
    Arena *arena = stored->arena;
    *sight = NULL;
    const Stewardship *held = stewardship_of(stored, caller);
    if (access_sees_all(caller) || (held && held->standing == STANDING_OWNER)) {
        return true;
    }
    const char *id = stored->instance->id;
    const Result *results =
        stored_instance_query(stored, sights_query(arena, caller, list_of_one(arena, id)), error);
    GHashTable *sights =
        results ? sights_read(arena, caller, results, &stored->world.catalog, error) : NULL;
    *sight = sights ? g_hash_table_lookup(sights, id) : NULL;
    *sight = *sight ? *sight : sight_new(arena, caller->user);
    if (held) {
        sight_add_involvement(*sight, (Involvement){ROOT_EXECUTION, .hidden = held->hidden});
    }
    return sights;
}

Sight *stored_sight_of_start(const StoredInstance *stored, const Caller *caller,
                             const Definition *definition) {
    const Node *start = definition->process->scope.start;
    if (!start || access_sees_all(caller)) {
        return NULL;
    }
    Sight *sight = sight_new(stored->arena, caller->user);
    sight_add_process(sight, ROOT_EXECUTION, 0, definition);
    sight_add_involvement(sight, (Involvement){ROOT_EXECUTION, .activity_id = start->id});
    return sight;
}

/* Whether another call than the `running` one may have given results to this process. */
static bool takes_results_from_calls(const Execution *process, const Node *running) {
    LIST_EACH (const Node, node, process->definition->process->all_nodes) {
        if (node->kind == NODE_CALL_ACTIVITY && node != running &&
            (node->outputs.count || node->call.returns_variables)) {
            return true;
        }
    }
    return false;
}

static bool needs_its_past(const Instance *instance, Number number) {
    const Execution *root = instance->root;
    bool needs_it = MAX(root->process_state->first_version, 1) != root->definition->version;
    const Node *running = NULL;
    for (const Execution *process = instance_find_execution(instance, number); process && !needs_it;
         process = process->parent ? execution_process(process->parent) : NULL) {
        needs_it = takes_results_from_calls(process, running);
        running = process->parent ? process->parent->node : NULL;
    }
    return needs_it;
}

static bool add_past(StoredInstance *stored, Sight *sight, Error *error) {
    Arena *arena = stored->arena;
    if (!stored->outline) {
        stored->outline =
            stored_instance_query(stored, outline_query(arena, stored->instance->id), error);
    }
    return stored->outline &&
           outline_read(arena, sight, stored->outline, &stored->world.catalog, error);
}

Sight *stored_sight_of_step(StoredInstance *stored, Number process, const Definition *definition,
                            const char *activity_id, List ended, Error *error) {
    Arena *arena = stored->arena;
    Sight *sight = sight_new(arena, NULL);
    sight_add_processes(sight, execution_subtree(arena, stored->instance->root));
    sight_add_processes(sight, ended);
    /* A handler may act for a called instance that has ended. */
    bool is_of_past = stored->instance->root->undoings.count > 0;
    if (is_of_past && !add_past(stored, sight, error)) {
        return NULL;
    }
    sight_add_involvement(sight, (Involvement){process, definition, .activity_id = activity_id});
    if (is_of_past || !sight_hidden(sight, process).count ||
        !needs_its_past(stored->instance, process)) {
        return sight;
    }
    return add_past(stored, sight, error) ? sight : NULL;
}

Sight *stored_sight_of_task(StoredInstance *stored, const Task *task, Error *error) {
    const Definition *definition = stored_instance_definition(stored, task, error);
    return definition ? stored_sight_of_step(stored, task->process, definition, task->activity_id,
                                             (List){0}, error)
                      : NULL;
}
