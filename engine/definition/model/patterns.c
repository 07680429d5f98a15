#include "engine/definition/model/patterns.h"

#include <string.h>

#include "engine/base/duration.h"
#include "engine/base/working_time.h"

List pattern_pieces(Arena *arena, const char *pattern) {
    List pieces = {0};
    while (*pattern) {
        Piece *piece = ARENA_NEW(arena, Piece);
        piece->is_place = *pattern == '{';
        pattern += piece->is_place;
        size_t length = strcspn(pattern, "{}");
        char *text = arena_copy_bytes(arena, pattern, length);
        piece->text = piece->is_place ? g_strstrip(text) : text;
        if (!*piece->text || piece->is_place != (pattern[length] == '}')) {
            return (List){0};
        }
        pattern += length + piece->is_place;
        list_append(arena, &pieces, piece);
    }
    return pieces;
}

static bool is_count(const Piece *piece) {
    return piece->is_place && !piece->text[strspn(piece->text, "0")];
}

/* `date` is like 2026-10-01. False for a place that is not made of a date's parts. */
static bool append_date(GString *text, const char *place, const char *date) {
    static const struct {
        const char *letters;
        size_t offset;
    } PARTS[] = {{"yyyy", 0}, {"yy", 2}, {"mm", 5}, {"dd", 8}};
    for (size_t i = 0; *place && i < G_N_ELEMENTS(PARTS); i++) {
        size_t length = strlen(PARTS[i].letters);
        if (g_ascii_strncasecmp(place, PARTS[i].letters, length) == 0) {
            g_string_append_len(text, date + PARTS[i].offset, (gssize)length);
            place += length;
        }
    }
    return !*place;
}

bool serial_pattern_is_valid(Arena *arena, const char *pattern) {
    int counts = 0;
    GString *unused = arena_string_buffer(arena);
    LIST_EACH (const Piece, piece, pattern_pieces(arena, pattern)) {
        if (is_count(piece)) {
            counts++;
        } else if (piece->is_place && !append_date(unused, piece->text, "1970-01-01")) {
            return false;
        }
    }
    return counts == 1 && g_utf8_strlen(pattern, -1) <= NUMBER_PATTERN_MAX;
}

/* With no count, only the date parts. */
static const char *fill(Arena *arena, const char *pattern, int64_t wall_ms, int64_t count) {
    const char *date = day_format(arena, (int)(wall_ms / DAY_MS));
    GString *text = arena_string_buffer(arena);
    LIST_EACH (const Piece, piece, pattern_pieces(arena, pattern)) {
        if (piece->is_place && !is_count(piece)) {
            append_date(text, piece->text, date);
        } else if (count && piece->is_place) {
            g_string_append_printf(text, "%0*ld", (int)strlen(piece->text), count);
        } else if (count) {
            g_string_append(text, piece->text);
        }
    }
    return text->str;
}

const char *serial_period(Arena *arena, const char *pattern, int64_t wall_ms) {
    return fill(arena, pattern, wall_ms, 0);
}

const char *serial_number(Arena *arena, const char *pattern, int64_t wall_ms, int64_t count) {
    return fill(arena, pattern, wall_ms, count);
}

List title_fields(Arena *arena, const char *pattern) {
    List names = {0};
    LIST_EACH (const Piece, piece, pattern_pieces(arena, pattern ? pattern : "")) {
        if (piece->is_place && !string_equals(piece->text, APPLICANT_PLACE)) {
            strings_add_once(arena, &names, piece->text);
        }
    }
    return names;
}
