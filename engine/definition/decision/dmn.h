/* DMN files, of the versions 1.1 to 1.5: decisions that are a literal expression or a decision
 * table, with the inputs and other decisions that they require. A file is read once, and may then
 * be evaluated by many threads. */
#pragma once

#include "engine/expression/feel/feel.h"

enum {
    DMN_BYTES_MAX = 4 * 1024 * 1024,
};

typedef enum HitPolicy {
    HIT_UNIQUE,
    HIT_ANY,
    HIT_FIRST,
    HIT_PRIORITY,
    /* Those below give a list, unless it is aggregated. */
    HIT_RULE_ORDER,
    HIT_OUTPUT_ORDER,
    HIT_COLLECT,
} HitPolicy;

typedef enum Aggregation {
    AGGREGATION_NONE,
    AGGREGATION_SUM,
    AGGREGATION_MIN,
    AGGREGATION_MAX,
    AGGREGATION_COUNT,
} Aggregation;

typedef struct DmnColumn {
    const char *name;  /* of an output; NULL is allowed where it is the only one */
    const char *label; /* may be NULL */
    const ValueType *type;
    const Expression *expression; /* an input's value, or an output's default; may be NULL */
    const Expression *allowed;    /* unary tests, in the order of priority; may be NULL */
} DmnColumn;

/* Lists of Expression, with one for each column. */
typedef struct DmnRule {
    List tests;
    List outputs;
} DmnRule;

typedef struct DmnTable {
    HitPolicy hit_policy;
    Aggregation aggregation;
    List inputs; /* of DmnColumn */
    List outputs;
    List rules;
} DmnTable;

/* A decision, or an input, which has only the first four members and an id. */
typedef struct DmnElement {
    const char *name;
    const char *variable; /* by which expressions know it */
    size_t index;         /* among all elements of the file */
    const ValueType *type;
    List requirements; /* of DmnElement */
    const Expression *literal;
    const DmnTable *table;
    const char *id;     /* or else its name */
    const Error *fault; /* why it cannot be evaluated, or NULL */
} DmnElement;

/* What an item definition says beyond its ValueType. */
typedef struct DmnRestriction {
    const ValueType *base;     /* the type that it narrows, or NULL */
    const Expression *allowed; /* unary tests, or NULL */
} DmnRestriction;

typedef struct DmnFile {
    List inputs;              /* of DmnElement */
    List decisions;           /* the same, each after those that it requires */
    GHashTable *restrictions; /* DmnRestriction by ValueType */
} DmnFile;

/* Fails with `xml_invalid`, `model_too_large` or `decision_invalid` only for what is wrong with the
 * whole file. A fault of one decision stays with it. */
const DmnFile *dmn_read(Arena *arena, const char *bytes, size_t length, Error *error);
/* The same for text that is UTF-8, whatever encoding it still declares. */
const DmnFile *dmn_read_text(Arena *arena, const char *text, Error *error);

typedef struct DmnResult {
    const DmnElement *element;
    Value value;
    bool has_failed;      /* it is null, and so are the decisions that require it */
    const Error *problem; /* why; or else its first mistake; or NULL */
} DmnResult;

/* A DmnResult for each of the file's decisions. `inputs` has the input data by name, where dates,
 * times and durations are ISO text. `zone`, which may be NULL, is for now() and today(). */
List dmn_evaluate(Arena *arena, const DmnFile *file, const Json *inputs, int64_t now_ms,
                  const char *zone);

typedef struct DmnOutcome {
    Value value;
    bool has_result; /* false for a table with no hit and no default */
    size_t *rules;   /* the numbers of those that gave it, from 1 */
    size_t rule_count;
} DmnOutcome;

/* As in Camunda and Flowable, later decisions know a table's output by its own name too, unless an
 * input of the file has that name. */
bool dmn_shares_output(const DmnFile *file, const DmnColumn *output);
/* Evaluates `decisions` in turn over a process's variables, and gives the last one's outcome. A
 * mistake, such as comparing text with a number, is a failure here: it would pick another rule. */
bool dmn_decide(Arena *arena, const DmnFile *file, List decisions, Bindings bindings,
                DmnOutcome *outcome, Error *error);
