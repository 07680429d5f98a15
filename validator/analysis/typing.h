/* What the record's types say of an expression, with no data. What is not known raises no doubt. */
#pragma once

#include "engine/definition/form/record.h"
#include "engine/expression/feel/tree.h"

enum {
    DOUBTS_MAX = 50,       /* of one expression */
    SUGGESTIONS_MAX = 300, /* of one process, since each is compared with every name */
};

typedef struct Typing {
    Arena *arena;
    const Record *record;
    GHashTable *formula_types; /* by RecordField, of formulas that declare none */
    GHashTable *operations;    /* what the evaluator makes of an operator and two kinds */
    int suggestion_count;
} Typing;

typedef enum DoubtKind {
    DOUBT_VARIABLE, /* `text` is no field, but something else may provide it */
    DOUBT_MEMBER,   /* `text` is no part of what stands before it */
    DOUBT_FUNCTION, /* `text` is no function */
    DOUBT_OPERANDS, /* `text` joins `found` with `wanted` */
    DOUBT_VALUE,    /* `text` is `found`, where `wanted` is needed */
    DOUBT_OPTION,   /* `text` is no option of `field` */
} DoubtKind;

typedef struct Doubt {
    DoubtKind kind;
    const char *text;
    ValueKind found;
    ValueKind wanted;
    const RecordField *field;
    const char *meant;     /* the name, option or constant that was probably meant, or NULL */
    const char *corrected; /* the whole expression with that in its place, or NULL */
} Doubt;

typedef struct Reading {
    ValueKind result; /* VALUE_ANY if it is not known */
    List doubts;
    List fields;  /* of RecordField: those that it reads */
    List guarded; /* those of them that it tests for being empty */
} Reading;

Typing *typing_new(Arena *arena, const Record *record);
/* `rule` is the form's rule that holds it, or NULL. JUEL converts types as it goes, so of that only
 * comparisons with constants are judged. */
Reading typing_read(Typing *typing, const Expression *expression, const FormRule *rule);

/* typing_feel.c and typing_juel.c */
Reading typing_read_feel(Typing *typing, const Expression *expression, const FormRule *rule);
Reading typing_read_juel(Typing *typing, const Expression *expression);

/* For those two: */
/* NULL if it is not known. */
const ValueType *typing_of_field(const Typing *typing, const RecordField *field);
/* False if FEEL takes `a SIGN b` for a mistake. */
bool typing_operation(Typing *typing, const char *sign, ValueKind left, ValueKind right,
                      ValueKind *result);
/* The nearest of the members of `contexts`, which are ValueTypes. May be NULL. */
const char *typing_suggest(Typing *typing, const char *name, List contexts);
Doubt *reading_doubt(Arena *arena, Reading *reading, Doubt doubt);

/* Whether people may leave it without an answer. An empty list or box is an answer, and a field
 * that is required at times is empty on purpose. */
bool field_is_optional(const RecordField *field);
/* Of Json: a choice's options. Empty if it has none, or they are worked out from data. */
List fixed_options(Arena *arena, const RecordField *field);
/* False if `constant` is no option of a field that has some. `meant` then gets the option of that
 * label or of a near spelling, or NULL. A loose match takes 1 for "1". */
bool field_offers(Arena *arena, const RecordField *field, const Json *constant, bool is_loose,
                  const Json **meant);
/* `source` with another name wherever it has that one, outside its texts. */
const char *with_name_replaced(Arena *arena, const char *source, const char *name,
                               const char *other, bool is_member);
