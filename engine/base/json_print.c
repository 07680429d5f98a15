/* Turns JSON values into text. A command prints a dozen documents, and cJSON's printer
 * allocates for each. Digests of stored values depend on this exact spelling. */
#include <string.h>

#include "engine/base/json.h"

enum {
    FIRST_BYTES = 8 * 1024,
    /* A longer text keeps the buffer that it was printed in. */
    COPIED_BYTES_MAX = 256 * 1024,
};

typedef struct Printer {
    char *text;
    size_t length;
    size_t capacity;
    char *heap; /* `text`, once that has outgrown the stack */
} Printer;

static void grow(Printer *printer, size_t more) {
    printer->capacity = 2 * printer->capacity + more;
    char *text = g_realloc(printer->heap, printer->capacity);
    if (!printer->heap) {
        memcpy(text, printer->text, printer->length);
    }
    printer->text = printer->heap = text;
}

static inline void put(Printer *printer, const char *bytes, size_t length) {
    if (length > printer->capacity - printer->length) {
        grow(printer, length);
    }
    memcpy(printer->text + printer->length, bytes, length);
    printer->length += length;
}

static void put_escape(Printer *printer, char character) {
    static const char meanings[] = "\"\\\b\f\n\r\t";
    static const char letters[] = "\"\\bfnrt";
    static const char digits[] = "0123456789abcdef";
    const char *meaning = strchr(meanings, character);
    if (meaning) {
        put(printer, (char[]){'\\', letters[meaning - meanings]}, 2);
    } else {
        put(printer, "\\u00", 4);
        put(printer, (char[]){digits[character / 16], digits[character % 16]}, 2);
    }
}

static void put_string(Printer *printer, const char *text) {
    put(printer, "\"", 1);
    while (text && *text) {
        const char *start = text;
        while ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\') {
            text++;
        }
        put(printer, start, (size_t)(text - start));
        if (*text) {
            put_escape(printer, *text++);
        }
    }
    put(printer, "\"", 1);
}

static void put_value(Printer *printer, const Json *value);

static void put_children(Printer *printer, const Json *parent, bool has_keys) {
    put(printer, has_keys ? "{" : "[", 1);
    for (const Json *child = parent->child; child; child = child->next) {
        if (has_keys) {
            put_string(printer, child->string);
            put(printer, ":", 1);
        }
        put_value(printer, child);
        if (child->next) {
            put(printer, ",", 1);
        }
    }
    put(printer, has_keys ? "}" : "]", 1);
}

static void put_value(Printer *printer, const Json *value) {
    int type = value ? value->type : cJSON_NULL;
    if (type == cJSON_String) {
        put_string(printer, value->valuestring);
    } else if (type == cJSON_Object || type == cJSON_Array) {
        put_children(printer, value, type == cJSON_Object);
    } else {
        const char *word = type == cJSON_Raw     ? value->valuestring
                           : type == cJSON_True  ? "true"
                           : type == cJSON_False ? "false"
                                                 : "null";
        put(printer, word, strlen(word));
    }
}

char *json_print(Arena *arena, const Json *value) {
    char first[FIRST_BYTES];
    Printer printer = {.text = first, .capacity = sizeof first};
    put_value(&printer, value);
    if (printer.length > COPIED_BYTES_MAX) {
        put(&printer, "", 1);
        arena_count(arena, printer.length);
        return arena_own(arena, g_realloc(printer.heap, printer.length), g_free);
    }
    char *copy = arena_copy_bytes(arena, printer.text, printer.length);
    g_free(printer.heap);
    return copy;
}
