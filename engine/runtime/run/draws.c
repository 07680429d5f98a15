#include "engine/runtime/run/draws.h"

#include "engine/state/holdings.h"

static const ErrorType DRAW_INVALID = {
    "draw_invalid",
    ERROR_REFUSED,
    {"Nothing can be drawn from the ledger “{ledger}”: {reason}",
     "无法从台账“{ledger}”扣减：{reason}"},
    {"Check what you have filled in. If that is right, tell the process's designer.",
     "请检查所填内容；若无误，请告知流程设计者。"}};

static const Text NO_ACCOUNT = {"the request names no valid account.", "申请没有指明有效的账户。"};
static const Text BAD_AMOUNT = {"the amount is negative or too large, or cannot be worked out.",
                                "数额为负数、过大或无法计算。"};

static Json *refuse(const Draw *draw, Text reason, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("ledger", draw->ledger));
    json_put_text(error->arena, params, "reason", reason);
    error_raise_with(error, &DRAW_INVALID, params);
    return NULL;
}

/* FEEL gives null for a mistake too, which must not pass for an empty field. */
static bool is_left_empty(Arena *arena, const Draw *draw, const Json *amount, Bindings bindings) {
    return json_is_null(amount) && (!expression_is_feel(draw->amount) ||
                                    expression_test(arena, draw->amount, bindings, &(bool){false},
                                                    &(Error){.arena = arena}));
}

Json *draw_evaluate(Arena *arena, const Draw *draw, Bindings bindings, Error *error) {
    const Json *given = expression_evaluate(arena, draw->amount, bindings, error);
    const Json *named = given ? expression_evaluate(arena, draw->account, bindings, error) : NULL;
    if (!named) {
        return NULL;
    }
    Numeric amount = amount_of(NULL);
    if (!is_left_empty(arena, draw, given, bindings) &&
        (!amount_parse(value_as_text(given), &amount) || amount_exceeds(amount_of(NULL), amount))) {
        return refuse(draw, BAD_AMOUNT, error);
    }
    const char *account = value_as_text(named);
    if (account && g_utf8_strlen(account, -1) > ACCOUNT_MAX) {
        return refuse(draw, NO_ACCOUNT, error);
    }
    Json *result = params_to_json(arena, PARAMS("ledger", draw->ledger, "account", account));
    json_put(arena, result, "amount", amount_to_json(arena, amount));
    return result;
}

const Json *run_balance(Run *run, const char *ledger, const char *account) {
    const Json *available = run_fact(run, (FactName){FACT_BALANCE, ledger, account});
    Numeric own = instance_own_amount(run->arena, run->instance, ledger, account);
    return available ? amount_to_json(run->arena,
                                      numeric_add(amount_of(json_number_text(available)), own))
                     : NULL;
}

static void add_draws(Run *run, Execution *process, Json *draws) {
    LIST_EACH (const Draw, draw, process->definition->process->draws) {
        Error error = {.arena = run->arena};
        Json *made = draw_evaluate(run->arena, draw, site_bindings(run, site_of(process)), &error);
        if (made && numeric_is_zero(amount_of(json_number_text(json_get(made, "amount"))))) {
            continue;
        }
        if (made && json_get_string(made, "account")) {
            json_put_integer(run->arena, made, "process", process->number);
            json_append(run->arena, draws, made);
        } else if (made) {
            refuse(draw, NO_ACCOUNT, &error);
        }
        if (error.type && !run_failed(run)) {
            error_copy(run->error, &error);
        }
    }
}

static bool has_failed(const Execution *process) {
    const ProcessState *state = process->process_state;
    return state->ended_at_ms && state->end_status != STATUS_COMPLETED;
}

/* A called instance that has completed keeps its draws, until a reject undoes it. */
static bool is_undone(const Run *run, Number process) {
    LIST_EACH (const Visit, visit, run->undone_visits) {
        if (visit->process == process) {
            return true;
        }
    }
    return false;
}

/* The running processes, and those that this command has ended, by number. */
static GTree *processes_at_hand(Run *run) {
    GTree *processes = number_tree_new(run->arena);
    List executions = list_copy(run->arena, run->changes->processes);
    list_append_all(run->arena, &executions, execution_subtree(run->arena, run->instance->root));
    LIST_EACH (Execution, execution, executions) {
        if (execution->kind == EXECUTION_PROCESS) {
            g_tree_insert(processes, NUMBER_KEY(execution->number), execution);
        }
    }
    return processes;
}

void draws_renew(Run *run) {
    Instance *instance = run->instance;
    const Changes *changes = run->changes;
    /* A new submission reads its rows again, and a draw may look one up itself. */
    bool has_new_data = changes->variable_changes || run->command->kind == COMMAND_MIGRATE ||
                        json_get(changes->details, "read");
    /* A handler may go on after the end, which has settled the draws. */
    bool had_ended =
        instance_has_ended(instance) && !list_contains(changes->processes, instance->root);
    if (had_ended || has_failed(instance->root) ||
        (!has_new_data && !changes->processes.count && !run->undone_visits.count)) {
        return;
    }
    GTree *processes = processes_at_hand(run);
    Json *draws = json_new_array(run->arena);
    JSON_EACH (draw, instance->draws) {
        Number number = (Number)json_get_integer(draw, "process");
        const Execution *process = g_tree_lookup(processes, NUMBER_KEY(number));
        if (process ? !has_new_data && !has_failed(process) : !is_undone(run, number)) {
            json_append(run->arena, draws, json_copy(run->arena, draw));
        }
    }
    LIST_EACH (Execution, process, number_tree_values(run->arena, processes)) {
        if (!has_failed(process) && (has_new_data || process->number >= changes->first_number)) {
            add_draws(run, process, draws);
        }
    }
    if (instance->draws ? !json_equals(draws, instance->draws) : json_first(draws) != NULL) {
        instance->draws = json_first(draws) ? draws : NULL;
        json_put_copy(run->arena, run_details(run), "draws", draws);
    }
}
