/* Any bytes, in each encoding, are refused or give a table of valid text. A seed is one line, so
 * `~` also stands for a line break. */
#include "backend/platform/sheet/sheet.h"
#include "tests/fuzz/fuzzer.h"

static const char *const HEADINGS[] = {"id 工号", "name 姓名", "email 邮箱", NULL};
static const Layout LAYOUT = {HEADINGS, {"id,name", "工号,姓名"}};

static void check_sheet(Arena *arena, const Sheet *sheet) {
    int last_number = 0;
    LIST_EACH (const SheetRow, row, sheet->rows) {
        g_assert(row->number > last_number && row->cells[0]);
        last_number = row->number;
        for (size_t column = 0; HEADINGS[column]; column++) {
            const char *cell = row->cells[column];
            g_assert((cell != NULL) == (sheet->headings[column] != NULL));
            g_assert(!cell || (g_utf8_validate(cell, -1, NULL) && word_of(arena, cell)));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const encodings[] = {"UTF-8", "GB18030", "windows-1252", "UTF-16"};
    Arena *arena = arena_new();
    Bytes file = {g_strdelimit(arena_copy_bytes(arena, data, size), "~", '\n'), size};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        Error error = {.arena = arena};
        Sheet sheet;
        if (sheet_read(arena, file, encodings[i], &LAYOUT, &sheet, &error)) {
            check_sheet(arena, &sheet);
        } else {
            require_explained(&error);
        }
    }
    arena_free(arena);
    return 0;
}
