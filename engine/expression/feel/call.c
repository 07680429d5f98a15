/* Calls: finding the function, and fitting the arguments to its parameters. */
#include <string.h>

#include "engine/expression/feel/functions/functions.h"

enum {
    PARAMETERS_MAX = 6,
    CALL_STEPS = 4,
};

static const Text UNKNOWN_FUNCTION = {"there is no function “{detail}”", "函数“{detail}”不存在"};
static const Text NOT_A_FUNCTION = {"a value of the type {detail} cannot be called",
                                    "{detail} 类型的值不能被调用"};
static const Text ARGUMENTS_UNFIT = {"the arguments do not fit {detail}", "参数与 {detail} 不符"};

static const FeelFunction *const TABLES[] = {
    NUMBER_FUNCTIONS, LIST_FUNCTIONS,  STATISTIC_FUNCTIONS, TEXT_FUNCTIONS,    PATTERN_FUNCTIONS,
    DATE_FUNCTIONS,   VALUE_FUNCTIONS, RANGE_FUNCTIONS,     CONTEXT_FUNCTIONS, MONEY_FUNCTIONS,
};

/* By ValueKind. */
static const char *const TYPE_WORDS[] = {"null",    "boolean", "number",   "string", "date",
                                         "time",    "moment",  "duration", "months", "list",
                                         "context", "range",   "function", "any"};

typedef struct Arguments {
    const Value *values;
    size_t count;
    FeelNode *const *nodes; /* which have their names; NULL if they have none */
} Arguments;

typedef struct Parameter {
    const char *name;
    size_t name_length;
    ValueKind kind;
    bool is_optional;
    bool gathers;
} Parameter;

/* From the worst to the best. */
typedef enum Fit {
    FIT_NONE,
    FIT_BUT_NULL,
    FIT_CONVERTED,
    FIT_EXACT,
} Fit;

static const FeelFunction *find_row(const FeelFunction *table, const char *name) {
    while (table && table->name && strcmp(table->name, name) != 0) {
        table++;
    }
    return table && table->name ? table : NULL;
}

const FeelFunction *feel_built_in(const char *name) {
    const FeelFunction *row = NULL;
    for (size_t i = 0; !row && i < G_N_ELEMENTS(TABLES); i++) {
        row = find_row(TABLES[i], name);
    }
    return row;
}

Value feel_built_in_value(Arena *arena, const char *name) {
    if (!feel_built_in(name)) {
        return NULL_VALUE;
    }
    Closure *closure = ARENA_NEW(arena, Closure);
    closure->built_in = feel_built_in(name);
    return (Value){VALUE_FUNCTION, .function = closure};
}

static size_t read_parameters(const char *text, Parameter parameters[PARAMETERS_MAX]) {
    size_t count = 0;
    for (; *text; text += strspn(text, "?., ")) {
        g_assert(count < PARAMETERS_MAX);
        Parameter *parameter = &parameters[count++];
        *parameter = (Parameter){text, .name_length = strcspn(text, ":")};
        text += parameter->name_length + 1;
        while (parameter->kind < VALUE_ANY &&
               !(*text == *TYPE_WORDS[parameter->kind] &&
                 g_str_has_prefix(text, TYPE_WORDS[parameter->kind]))) {
            parameter->kind++;
        }
        text += strcspn(text, "?.,");
        parameter->is_optional = *text == '?';
        parameter->gathers = *text == '.';
    }
    return count;
}

static Fit fit_value(Evaluation *evaluation, ValueKind kind, Value *value) {
    if (kind == VALUE_ANY || kind == value->kind) {
        return FIT_EXACT;
    }
    if (value->kind == VALUE_NULL) {
        return FIT_BUT_NULL;
    }
    if (kind == VALUE_LIST) {
        Values one = feel_items(evaluation, *value);
        *value = value_of_list(one.items, one.count);
    } else if (value->kind == VALUE_LIST && value->list.count == 1) {
        *value = value->list.items[0];
    }
    /* JSON has no dates, so text that came in it may be one that nothing has declared. */
    if (value->kind == VALUE_STRING && value->json && kind >= VALUE_DATE && kind <= VALUE_MONTHS &&
        feel_spend_on_text(evaluation, value->string)) {
        *value = feel_unfold(evaluation, value_at_a_glance(value->json, value_type_of(kind)));
    }
    if (value_has_day(*value) && kind != value->kind &&
        (kind == VALUE_DATE || kind == VALUE_DATE_TIME)) {
        *value = (Value){kind, .moment = {.day = value->moment.day}};
    }
    return kind == value->kind ? FIT_CONVERTED : FIT_NONE;
}

/* The arguments from `first` on, as one list. A lone parameter also takes them as a list. */
static Fit gather(Evaluation *evaluation, const Parameter *parameter, Arguments arguments,
                  size_t first, Value *list) {
    *list = value_of_list(arguments.values + first, arguments.count - first);
    if (arguments.count == 1 && first == 0 && parameter->kind != VALUE_LIST) {
        if (arguments.values->kind == VALUE_NULL) {
            return FIT_BUT_NULL;
        }
        *list = arguments.values->kind == VALUE_LIST ? *arguments.values : *list;
    }
    Fit fit = feel_spend(evaluation, list->list.count) ? FIT_EXACT : FIT_NONE;
    for (size_t i = 0; i < list->list.count && fit != FIT_NONE; i++) {
        ValueKind kind = list->list.items[i].kind;
        if (parameter->kind != VALUE_ANY && kind != parameter->kind) {
            fit = kind == VALUE_NULL ? FIT_BUT_NULL : FIT_NONE;
        }
    }
    return fit;
}

/* Which argument is for the parameter at `place`. Their count, or more, if none is. */
static size_t find_argument(Arguments arguments, const char *name, size_t length, size_t place) {
    if (!arguments.nodes) {
        return place;
    }
    size_t index = 0;
    while (index < arguments.count && (strncmp(arguments.nodes[index]->label, name, length) != 0 ||
                                       arguments.nodes[index]->label[length])) {
        index++;
    }
    return index;
}

static Fit fit_row(Evaluation *evaluation, const FeelFunction *row, Arguments arguments,
                   Value fitted[PARAMETERS_MAX]) {
    Parameter parameters[PARAMETERS_MAX];
    size_t count = read_parameters(row->parameters, parameters);
    size_t used = 0;
    memset(fitted, 0, PARAMETERS_MAX * sizeof(Value));
    Fit worst = feel_spend(evaluation, CALL_STEPS) ? FIT_EXACT : FIT_NONE;
    for (size_t i = 0; i < count; i++) {
        const Parameter *parameter = &parameters[i];
        size_t index = find_argument(arguments, parameter->name, parameter->name_length, i);
        Fit fit = parameter->is_optional ? FIT_EXACT : FIT_NONE;
        fitted[i] = index < arguments.count ? arguments.values[index] : NULL_VALUE;
        used += index < arguments.count;
        if (index < arguments.count && parameter->gathers) {
            Arguments rest = arguments;
            rest.count = arguments.nodes ? index + 1 : arguments.count;
            fit = gather(evaluation, parameter, rest, index, &fitted[i]);
            used += rest.count - index - 1;
        } else if (index < arguments.count &&
                   (fitted[i].kind != VALUE_NULL || !parameter->is_optional)) {
            fit = fit_value(evaluation, parameter->kind, &fitted[i]);
        }
        worst = MIN(worst, fit);
    }
    return used == arguments.count ? worst : FIT_NONE;
}

static Value refuse_arguments(Evaluation *evaluation, const FeelFunction *row) {
    if (evaluation->mistake) {
        return NULL_VALUE;
    }
    return feel_mistake(evaluation, ARGUMENTS_UNFIT,
                        arena_printf(evaluation->arena, "%s(%s)", row->name, row->parameters));
}

/* Of the rows that begin at `first` and share its name, the one that fits best. */
static Value call_rows(Evaluation *evaluation, const FeelFunction *first, Arguments arguments) {
    Value fitted[PARAMETERS_MAX] = {0};
    const FeelFunction *best = NULL;
    Fit best_fit = FIT_NONE;
    for (const FeelFunction *row = first;
         best_fit != FIT_EXACT && string_equals(row->name, first->name); row++) {
        Fit fit = fit_row(evaluation, row, arguments, fitted);
        best = fit > best_fit ? row : best;
        best_fit = MAX(fit, best_fit);
    }
    if (best_fit <= FIT_BUT_NULL) {
        return best_fit == FIT_NONE ? refuse_arguments(evaluation, first) : NULL_VALUE;
    }
    if (best_fit != FIT_EXACT) {
        fit_row(evaluation, best, arguments, fitted);
    }
    for (size_t i = 0; i < PARAMETERS_MAX; i++) {
        if (fitted[i].kind == VALUE_STRING) {
            feel_spend_on_text(evaluation, fitted[i].string);
        }
    }
    FeelCall call = {evaluation, evaluation->arena, evaluation->bindings.context, best,
                     fitted,     arguments.count};
    if (!feel_descend(evaluation)) {
        return NULL_VALUE;
    }
    Value result = best->invoke(&call);
    evaluation->depth--;
    return result;
}

static Value call_closure(Evaluation *evaluation, const Closure *closure, Arguments arguments) {
    size_t count = closure->node->parts.count - 1;
    const Scope *scope = closure->scope;
    Scope few[PARAMETERS_MAX / 2];
    size_t used = 0;
    feel_spend(evaluation, arguments.nodes ? count * arguments.count : count);
    for (size_t i = 0; i < count && !evaluation->has_failed; i++) {
        const FeelNode *parameter = feel_part(closure->node, i);
        size_t index = find_argument(arguments, parameter->name, strlen(parameter->name), i);
        Value given = index < arguments.count ? arguments.values[index] : NULL_VALUE;
        Value value = feel_coerce(evaluation, given, parameter->type);
        if (value.kind == VALUE_NULL && given.kind != VALUE_NULL) {
            return NULL_VALUE;
        }
        used += index < arguments.count;
        if (i < G_N_ELEMENTS(few)) {
            few[i] = (Scope){parameter->name, value, scope};
        }
        scope =
            i < G_N_ELEMENTS(few) ? &few[i] : feel_bind(evaluation, parameter->name, value, scope);
    }
    if (used != arguments.count || (!arguments.nodes && used != count)) {
        return feel_mistake(evaluation, ARGUMENTS_UNFIT, "function");
    }
    /* One decision's function reads that decision's variables, wherever it is called. */
    void *context = evaluation->bindings.context;
    const Scope *read_variables = evaluation->read_variables;
    bool is_foreign = closure->context != context;
    if (is_foreign) {
        evaluation->bindings.context = closure->context;
        evaluation->read_variables = NULL;
    }
    Value result = feel_evaluate_node(evaluation, list_last(closure->node->parts), scope);
    if (is_foreign) {
        evaluation->bindings.context = context;
        evaluation->read_variables = read_variables;
    }
    return result;
}

static Value call_value(Evaluation *evaluation, Value function, Arguments arguments) {
    if (function.kind != VALUE_FUNCTION) {
        return feel_mistake(evaluation, NOT_A_FUNCTION, value_kind_name(function.kind));
    }
    return function.function->built_in
               ? call_rows(evaluation, function.function->built_in, arguments)
               : call_closure(evaluation, function.function, arguments);
}

Value feel_apply(Evaluation *evaluation, Value function, Values arguments) {
    return call_value(evaluation, function, (Arguments){arguments.items, arguments.count, NULL});
}

static Value call_by_name(Evaluation *evaluation, const FeelNode *node, Arguments arguments) {
    const Bindings *bindings = &evaluation->bindings;
    const Value *ready =
        bindings->find_value ? bindings->find_value(bindings->context, node->name) : NULL;
    if (ready && ready->kind == VALUE_FUNCTION) {
        return call_value(evaluation, *ready, arguments);
    }
    const FeelFunction *row =
        node->built_in ? node->built_in : find_row(bindings->functions, node->name);
    return row ? call_rows(evaluation, row, arguments)
               : feel_mistake(evaluation, UNKNOWN_FUNCTION, node->name);
}

static Value call_expression(Evaluation *evaluation, const FeelNode *callee, const Scope *scope,
                             Arguments arguments) {
    Value function = feel_evaluate_node(evaluation, callee, scope);
    /* In `for date in dates return date(…)` the function is still the built-in one. */
    bool is_shadowed = function.kind != VALUE_FUNCTION && callee->kind == FEEL_LOCAL &&
                       feel_spend(evaluation, POWER_STEPS) && feel_built_in(callee->name);
    return is_shadowed ? call_rows(evaluation, feel_built_in(callee->name), arguments)
                       : call_value(evaluation, function, arguments);
}

Value feel_call(Evaluation *evaluation, const FeelNode *node, const Scope *scope) {
    size_t first = node->kind == FEEL_APPLY;
    size_t count = node->parts.count - first;
    /* No function keeps the list that its arguments are gathered in, so a few lie on the stack. */
    Value few[PARAMETERS_MAX / 2];
    Value *values =
        count <= G_N_ELEMENTS(few) ? few : feel_allocate(evaluation, count * sizeof(Value));
    if (!values) {
        return NULL_VALUE;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = feel_evaluate_node(evaluation, feel_part(node, first + i), scope);
    }
    bool has_names = count > 0 && feel_part(node, first)->label;
    Arguments arguments = {values, count,
                           has_names ? (FeelNode *const *)node->parts.items + first : NULL};
    return node->kind == FEEL_CALL
               ? call_by_name(evaluation, node, arguments)
               : call_expression(evaluation, feel_part(node, 0), scope, arguments);
}
