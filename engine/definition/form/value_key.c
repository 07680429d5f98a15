#include "engine/definition/form/value_key.h"

#include <stdlib.h>
#include <string.h>

static int by_name(const void *left, const void *right) {
    return strcmp((*(const Json *const *)left)->string, (*(const Json *const *)right)->string);
}

static void append_number(GString *key, const char *digits) {
    size_t end = strlen(digits);
    if (strchr(digits, '.') && !strpbrk(digits, "eE")) {
        while (digits[end - 1] == '0') {
            end--;
        }
        end -= digits[end - 1] == '.';
    }
    g_string_append_len(key, digits, (gssize)end);
}

static void append_value(Arena *arena, GString *key, const Json *value) {
    bool is_object = cJSON_IsObject(value);
    if (json_is_number(value)) {
        append_number(key, json_number_text(value));
        return;
    }
    if (!is_object && !cJSON_IsArray(value)) {
        g_string_append(key, json_print(arena, value));
        return;
    }
    List parts = {0};
    JSON_EACH (part, value) {
        if (!is_object || !json_is_null(part)) {
            list_append(arena, &parts, part);
        }
    }
    if (is_object && parts.count) {
        qsort((void *)parts.items, parts.count, sizeof parts.items[0], by_name);
    }
    g_string_append_c(key, is_object ? '{' : '[');
    LIST_EACH (const Json, part, parts) {
        if (is_object) {
            g_string_append_printf(key, "%zu:%s", strlen(part->string), part->string);
        }
        append_value(arena, key, part);
        g_string_append_c(key, ',');
    }
    g_string_append_c(key, '}');
}

const char *value_key(Arena *arena, const Json *value) {
    if (json_is_null(value)) {
        return "";
    }
    g_autoptr(GString) key = g_string_new(NULL);
    append_value(arena, key, value);
    return strcmp(key->str, "{}") == 0 ? "" : arena_copy_string(arena, key->str);
}

void tally_add(GHashTable *tally, const char *key) {
    int count = GPOINTER_TO_INT(g_hash_table_lookup(tally, key));
    g_hash_table_insert(tally, (char *)key, GINT_TO_POINTER(count + 1));
}

bool tally_take(GHashTable *tally, const char *key) {
    int count = GPOINTER_TO_INT(g_hash_table_lookup(tally, key));
    if (count > 0) {
        g_hash_table_insert(tally, (char *)key, GINT_TO_POINTER(count - 1));
    }
    return count > 0;
}
