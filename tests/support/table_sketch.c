#include "tests/support/table_sketch.h"

#include <string.h>

static void write_cells(Arena *arena, GString *xml, const char *cells, const char *before,
                        const char *after) {
    LIST_EACH (const char, cell, strings_split(arena, cells, "|")) {
        g_autofree char *escaped = g_markup_escape_text(cell, -1);
        g_string_append_printf(xml, "%s%s%s", before, escaped, after);
    }
}

const char *table_to_decision(Arena *arena, const char *id, const char *attributes,
                              const char *table) {
    GString *xml = arena_string_buffer(arena);
    g_string_append_printf(xml, "<decision id='%s' name='%s'><decisionTable %s>", id, id,
                           attributes);
    List lines = strings_split(arena, table, ";");
    LIST_EACH (const char, line, lines) {
        const char *arrow = strstr(line, "=>");
        const char *inputs = arena_copy_bytes(arena, line, arrow - line);
        if (line == list_first(lines)) {
            write_cells(arena, xml, inputs, "<input><inputExpression><text>",
                        "</text></inputExpression></input>");
            write_cells(arena, xml, arrow + 2, "<output name='", "'/>");
        } else {
            g_string_append(xml, "<rule>");
            write_cells(arena, xml, inputs, "<inputEntry><text>", "</text></inputEntry>");
            write_cells(arena, xml, arrow + 2, "<outputEntry><text>", "</text></outputEntry>");
            g_string_append(xml, "</rule>");
        }
    }
    return g_string_append(xml, "</decisionTable></decision>")->str;
}

const char *decisions_to_file(Arena *arena, const char *decisions) {
    return arena_printf(
        arena, "<definitions xmlns='https://www.omg.org/spec/DMN/20191111/MODEL/'>%s</definitions>",
        decisions);
}

const char *table_to_extension(Arena *arena, const char *id, const char *attributes,
                               const char *table) {
    return arena_printf(arena, "<bf:decisions><![CDATA[%s]]></bf:decisions>",
                        decisions_to_file(arena, table_to_decision(arena, id, attributes, table)));
}

enum {
    END = 1000000 /* an end at 0 or here is open */
};

typedef struct Side {
    int from;
    int to;
} Side;

static Side *cut_cases(Arena *arena, GRand *random, int rule_count, int column_count) {
    size_t width = column_count;
    Side *sides = ARENA_ARRAY(arena, Side, rule_count * width);
    for (size_t column = 0; column < width; column++) {
        sides[column] = (Side){0, END};
    }
    for (int count = 1; count < rule_count;) {
        Side *old = sides + g_rand_int_range(random, 0, count) * width;
        int column = g_rand_int_range(random, 0, column_count);
        if (old[column].to - old[column].from > 10) {
            Side *added = memcpy(sides + count++ * width, old, width * sizeof *old);
            old[column].to = added[column].from =
                g_rand_int_range(random, old[column].from + 3, old[column].to - 3);
        }
    }
    return sides;
}

static void write_side(GString *table, Side side) {
    if (side.from && side.to != END) {
        g_string_append_printf(table, "[%d..%d) |", side.from, side.to);
    } else if (side.from) {
        g_string_append_printf(table, ">= %d |", side.from);
    } else if (side.to != END) {
        g_string_append_printf(table, "< %d |", side.to);
    } else {
        g_string_append(table, "- |");
    }
}

const char *table_of_cases(Arena *arena, int rule_count, int column_count, bool is_flawed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const Side *sides = cut_cases(arena, random, rule_count, column_count);
    GString *table = arena_string_buffer(arena);
    for (int column = 0; column < column_count; column++) {
        g_string_append_printf(table, "c%d |", column);
    }
    g_string_append(table, "=> v");
    for (int rule = 0; rule < rule_count; rule++) {
        g_string_append_c(table, ';');
        for (int column = 0; column < column_count; column++) {
            Side side = sides[(size_t)rule * column_count + column];
            int shift = is_flawed && rule == rule_count - 1;
            write_side(table, (Side){side.from ? side.from + shift : 0,
                                     side.to < END ? side.to + shift : END});
        }
        g_string_append_printf(table, "=> %d", rule);
    }
    return table->str;
}
