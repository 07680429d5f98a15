/* The stored form of an instance. Executions are a flat list, parents first, so that its depth
 * does not grow with the tree's. */
#include "engine/state/document.h"
#include "engine/state/instance.h"

static const ErrorType DOCUMENT_UNREADABLE = {
    "instance_unreadable",
    ERROR_INTERNAL,
    {"The stored state of this request is damaged, or was written by a newer Backflow.",
     "此申请保存的状态已损坏，或由更新版本的 Backflow 写入。"},
    {"Run the newest version that has used this database.", "请使用操作过此数据库的最新版本。"}};

static const Field INSTANCE_FIELDS[] = {
    {"id", FIELD_STRING, offsetof(Instance, id)},
    {"initiator", FIELD_STRING, offsetof(Instance, initiator)},
    {"filedBy", FIELD_STRING, offsetof(Instance, filed_by)},
    {"department", FIELD_STRING, offsetof(Instance, department)},
    {"applicant", FIELD_JSON, offsetof(Instance, applicant)},
    {"facts", FIELD_JSON, offsetof(Instance, facts)},
    {"revision", FIELD_INT, offsetof(Instance, revision)},
    {"lastNumber", FIELD_INT, offsetof(Instance, last_number)},
    {"suspended", FIELD_BOOL, offsetof(Instance, is_suspended)},
    {"pastBarrier", FIELD_BOOL, offsetof(Instance, is_past_barrier)},
    {"approvals", FIELD_JSON, offsetof(Instance, approvals)},
    {"chosenPeople", FIELD_JSON, offsetof(Instance, chosen_people)},
    {"attachments", FIELD_INT, offsetof(Instance, attachment_count)},
    {"urged", FIELD_TIME, offsetof(Instance, urged_at_ms)},
    {"draws", FIELD_JSON, offsetof(Instance, draws)},
    {"amends", FIELD_JSON, offsetof(Instance, amends)},
    {"amendment", FIELD_JSON, offsetof(Instance, amendment)},
    {0},
};

static const Field EXECUTION_FIELDS[] = {
    {"number", FIELD_INT, offsetof(Execution, number)},
    {"kind", FIELD_INT, offsetof(Execution, kind)},
    {"arrivedFrom", FIELD_INT, offsetof(Execution, arrival.visit)},
    {"arrivedBy", FIELD_STRING, offsetof(Execution, arrival.flow_id)},
    {"variables", FIELD_VARIABLES, offsetof(Execution, variables)},
    {"endedPaths", FIELD_INPUTS, offsetof(Execution, ended_paths)},
    {"cutShort", FIELD_BOOL, offsetof(Execution, is_cut_short)},
    {"rounds", FIELD_JSON, offsetof(Execution, round_counts)},
    {"seat", FIELD_INT, offsetof(Execution, seat)},
    {"task", FIELD_INT, offsetof(Execution, task)},
    {"roundNo", FIELD_INT, offsetof(Execution, round_no)},
    {"earlierRound", FIELD_INT, offsetof(Execution, earlier_round)},
    {"carriedRound", FIELD_INT, offsetof(Execution, carried_round)},
    {"returned", FIELD_BOOL, offsetof(Execution, is_returned)},
    {"instances", FIELD_INT, offsetof(Execution, tally.instances)},
    {"active", FIELD_INT, offsetof(Execution, tally.active)},
    {"completed", FIELD_INT, offsetof(Execution, tally.completed)},
    {"approved", FIELD_INT, offsetof(Execution, tally.approved)},
    {"rejected", FIELD_INT, offsetof(Execution, tally.rejected)},
    {"seats", FIELD_INT, offsetof(Execution, tally.seats)},
    {"snapshot", FIELD_INT, offsetof(Execution, tally.snapshot)},
    {"carried", FIELD_INT, offsetof(Execution, tally.carried)},
    {"byPeople", FIELD_INT, offsetof(Execution, tally.by_people)},
    {"held", FIELD_BOOL, offsetof(Execution, is_held)},
    {"gathered", FIELD_STRINGS, offsetof(Execution, gathered)},
    {0},
};

static const Field PROCESS_FIELDS[] = {
    {"name", FIELD_STRING, offsetof(ProcessState, name)},
    {"businessKey", FIELD_STRING, offsetof(ProcessState, business_key)},
    {"startActivity", FIELD_STRING, offsetof(ProcessState, start_activity_id)},
    {"firstVersion", FIELD_INT, offsetof(ProcessState, first_version)},
    {"started", FIELD_TIME, offsetof(ProcessState, started_at_ms)},
    {"endStatus", FIELD_INT, offsetof(ProcessState, end_status)},
    {"endActivity", FIELD_STRING, offsetof(ProcessState, end_activity_id)},
    {"endReason", FIELD_STRING, offsetof(ProcessState, end_reason)},
    {"ended", FIELD_TIME, offsetof(ProcessState, ended_at_ms)},
    {"madeName", FIELD_BOOL, offsetof(ProcessState, has_made_name)},
    {"controls", FIELD_JSON, offsetof(ProcessState, controls)},
    {0},
};

static const Field WAIT_FIELDS[] = {
    {"number", FIELD_INT, offsetof(Wait, number)},
    {"kind", FIELD_INT, offsetof(Wait, kind)},
    {"name", FIELD_STRING, offsetof(Wait, name)},
    {"correlationKey", FIELD_STRING, offsetof(Wait, correlation_key)},
    {"due", FIELD_TIME, offsetof(Wait, due_at_ms)},
    {"fired", FIELD_INT, offsetof(Wait, fired_count)},
    {"held", FIELD_BOOL, offsetof(Wait, has_held)},
    {"attempts", FIELD_INT, offsetof(Wait, attempts)},
    {"created", FIELD_TIME, offsetof(Wait, created_at_ms)},
    {0},
};

static const Field EFFECT_FIELDS[] = {
    {"visit", FIELD_INT, offsetof(Effect, visit)},
    {"finished", FIELD_INT, offsetof(Effect, finished)},
    {"process", FIELD_INT, offsetof(Effect, process)},
    {"definition", FIELD_STRING, offsetof(Effect, definition_id)},
    {"node", FIELD_STRING, offsetof(Effect, node_id)},
    {"present", FIELD_STRING, offsetof(Effect, present_id)},
    {"job", FIELD_INT, offsetof(Effect, job)},
    {"digest", FIELD_STRING, offsetof(Effect, digest)},
    {"thrower", FIELD_INT, offsetof(Effect, thrower)},
    {"overdue", FIELD_BOOL, offsetof(Effect, is_overdue)},
    {0},
};

static Effect *read_effect(Arena *arena, const Json *document) {
    Effect *effect = ARENA_NEW(arena, Effect);
    document_read(arena, EFFECT_FIELDS, document, effect);
    return effect;
}

static Json *write_execution(Arena *arena, const Execution *execution) {
    Json *document = document_write(arena, EXECUTION_FIELDS, execution);
    if (execution->parent) {
        json_put_integer(arena, document, "parent", execution->parent->number);
    }
    /* Only for SQL, which cannot follow the parents. */
    if (execution_process(execution)->parent) {
        json_put_integer(arena, document, "in", execution_process(execution)->number);
    }
    if (execution->kind == EXECUTION_PROCESS) {
        json_put_string(arena, document, "definition", execution->definition->id);
        json_put(arena, document, "process",
                 document_write(arena, PROCESS_FIELDS, execution->process_state));
    } else {
        json_put_string(arena, document, "node", execution->node->id);
    }
    if (execution->effect) {
        json_put(arena, document, "effect",
                 document_write(arena, EFFECT_FIELDS, execution->effect));
    }
    if (execution->visit) {
        json_put(arena, document, "visit",
                 visit_to_document(arena, execution->visit, execution->definition->id));
    }
    if (execution->waits.count) {
        Json *waits = json_put(arena, document, "waits", json_new_array(arena));
        LIST_EACH (const Wait, wait, execution->waits) {
            json_append(arena, waits, document_write(arena, WAIT_FIELDS, wait));
        }
    }
    return document;
}

Json *instance_to_document(Arena *arena, const Instance *instance) {
    Json *document = document_write(arena, INSTANCE_FIELDS, instance);
    json_put_integer(arena, document, "format", INSTANCE_FORMAT);
    if (instance->effects.count) {
        Json *effects = json_put(arena, document, "effects", json_new_array(arena));
        LIST_EACH (const Effect, effect, instance->effects) {
            json_append(arena, effects, document_write(arena, EFFECT_FIELDS, effect));
        }
    }
    Json *executions = json_put(arena, document, "executions", json_new_array(arena));
    LIST_EACH (const Execution, execution, execution_subtree(arena, instance->root)) {
        json_append(arena, executions, write_execution(arena, execution));
    }
    return document;
}

static bool read_place_in_model(Arena *arena, const Json *document, const Catalog *catalog,
                                Execution *execution, Error *error) {
    if (execution->kind == EXECUTION_PROCESS) {
        execution->process_state = ARENA_NEW(arena, ProcessState);
        document_read(arena, PROCESS_FIELDS, json_get(document, "process"),
                      execution->process_state);
        execution->definition =
            catalog->by_id(catalog->context, json_get_string(document, "definition"), error);
        return execution->definition != NULL;
    }
    if (execution->parent) {
        execution->definition = execution->parent->definition;
        if (execution->kind == EXECUTION_UNDOING) {
            Effect *effect = read_effect(arena, json_get(document, "effect"));
            execution->definition = catalog->by_id(catalog->context, effect->definition_id, error);
            if (!execution->definition) {
                return false;
            }
            execution_set_effect(arena, execution, effect);
        }
        execution->node =
            process_find_node(execution->definition->process, json_get_string(document, "node"));
    }
    return execution->node || error_raise(error, &DOCUMENT_UNREADABLE, NULL);
}

static Execution *read_execution(Arena *arena, const Json *document, Execution *parent,
                                 const Catalog *catalog, Error *error) {
    Execution *execution = ARENA_NEW(arena, Execution);
    document_read(arena, EXECUTION_FIELDS, document, execution);
    execution->parent = parent;
    if (!read_place_in_model(arena, document, catalog, execution, error)) {
        return NULL;
    }
    const Json *visit = json_get(document, "visit");
    if (visit) {
        execution->visit = visit_from_document(arena, visit, execution->definition->id);
    }
    JSON_EACH (item, json_get(document, "waits")) {
        Wait *wait = ARENA_NEW(arena, Wait);
        document_read(arena, WAIT_FIELDS, item, wait);
        wait->process = execution_process(execution)->number;
        wait->execution = execution->number;
        wait->activity_id = execution->node ? execution->node->id : NULL;
        list_append(arena, &execution->waits, wait);
    }
    return execution;
}

Instance *instance_from_document(Arena *arena, const Json *document, const Catalog *catalog,
                                 Error *error) {
    const Json *executions = json_get(document, "executions");
    if (json_get_integer(document, "format") != INSTANCE_FORMAT || !json_first(executions)) {
        error_raise(error, &DOCUMENT_UNREADABLE, NULL);
        return NULL;
    }
    Instance *instance = ARENA_NEW(arena, Instance);
    document_read(arena, INSTANCE_FIELDS, document, instance);
    JSON_EACH (item, json_get(document, "effects")) {
        list_append(arena, &instance->effects, read_effect(arena, item));
    }
    GHashTable *by_number = arena_pointer_map(arena);
    JSON_EACH (item, executions) {
        Execution *parent =
            g_hash_table_lookup(by_number, NUMBER_KEY(json_get_integer(item, "parent")));
        Execution *execution = read_execution(arena, item, parent, catalog, error);
        if (!execution) {
            return NULL;
        }
        g_hash_table_insert(by_number, NUMBER_KEY(execution->number), execution);
        if (parent) {
            list_append(arena, execution->effect ? &parent->undoings : &parent->children,
                        execution);
        } else {
            instance->root = execution;
        }
    }
    return instance;
}
