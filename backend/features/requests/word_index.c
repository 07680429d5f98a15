#include "backend/features/requests/word_index.h"

#include "backend/platform/query/filter.h"
#include "backend/platform/support/ids.h"
#include "backend/store/index/terms.h"

enum {
    PROBES_FOR_A_WORD_MAX = 6
};

/* Stands after whatever may follow a term's beginning. */
#define LAST_CHARACTER "\xf4\x8f\xbf\xbf"

static void add_term_range(Sql *sql, const char *tenant, const char *term) {
    sql_add(sql,
            " FROM hi_term FORCE INDEX (by_term) WHERE scope = %d"
            " AND (term = %s OR term BETWEEN %s AND %s) LIMIT %d",
            terms_scope(tenant), TERM_ANY, term,
            arena_printf(sql->arena, "%s" LAST_CHARACTER, term), CANDIDATES_MAX + 1);
}

/* The requests that by_words finds by their id, their initiator or their process. */
static void add_named(Sql *sql, const char *tenant, const char *word) {
    const char *pattern = sql_containing(sql->arena, word);
    sql_add(sql,
            " UNION ALL (SELECT p.instance_id FROM (SELECT id FROM id_user WHERE tenant = %s"
            " AND LOWER(CONCAT_WS(' ', id, name)) LIKE LOWER(%s) UNION SELECT %s) u"
            " STRAIGHT_JOIN hi_process p FORCE INDEX (by_initiator)"
            " ON p.tenant = %s AND p.initiator = u.id LIMIT %d)",
            tenant, pattern, word, tenant, CANDIDATES_MAX + 1);
    sql_add(sql,
            " UNION ALL (SELECT p.instance_id FROM (SELECT DISTINCT process_key FROM re_definition"
            " WHERE tenant = %s AND LOWER(CONCAT_WS(' ', process_key, name)) LIKE LOWER(%s)) d"
            " STRAIGHT_JOIN hi_process p FORCE INDEX (by_process)"
            " ON p.tenant = %s AND p.process_key = d.process_key LIMIT %d)",
            tenant, pattern, tenant, CANDIDATES_MAX + 1);
    sql_add(sql, " UNION ALL SELECT %ld", id_parse(word));
}

/* The term of `word` that the fewest requests have; NULL if all are common. */
static bool find_rarest(Work *work, const char *word, const char **rarest, Error *error) {
    Arena *arena = work->arena;
    List terms = terms_of_word(arena, words_folded(arena, word));
    size_t count = MIN(terms.count, PROBES_FOR_A_WORD_MAX);
    Sql *sql = sql_of(arena, "SELECT 1 FROM ge_indexing");
    /* From the end, where numbers differ. */
    for (size_t i = 1; i <= count; i++) {
        sql_statement(sql, "SELECT COUNT(*) AS count FROM (SELECT 1");
        add_term_range(sql, work->caller.tenant, terms.items[terms.count - i]);
        sql_add(sql, ") x");
    }
    const Result *results = work_read(work, sql, error);
    int64_t fewest = CANDIDATES_MAX + 1;
    for (size_t i = 1; results && !results->rows.count && i <= count; i++) {
        if (row_integer(result_row(&results[i]), "count") < fewest) {
            fewest = row_integer(result_row(&results[i]), "count");
            *rarest = terms.items[terms.count - i];
        }
    }
    return results;
}

List search_words(Arena *arena, const char *search) {
    GString *spaced = arena_string_buffer(arena);
    for (const char *at = search; at && *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        g_string_append_unichar(spaced, g_unichar_isspace(letter) ? ' ' : letter);
    }
    return strings_split(arena, spaced->str, " ");
}

bool word_candidates(Work *work, const char *search, const Sql **ids, Error *error) {
    Arena *arena = work->arena;
    List words = search_words(arena, search);
    *ids = NULL;
    for (size_t i = 0; !*ids && i < MIN(words.count, SEARCH_WORDS_MAX); i++) {
        const char *term = NULL;
        if (!find_rarest(work, words.items[i], &term, error)) {
            return false;
        }
        if (!term) {
            continue;
        }
        Sql *sql = sql_of(arena, "(SELECT instance_id");
        add_term_range(sql, work->caller.tenant, term);
        sql_add(sql, ")");
        add_named(sql, work->caller.tenant, words.items[i]);
        const Result *found = work_read(work, sql, error);
        if (!found) {
            return false;
        }
        if (found->rows.count <= CANDIDATES_MAX) {
            Sql *among = sql_new(arena);
            LIST_EACH (const Row, row, found->rows) {
                sql_add(among, among->text->len ? ",%ld" : "(%ld", row_integer(row, "instance_id"));
            }
            sql_add(among, ")");
            *ids = among;
        }
    }
    return true;
}
