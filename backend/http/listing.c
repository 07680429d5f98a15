#include "backend/http/listing.h"

static void add_column(Sql *sql, const char *before, const char *alias, const char *column) {
    sql_add_raw(sql, arena_printf(sql->arena, "%s%s.%s", before, alias, column));
}

bool listing_reply(Request *request, Sql *sql, const char *alias,
                   Json *(*show)(Arena *arena, const Row *row), Error *error) {
    Page page;
    if (!request_page(request, &page, error)) {
        return false;
    }
    const char *search = request_query(request, "q");
    if (search) {
        add_column(sql, " AND LOWER(CONCAT(", alias, "id");
        add_column(sql, ", '\\n', ", alias, "name");
        sql_add(sql, ")) LIKE LOWER(%s)", sql_containing(request->arena, search));
    }
    add_column(sql, " AND ", alias, "id");
    sql_add(sql, " > %s", page.after ? page.after : "");
    add_column(sql, " ORDER BY ", alias, "id");
    sql_add(sql, " LIMIT %d", page.limit + 1);
    const Result *result = work_read(request->work, sql, error);
    return result && reply_rows(request, &page, result, show);
}
