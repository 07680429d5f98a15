#include "backend/store/excerpts.h"

#include "backend/platform/support/ids.h"
#include "engine/state/excerpt.h"

enum {
    /* A request is kept in parts once it is above both. The first never falls. */
    WIDE_NUMBERS = 200,
    WIDE_BYTES = 8 * 1024,
    WHOLE = -1,
};

static void add_wanted_parts(Sql *sql, const Excerpt *excerpt) {
    sql_add(sql, " OR e.instance_id = %ld AND e.part IN (0", excerpt->id);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, excerpt->wanted);
    for (void *number; g_hash_table_iter_next(&iterator, &number, NULL);) {
        sql_add(sql, ",%d", document_part_of(GPOINTER_TO_INT(number)));
    }
    sql_add(sql, ")");
}

static void add_ids(Sql *sql, List excerpts) {
    LIST_EACH (const Excerpt, excerpt, excerpts) {
        sql_add(sql, excerpt == list_first(excerpts) ? "(%ld" : ",%ld", excerpt->id);
    }
    sql_add(sql, ")");
}

/* Finds those that are running, and are not kept in parts. */
static Sql *ordinary_query(Arena *arena, List excerpts) {
    /* The document comes from a second look at the row, since InnoDB loads it before any WHERE. */
    Sql *sql =
        sql_of(arena,
               "SELECT w.id, %d AS part, w.document FROM ru_instance i LEFT JOIN " PRESENT_HEAD
               " STRAIGHT_JOIN ru_instance w ON w.id = IF(h.part IS NULL, i.id, NULL)"
               " WHERE i.id IN ",
               WHOLE);
    add_ids(sql, excerpts);
    return sql;
}

/* One statement, so that a request which changes its form meanwhile is still found. */
static Sql *full_query(Arena *arena, List excerpts) {
    Sql *sql = ordinary_query(arena, excerpts);
    sql_add(sql, " UNION ALL SELECT id, %d, document FROM hi_instance WHERE id IN ", WHOLE);
    add_ids(sql, excerpts);
    sql_add(sql,
            " UNION ALL SELECT i.id, e.part, e.document FROM ru_excerpt e FORCE INDEX (PRIMARY)"
            " STRAIGHT_JOIN ru_instance i ON i.id = e.instance_id STRAIGHT_JOIN " PRESENT_HEAD
            " WHERE FALSE");
    LIST_EACH (const Excerpt, excerpt, excerpts) {
        add_wanted_parts(sql, excerpt);
    }
    return sql;
}

static void read_excerpt(Arena *arena, Excerpt *excerpt, List rows) {
    const char *head = NULL;
    List texts = {0};
    LIST_EACH (const Row, row, rows) {
        const char *text = row_text(row, "document");
        excerpt->is_found = true;
        if (row_integer(row, "part") == WHOLE) {
            excerpt->document = document_excerpt(arena, text, excerpt->wanted);
        } else if (row_integer(row, "part") == 0) {
            head = text;
        } else {
            list_append(arena, &texts, text);
        }
    }
    if (head) {
        excerpt->document = document_join(arena, head, texts);
    }
}

/* Returns those that it did not find. */
static List take_rows(Arena *arena, List excerpts, const Result *result) {
    GHashTable *by_id = arena_string_map(arena);
    LIST_EACH (const Row, row, result->rows) {
        List *rows = g_hash_table_lookup(by_id, row_text(row, "id"));
        if (!rows) {
            rows = ARENA_NEW(arena, List);
            g_hash_table_insert(by_id, (char *)row_text(row, "id"), rows);
        }
        list_append(arena, rows, row);
    }
    List missing = {0};
    LIST_EACH (Excerpt, excerpt, excerpts) {
        const List *rows = g_hash_table_lookup(by_id, id_format(arena, excerpt->id));
        if (rows) {
            read_excerpt(arena, excerpt, *rows);
        } else {
            list_append(arena, &missing, excerpt);
        }
    }
    return missing;
}

bool excerpts_read(Work *work, List excerpts, Error *error) {
    Arena *arena = work->arena;
    const Result *result = work_read(work, ordinary_query(arena, excerpts), error);
    List others = result ? take_rows(arena, excerpts, result) : (List){0};
    if (others.count && (result = work_read(work, full_query(arena, others), error))) {
        take_rows(arena, others, result);
    }
    return result;
}

ExcerptRows excerpt_rows_new(void) {
    return (ExcerptRows){
        .parts = {.head = "INSERT INTO ru_excerpt (instance_id, part, seal, document) VALUES",
                  .tail = "ON DUPLICATE KEY UPDATE seal = VALUES(seal),"
                          " document = VALUES(document)"},
        .obsolete = {.head = DELETE_BY_KEY("ru_excerpt")}};
}

/* The parts of a request that has shrunk stay until its end, under a seal that no longer counts. */
void excerpt_rows_add(Arena *arena, ExcerptRows *rows, const StoredInstance *stored,
                      const Json *document, size_t bytes, const char *seal) {
    bool has_ended = instance_has_ended(stored->instance);
    if (stored->instance->last_number <= WIDE_NUMBERS || stored->had_ended ||
        (!has_ended && bytes <= WIDE_BYTES)) {
        return;
    }
    Sql *obsolete = sql_pick(arena, &rows->obsolete);
    sql_add(obsolete, "instance_id=%ld AND part NOT IN (%d", stored->id, WHOLE);
    Arena *scratch = arena_new();
    LIST_EACH (const DocumentPart, part,
               has_ended ? (List){0} : document_split(scratch, document)) {
        Arena *for_text = arena_new();
        sql_add(obsolete, ",%d", part->number);
        sql_add(sql_row(arena, &rows->parts), "(%ld,%d,%s,%s)", stored->id, part->number,
                part->number ? NULL : seal, json_print(for_text, part->content));
        arena_free(for_text);
    }
    arena_free(scratch);
    sql_add(obsolete, ")");
}

void excerpt_rows_append(Sql *sql, const ExcerptRows *rows) {
    sql_append_picks(sql, &rows->obsolete);
    sql_append_rows(sql, &rows->parts);
}
