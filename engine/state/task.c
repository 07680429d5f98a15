#include "engine/state/task.h"

#include "engine/state/document.h"

static const char *const DECISION_NAMES[] = {
    [DECISION_APPROVED] = "approved",   [DECISION_REJECTED] = "rejected",
    [DECISION_CARRIED] = "carried",     [DECISION_WITHDRAWN] = "withdrawn",
    [DECISION_CANCELLED] = "cancelled", [DECISION_SKIPPED] = "skipped",
    [DECISION_REFUSED] = "refused",
};

static const Field TASK_FIELDS[] = {
    {"number", FIELD_INT, offsetof(Task, number)},
    {"process", FIELD_INT, offsetof(Task, process)},
    {"execution", FIELD_INT, offsetof(Task, execution)},
    {"seat", FIELD_INT, offsetof(Task, seat)},
    {"definition", FIELD_STRING, offsetof(Task, definition_id)},
    {"activity", FIELD_STRING, offsetof(Task, activity_id)},
    {"name", FIELD_STRING, offsetof(Task, name)},
    {"description", FIELD_STRING, offsetof(Task, description)},
    {"category", FIELD_STRING, offsetof(Task, category)},
    {"formKey", FIELD_STRING, offsetof(Task, form_key)},
    {"priority", FIELD_INT, offsetof(Task, priority)},
    {"round", FIELD_INT, offsetof(Task, round)},
    {"roundNo", FIELD_INT, offsetof(Task, round_no)},
    {"assignee", FIELD_STRING, offsetof(Task, assignee)},
    {"candidateUsers", FIELD_STRINGS, offsetof(Task, candidate_users)},
    {"candidateGroups", FIELD_STRINGS, offsetof(Task, candidate_groups)},
    {"barred", FIELD_STRING, offsetof(Task, barred)},
    {"owner", FIELD_STRING, offsetof(Task, owner)},
    {"delegated", FIELD_BOOL, offsetof(Task, is_delegated)},
    {"addedTo", FIELD_INT, offsetof(Task, added_to)},
    {"position", FIELD_INT, offsetof(Task, position)},
    {"hasAdded", FIELD_BOOL, offsetof(Task, has_added)},
    {"pausedFor", FIELD_INT, offsetof(Task, paused_for)},
    {"locals", FIELD_VARIABLES, offsetof(Task, locals)},
    {"extras", FIELD_JSON, offsetof(Task, extras)},
    {"askedAgainFor", FIELD_STRING, offsetof(Task, asked_again_for)},
    {"changed", FIELD_STRINGS, offsetof(Task, changed_variables)},
    {"created", FIELD_TIME, offsetof(Task, created_at_ms)},
    {"claimed", FIELD_TIME, offsetof(Task, claimed_at_ms)},
    {"due", FIELD_TIME, offsetof(Task, due_at_ms)},
    {"decision", FIELD_INT, offsetof(Task, decision)},
    {"closedBy", FIELD_STRING, offsetof(Task, closed_by)},
    {"comment", FIELD_STRING, offsetof(Task, comment)},
    {"ended", FIELD_TIME, offsetof(Task, ended_at_ms)},
    {"endedIn", FIELD_INT, offsetof(Task, ended_in)},
    {"endReason", FIELD_STRING, offsetof(Task, end_reason)},
    {"endDetail", FIELD_STRING, offsetof(Task, end_detail)},
    {"carriedFrom", FIELD_INT, offsetof(Task, carried_from)},
    {"votedIn", FIELD_INT, offsetof(Task, voted_in)},
    {"seen", FIELD_JSON, offsetof(Task, seen)},
    {"decisionValues", FIELD_JSON, offsetof(Task, decision_values)},
    {"given", FIELD_JSON, offsetof(Task, given)},
    {"gathered", FIELD_STRING, offsetof(Task, gathered)},
    {0},
};

static const Field ROUND_FIELDS[] = {
    {"number", FIELD_INT, offsetof(Round, number)},
    {"process", FIELD_INT, offsetof(Round, process)},
    {"definition", FIELD_STRING, offsetof(Round, definition_id)},
    {"activity", FIELD_STRING, offsetof(Round, activity_id)},
    {"name", FIELD_STRING, offsetof(Round, name)},
    {"roundNo", FIELD_INT, offsetof(Round, round_no)},
    {"snapshot", FIELD_STRINGS, offsetof(Round, snapshot)},
    {"added", FIELD_STRINGS, offsetof(Round, added)},
    {"removed", FIELD_STRINGS, offsetof(Round, removed)},
    {"basis", FIELD_STRING, offsetof(Round, basis)},
    {"replacements", FIELD_JSON, offsetof(Round, replacements)},
    {"seats", FIELD_JSON, offsetof(Round, seats)},
    {"sourceTask", FIELD_INT, offsetof(Round, source_task)},
    {"openedIn", FIELD_INT, offsetof(Round, opened_in)},
    {"started", FIELD_TIME, offsetof(Round, started_at_ms)},
    {0},
};

const char *decision_name(Decision decision) {
    return DECISION_NAMES[decision];
}

Decision decision_from_name(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(DECISION_NAMES); i++) {
        if (string_equals(DECISION_NAMES[i], name)) {
            return (Decision)i;
        }
    }
    return DECISION_OPEN;
}

const char *signer_position_name(SignerPosition position) {
    static const char *const names[] = {
        [SIGNER_BESIDE] = "beside", [SIGNER_BEFORE] = "before", [SIGNER_AFTER] = "after"};
    return names[position];
}

Json *task_to_document(Arena *arena, const Task *task) {
    return document_write(arena, TASK_FIELDS, task);
}

Task *task_from_document(Arena *arena, const Json *document) {
    Task *task = ARENA_NEW(arena, Task);
    document_read(arena, TASK_FIELDS, document, task);
    return task;
}

Json *round_to_document(Arena *arena, const Round *round) {
    return document_write(arena, ROUND_FIELDS, round);
}

Round *round_from_document(Arena *arena, const Json *document) {
    Round *round = ARENA_NEW(arena, Round);
    document_read(arena, ROUND_FIELDS, document, round);
    return round;
}
