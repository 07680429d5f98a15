#include "backend/platform/support/csv_writer.h"

#include <string.h>

enum {
    /* Excel shows a longer number with an exponent, and keeps only 15 of its digits. */
    PLAIN_DIGITS_MAX = 11
};

static bool could_be_formula(const char *cell) {
    char first = cell[strspn(cell, " ")];
    return first && strchr("=+-@\t\r\n", first);
}

/* As csv_time writes it, which is meant to be read as a time. */
static bool is_written_time(const char *cell) {
    return g_pattern_match_simple("*-*-* *:*:*", cell);
}

static bool would_be_altered(const char *cell) {
    size_t length = strlen(cell);
    if (strspn(cell, "0123456789") == length) {
        return length > PLAIN_DIGITS_MAX || (length > 1 && cell[0] == '0');
    }
    return g_ascii_isdigit(cell[0]) && strspn(cell, "0123456789-/.:eE ") == length &&
           !is_written_time(cell);
}

static void add_cell(GString *csv, const char *cell) {
    g_string_append(csv, could_be_formula(cell) ? "\"'" : "\"");
    for (const char *at = cell; *at; at++) {
        g_string_append_len(csv, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    }
    g_string_append(csv, would_be_altered(cell) ? "\t\"" : "\"");
}

void csv_add_row(GString *csv, const char *const *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!string_is_empty(cells[i])) {
            add_cell(csv, cells[i]);
        }
        g_string_append(csv, i + 1 < count ? "," : "\r\n");
    }
}

const char *csv_time(Arena *arena, const char *iso_time, GTimeZone *zone) {
    if (!iso_time) {
        return NULL;
    }
    g_autoptr(GDateTime) instant = g_date_time_new_from_iso8601(iso_time, NULL);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(instant, zone);
    return arena_own(arena, g_date_time_format(local, "%F %T"), g_free);
}
