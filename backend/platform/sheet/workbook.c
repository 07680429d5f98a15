/* What the sheets of a workbook share: their list, strings and styles. */
#include "backend/platform/sheet/workbook.h"

#include <string.h>

#define SHARED_STRINGS "/sharedStrings"
#define STYLES "/styles"

enum {
    SHEETS_MAX = 100,
};

typedef struct Opening {
    Workbook *workbook;
    GHashTable *paths;   /* by a relation's id, and by the end of its type */
    GHashTable *formats; /* the file's own, by id */
    int64_t active_tab;
    int64_t tab_count;
    GString *string;
    bool is_in_styles_of_cells;
    bool is_in_reading_aid;
} Opening;

bool is_workbook(Bytes file) {
    return file.length >= 4 &&
           (!memcmp(file.data, "PK\3\4", 4) || !memcmp(file.data, "\xD0\xCF\x11\xE0", 4));
}

void append_unescaped(GString *to, const char *text) {
    for (; *text; text++) {
        bool is_escape = g_str_has_prefix(text, "_x00") &&
                         strspn(text + 2, "0123456789ABCDEFabcdef") == 4 && text[6] == '_';
        gunichar letter = is_escape ? (gunichar)g_ascii_strtoll(text + 2, NULL, 16) : 0;
        if (letter) {
            g_string_append_unichar(to, letter);
            text += 6;
        } else {
            g_string_append_c(to, *text);
        }
    }
}

static void note_relation(void *context, const Element *element) {
    const Opening *opening = context;
    Arena *arena = opening->workbook->arena;
    char *id = element_text(arena, element, "Id");
    char *type = element_text(arena, element, "Type");
    char *target = element_text(arena, element, "Target");
    if (id && target && type && strchr(type, '/')) {
        char *path = *target == '/' ? target + 1 : arena_printf(arena, "xl/%s", target);
        g_hash_table_insert(opening->paths, id, path);
        g_hash_table_insert(opening->paths, strrchr(type, '/'), path);
    }
}

static void note_sheet(void *context, const Element *element) {
    Opening *opening = context;
    Workbook *workbook = opening->workbook;
    char word[32];
    if (string_equals(element->name, "workbookPr")) {
        workbook->counts_from_1904 |=
            g_strv_contains(PARAMS("1", "true"), element_word(element, "date1904", word));
    } else if (string_equals(element->name, "workbookView")) {
        opening->active_tab = g_ascii_strtoll(element_word(element, "activeTab", word), NULL, 10);
    }
    if (!string_equals(element->name, "sheet")) {
        return;
    }
    bool is_active = opening->tab_count++ == opening->active_tab;
    const char *id = element_text(workbook->arena, element, "id");
    Worksheet *sheet = ARENA_NEW(workbook->arena, Worksheet);
    *sheet = (Worksheet){element_text(workbook->arena, element, "name"),
                         id ? g_hash_table_lookup(opening->paths, id) : NULL};
    if (sheet->name && sheet->path && workbook->sheets.count < SHEETS_MAX &&
        g_strv_contains(PARAMS("", "visible"), element_word(element, "state", word))) {
        List before = is_active ? list_of_one(workbook->arena, sheet) : workbook->sheets;
        list_append_all(workbook->arena, &before,
                        is_active ? workbook->sheets : list_of_one(workbook->arena, sheet));
        workbook->sheets = before;
    }
}

/* Those that ECMA-376 numbers and does not spell out. 27 and above are East Asia's. */
static const char *built_in_format(int64_t id) {
    bool is_date = (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || id == 36 ||
                   (id >= 50 && id <= 58 && id != 55 && id != 56);
    return is_date ? "yyyy-mm-dd" : "";
}

static void note_style(void *context, const Element *element) {
    Opening *opening = context;
    Arena *arena = opening->workbook->arena;
    const char *id = element_text(arena, element, "numFmtId");
    opening->is_in_styles_of_cells |= string_equals(element->name, "cellXfs");
    if (id && string_equals(element->name, "numFmt") && !opening->workbook->formats.count) {
        g_hash_table_insert(opening->formats, (char *)id,
                            element_text(arena, element, "formatCode"));
    } else if (opening->is_in_styles_of_cells && string_equals(element->name, "xf")) {
        const char *own = id ? g_hash_table_lookup(opening->formats, id) : "";
        list_append(arena, &opening->workbook->formats,
                    own ? own : built_in_format(g_ascii_strtoll(id, NULL, 10)));
    }
}

static void begin_string_part(void *context, const Element *element) {
    ((Opening *)context)->is_in_reading_aid |= string_equals(element->name, "rPh");
}

static void end_string_part(void *context, const char *name, const char *text) {
    Opening *opening = context;
    Workbook *workbook = opening->workbook;
    opening->is_in_reading_aid &= !string_equals(name, "rPh");
    if (string_equals(name, "t") && !opening->is_in_reading_aid) {
        arena_count(workbook->arena, strlen(text));
        append_unescaped(opening->string, text);
    } else if (string_equals(name, "si")) {
        list_append(workbook->arena, &workbook->strings,
                    arena_copy_string(workbook->arena, opening->string->str));
        g_string_truncate(opening->string, 0);
    }
}

bool workbook_open(Arena *arena, Bytes file, Workbook *workbook, Error *error) {
    *workbook = (Workbook){.arena = arena};
    Opening opening = {workbook, arena_string_map(arena), arena_string_map(arena),
                       .string = arena_string_buffer(arena)};
    Package *package = &workbook->package;
    return package_open(arena, file, package, error) &&
           package_walk(package, "xl/_rels/workbook.xml.rels",
                        (PartWalker){note_relation, NULL, &opening}, error) &&
           package_walk(package, "xl/workbook.xml", (PartWalker){note_sheet, NULL, &opening},
                        error) &&
           package_walk(package, g_hash_table_lookup(opening.paths, STYLES),
                        (PartWalker){note_style, NULL, &opening}, error) &&
           package_walk(package, g_hash_table_lookup(opening.paths, SHARED_STRINGS),
                        (PartWalker){begin_string_part, end_string_part, &opening}, error) &&
           (workbook->sheets.count || error_raise(error, &WORKBOOK_UNREADABLE, NULL));
}
