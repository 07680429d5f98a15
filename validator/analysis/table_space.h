/* A decision table as regions in a space. The constants of a column cut its values into pieces on
 * which every cell answers alike, so one sample stands for each piece. The cells are tried on the
 * samples by the evaluator that serves requests. */
#pragma once

#include "engine/definition/form/record.h"
#include "engine/definition/model/decisions.h"

/* The samples of an axis from `from` on, and before `to`. */
typedef struct Span {
    size_t from;
    size_t to;
} Span;

/* In order, and apart from each other. */
typedef struct Spans {
    Span *items;
    size_t count;
} Spans;

/* The columns that test one input. Its samples are those in order, then perhaps a text that no cell
 * names, then perhaps null. */
typedef struct Axis {
    const DmnColumn *column;  /* the first */
    const RecordField *field; /* NULL unless the input is just a field */
    ValueKind kind;
    Value *samples;
    size_t ordered_count;
    size_t count;
    size_t expected_count; /* without null, unless the field is known to be optional */
} Axis;

typedef struct Region {
    size_t number; /* of its rule, from 1 */
    const DmnRule *rule;
    Spans *cells; /* by axis */
    /* Otherwise some cell is more than a test against constants, and is taken to pass all. */
    bool is_exact;
    const Axis *misfit; /* one on which it names a value of another type, or NULL */
} Region;

typedef struct TableSpace {
    Arena *arena;
    List axes;
    List regions;
    int64_t *work_left; /* shared by a process's tables. Below 0, what is found still holds */
} TableSpace;

TableSpace table_space(Arena *arena, const DmnTable *table, const Record *record,
                       int64_t *work_left);

/* table_search.c. A point has the index of a sample for each axis. */
/* If they do, `point` gets one that lies in both. */
bool regions_meet(const TableSpace *space, const Region *one, const Region *other, size_t *point);
/* Points in none of `regions`, at most `count_max`: inside `within`, or with NULL among the values
 * that are expected. Finding none proves nothing once the work has run out. */
List points_outside(const TableSpace *space, List regions, const Region *within, size_t count_max);
