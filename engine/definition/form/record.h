/* A process's record: the union of its forms' fields, with their types, and the order in which
 * they are computed. */
#pragma once

#include "engine/definition/form/form.h"

typedef struct RecordField {
    const char *name;     /* `lines.price` */
    const char *variable; /* `lines` */
    /* The one that gives its kind, label and rules: a formula, or else the first editable one. */
    const FormField *definition;
    List definitions; /* of FormField: all of that name */
    const struct RecordField *list;
    const ValueType *type; /* for a column, that of one cell */
    List reads;            /* the paths that its formula, default and hiding conditions read */
    bool is_circular;      /* its formula needs its own result, and gives null */
} RecordField;

typedef struct Record {
    List forms;  /* the start's first */
    List fields; /* of RecordField, each list before its columns */
    GHashTable *by_name;
    GHashTable *types; /* by variable */
    const ValueType *type;
    /* Those that are computed, have a default or can be hidden, each after what it reads. */
    List order;
    List formula_order; /* the formulas alone, if a field is hidden by what is made from it */
    const Form *form;   /* all the fields in one, each as its `definition` has it */
} Record;

/* It completes the forms, with ids and the `reads` of their rules. NULL if there are none, which
 * the functions below accept. */
const Record *record_of_forms(Arena *arena, List forms);
const RecordField *record_find(const Record *record, const char *name);
bool record_computes(const Record *record, const char *name);
/* NULL for a variable that is no field. */
const ValueType *record_type_of(const Record *record, const char *variable);
/* Whether it counts for hiding: one that only shows the value does not, if another sets it. */
bool record_field_is_set_by(const RecordField *field, const FormField *definition);

/* The paths from the record's top that FEEL reads, inside a line of `list`, which may be NULL. An
 * end of `.#` stands for the number of lines. */
List record_reads(Arena *arena, const Record *record, const FormField *list,
                  const Expression *expression);
/* A copy of the record's components in one form. `own`, which may be NULL, is there whole. */
Form *record_join_forms(Arena *arena, const Record *record, const Form *own);
/* Fills in `order`, `formula_order` and `is_circular`. */
void record_put_in_order(Arena *arena, Record *record);
