/* Evaluating a file's decisions, each after those that it requires. */
#include "engine/definition/decision/deciding.h"

static const ErrorType DECISION_FAILED = {
    "decision_failed",
    ERROR_REFUSED,
    {"The decision has no result: {cause}.", "该决策没有结果：{cause}。"},
    {"Check the inputs, or correct the decision.", "请检查输入，或修改该决策。"}};

static const Text REQUIREMENT_FAILED = {"it requires “{detail}”, which failed",
                                        "它依赖的“{detail}”计算失败"};
static const Text NOT_ALLOWED = {"a value is none of those allowed, which are {detail}",
                                 "某个值不在允许的范围内：{detail}"};
static const Text TYPE_UNFIT = {"“{detail}” does not have the type that is declared for it",
                                "“{detail}”不符合为其声明的类型"};

typedef struct Deciding {
    Arena *arena;
    const DmnFile *file;
    GHashTable *given;  /* Json by name: the inputs, the time and the zone */
    GHashTable *inputs; /* Value by variable, for those that the file declares */
    DmnResult *results; /* by the elements' index */
    Budget spent;       /* by all so far */
} Deciding;

/* The context of one decision's bindings. Its functions keep it. */
typedef struct Sight {
    Deciding *deciding;
    GHashTable *required; /* Value by variable */
} Sight;

Value dmn_fail(Evaluation *evaluation, Text cause, const char *detail) {
    if (!evaluation->has_failed) {
        Arena *arena = evaluation->arena;
        Json *details = params_to_json(arena, PARAMS("detail", quote_shortened(arena, detail)));
        Json *params = json_new_object(arena);
        json_put_text(arena, params, "cause", text_fill(arena, cause, details));
        error_set(evaluation->error, &DECISION_FAILED, params);
        evaluation->has_failed = true;
    }
    return NULL_VALUE;
}

Value dmn_run(Evaluation *evaluation, const Expression *expression) {
    evaluation->source = expression_source(expression);
    if (!expression_is_feel(expression)) {
        return feel_unfold(evaluation, juel_run(evaluation, expression));
    }
    return feel_evaluate_node(evaluation, feel_tree(expression), NULL);
}

bool dmn_passes(Evaluation *evaluation, const Expression *tests, Value value) {
    evaluation->source = expression_source(tests);
    return feel_spend(evaluation, 1) &&
           value_is_true(expression_is_feel(tests)
                             ? feel_passes(evaluation, feel_tree(tests), value)
                             : juel_run(evaluation, tests));
}

void dmn_require_allowed(Evaluation *evaluation, const Expression *tests, Value value) {
    if (tests && value.kind != VALUE_NULL && !dmn_passes(evaluation, tests, value)) {
        dmn_fail(evaluation, NOT_ALLOWED, expression_source(tests));
    }
}

static const Json *find_given(void *context, const char *name) {
    return g_hash_table_lookup(((Sight *)context)->deciding->given, name);
}

/* Many files read an input without requiring it, or without declaring it at all. */
static const Value *find_value(void *context, const char *name) {
    const Sight *sight = context;
    const Value *value = g_hash_table_lookup(sight->required, name);
    return value ? value : g_hash_table_lookup(sight->deciding->inputs, name);
}

static bool is_input(const DmnElement *element) {
    return !element->literal && !element->table && !element->fault;
}

/* The value conforms to the type. */
static void check_restrictions(Evaluation *evaluation, const DmnFile *file, Value value,
                               const ValueType *type) {
    if (!type || value.kind == VALUE_NULL || !feel_descend(evaluation)) {
        return;
    }
    for (const DmnRestriction *restriction = g_hash_table_lookup(file->restrictions, type);
         restriction; restriction = g_hash_table_lookup(file->restrictions, restriction->base)) {
        dmn_require_allowed(evaluation, restriction->allowed, value);
    }
    for (size_t i = 0;
         type->kind == VALUE_LIST && i < value.list.count && feel_spend(evaluation, 1); i++) {
        check_restrictions(evaluation, file, value.list.items[i], type->item);
    }
    for (size_t i = 0;
         type->kind == VALUE_CONTEXT && i < type->members.count && !evaluation->has_failed; i++) {
        const TypeMember *member = type->members.items[i];
        Value entry;
        feel_entry(evaluation, value, member->name, &entry);
        check_restrictions(evaluation, file, entry, member->type);
    }
    evaluation->depth--;
}

static Value fit_to_type(Evaluation *evaluation, const DmnFile *file, const DmnElement *element,
                         Value value) {
    Value fitted = feel_coerce(evaluation, value, element->type);
    bool is_lone_null =
        value.kind == VALUE_LIST && value.list.count == 1 && value.list.items->kind == VALUE_NULL;
    if (fitted.kind == VALUE_NULL && value.kind != VALUE_NULL && !is_lone_null) {
        return dmn_fail(evaluation, TYPE_UNFIT, element->name);
    }
    check_restrictions(evaluation, file, fitted, element->type);
    return fitted;
}

static Value compute(Evaluation *evaluation, Sight *sight, const DmnElement *element) {
    Deciding *deciding = sight->deciding;
    if (element->fault) {
        error_copy(evaluation->error, element->fault);
        evaluation->has_failed = true;
        return NULL_VALUE;
    }
    LIST_EACH (const DmnElement, required, element->requirements) {
        DmnResult *result = &deciding->results[required->index];
        if (result->has_failed && is_input(required)) {
            error_copy(evaluation->error, result->problem);
            evaluation->has_failed = true;
            return NULL_VALUE;
        }
        if (result->has_failed) {
            return dmn_fail(evaluation, REQUIREMENT_FAILED, required->name);
        }
        g_hash_table_insert(sight->required, (void *)required->variable, &result->value);
    }
    if (is_input(element)) {
        const Json *given = g_hash_table_lookup(deciding->given, element->name);
        given = given ? given : g_hash_table_lookup(deciding->given, element->variable);
        return feel_unfold(evaluation, value_at_a_glance(given, element->type));
    }
    return element->table ? dmn_run_table(evaluation, element->table).value
                          : dmn_run(evaluation, element->literal);
}

/* Each has a budget of its own, so that one that runs away does not fail the rest. All together
 * have two. */
static DmnResult *settle(Deciding *deciding, const DmnElement *element) {
    Arena *arena = deciding->arena;
    Sight *sight = ARENA_NEW(arena, Sight);
    *sight = (Sight){deciding, arena_string_map(arena)};
    Error *error = ARENA_NEW(arena, Error);
    error->arena = arena;
    Budget start = {MAX(deciding->spent.steps, BUDGET_STEPS_MAX) - BUDGET_STEPS_MAX,
                    MAX(deciding->spent.bytes, BUDGET_BYTES_MAX) - BUDGET_BYTES_MAX};
    Evaluation evaluation = {
        arena, element->name,       {find_given, sight, .find_value = find_value},
        error, .own_budget = start, .is_decision = true};
    Value value =
        fit_to_type(&evaluation, deciding->file, element, compute(&evaluation, sight, element));
    if (!is_input(element)) {
        feel_weigh(&evaluation, value);
    }
    deciding->spent.steps += MIN(evaluation.own_budget.steps - start.steps, BUDGET_STEPS_MAX);
    deciding->spent.bytes += MIN(evaluation.own_budget.bytes - start.bytes, BUDGET_BYTES_MAX);
    DmnResult *result = &deciding->results[element->index];
    *result = evaluation.has_failed ? (DmnResult){element, NULL_VALUE, true, error}
                                    : (DmnResult){element, value, false, evaluation.mistake};
    return result;
}

List dmn_evaluate(Arena *arena, const DmnFile *file, const Json *inputs, int64_t now_ms,
                  const char *zone) {
    Deciding *deciding = ARENA_NEW(arena, Deciding);
    *deciding = (Deciding){
        arena, file, arena_string_map(arena), arena_string_map(arena),
        .results = ARENA_ARRAY(arena, DmnResult, file->inputs.count + file->decisions.count)};
    JSON_EACH (input, cJSON_IsObject(inputs) ? inputs : NULL) {
        g_hash_table_insert(deciding->given, input->string, input);
    }
    g_hash_table_insert(deciding->given, EXPRESSION_NOW, json_new_integer(arena, now_ms));
    g_hash_table_insert(deciding->given, EXPRESSION_ZONE, json_new_string(arena, zone));
    LIST_EACH (const DmnElement, input, file->inputs) {
        g_hash_table_insert(deciding->inputs, (void *)input->variable,
                            &settle(deciding, input)->value);
    }
    List results = {0};
    LIST_EACH (const DmnElement, decision, file->decisions) {
        list_append(arena, &results, settle(deciding, decision));
    }
    return results;
}

bool dmn_shares_output(const DmnFile *file, const DmnColumn *output) {
    LIST_EACH (const DmnElement, input, file->inputs) {
        if (string_equals(input->variable, output->name)) {
            return false;
        }
    }
    return output->name;
}

static void remember(Evaluation *evaluation, const char *name, Value value) {
    evaluation->read_variables = feel_bind(evaluation, name, value, evaluation->read_variables);
}

static void pass_on(Evaluation *evaluation, const DmnFile *file, const DmnElement *element,
                    Value value) {
    List outputs = element->table ? element->table->outputs : (List){0};
    LIST_EACH (const DmnColumn, output, outputs) {
        if (dmn_shares_output(file, output)) {
            remember(evaluation, output->name,
                     outputs.count == 1 ? value : feel_member(evaluation, value, output->name));
        }
    }
    remember(evaluation, element->variable, value);
}

bool dmn_decide(Arena *arena, const DmnFile *file, List decisions, Bindings bindings,
                DmnOutcome *outcome, Error *error) {
    Evaluation evaluation = {arena, "", bindings, .error = error};
    LIST_EACH (const DmnElement, element, decisions) {
        if (element->fault) {
            error_copy(error, element->fault);
            return false;
        }
        *outcome = element->table
                       ? dmn_run_table(&evaluation, element->table)
                       : (DmnOutcome){dmn_run(&evaluation, element->literal), .has_result = true};
        outcome->value = fit_to_type(&evaluation, file, element, outcome->value);
        feel_weigh(&evaluation, outcome->value);
        if (evaluation.mistake && !evaluation.has_failed) {
            error_copy(error, evaluation.mistake);
        }
        if (evaluation.mistake || evaluation.has_failed) {
            error_add_context(error, (Text){"In the table “{label}”: ", "在决策表“{label}”中："},
                              PARAMS("label", element->name));
            return false;
        }
        pass_on(&evaluation, file, element, outcome->value);
    }
    return !evaluation.has_failed;
}
