#include "backend/store/writes.h"

Sql *sql_pick(Arena *arena, SqlPicks *picks) {
    if (picks->conditions) {
        sql_add(picks->conditions, " OR ");
    } else {
        picks->conditions = sql_new(arena);
    }
    return picks->conditions;
}

void sql_pick_record(Arena *arena, SqlPicks *picks, int64_t instance_id, Number number) {
    sql_add(sql_pick(arena, picks), "instance_id=%ld AND number=%d", instance_id, number);
}

void sql_append_picks(Sql *sql, const SqlPicks *picks) {
    sql_append_rows(sql, &(SqlRows){.head = picks->head, .values = picks->conditions});
}
