/* Any parts of an .xlsx file are refused or give a table of valid text. The input has them in the
 * order of PATHS, with `~` between, and is zipped here, since no mutation would keep a checksum. */
#include <zip.h>

#include "backend/platform/sheet/sheet.h"
#include "tests/fuzz/fuzzer.h"

static const char *const HEADINGS[] = {"id 工号", "name 姓名", NULL};
static const Layout LAYOUT = {HEADINGS, {"id,name", "工号,姓名"}};
static const char *const PATHS[] = {"xl/_rels/workbook.xml.rels", "xl/workbook.xml", "xl/f", "xl/t",
                                    "xl/s"};

static Bytes zipped(Arena *arena, char **parts) {
    zip_source_t *file = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(file);
    zip_t *zip = zip_open_from_source(file, ZIP_TRUNCATE, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(PATHS) && parts[i]; i++) {
        zip_int64_t index =
            zip_file_add(zip, PATHS[i], zip_source_buffer(zip, parts[i], strlen(parts[i]), 0), 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    zip_stat_t status;
    bool is_written =
        zip_close(zip) == 0 && zip_source_stat(file, &status) == 0 && zip_source_open(file) == 0;
    g_assert(is_written);
    char *bytes = ARENA_ARRAY(arena, char, status.size + 1);
    zip_source_read(file, bytes, status.size);
    zip_source_close(file);
    zip_source_free(file);
    return (Bytes){bytes, status.size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena *arena = arena_new();
    g_auto(GStrv) parts = g_strsplit(arena_copy_bytes(arena, data, size), "~", G_N_ELEMENTS(PATHS));
    Error error = {.arena = arena};
    Sheet sheet = {0};
    if (*parts && !sheet_read(arena, zipped(arena, parts), "UTF-8", &LAYOUT, &sheet, &error)) {
        require_explained(&error);
    }
    LIST_EACH (const SheetRow, row, error.type ? (List){0} : sheet.rows) {
        for (size_t column = 0; HEADINGS[column]; column++) {
            g_assert(!row->cells[column] || g_utf8_validate(row->cells[column], -1, NULL));
        }
    }
    arena_free(arena);
    return 0;
}
