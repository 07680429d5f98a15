/* What the classes of Java's library mean as JSON. An application's own class is its fields. */
#include <string.h>

#include "backend/flowable/adopt/java_stream.h"
#include "engine/base/time.h"

enum {
    NUMBER_BYTES_MAX = 400,
    SCALE_MAX = 1000,
    /* In java.util.CollSer, which stands for what List.of, Set.of and Map.of give. */
    IMMUTABLE_MAP_TAG = 3,
};

/* `field` is the one that the class's row names. */
typedef Json *(*Meaning)(Arena *arena, const JavaObject *object, const Json *field);

static Json *as_field(Arena *arena, const JavaObject *object G_GNUC_UNUSED, const Json *field) {
    return field ? json_copy(arena, field) : NULL;
}

static Json *as_list(Arena *arena, const JavaObject *object, const Json *field) {
    Json *list = json_new_array(arena);
    if (field) {
        json_append(arena, list, json_copy(arena, field));
    }
    LIST_EACH (Json, item, object->items) {
        json_append(arena, list, item);
    }
    return list;
}

static Json *as_map(Arena *arena, const JavaObject *object, const Json *field G_GNUC_UNUSED) {
    Json *map = json_new_object(arena);
    GHashTable *keys = arena_string_map(arena);
    for (size_t i = 0; i + 1 < object->items.count; i += 2) {
        const Json *key = object->items.items[i];
        const char *name = json_string(key) ? json_string(key) : json_number_text(key);
        if (!name || !g_hash_table_add(keys, (char *)name)) {
            return NULL;
        }
        json_put(arena, map, name, object->items.items[i + 1]);
    }
    return map;
}

static Json *as_immutable(Arena *arena, const JavaObject *object, const Json *tag) {
    return ((json_integer(tag) & 0xff) == IMMUTABLE_MAP_TAG ? as_map : as_list)(arena, object,
                                                                                NULL);
}

/* A java.sql.Timestamp keeps its fraction of a second apart, in `nanos`. */
static Json *as_date(Arena *arena, const JavaObject *object, const Json *nanos) {
    uint64_t instant_ms = 0;
    for (size_t i = 0; i < MIN(object->data->len, sizeof instant_ms); i++) {
        instant_ms = instant_ms << 8 | (uint8_t)object->data->str[i];
    }
    instant_ms += json_integer(nanos) / 1000000;
    const char *text =
        instant_ms ? time_format(arena, (int64_t)instant_ms) : "1970-01-01T00:00:00.000Z";
    return text ? json_new_string(arena, text) : NULL;
}

static Json *as_big_integer(Arena *arena, const JavaObject *object, const Json *magnitude) {
    if (json_count(magnitude) > NUMBER_BYTES_MAX) {
        return NULL;
    }
    GString *digits = g_string_append_c(arena_string_buffer(arena), '0');
    JSON_EACH (byte, magnitude) {
        int carry = (uint8_t)json_integer(byte);
        for (size_t i = digits->len; i-- > 0;) {
            carry += (digits->str[i] - '0') * 256;
            digits->str[i] = (char)('0' + carry % 10);
            carry /= 10;
        }
        for (; carry; carry /= 10) {
            g_string_prepend_c(digits, (char)('0' + carry % 10));
        }
    }
    if (json_get_integer(object->fields, "signum") < 0) {
        g_string_prepend_c(digits, '-');
    }
    return json_new_number(arena, digits->str);
}

static Json *as_big_decimal(Arena *arena, const JavaObject *object, const Json *unscaled) {
    const char *text = json_number_text(unscaled);
    int64_t scale = json_get_integer(object->fields, "scale");
    if (!text || text[strspn(text, "-0123456789")] || scale > SCALE_MAX || scale < -SCALE_MAX) {
        return NULL;
    }
    if (scale <= 0) {
        return json_new_number(arena, scale ? arena_printf(arena, "%se%ld", text, -scale) : text);
    }
    bool is_negative = *text == '-';
    GString *digits = g_string_append(arena_string_buffer(arena), text + is_negative);
    while (digits->len <= (size_t)scale) {
        g_string_prepend_c(digits, '0');
    }
    g_string_insert_c(digits, (gssize)digits->len - scale, '.');
    return json_new_number(arena, arena_printf(arena, "%s%s", is_negative ? "-" : "", digits->str));
}

/* A row also stands for the classes that extend it, as LinkedHashMap does HashMap. */
static const struct {
    const char *class_name;
    Meaning meaning;
    const char *field;
} CLASSES[] = {
    {"java.math.BigDecimal", as_big_decimal, "intVal"},
    {"java.math.BigInteger", as_big_integer, "magnitude"},
    {"java.lang.Number", as_field, "value"},
    {"java.lang.Boolean", as_field, "value"},
    {"java.lang.Character", as_field, "value"},
    {"java.util.Date", as_date, "nanos"},
    {"java.util.ArrayList", as_list, NULL},
    {"java.util.LinkedList", as_list, NULL},
    {"java.util.HashSet", as_list, NULL},
    {"java.util.Arrays$ArrayList", as_field, "a"},
    {"java.util.Collections$EmptyList", as_list, NULL},
    {"java.util.Collections$SingletonList", as_list, "element"},
    {"java.util.Collections$UnmodifiableCollection", as_field, "c"},
    {"java.util.HashMap", as_map, NULL},
    {"java.util.TreeMap", as_map, NULL},
    {"java.util.Collections$EmptyMap", as_map, NULL},
    {"java.util.Collections$UnmodifiableMap", as_field, "m"},
    {"java.util.CollSer", as_immutable, "tag"},
};

Json *java_object_value(Arena *arena, const JavaObject *object) {
    for (size_t i = 0; i < G_N_ELEMENTS(CLASSES); i++) {
        if (strings_contain(object->class_names, CLASSES[i].class_name)) {
            const char *field = CLASSES[i].field;
            return CLASSES[i].meaning(arena, object,
                                      field ? json_get(object->fields, field) : NULL);
        }
    }
    bool is_of_library = g_str_has_prefix(list_first(object->class_names), "java.");
    return is_of_library || object->has_own_format ? NULL : object->fields;
}
