/* The grammar is that of the Java Object Serialization Specification, chapter 6. */
#include "backend/flowable/adopt/java_stream.h"

#include <string.h>

enum {
    TAG_NULL = 0x70,
    TAG_REFERENCE = 0x71,
    TAG_CLASS_DESCRIPTION = 0x72,
    TAG_OBJECT = 0x73,
    TAG_STRING = 0x74,
    TAG_ARRAY = 0x75,
    TAG_BLOCK = 0x77,
    TAG_BLOCK_END = 0x78,
    TAG_LONG_BLOCK = 0x7a,
    TAG_LONG_STRING = 0x7c,
    TAG_ENUM = 0x7e,
    FIRST_HANDLE = 0x7e0000,
    /* SC_WRITE_METHOD and SC_EXTERNALIZABLE */
    FLAGS_OF_OWN_FORMAT = 0x01 | 0x04,
    DEPTH_MAX = 32,
    /* A reference is copied, so a short stream could stand for a huge value. */
    COPIED_BYTES_MAX = 32 * 1024 * 1024,
};

static const uint64_t STREAM_HEADER = 0xaced0005;

typedef struct JavaField {
    const char *name;
    char type;
} JavaField;

typedef struct JavaClass {
    const char *name;
    bool has_own_format;
    List fields;
    List lineage; /* of JavaClass, itself last */
} JavaClass;

/* What a reference can name. Both are NULL until it has been read whole, so a cycle is refused. */
typedef struct Handle {
    const JavaClass *class;
    const Json *value;
} Handle;

/* After a failure every read gives zero or NULL. */
typedef struct JavaStream {
    Arena *arena;
    Bytes left;
    List handles;
    int depth;
    size_t copied_bytes;
    bool has_failed;
    const char *obstacle;
} JavaStream;

static void *fail(JavaStream *stream) {
    stream->has_failed = true;
    stream->left.length = 0;
    return NULL;
}

static const uint8_t *take(JavaStream *stream, uint64_t length) {
    if (stream->has_failed || length > stream->left.length) {
        return fail(stream);
    }
    stream->left = (Bytes){stream->left.data + length, stream->left.length - length};
    return (const uint8_t *)stream->left.data - length;
}

static uint64_t read_unsigned(JavaStream *stream, size_t length) {
    const uint8_t *bytes = take(stream, length);
    uint64_t number = 0;
    for (size_t i = 0; bytes && i < length; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static int read_tag(JavaStream *stream) {
    return (int)read_unsigned(stream, 1);
}

static const char *text_of_units(JavaStream *stream, const gunichar2 *units, size_t count) {
    char *text = g_utf16_to_utf8(units, (glong)count, NULL, NULL, NULL);
    return text ? arena_own(stream->arena, text, g_free) : fail(stream);
}

/* Java's modified UTF-8 encodes each UTF-16 unit by itself. */
static const char *read_text(JavaStream *stream, size_t length_bytes) {
    uint64_t length = read_unsigned(stream, length_bytes);
    const uint8_t *bytes = take(stream, length);
    if (!bytes) {
        return NULL;
    }
    gunichar2 *units = ARENA_ARRAY(stream->arena, gunichar2, length + 1);
    size_t count = 0;
    for (size_t i = 0; i < length; count++) {
        int following = (bytes[i] >= 0xc0) + (bytes[i] >= 0xe0);
        units[count] = bytes[i++] & (following ? 0x3f >> following : 0x7f);
        for (; following && i < length; following--) {
            units[count] = units[count] << 6 | (bytes[i++] & 0x3f);
        }
        if (!units[count]) {
            return fail(stream);
        }
    }
    return text_of_units(stream, units, count);
}

static Handle *handle_new(JavaStream *stream) {
    Handle *handle = ARENA_NEW(stream->arena, Handle);
    list_append(stream->arena, &stream->handles, handle);
    return handle;
}

static Handle read_reference(JavaStream *stream) {
    uint64_t index = read_unsigned(stream, 4) - FIRST_HANDLE;
    return index < stream->handles.count ? *(Handle *)stream->handles.items[index] : (Handle){0};
}

static Json *read_value(JavaStream *stream);
static const JavaClass *read_class(JavaStream *stream);

static void read_own_format(JavaStream *stream, JavaObject *object) {
    while (stream->left.length && (uint8_t)*stream->left.data != TAG_BLOCK_END) {
        int tag = (uint8_t)*stream->left.data;
        if (tag != TAG_BLOCK && tag != TAG_LONG_BLOCK) {
            const Json *item = read_value(stream);
            if (item) {
                list_append(stream->arena, &object->items, item);
            }
            continue;
        }
        read_tag(stream);
        uint64_t length = read_unsigned(stream, tag == TAG_BLOCK ? 1 : 4);
        const uint8_t *bytes = take(stream, length);
        g_string_append_len(object->data, (const char *)bytes, bytes ? (gssize)length : 0);
    }
    read_tag(stream);
}

static const JavaClass *read_class_description(JavaStream *stream) {
    Arena *arena = stream->arena;
    JavaClass *class = ARENA_NEW(arena, JavaClass);
    class->name = read_text(stream, 2);
    take(stream, 8); /* serialVersionUID */
    Handle *handle = handle_new(stream);
    class->has_own_format = read_unsigned(stream, 1) & FLAGS_OF_OWN_FORMAT;
    for (uint64_t count = read_unsigned(stream, 2); count && !stream->has_failed; count--) {
        JavaField *field = ARENA_NEW(arena, JavaField);
        field->type = (char)read_tag(stream);
        field->name = read_text(stream, 2);
        if (field->type == 'L' || field->type == '[') {
            read_value(stream); /* the name of its class */
        }
        list_append(arena, &class->fields, field);
    }
    read_own_format(stream, &(JavaObject){.data = arena_string_buffer(arena)});
    const JavaClass *parent = read_class(stream);
    class->lineage = list_copy(arena, parent ? parent->lineage : (List){0});
    list_append(arena, &class->lineage, class);
    handle->class = class;
    return stream->has_failed || class->lineage.count > DEPTH_MAX ? fail(stream) : class;
}

static const JavaClass *read_class(JavaStream *stream) {
    int tag = read_tag(stream);
    const JavaClass *class = tag == TAG_REFERENCE ? read_reference(stream).class : NULL;
    if (tag == TAG_CLASS_DESCRIPTION && stream->depth < DEPTH_MAX) {
        stream->depth++;
        class = read_class_description(stream);
        stream->depth--;
    }
    return class || tag == TAG_NULL ? class : fail(stream);
}

static Json *read_floating(JavaStream *stream, bool is_double) {
    uint64_t bits = read_unsigned(stream, is_double ? 8 : 4);
    if (is_double) {
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        return json_new_double(stream->arena, number);
    }
    float number = 0;
    memcpy(&number, &(uint32_t){(uint32_t)bits}, sizeof number);
    return json_new_double(stream->arena, number);
}

static Json *read_of_type(JavaStream *stream, char type) {
    Arena *arena = stream->arena;
    switch (type) {
    case 'Z':
        return json_new_bool(arena, read_unsigned(stream, 1));
    case 'B':
        return json_new_integer(arena, (int8_t)read_unsigned(stream, 1));
    case 'S':
        return json_new_integer(arena, (int16_t)read_unsigned(stream, 2));
    case 'I':
        return json_new_integer(arena, (int32_t)read_unsigned(stream, 4));
    case 'J':
        return json_new_integer(arena, (int64_t)read_unsigned(stream, 8));
    case 'F':
    case 'D':
        return read_floating(stream, type == 'D');
    case 'C':
        return json_new_string(arena,
                               text_of_units(stream, &(gunichar2){read_unsigned(stream, 2)}, 1));
    default:
        return read_value(stream);
    }
}

static Json *read_object(JavaStream *stream, const JavaClass *own) {
    Arena *arena = stream->arena;
    JavaObject object = {.fields = json_new_object(arena), .data = arena_string_buffer(arena)};
    LIST_EACH (const JavaClass, class, own->lineage) {
        list_append(arena, &object.class_names, class->name);
        LIST_EACH (const JavaField, field, stream->has_failed ? (List){0} : class->fields) {
            stream->copied_bytes += strlen(field->name);
            json_set(arena, object.fields, field->name, read_of_type(stream, field->type));
        }
        if (class->has_own_format) {
            object.has_own_format = true;
            read_own_format(stream, &object);
        }
    }
    Json *value = stream->has_failed ? NULL : java_object_value(arena, &object);
    if (!value && !stream->obstacle) {
        stream->obstacle = own->name;
    }
    return value;
}

static Json *read_array(JavaStream *stream, const JavaClass *class) {
    Json *array = json_new_array(stream->arena);
    const char *type = class->name[0] == '[' ? class->name + 1 : "L";
    for (uint64_t count = read_unsigned(stream, 4); count && !stream->has_failed; count--) {
        json_append(stream->arena, array, read_of_type(stream, *type));
    }
    return array;
}

static bool may_copy(JavaStream *stream, const Json *value, int depth) {
    stream->copied_bytes += sizeof(Json) + (value->valuestring ? strlen(value->valuestring) : 0) +
                            (value->string ? strlen(value->string) : 0);
    bool fits = depth <= DEPTH_MAX && stream->copied_bytes <= COPIED_BYTES_MAX;
    JSON_EACH (member, value) {
        fits = fits && may_copy(stream, member, depth + 1);
    }
    return fits;
}

static Json *read_tagged(JavaStream *stream, int tag) {
    Arena *arena = stream->arena;
    if (tag == TAG_NULL) {
        return json_new_null(arena);
    }
    if (tag == TAG_REFERENCE) {
        const Json *value = read_reference(stream).value;
        return value && may_copy(stream, value, stream->depth) ? json_copy(arena, value) : NULL;
    }
    bool has_class = tag == TAG_OBJECT || tag == TAG_ARRAY || tag == TAG_ENUM;
    const JavaClass *class = has_class ? read_class(stream) : NULL;
    Handle *handle = handle_new(stream);
    Json *value = NULL;
    if (tag == TAG_STRING || tag == TAG_LONG_STRING) {
        value = json_new_string(arena, read_text(stream, tag == TAG_STRING ? 2 : 8));
    } else if (class && tag == TAG_ENUM) {
        value = read_value(stream);
    } else if (class) {
        value = tag == TAG_OBJECT ? read_object(stream, class) : read_array(stream, class);
    }
    handle->value = value;
    return value;
}

static Json *read_value(JavaStream *stream) {
    bool has_room = ++stream->depth <= DEPTH_MAX && stream->copied_bytes <= COPIED_BYTES_MAX;
    Json *value = has_room ? read_tagged(stream, read_tag(stream)) : NULL;
    stream->depth--;
    return value && !stream->has_failed ? value : fail(stream);
}

Json *java_stream_read(Arena *arena, Bytes bytes, const char **obstacle) {
    JavaStream stream = {.arena = arena, .left = bytes};
    Json *value = read_unsigned(&stream, 4) == STREAM_HEADER ? read_value(&stream) : NULL;
    *obstacle = stream.obstacle;
    return value;
}
