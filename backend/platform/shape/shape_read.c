#include <string.h>

#include "backend/platform/shape/shape.h"

typedef struct Reader {
    Arena *arena;
    GHashTable *named;
    const char *text;
    const char *at;
} Reader;

static Shape *read_shape(Reader *reader);

static void require(const Reader *reader, bool holds) {
    if (!holds) {
        g_error("The shape “%s” cannot be read from “%s” on.", reader->text, reader->at);
    }
}

static bool take(Reader *reader, const char *token) {
    reader->at += strspn(reader->at, " ");
    bool is_next = g_str_has_prefix(reader->at, token);
    reader->at += is_next ? strlen(token) : 0;
    return is_next;
}

static const char *take_name(Reader *reader) {
    take(reader, "");
    size_t length = strcspn(reader->at, " ,:?|'()[]{}");
    require(reader, length > 0);
    reader->at += length;
    return arena_copy_bytes(reader->arena, reader->at - length, length);
}

static int64_t take_integer(Reader *reader) {
    return g_ascii_strtoll(reader->at, (char **)&reader->at, 10);
}

static Shape *shape_new(const Reader *reader, Shape shape) {
    Shape *copy = ARENA_NEW(reader->arena, Shape);
    *copy = shape;
    return copy;
}

/* What follows the three dots: the name of a shape whose members it has too, or nothing. */
static void read_rest(Reader *reader, Shape *object) {
    if (!g_ascii_isupper(*reader->at)) {
        object->is_open = true;
        return;
    }
    const Shape *base = shape_resolve(read_shape(reader));
    require(reader, base->kind == SHAPE_OBJECT && !object->words.count);
    list_append_all(reader->arena, &object->words, base->words);
    list_append_all(reader->arena, &object->parts, base->parts);
}

static Shape *read_members(Reader *reader) {
    Shape *object = shape_new(reader, (Shape){.kind = SHAPE_OBJECT});
    for (bool is_first = true; !take(reader, "}"); is_first = false) {
        require(reader, is_first || take(reader, ","));
        if (take(reader, "...")) {
            read_rest(reader, object);
            continue;
        }
        const char *name = take_name(reader);
        bool is_optional = take(reader, "?");
        Shape *member = take(reader, ":") ? read_shape(reader)
                                          : shape_new(reader, (Shape){.kind = SHAPE_STRING});
        member->is_optional = is_optional;
        require(reader, !strings_contain(object->words, name));
        list_append(reader->arena, &object->words, name);
        list_append(reader->arena, &object->parts, member);
    }
    return object;
}

static Shape *read_container(Reader *reader, ShapeKind kind, const char *end) {
    Shape *container = shape_new(reader, (Shape){.kind = kind, .content = read_shape(reader)});
    require(reader, take(reader, end));
    return container;
}

static Shape *read_page(Reader *reader) {
    Shape *page = read_members(&(Reader){reader->arena, .at = "items, next?}"});
    require(reader, page->parts.count > 0);
    page->parts.items[0] = read_container(reader, SHAPE_ARRAY, ")");
    return page;
}

static Shape *read_named(Reader *reader) {
    static const char *const KINDS[] = {
        [SHAPE_ANY] = "any",       [SHAPE_STRING] = "string",   [SHAPE_INTEGER] = "integer",
        [SHAPE_NUMBER] = "number", [SHAPE_BOOLEAN] = "boolean", [SHAPE_TIME] = "time",
        [SHAPE_MAP] = "object"};
    const char *name = take_name(reader);
    for (ShapeKind kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        if (string_equals(KINDS[kind], name)) {
            return shape_new(reader, (Shape){.kind = kind});
        }
    }
    const Shape *meaning = reader->named ? g_hash_table_lookup(reader->named, name) : NULL;
    require(reader, meaning);
    return shape_new(reader, (Shape){.kind = SHAPE_NAMED, .name = name, .content = meaning});
}

static Shape *read_words(Reader *reader) {
    Shape *words = shape_new(reader, (Shape){.kind = SHAPE_WORDS});
    do {
        list_append(reader->arena, &words->words, take_name(reader));
        require(reader, take(reader, "'"));
    } while (take(reader, "|'"));
    return words;
}

static Shape *read_single(Reader *reader) {
    Shape *shape = take(reader, "{")       ? read_members(reader)
                   : take(reader, "[")     ? read_container(reader, SHAPE_ARRAY, "]")
                   : take(reader, "map(")  ? read_container(reader, SHAPE_MAP, ")")
                   : take(reader, "page(") ? read_page(reader)
                   : take(reader, "'")     ? read_words(reader)
                                           : read_named(reader);
    shape->is_bounded = take(reader, "(");
    if (shape->is_bounded) {
        shape->highest = take_integer(reader);
        if (take(reader, "..")) {
            shape->lowest = shape->highest;
            shape->highest = take_integer(reader);
        }
        require(reader, take(reader, ")"));
    }
    return shape;
}

static Shape *read_shape(Reader *reader) {
    List parts = {0};
    do {
        list_append(reader->arena, &parts, read_single(reader));
    } while (take(reader, "|"));
    return parts.count == 1 ? list_first(parts)
                            : shape_new(reader, (Shape){.kind = SHAPE_EITHER, .parts = parts});
}

const Shape *shape_read(Arena *arena, const char *text, GHashTable *named) {
    Reader reader = {arena, named, text, text};
    const Shape *shape = read_shape(&reader);
    require(&reader, !*reader.at);
    return shape;
}

GHashTable *shapes_read(Arena *arena, List named) {
    GHashTable *shapes = arena_string_map(arena);
    LIST_EACH (const NamedShape, one, named) {
        if (!g_hash_table_insert(shapes, (char *)one->name, ARENA_NEW(arena, Shape))) {
            g_error("Two shapes are named %s.", one->name);
        }
    }
    /* Those that extend another come second, when its members are known. */
    for (int extends = false; extends <= true; extends++) {
        LIST_EACH (const NamedShape, one, named) {
            if (g_str_has_prefix(one->shape, "{...") == extends) {
                Shape *place = g_hash_table_lookup(shapes, one->name);
                *place = *shape_read(arena, one->shape, shapes);
            }
        }
    }
    return shapes;
}

const Shape *shape_resolve(const Shape *shape) {
    return shape->kind == SHAPE_NAMED ? shape_resolve(shape->content) : shape;
}
