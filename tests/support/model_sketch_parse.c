#include <string.h>

#include "tests/support/model_sketch_tree.h"

typedef struct Parser {
    Arena *arena;
    const char *at;
    GHashTable *nodes_by_id; /* of the present process */
    GHashTable *flow_ids;
} Parser;

static void parse_chains(Parser *parser, SketchElement *scope);

const char *sketch_attribute(const SketchElement *element, const char *name) {
    LIST_EACH (SketchAttribute, attribute, element->attributes) {
        if (string_equals(attribute->name, name)) {
            return attribute->value;
        }
    }
    return NULL;
}

void sketch_add_attribute(Arena *arena, SketchElement *element, const char *name,
                          const char *value) {
    SketchAttribute *attribute = ARENA_NEW(arena, SketchAttribute);
    *attribute = (SketchAttribute){name, value};
    list_append(arena, &element->attributes, attribute);
}

static G_NORETURN void fail(const Parser *parser, const char *wanted) {
    g_error("the sketch needs %s at: %.60s", wanted, parser->at);
}

static bool looks_at(Parser *parser, const char *text) {
    parser->at += strspn(parser->at, " \t");
    return strncmp(parser->at, text, strlen(text)) == 0;
}

static bool accept(Parser *parser, const char *text) {
    bool is_there = looks_at(parser, text);
    parser->at += is_there ? strlen(text) : 0;
    return is_there;
}

static char *take(Parser *parser, size_t length) {
    char *text = arena_copy_bytes(parser->arena, parser->at, length);
    parser->at += length;
    return text;
}

static char *take_word(Parser *parser, const char *stops) {
    parser->at += strspn(parser->at, " \t\n");
    size_t length = strcspn(parser->at, stops);
    if (length == 0) {
        fail(parser, "a name");
    }
    return take(parser, length);
}

static char *take_id(Parser *parser) {
    return take_word(parser, " \t\n;,:>-(){}");
}

static char *take_through(Parser *parser, char last) {
    const char *end = strchr(parser->at, last);
    if (!end) {
        fail(parser, "the end of a value");
    }
    return take(parser, end - parser->at + 1);
}

static char *take_value(Parser *parser, const char *stops) {
    char first = *parser->at;
    if (first == '\'' || first == '`') {
        parser->at++;
        char *quoted = take_through(parser, first);
        quoted[strlen(quoted) - 1] = '\0';
        return quoted;
    }
    GString *value = arena_string_buffer(parser->arena);
    while (*parser->at && !strchr(stops, *parser->at)) {
        bool is_expression = strchr("$#", parser->at[0]) && parser->at[1] == '{';
        g_string_append(value, is_expression ? take_through(parser, '}') : take(parser, 1));
    }
    return value->str;
}

static void parse_attributes(Parser *parser, SketchElement *element, const char *closer) {
    static const char stops[] = " \t\n)]";
    while (!accept(parser, closer)) {
        if (accept(parser, "\n")) {
            continue;
        }
        if (looks_at(parser, "${") || looks_at(parser, "#{")) {
            sketch_add_attribute(parser->arena, element, "when", take_value(parser, stops));
            continue;
        }
        const char *name = take_word(parser, " \t\n)]=");
        const char *value = accept(parser, "=") ? take_value(parser, stops) : "true";
        sketch_add_attribute(parser->arena, element, name, value);
    }
}

static SketchElement *find_or_add_node(Parser *parser, SketchElement *scope, const char *id) {
    SketchElement *node = g_hash_table_lookup(parser->nodes_by_id, id);
    if (!node) {
        node = ARENA_NEW(parser->arena, SketchElement);
        node->id = id;
        node->kind = string_equals(id, "start") || string_equals(id, "end") ? id : "user";
        g_hash_table_insert(parser->nodes_by_id, (char *)id, node);
        list_append(parser->arena, &scope->nodes, node);
    }
    return node;
}

static SketchElement *parse_node(Parser *parser, SketchElement *scope) {
    const char *word = take_id(parser);
    bool has_kind = accept(parser, ":");
    SketchElement *node = find_or_add_node(parser, scope, has_kind ? take_id(parser) : word);
    if (has_kind) {
        node->kind = word;
    }
    if (accept(parser, "(")) {
        parse_attributes(parser, node, ")");
    }
    if (accept(parser, "{")) {
        parse_chains(parser, node);
        if (!accept(parser, "}")) {
            fail(parser, "}");
        }
    }
    return node;
}

static List parse_nodes(Parser *parser, SketchElement *scope) {
    List nodes = {0};
    do {
        list_append(parser->arena, &nodes, parse_node(parser, scope));
    } while (accept(parser, ","));
    return nodes;
}

static void add_flow(Parser *parser, SketchElement *scope, SketchElement *source,
                     SketchElement *target, const SketchElement *arrow) {
    SketchElement *flow = ARENA_NEW(parser->arena, SketchElement);
    *flow = (SketchElement){.attributes = arrow->attributes, .source = source, .target = target};
    flow->id = sketch_attribute(arrow, "id");
    if (!flow->id) {
        flow->id = arena_printf(parser->arena, "%s_%s", source->id, target->id);
        for (int copy = 2; g_hash_table_contains(parser->flow_ids, flow->id); copy++) {
            flow->id = arena_printf(parser->arena, "%s_%s_%d", source->id, target->id, copy);
        }
    }
    g_hash_table_add(parser->flow_ids, (char *)flow->id);
    if (sketch_attribute(arrow, "default")) {
        sketch_add_attribute(parser->arena, source, "default", flow->id);
    }
    list_append(parser->arena, &scope->flows, flow);
}

static void parse_chain(Parser *parser, SketchElement *scope) {
    List sources = parse_nodes(parser, scope);
    while (true) {
        SketchElement arrow = {0};
        if (accept(parser, "-[")) {
            parse_attributes(parser, &arrow, "]>");
        } else if (!accept(parser, ">")) {
            return;
        }
        List targets = parse_nodes(parser, scope);
        LIST_EACH (SketchElement, source, sources) {
            LIST_EACH (SketchElement, target, targets) {
                add_flow(parser, scope, source, target, &arrow);
            }
        }
        sources = targets;
    }
}

static void skip_separators(Parser *parser) {
    parser->at += strspn(parser->at, " \t\n;");
}

static void parse_chains(Parser *parser, SketchElement *scope) {
    skip_separators(parser);
    while (*parser->at && !looks_at(parser, "}") && !looks_at(parser, "process ")) {
        parse_chain(parser, scope);
        if (!strchr("\n;}", *parser->at)) {
            fail(parser, "a flow or the end of the chain");
        }
        skip_separators(parser);
    }
}

static SketchElement *parse_process(Parser *parser) {
    SketchElement *process = ARENA_NEW(parser->arena, SketchElement);
    *process = (SketchElement){.kind = "process", .id = "sketch"};
    parser->nodes_by_id = arena_string_map(parser->arena);
    parser->flow_ids = arena_string_map(parser->arena);
    skip_separators(parser);
    if (accept(parser, "process ")) {
        process->id = take_word(parser, " \t\n;(");
        if (accept(parser, "(")) {
            parse_attributes(parser, process, ")");
        }
    }
    parse_chains(parser, process);
    if (looks_at(parser, "}")) {
        fail(parser, "a { before this");
    }
    return process;
}

List sketch_parse(Arena *arena, const char *sketch) {
    Parser parser = {.arena = arena, .at = sketch};
    List processes = {0};
    do {
        list_append(arena, &processes, parse_process(&parser));
    } while (*parser.at);
    return processes;
}
