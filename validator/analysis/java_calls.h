/* The parts of expressions that need Java, such as `limits.needsBoss(amount)`, and what could take
 * their place. */
#pragma once

#include "validator/analysis/expression_uses.h"

/* A name with all the members, indexes and calls that follow it. */
typedef struct CallSpan {
    const char *start;
    const char *end;
    const char *text; /* without needless spaces, so that equal calls have equal texts */
} CallSpan;

/* Of CallSpan, in order. A call among another's arguments is part of that one. */
List java_call_spans(Arena *arena, const char *source);

typedef enum CallForm {
    CALL_IS_PART,
    CALL_IS_WHOLE,   /* ${call} */
    CALL_IS_NEGATED, /* ${!call} */
} CallForm;

CallForm java_call_form(const char *source, const CallSpan *span);

typedef enum CallWay {
    WAY_FORMULA = 1 << 0, /* ${…}, which fits anywhere */
    WAY_FEEL = 1 << 1,
    WAY_RULE = 1 << 2,
    WAY_WORKER = 1 << 3,
} CallWay;

typedef struct JavaCall {
    const char *text;
    const ExpressionUse *use;
    /* Of CallWay: those that fit all its uses in the node's settings, or on all its flows out. */
    unsigned ways;
} JavaCall;

/* Of JavaCall: each once for each expression that has it. */
List java_calls_of(Arena *arena, const Node *node);
/* Such as "formula feel worker". */
const char *call_ways_text(Arena *arena, unsigned ways);

/* Where a step that asks a worker for the call's value must stand. */
typedef struct WorkerPlace {
    const Node *neighbour; /* NULL where no step could */
    bool is_after;
} WorkerPlace;

WorkerPlace java_call_worker_place(const Node *node, const ExpressionUse *use);
