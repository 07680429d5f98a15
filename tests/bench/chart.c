#include "tests/bench/report.h"

enum {
    WIDTH = 720,
    MARGIN = 20,
    BARS_LEFT = 190,
    BAR_LENGTH_MAX = 380,
    BAR_HEIGHT = 20,
    ROWS_TOP = 56,
    ROW_HEIGHT = 62,
};

static void add_bar(Arena *arena, GString *svg, int top, const char *colour, const char *name,
                    Spread spread, double scale) {
    g_string_append_printf(svg,
                           "<rect x='%d' y='%d' width='%.1f' height='%d' fill='%s'/>\n"
                           "<path d='M%.1f %d H%.1f' stroke='#1f2937' stroke-width='1.5'/>\n"
                           "<text x='%.1f' y='%d'>%s %s</text>\n",
                           BARS_LEFT, top, spread.median * scale, BAR_HEIGHT, colour,
                           BARS_LEFT + spread.lowest * scale, top + BAR_HEIGHT / 2,
                           BARS_LEFT + spread.highest * scale,
                           BARS_LEFT + spread.highest * scale + 8, top + 15, name,
                           format_number(arena, spread.median));
}

void chart_write(Arena *arena, const char *path, const char *title, List rows) {
    double highest = 0;
    LIST_EACH (const ChartRow, row, rows) {
        highest = MAX(highest, MAX(row->backflow.highest, row->flowable.highest));
    }
    GString *svg = arena_string_buffer(arena);
    g_string_printf(svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' width='%d'"
                    " font-family='sans-serif' font-size='14' fill='#1f2937'>\n"
                    "<rect width='100%%' height='100%%' fill='#fff'/>\n"
                    "<text x='%d' y='32' font-size='16' font-weight='bold'>%s</text>\n",
                    WIDTH, ROWS_TOP + ROW_HEIGHT * (int)rows.count, WIDTH, MARGIN, title);
    int top = ROWS_TOP;
    LIST_EACH (const ChartRow, row, rows) {
        g_string_append_printf(svg,
                               "<text x='%d' y='%d'>%s</text>\n"
                               "<text x='%d' y='%d' font-weight='bold'>%.1f ×</text>\n",
                               MARGIN, top + 15, row->label, MARGIN, top + 37, row->ratio);
        double scale = BAR_LENGTH_MAX / highest;
        add_bar(arena, svg, top, "#60a5fa", "Backflow", row->backflow, scale);
        add_bar(arena, svg, top + BAR_HEIGHT + 2, "#c4c9d1", "Flowable", row->flowable, scale);
        top += ROW_HEIGHT;
    }
    g_string_append(svg, "</svg>\n");
    if (!g_file_set_contents(path, svg->str, -1, NULL)) {
        bench_fail("%s cannot be written.", path);
    }
}
