#include <string.h>

#include "engine/definition/model/reading.h"

static const char LIST_SEPARATORS[] = " ,\t\n";

void reader_mark_read(Reader *reader, const void *item) {
    g_hash_table_add(reader->read_items, (void *)item);
}

const char *read_text(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                      const char *name) {
    const xmlAttr *attribute = xml_attribute(element, vocabulary, name);
    if (attribute && vocabulary != VOCABULARY_BPMN) {
        reader_mark_read(reader, attribute);
    }
    return xml_value(reader->arena, attribute);
}

const char *read_reference(Reader *reader, const xmlNode *element, const char *name) {
    const char *text = read_text(reader, element, VOCABULARY_BPMN, name);
    const char *colon = text ? strchr(text, ':') : NULL;
    if (!colon) {
        return text;
    }
    const char *prefix = arena_copy_bytes(reader->scratch, text, colon - text);
    bool is_prefix = xmlSearchNs(element->doc, (xmlNode *)element, (const xmlChar *)prefix);
    return is_prefix ? colon + 1 : text;
}

const Expression *reader_parse(Reader *reader, const char *source) {
    bool has_feel = reader->process && reader->process->has_feel;
    return (has_feel ? expression_parse_either : expression_parse)(reader->arena, source);
}

const Expression *read_expression(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                                  const char *name) {
    const char *source = read_text(reader, element, vocabulary, name);
    return source ? reader_parse(reader, source) : NULL;
}

const Expression *read_child_expression(Reader *reader, const xmlNode *parent, const char *name) {
    const char *source = xml_text(reader->arena, xml_child(parent, VOCABULARY_BPMN, name));
    return source ? reader_parse(reader, source) : NULL;
}

const Expression *read_condition(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                                 const char *name) {
    const char *source = read_text(reader, element, vocabulary, name);
    return source ? expression_parse_either(reader->arena, source) : NULL;
}

const Expression *read_child_condition(Reader *reader, const xmlNode *parent, const char *name) {
    const char *source = xml_text(reader->arena, xml_child(parent, VOCABULARY_BPMN, name));
    return source ? expression_parse_either(reader->arena, source) : NULL;
}

static int find_word(const char *const *words, const char *text) {
    for (int index = 0; words[index]; index++) {
        if (g_ascii_strcasecmp(words[index], text) == 0) {
            return index;
        }
    }
    return -1;
}

static void report_not_among(Reader *reader, const xmlAttr *attribute, const char *const *words) {
    List allowed = {0};
    for (const char *const *word = words; *word; word++) {
        if (**word) {
            list_append(reader->scratch, &allowed, *word);
        }
    }
    reader_invalid(reader, attribute, strings_join(reader->scratch, allowed, ", "));
}

bool read_flag(Reader *reader, const xmlNode *element, Vocabulary vocabulary, const char *name,
               bool when_absent) {
    static const char *const FALSE_THEN_TRUE[] = {"false", "true", "0", "1", NULL};
    const char *text = read_text(reader, element, vocabulary, name);
    int index = text ? find_word(FALSE_THEN_TRUE, text) : -1;
    if (text && index < 0) {
        report_not_among(reader, xml_attribute(element, vocabulary, name), BOOLEAN_WORDS);
    }
    return index < 0 ? when_absent : index % 2 == 1;
}

int read_choice(Reader *reader, const xmlNode *element, const char *name, const char *const *words,
                int when_absent) {
    const char *text = read_text(reader, element, VOCABULARY_BACKFLOW, name);
    int index = text ? find_word(words, text) : -1;
    if (text && index < 0) {
        report_not_among(reader, xml_attribute(element, VOCABULARY_BACKFLOW, name), words);
    }
    return index < 0 ? when_absent : index;
}

unsigned read_set(Reader *reader, const xmlNode *element, const char *name,
                  const char *const *words, unsigned when_absent) {
    NameList list = read_name_list(reader, element, name);
    unsigned bits = 0;
    LIST_EACH (const char, word, list.names) {
        int index = find_word(words, word);
        if (index < 0) {
            report_not_among(reader, xml_attribute(element, VOCABULARY_BACKFLOW, name), words);
            return when_absent;
        }
        bits |= 1U << index;
    }
    return list.is_set ? bits : when_absent;
}

int read_count(Reader *reader, const xmlNode *element, const char *name, int most,
               int when_absent) {
    const char *text = read_text(reader, element, VOCABULARY_BACKFLOW, name);
    gint64 count = when_absent;
    if (text && !g_ascii_string_to_signed(text, 10, 1, most, &count, NULL)) {
        reader_invalid(reader, xml_attribute(element, VOCABULARY_BACKFLOW, name),
                       arena_printf(reader->scratch, "1 … %d", most));
    }
    return (int)count;
}

List read_list(Reader *reader, const xmlNode *element, const char *name) {
    const char *text = read_text(reader, element, VOCABULARY_BACKFLOW, name);
    if (!text) {
        return (List){0};
    }
    /* Chinese keyboards type their own commas. */
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(plain, character == U'，' || character == U'、' ? ',' : character);
    }
    return strings_split(reader->arena, plain->str, LIST_SEPARATORS);
}

NameList read_name_list(Reader *reader, const xmlNode *element, const char *name) {
    List names = read_list(reader, element, name);
    bool is_none = names.count == 1 && g_ascii_strcasecmp(list_first(names), "none") == 0;
    return (NameList){.is_set = names.count > 0, .names = is_none ? (List){0} : names};
}

List read_extensions(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                     const char *name) {
    List found = {0};
    XML_EACH (child, element) {
        if (!xml_is(child, VOCABULARY_BPMN, "extensionElements")) {
            continue;
        }
        XML_EACH (extension, child) {
            if (xml_is(extension, vocabulary, name)) {
                reader_mark_read(reader, extension);
                list_append(reader->scratch, &found, extension);
            }
        }
    }
    return found;
}

List read_listeners(Reader *reader, const xmlNode *element) {
    List listeners = {0};
    LIST_EACH (const xmlNode, source,
               read_extensions(reader, element, VOCABULARY_BACKFLOW, "listener")) {
        Listener *listener = ARENA_NEW(reader->arena, Listener);
        listener->event = read_text(reader, source, VOCABULARY_BPMN, "event");
        listener->topic = read_text(reader, source, VOCABULARY_BPMN, "topic");
        if (!listener->event || !listener->topic) {
            reader_missing(reader, source, listener->event ? "listener topic" : "listener event");
        } else if (!g_strv_contains(LISTENER_EVENT_WORDS, listener->event)) {
            report_not_among(reader, xml_attribute(source, VOCABULARY_BPMN, "event"),
                             LISTENER_EVENT_WORDS);
        } else {
            list_append(reader->arena, &listeners, listener);
        }
    }
    return listeners;
}
