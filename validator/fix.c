/* Writes fixes into a file as insertions, so that every other byte stays: its encoding, line ends,
 * comments and quotes. The parser says which element gets what; a scan of the bytes finds the end
 * of that element's start tag. */
#include <string.h>

#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "validator/validator.h"

/* Markup is ASCII: one byte for each character or, in UTF-16, two. No multi-byte encoding that
 * libxml2 reads has < > or a quote among its later bytes. */
typedef struct Scanner {
    Source source;
    size_t width;
    size_t low_byte; /* where in a unit the ASCII code stands */
    size_t position; /* in units */
} Scanner;

typedef struct Fixer {
    Arena *scratch;
    GHashTable *findings_by_place; /* of List */
    const char *prefix;            /* the one that the root has, or gets, for Backflow */
    List insertions;               /* for each element, in order: the text to add, or "" */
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

static Source insert_all(Arena *arena, Source source, List insertions) {
    Scanner scanner = scanner_for(source);
    GString *result = arena_string_buffer(arena);
    size_t copied = 0;
    LIST_EACH (const char, text, insertions) {
        size_t offset = end_of_next_attributes(&scanner);
        g_string_append_len(result, source.bytes + copied, (gssize)(offset - copied));
        copied = offset;
        for (const char *character = text; *character; character++) {
            char unit[2] = {0};
            unit[scanner.low_byte] = *character;
            g_string_append_len(result, unit, (gssize)scanner.width);
        }
    }
    g_string_append_len(result, source.bytes + copied, (gssize)(source.length - copied));
    return (Source){result->str, result->len};
}

/* An id alone may stand in several processes. */
static char *place_key(Arena *arena, const char *id, int line) {
    return arena_printf(arena, "%d %s", line, id ? id : "");
}

static const char *insertion_for(Fixer *fixer, const xmlNode *element) {
    const char *id = xml_value(fixer->scratch, xml_attribute(element, VOCABULARY_BPMN, "id"));
    char *key = place_key(fixer->scratch, id, model_xml_line(element));
    const List *findings = g_hash_table_lookup(fixer->findings_by_place, key);
    g_hash_table_remove(fixer->findings_by_place, key);
    const char *text = "";
    LIST_EACH (const Finding, finding, findings ? *findings : (List){0}) {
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

static void plan_insertions(Fixer *fixer, xmlNode *root) {
    fixer->prefix = choose_prefix(fixer->scratch, root);
    bool is_declared = xmlSearchNs(root->doc, root, BAD_CAST fixer->prefix);
    list_append(fixer->scratch, &fixer->insertions,
                is_declared ? ""
                            : arena_printf(fixer->scratch, " xmlns:%s=\"" BACKFLOW_NAMESPACE "\"",
                                           fixer->prefix));
    for (const xmlNode *element = next_element(root); element; element = next_element(element)) {
        list_append(fixer->scratch, &fixer->insertions, insertion_for(fixer, element));
    }
}

static GHashTable *index_by_place(Arena *arena, List findings) {
    GHashTable *by_place = arena_string_map(arena);
    LIST_EACH (const Finding, finding, findings) {
        if (!finding->fix) {
            continue;
        }
        char *key = place_key(arena, finding->element_id, finding->line);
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
        plan_insertions(&fixer, xmlDocGetRootElement(document));
    }
    Source fixed = applied->count > 0 ? insert_all(arena, source, fixer.insertions) : source;
    /* In an encoding that the scanner does not know, the file is left as it is. */
    if (applied->count > 0 && !model_parse_xml(scratch, fixed.bytes, fixed.length, &error)) {
        *applied = (List){0};
        fixed = source;
    }
    arena_free(scratch);
    return fixed;
}
