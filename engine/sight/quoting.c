#include "engine/sight/quoting.h"

static const Text WITHHELD = {"(hidden)", "（已隐藏）"};
static const Text AT_STEP = {"At “{step}”: ", "在“{step}”："};

/* Parameters of these names never hold a request's data, in whichever error. */
static const char *const SAFE_NAMES[] = {
    /* The model's own words. */
    "step", "activityId", "process", "expression", "collection", "variable", "field", "label",
    /* Ids, times and states, which all who take part are shown. */
    "taskId", "rootId", "waitId", "executionId", "definitionId", "closedAt", "endedAt", "nextAt",
    "retryAfterSeconds", "status", "decision", "endReason", "action", "assignee", "owner",
    "closedBy", NULL};

/* Others are safe in one error: the engine's own words, a form's rule, or what the caller sent.
 * That a value equals something which they sent proves nothing, and would let them test guesses. */
static const struct {
    const char *code;
    const char *params[4];
} DECLARED[] = {
    {"already_signer", {"user"}},
    {"balance_insufficient", {"ledger", "ledgerId"}},
    {"cannot_recall", {"reason"}},
    {"cannot_take_back", {"reason"}},
    {"check_failed", {"message"}},
    {"control_unknown", {"control"}},
    {"control_violated", {"control", "name", "user"}},
    {"data_changed", {"what", "changes", "files"}}, /* made from what they may see */
    {"database_failed", {"number"}},
    {"draw_invalid", {"ledger", "reason"}},
    {"error_not_caught", {"errorCode"}},
    {"field_invalid", {"limit", "name", "expected"}},
    {"formula_incomplete", {"formula"}},
    {"ledger_unknown", {"ledger"}},
    {"no_target", {"reason"}},
    {"not_amendable", {"reason"}},
    {"not_possible_now", {"reason"}},
    {"participant_not_allowed", {"user"}},
    {"person_unknown", {"user"}},
    {"reject_check_failed", {"check"}},
    {"resume_not_allowed", {"resume"}},
    {"second_seat", {"user"}},
    {"self_approval", {"user"}},
    {"signer_not_removable", {"user"}},
    {"target_not_allowed", {"target", "earlier", "later"}},
    {"task_closed", {"who", "how"}},
};

static bool is_declared(const Error *error, const char *name) {
    /* A limit that is made from other fields is data. */
    if (string_equals(name, "limit") && json_get(error->params, "computed")) {
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(DECLARED); i++) {
        if (error_is(error, DECLARED[i].code) && g_strv_contains(DECLARED[i].params, name)) {
            return true;
        }
    }
    return g_strv_contains(SAFE_NAMES, name);
}

/* A task's name is its step's, unless it was made from variables. */
static bool is_label_of_step(Arena *arena, const Instance *instance, const char *name) {
    List executions =
        instance && instance->root ? execution_subtree(arena, instance->root) : (List){0};
    LIST_EACH (const Execution, execution, executions) {
        bool is_process = execution->kind == EXECUTION_PROCESS;
        LIST_EACH (const Node, node,
                   is_process ? execution->definition->process->all_nodes : (List){0}) {
            if (string_equals(node_label(node), name)) {
                return true;
            }
        }
    }
    return false;
}

void error_withhold_data(Error *error, const Instance *instance) {
    Arena *arena = error->arena;
    Json *params = json_new_object(arena);
    bool is_whole = true;
    JSON_EACH (param, error->params) {
        if (is_declared(error, param->string) ||
            (string_equals(param->string, "task") &&
             is_label_of_step(arena, instance, json_string(param)))) {
            json_put_copy(arena, params, param->string, param);
        } else {
            json_put_text(arena, params, param->string, WITHHELD);
            is_whole = false;
        }
    }
    if (is_whole) {
        return;
    }
    /* What was put before the message may quote data too, so only the step is said again. */
    Text plain = text_fill(arena, error->type->message, error->params);
    const char *step = json_get_string(params, "step");
    bool names_step = step && !string_equals(plain.english, error->message.english);
    error_set(error, error->type, params);
    if (names_step) {
        error_add_context(error, AT_STEP, PARAMS("step", step));
    }
}
