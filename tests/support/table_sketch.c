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
