/* What the parts of FEEL's evaluator share, also with decision tables.
 *
 * Whatever can grow with the data is charged to the budget before it is done. A list can hold the
 * same list many times, so even a walk over a value is charged, item by item. */
#pragma once

#include "engine/expression/evaluation.h"
#include "engine/expression/feel/tree.h"
#include "engine/expression/temporal.h"

enum {
    ZONE_STEPS = 2000,   /* to read a time zone's file */
    OWN_ZONE_STEPS = 20, /* for that of the bindings, which is kept */
    POWER_STEPS = 100,
};

/* A name that the expression binds. With no name, it stands for all entries of a filter's item. */
typedef struct Scope {
    const char *name;
    Value value;
    const struct Scope *outer;
} Scope;

/* `< 5` is a bound, and has only the one end that it names. */
struct Interval {
    Value start;
    Value end;
    bool includes_start;
    bool includes_end;
    bool is_bound;
    Relation relation; /* of a bound */
};

/* Either a built-in function, or a FEEL_FUNCTION with what was in scope there. */
struct Closure {
    const FeelFunction *built_in;
    const FeelNode *node;
    const Scope *scope;
    void *context; /* that of the bindings there */
};

/* A list that is being made. Begin with `Collector collector = {.evaluation = evaluation}`. */
typedef struct Collector {
    Evaluation *evaluation;
    Value *items;
    size_t count;
    size_t capacity;
} Collector;

/* A context that is being made, in which a key that comes again takes the earlier one's place. */
typedef struct ContextMaker {
    Collector values;
    List keys;
} ContextMaker;

/* spending.c. Each is false or NULL once the evaluation has failed. */
Budget *feel_budget(Evaluation *evaluation);
bool feel_spend(Evaluation *evaluation, size_t steps);
bool feel_spend_on_text(Evaluation *evaluation, const char *text);
bool feel_reserve(Evaluation *evaluation, size_t bytes);
void *feel_allocate(Evaluation *evaluation, size_t bytes);
/* Before recursion, which it also charges a step for. Lower `depth` on the way out. */
bool feel_descend(Evaluation *evaluation);
/* Charges for turning a result into JSON. */
void feel_weigh(Evaluation *evaluation, Value value);
/* Notes the first mistake, and gives null. */
Value feel_mistake(Evaluation *evaluation, Text cause, const char *detail);
/* Null, with a mistake unless one of the two is null. `cause` gets their types as {detail}. */
Value feel_mismatch(Evaluation *evaluation, Text cause, Value left, Value right);

/* containers.c */
void collector_add(Collector *collector, Value item);
void collector_add_all(Collector *collector, Values items);
Value collector_list(const Collector *collector);
void context_maker_put(ContextMaker *maker, const char *key, Value value);
Value context_maker_finish(const ContextMaker *maker);
/* A list of this one item, unless it is a list. */
Values feel_items(Evaluation *evaluation, Value value);
/* Gives a value that was read at a glance its items. */
Value feel_unfold(Evaluation *evaluation, Value value);
bool feel_entry(Evaluation *evaluation, Value context, const char *key, Value *entry);
Entries feel_entries(Evaluation *evaluation, Value context);
/* A copy of the text, charged for. */
Value feel_text(Evaluation *evaluation, const char *text, size_t length);

/* evaluate.c and loops.c */
Value feel_evaluate_node(Evaluation *evaluation, const FeelNode *node, const Scope *scope);
/* Whether `input` passes the root of unary tests. */
Value feel_passes(Evaluation *evaluation, const FeelNode *tests, Value input);
/* Null, with a mistake, for what is neither a boolean nor null. */
Value feel_truth(Evaluation *evaluation, Value value);
/* NULL once the evaluation has failed. */
Scope *feel_bind(Evaluation *evaluation, const char *name, Value value, const Scope *outer);
Value feel_loop(Evaluation *evaluation, const FeelNode *node, const Scope *scope);
Value feel_filter(Evaluation *evaluation, const FeelNode *node, const Scope *scope);

/* operators: compare.c, arithmetic.c, members.c, types.c. A truth is true, false or null. */
Value feel_equal(Evaluation *evaluation, Value left, Value right);
/* Equal, where values of two types merely differ. */
bool feel_same(Evaluation *evaluation, Value left, Value right);
/* False if they have no order. */
bool feel_order(Evaluation *evaluation, Value left, Value right, int *order);
Value feel_compare(Evaluation *evaluation, Relation relation, Value left, Value right);
Value feel_both(Value left, Value right);
Value feel_either(Value left, Value right);
Value feel_not(Value truth);
/* Whether `input` is the value, or lies in the range or the list. */
Value feel_is_in(Evaluation *evaluation, Value input, Value test);
/* Brings two dates or times to where their instants can be compared. False, in a decision, if only
 * one has an offset. */
bool feel_align(Evaluation *evaluation, Value *left, Value *right);
Value feel_arithmetic(Evaluation *evaluation, FeelKind operation, Value left, Value right);
Value feel_negate(Evaluation *evaluation, Value value);
/* Null, with a mistake, unless it is finite. */
Value feel_number(Evaluation *evaluation, Numeric number);
Value feel_member(Evaluation *evaluation, Value base, const char *name);
/* Null is of every type. */
bool feel_conforms(Evaluation *evaluation, Value value, const ValueType *type);
/* The value, if need be put into a list or taken out of one. Else null, with a mistake. */
Value feel_coerce(Evaluation *evaluation, Value value, const ValueType *type);

/* call.c */
Value feel_call(Evaluation *evaluation, const FeelNode *node, const Scope *scope);
Value feel_apply(Evaluation *evaluation, Value function, Values arguments);
/* Null if there is none of that name. */
Value feel_built_in_value(Arena *arena, const char *name);

static inline bool value_is_true(Value value) {
    return value.kind == VALUE_BOOLEAN && value.boolean;
}

static inline bool value_is_false(Value value) {
    return value.kind == VALUE_BOOLEAN && !value.boolean;
}
