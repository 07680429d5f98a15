#include "backend/platform/sheet/workbook_part.h"

#include <libxml/parser.h>
#include <string.h>

#include "engine/base/memory.h"

const ErrorType WORKBOOK_UNREADABLE = {
    "workbook_unreadable",
    ERROR_REFUSED,
    {"The file cannot be read as an Excel workbook (.xlsx).",
     "无法将该文件作为 Excel 工作簿（.xlsx）读取。"},
    {"Save it again as .xlsx, with no password. An .xls or .ods file must be saved so too.",
     "请重新另存为不带密码的 .xlsx 文件；.xls 和 .ods 文件也需要先另存。"}};

const ErrorType WORKBOOK_TOO_LARGE = {
    "workbook_too_large",
    ERROR_TOO_LARGE,
    {"The workbook holds too much to be imported at once.", "工作簿内容过多，无法一次导入。"},
    {"Remove the sheets and columns that are not needed, or split it.",
     "请删除不需要的工作表和列，或拆分后分别导入。"}};

enum {
    UNPACKED_BYTES_MAX = 100 * 1024 * 1024,
    TEXT_BYTES_MAX = 256 * 1024, /* Excel allows a cell 32,767 characters */
    CHUNK_BYTES = 8192,
    /* libxml2 gives each attribute as its name, prefix, namespace, and its value's two ends. */
    ATTRIBUTE_PARTS = 5,
};

typedef struct Walk {
    PartWalker walker;
    xmlParserCtxt *parser;
    GString *text;
    Error *error;
} Walk;

static void discard(void *zip) {
    zip_discard(zip);
}

bool package_open(Arena *arena, Bytes file, Package *package, Error *error) {
    zip_source_t *source = zip_source_buffer_create(file.data, file.length, 0, NULL);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!zip) {
        zip_source_free(source);
    }
    *package = (Package){arena_own(arena, zip, discard), 0};
    return zip || error_raise(error, &WORKBOOK_UNREADABLE, NULL);
}

static Bytes find_attribute(const Element *element, const char *name) {
    for (size_t i = 0; i < (size_t)element->attribute_count; i++) {
        const char **parts = element->attributes + i * ATTRIBUTE_PARTS;
        if (string_equals(parts[0], name)) {
            return (Bytes){parts[3], (size_t)(parts[4] - parts[3])};
        }
    }
    return (Bytes){0};
}

/* Without entities, libxml2 leaves an ampersand in an attribute as a reference. */
char *element_text(Arena *arena, const Element *element, const char *attribute) {
    Bytes value = find_attribute(element, attribute);
    g_autoptr(GString) text = g_string_new_len(value.data, (gssize)value.length);
    g_string_replace(text, "&#38;", "&", 0);
    return value.data ? arena_copy_string(arena, text->str) : NULL;
}

const char *element_word(const Element *element, const char *attribute, char buffer[static 32]) {
    Bytes value = find_attribute(element, attribute);
    g_snprintf(buffer, 32, "%.*s", (int)MIN(value.length, 31), value.data ? value.data : "");
    return buffer;
}

static void on_begin(void *context, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                     const xmlChar *space G_GNUC_UNUSED, int space_count G_GNUC_UNUSED,
                     const xmlChar **spaces G_GNUC_UNUSED, int attribute_count,
                     int default_count G_GNUC_UNUSED, const xmlChar **attributes) {
    Walk *walk = context;
    g_string_truncate(walk->text, 0);
    if (!walk->error->type) {
        walk->walker.begin(
            walk->walker.context,
            &(Element){(const char *)name, (const char **)attributes, attribute_count});
    }
}

static void on_end(void *context, const xmlChar *name, const xmlChar *prefix G_GNUC_UNUSED,
                   const xmlChar *space G_GNUC_UNUSED) {
    Walk *walk = context;
    if (!walk->error->type && walk->walker.end) {
        walk->walker.end(walk->walker.context, (const char *)name, walk->text->str);
    }
    g_string_truncate(walk->text, 0);
}

static void on_text(void *context, const xmlChar *text, int length) {
    Walk *walk = context;
    g_string_append_len(walk->text, (const char *)text, length);
    if (walk->text->len > TEXT_BYTES_MAX) {
        error_raise(walk->error, &WORKBOOK_TOO_LARGE, NULL);
    }
}

static void refuse_doctype(void *context, const xmlChar *name G_GNUC_UNUSED,
                           const xmlChar *public_id G_GNUC_UNUSED,
                           const xmlChar *system_id G_GNUC_UNUSED) {
    Walk *walk = context;
    error_raise(walk->error, &WORKBOOK_UNREADABLE, NULL);
    xmlStopParser(walk->parser);
}

static void keep_quiet(void *context G_GNUC_UNUSED, xmlErrorPtr problem G_GNUC_UNUSED) {
}

bool package_walk(Package *package, const char *path, PartWalker walker, Error *error) {
    if (!path || zip_name_locate(package->zip, path, ZIP_FL_NOCASE) < 0) {
        return true;
    }
    zip_file_t *part = zip_fopen(package->zip, path, ZIP_FL_NOCASE);
    if (!part) {
        return error_raise(error, &WORKBOOK_UNREADABLE, NULL);
    }
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_begin,
                             .endElementNs = on_end,
                             .characters = on_text,
                             .ignorableWhitespace = on_text,
                             .internalSubset = refuse_doctype,
                             .serror = keep_quiet};
    g_autoptr(GString) text = g_string_new(NULL);
    Walk walk = {walker, .text = text, .error = error};
    walk.parser = xmlCreatePushParserCtxt(&handler, &walk, NULL, 0, NULL);
    xmlCtxtUseOptions(walk.parser, XML_PARSE_NONET);
    char chunk[CHUNK_BYTES];
    for (zip_int64_t length = 1; length > 0 && !error->type && memory_expect(CHUNK_BYTES, error);) {
        length = zip_fread(part, chunk, sizeof chunk);
        package->unpacked_bytes += (size_t)MAX(length, 0);
        if (package->unpacked_bytes > UNPACKED_BYTES_MAX) {
            error_raise(error, &WORKBOOK_TOO_LARGE, NULL);
        } else if (length < 0 ||
                   (xmlParseChunk(walk.parser, chunk, (int)length, !length) && !error->type)) {
            error_raise(error, &WORKBOOK_UNREADABLE, NULL);
        }
    }
    xmlFreeParserCtxt(walk.parser);
    zip_fclose(part);
    return !error->type;
}
