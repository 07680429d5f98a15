#include <string.h>

#include "backend/app/demo/demo.h"
#include "backend/features/requests/files.h"

/* A PDF of one small page. */
static Bytes invoice_for(Arena *arena, const char *amount) {
    const char *drawing = arena_printf(
        arena, "BT /F 18 Tf 30 130 Td (Example invoice) Tj 0 -40 Td (CNY %s) Tj ET", amount);
    const char *objects[] = {
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents 4 0 R/Resources 5 0 R>>",
        arena_printf(arena, "<</Length %zu>>\nstream\n%s\nendstream", strlen(drawing), drawing),
        "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>",
    };
    GString *file = g_string_append(arena_string_buffer(arena), "%PDF-1.4\n");
    GString *offsets = g_string_append(arena_string_buffer(arena), "0000000000 65535 f \n");
    for (size_t i = 0; i < G_N_ELEMENTS(objects); i++) {
        g_string_append_printf(offsets, "%010zu 00000 n \n", file->len);
        g_string_append_printf(file, "%zu 0 obj\n%s\nendobj\n", i + 1, objects[i]);
    }
    size_t count = G_N_ELEMENTS(objects) + 1;
    g_string_append_printf(
        file, "xref\n0 %zu\n%strailer\n<</Size %zu/Root 1 0 R>>\nstartxref\n%zu\n%%%%EOF\n", count,
        offsets->str, count, file->len);
    return (Bytes){file->str, file->len};
}

static bool read_whole(const void *context, size_t number G_GNUC_UNUSED, Arena *arena G_GNUC_UNUSED,
                       Bytes *piece, Error *error G_GNUC_UNUSED) {
    *piece = *(const Bytes *)context;
    return true;
}

bool demo_add_invoices(Work *work, void *variables, Error *error) {
    Arena *arena = work->arena;
    JSON_EACH (line, json_get(variables, "lines")) {
        Bytes bytes = invoice_for(arena, json_number_text(json_get(line, "amount")));
        Stream stream = {.length = bytes.length, .read = read_whole, .context = &bytes};
        Json *file = file_upload(work, "invoice.pdf", stream, error);
        if (!file) {
            return false;
        }
        json_append(arena, json_set(arena, line, "invoice", json_new_array(arena)), file);
    }
    return true;
}
