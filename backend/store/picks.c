#include "backend/store/writes.h"

Sql *sql_pick(Arena *arena, SqlPicks *picks) {
    picks->listed_instance = 0;
    if (picks->conditions) {
        sql_add(picks->conditions, " OR ");
    } else {
        picks->conditions = sql_new(arena);
    }
    return picks->conditions;
}

/* MariaDB tries each row against each OR, but searches a list by halves. */
void sql_pick_record(Arena *arena, SqlPicks *picks, int64_t instance_id, Number number) {
    if (picks->listed_instance == instance_id) {
        GString *text = picks->conditions->text;
        g_string_truncate(text, text->len - 1);
        sql_add(picks->conditions, ",%d)", number);
        return;
    }
    sql_add(sql_pick(arena, picks), "instance_id=%ld AND number IN (%d)", instance_id, number);
    picks->listed_instance = instance_id;
}

void sql_append_picks(Sql *sql, const SqlPicks *picks) {
    sql_append_rows(sql, &(SqlRows){.head = picks->head, .values = picks->conditions});
}
