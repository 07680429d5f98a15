/* Writes fixes into a file so that every other byte stays: its encoding, line ends, comments and
 * quotes. The parser says which element gets what; a scan of the bytes finds the end of that
 * element's start tag, and its text. */
#include <string.h>

#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "validator/json_edit.h"
#include "validator/validator.h"

/* Markup is ASCII: one byte for each character or, in UTF-16, two. No multi-byte encoding that
 * libxml2 reads has < > or a quote among its later bytes. */
typedef struct Scanner {
    Source source;
    size_t width;
    size_t low_byte; /* where in a unit the ASCII code stands */
    size_t position; /* in units */
} Scanner;

/* What one element gets. */
typedef struct Edit {
    const char *attributes; /* to add, or "" */
    const char *text;       /* in the place of its own, or NULL */
    bool is_in_cdata;
} Edit;

typedef struct Fixer {
    Arena *scratch;
    GHashTable *findings_by_place; /* of List */
    const char *prefix;            /* the one that the root has, or gets, for Backflow */
    List edits;                    /* for each element, in order */
    Arena *arena;
    List *applied;
} Fixer;

static Scanner scanner_for(Source source) {
    bool is_little = memcmp(source.bytes, "\xff\xfe", 2) == 0 || source.bytes[1] == 0;
    bool is_big = memcmp(source.bytes, "\xfe\xff", 2) == 0 || source.bytes[0] == 0;
    return (Scanner){source, is_little || is_big ? 2 : 1, is_big ? 1 : 0, 0};
}

static bool is_at_end(const Scanner *scanner) {
    return scanner->position >= scanner->source.length / scanner->width;
}

/* 0 for a unit that is past the end, or is a wide character. */
static char peek(const Scanner *scanner, size_t ahead) {
    size_t offset = (scanner->position + ahead) * scanner->width;
    if (offset + scanner->width > scanner->source.length) {
        return 0;
    }
    const char *unit = scanner->source.bytes + offset;
    return scanner->width == 2 && unit[1 - scanner->low_byte] ? 0 : unit[scanner->low_byte];
}

static bool skip_if(Scanner *scanner, const char *text) {
    size_t length = 0;
    for (; text[length]; length++) {
        if (peek(scanner, length) != text[length]) {
            return false;
        }
    }
    scanner->position += length;
    return true;
}

static void skip_past(Scanner *scanner, const char *text) {
    while (!is_at_end(scanner) && !skip_if(scanner, text)) {
        scanner->position++;
    }
}

static void enter_next_start_tag(Scanner *scanner) {
    for (skip_past(scanner, "<"); !is_at_end(scanner); skip_past(scanner, "<")) {
        if (skip_if(scanner, "!--")) {
            skip_past(scanner, "-->");
        } else if (skip_if(scanner, "![CDATA[")) {
            skip_past(scanner, "]]>");
        } else if (skip_if(scanner, "?")) {
            skip_past(scanner, "?>");
        } else if (!skip_if(scanner, "/")) {
            return;
        }
    }
}

/* The offset in bytes just after the next start tag's last attribute. */
static size_t end_of_next_attributes(Scanner *scanner) {
    enter_next_start_tag(scanner);
    size_t end = scanner->position;
    while (!is_at_end(scanner) && !skip_if(scanner, ">")) {
        if (skip_if(scanner, "\"")) {
            skip_past(scanner, "\"");
            end = scanner->position;
        } else if (skip_if(scanner, "'")) {
            skip_past(scanner, "'");
            end = scanner->position;
        } else {
            scanner->position++;
        }
    }
    return end * scanner->width;
}

/* Just after a start tag: the offset at which its text begins. The scanner goes on to its end. */
static size_t scan_text(Scanner *scanner, bool is_in_cdata) {
    if (is_in_cdata) {
        skip_past(scanner, "<![CDATA[");
    }
    size_t start = scanner->position * scanner->width;
    const char *end = is_in_cdata ? "]]>" : "</";
    while (!is_at_end(scanner) && !skip_if(scanner, end)) {
        if (!is_in_cdata && skip_if(scanner, "<![CDATA[")) {
            skip_past(scanner, "]]>");
        } else {
            scanner->position++;
        }
    }
    scanner->position -= strlen(end);
    return start;
}

/* False if the encoding lacks one of its characters. */
static bool append_encoded(GString *result, const char *text, const char *encoding) {
    gsize length = 0;
    g_autofree char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
    g_string_append_len(result, bytes ? bytes : "", bytes ? (gssize)length : 0);
    return bytes;
}

static const char *as_markup(Arena *arena, const Edit *edit, bool has_returns) {
    GString *text = g_string_append(arena_string_buffer(arena), edit->text);
    if (edit->is_in_cdata) {
        g_string_replace(text, "]]>", "]]]]><![CDATA[>", 0);
    } else {
        g_string_replace(text, "&", "&amp;", 0);
        g_string_replace(text, "<", "&lt;", 0);
        g_string_replace(text, ">", "&gt;", 0);
    }
    if (has_returns) {
        g_string_replace(text, "\n", "\r\n", 0);
    }
    return text->str;
}

/* It has no bytes if they cannot be written. */
static Source edit_all(Arena *arena, Source source, const xmlDoc *document, List edits) {
    Scanner scanner = scanner_for(source);
    const char *encoding = scanner.width == 2   ? (scanner.low_byte ? "UTF-16BE" : "UTF-16LE")
                           : document->encoding ? (const char *)document->encoding
                                                : "UTF-8";
    GString *result = arena_string_buffer(arena);
    size_t copied = 0;
    bool is_written = true;
    LIST_EACH (const Edit, edit, edits) {
        size_t offset = end_of_next_attributes(&scanner);
        g_string_append_len(result, source.bytes + copied, (gssize)(offset - copied));
        copied = offset;
        is_written &= !*edit->attributes || append_encoded(result, edit->attributes, encoding);
        if (edit->text) {
            offset = scan_text(&scanner, edit->is_in_cdata);
            g_string_append_len(result, source.bytes + copied, (gssize)(offset - copied));
            copied = MAX(offset, scanner.position * scanner.width);
            bool has_returns = memchr(source.bytes + offset, '\r', copied - offset);
            is_written &= append_encoded(result, as_markup(arena, edit, has_returns), encoding);
        }
    }
    g_string_append_len(result, source.bytes + copied, (gssize)(source.length - copied));
    return (Source){result->str, is_written ? result->len : 0};
}

/* An id alone may stand in several processes. */
static char *place_key(Arena *arena, const char *id, int line) {
    return arena_printf(arena, "%d %s", line, id ? id : "");
}

static char *form_key(Arena *arena, const char *process, const char *form) {
    return arena_printf(arena, "form %s %s", process ? process : "", form ? form : "");
}

static char *key_of_fix(Arena *arena, const Finding *finding) {
    const Fix *fix = finding->fix;
    if (fix->form) {
        return form_key(arena, finding->process->key, fix->form);
    }
    char *key = place_key(arena, finding->element_id, finding->line);
    return fix->condition ? arena_printf(arena, "condition %s", key) : key;
}

static const char *id_of(Arena *arena, const xmlNode *element) {
    bool is_element = element && element->type == XML_ELEMENT_NODE;
    return is_element ? xml_value(arena, xml_attribute(element, VOCABULARY_BPMN, "id")) : NULL;
}

static char *key_of_element(Arena *arena, const xmlNode *element) {
    if (xml_is(element, VOCABULARY_BACKFLOW, "form")) {
        return form_key(arena, id_of(arena, element->parent->parent), id_of(arena, element));
    }
    return xml_is(element, VOCABULARY_BPMN, "conditionExpression")
               ? arena_printf(arena, "condition %s", key_of_element(arena, element->parent))
               : place_key(arena, id_of(arena, element), model_xml_line(element));
}

/* Sets `text` to what the element holds, if that is text alone. */
static void read_own_text(Arena *arena, const xmlNode *element, Edit *edit) {
    List parts = {0};
    for (const xmlNode *child = element->children; child; child = child->next) {
        if (child->type != XML_TEXT_NODE && child->type != XML_CDATA_SECTION_NODE) {
            return;
        }
        if (child->type != XML_TEXT_NODE || !xmlIsBlankNode(child)) {
            list_append(arena, &parts, child);
        }
    }
    const xmlNode *only = parts.count == 1 ? list_first(parts) : NULL;
    edit->is_in_cdata =
        only && only->type == XML_CDATA_SECTION_NODE && !strstr((const char *)only->content, "]]>");
    edit->text = arena_own(arena, xmlNodeGetContent(edit->is_in_cdata ? only : element), xmlFree);
}

/* Each fix holds a whole new value, so of several for one value only the first is written. */
static void edit_text(Fixer *fixer, const xmlNode *element, List findings, Edit *edit) {
    Arena *arena = fixer->scratch;
    read_own_text(arena, element, edit);
    const char *text = edit->text;
    edit->text = NULL;
    List pointers = {0};
    LIST_EACH (const Finding, finding, text ? findings : (List){0}) {
        const Fix *fix = finding->fix;
        const char *edited = NULL;
        if (fix->form && !strings_contain(pointers, fix->pointer)) {
            list_append(arena, &pointers, fix->pointer);
            edited = json_text_set(arena, text, fix->pointer, fix->value);
        } else if (!fix->form && !edit->text &&
                   string_equals(xml_text(arena, element), fix->condition)) {
            GString *padded = g_string_append(arena_string_buffer(arena), text);
            edited = g_string_replace(padded, fix->condition, fix->value, 1) ? padded->str : NULL;
        }
        if (edited) {
            text = edit->text = edited;
            list_append(fixer->arena, fixer->applied, finding);
        }
    }
}

static const char *attributes_for(Fixer *fixer, const xmlNode *element, List findings) {
    const char *text = "";
    LIST_EACH (const Finding, finding, findings) {
        const Fix *fix = finding->fix;
        /* A value that is there, but wrong, is for a person to correct. */
        if (!xml_attribute(element, VOCABULARY_BACKFLOW, fix->attribute)) {
            text = arena_printf(fixer->scratch, "%s %s:%s=\"%s\"", text, fixer->prefix,
                                fix->attribute, fix->value);
            list_append(fixer->arena, fixer->applied, finding);
        }
    }
    return text;
}

static const Edit *edit_for(Fixer *fixer, const xmlNode *element) {
    char *key = key_of_element(fixer->scratch, element);
    const List *findings = g_hash_table_lookup(fixer->findings_by_place, key);
    g_hash_table_remove(fixer->findings_by_place, key);
    const Finding *first = findings ? list_first(*findings) : NULL;
    Edit *edit = ARENA_NEW(fixer->scratch, Edit);
    edit->attributes = "";
    if (first && first->fix->attribute) {
        edit->attributes = attributes_for(fixer, element, *findings);
    } else if (first) {
        edit_text(fixer, element, *findings, edit);
    }
    return edit;
}

static const xmlNode *next_element(const xmlNode *element) {
    const xmlNode *next = xmlFirstElementChild((xmlNode *)element);
    for (; !next && element->type == XML_ELEMENT_NODE; element = element->parent) {
        next = xmlNextElementSibling((xmlNode *)element);
    }
    return next;
}

static bool is_used_otherwise(const xmlNode *root, const char *prefix) {
    for (const xmlNode *element = root; element; element = next_element(element)) {
        for (const xmlNs *space = element->nsDef; space; space = space->next) {
            if (string_equals((const char *)space->prefix, prefix) &&
                xml_vocabulary(space) != VOCABULARY_BACKFLOW) {
                return true;
            }
        }
    }
    return false;
}

static const char *choose_prefix(Arena *arena, xmlNode *root) {
    const xmlNs *declared = xmlSearchNsByHref(root->doc, root, BAD_CAST BACKFLOW_NAMESPACE);
    const char *own = declared ? (const char *)declared->prefix : NULL;
    const char *prefix = own && g_str_is_ascii(own) ? own : "bf";
    while (is_used_otherwise(root, prefix)) {
        prefix = arena_printf(arena, "%s_", prefix);
    }
    return prefix;
}

static void plan_edits(Fixer *fixer, xmlNode *root) {
    fixer->prefix = choose_prefix(fixer->scratch, root);
    Edit *of_root = ARENA_NEW(fixer->scratch, Edit);
    list_append(fixer->scratch, &fixer->edits, of_root);
    bool needs_prefix = false;
    for (const xmlNode *element = next_element(root); element; element = next_element(element)) {
        const Edit *edit = edit_for(fixer, element);
        needs_prefix |= !string_is_empty(edit->attributes);
        list_append(fixer->scratch, &fixer->edits, edit);
    }
    of_root->attributes =
        needs_prefix && !xmlSearchNs(root->doc, root, BAD_CAST fixer->prefix)
            ? arena_printf(fixer->scratch, " xmlns:%s=\"" BACKFLOW_NAMESPACE "\"", fixer->prefix)
            : "";
}

static GHashTable *index_by_place(Arena *arena, List findings) {
    GHashTable *by_place = arena_string_map(arena);
    LIST_EACH (const Finding, finding, findings) {
        if (!finding->fix) {
            continue;
        }
        char *key = key_of_fix(arena, finding);
        List *here = g_hash_table_lookup(by_place, key);
        here = here ? here : ARENA_NEW(arena, List);
        if (!list_contains(*here, finding)) {
            list_append(arena, here, finding);
        }
        g_hash_table_insert(by_place, key, here);
    }
    return by_place;
}

Source validator_fix(Arena *arena, Source source, List findings, List *applied) {
    Arena *scratch = arena_new();
    Fixer fixer = {.scratch = scratch,
                   .findings_by_place = index_by_place(scratch, findings),
                   .arena = arena,
                   .applied = applied};
    *applied = (List){0};
    Error error = {.arena = scratch};
    xmlDoc *document = model_parse_xml(scratch, source.bytes, source.length, &error);
    if (document) {
        plan_edits(&fixer, xmlDocGetRootElement(document));
    }
    Source fixed =
        document && applied->count > 0 ? edit_all(arena, source, document, fixer.edits) : source;
    /* In an encoding that the scanner does not know, the file is left as it is. */
    if (applied->count > 0 && !model_parse_xml(scratch, fixed.bytes, fixed.length, &error)) {
        *applied = (List){0};
        fixed = source;
    }
    arena_free(scratch);
    return fixed;
}
