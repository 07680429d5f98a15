/* Building, reading and comparing JSON values. json_parse.c and json_print.c deal with their text.
 */
#include "engine/base/json.h"

#include <math.h>
#include <string.h>

#include "engine/base/digits.h"
#include "engine/base/memory.h"

static bool has_type(const Json *value, int type) {
    return value && value->type == type;
}

static Json *new_value(Arena *arena, int type, const char *text) {
    Json *value = ARENA_NEW(arena, Json);
    value->type = type;
    value->valuestring = arena_copy_string(arena, text);
    return value;
}

Json *json_new_object(Arena *arena) {
    return new_value(arena, cJSON_Object, NULL);
}

Json *json_new_array(Arena *arena) {
    return new_value(arena, cJSON_Array, NULL);
}

Json *json_new_null(Arena *arena) {
    return new_value(arena, cJSON_NULL, NULL);
}

Json *json_new_bool(Arena *arena, bool value) {
    return new_value(arena, value ? cJSON_True : cJSON_False, NULL);
}

Json *json_new_string(Arena *arena, const char *text) {
    return new_value(arena, text ? cJSON_String : cJSON_NULL, text);
}

Json *json_new_number(Arena *arena, const char *text) {
    return new_value(arena, cJSON_Raw, text);
}

Json *json_new_integer(Arena *arena, int64_t value) {
    return json_new_number(arena, digits_of(&(Digits){0}, value));
}

Json *json_new_double(Arena *arena, double value) {
    if (!isfinite(value)) {
        return json_new_null(arena);
    }
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, formats[i], value), NULL) == value) {
            break;
        }
    }
    if (!strpbrk(text, ".e")) {
        g_strlcat(text, ".0", sizeof text);
    }
    return json_new_number(arena, text);
}

Json *json_new_strings(Arena *arena, List strings) {
    Json *array = json_new_array(arena);
    LIST_EACH (const char, text, strings) {
        json_append(arena, array, json_new_string(arena, text));
    }
    return array;
}

Json *json_append(Arena *arena, Json *array, Json *value) {
    value = value ? value : json_new_null(arena);
    g_assert(!value->prev);
    cJSON_AddItemToArray(array, value);
    return value;
}

Json *json_put(Arena *arena, Json *object, const char *key, Json *value) {
    value = json_append(arena, object, value);
    value->string = arena_copy_string(arena, key);
    return value;
}

Json *json_set(Arena *arena, Json *object, const char *key, Json *value) {
    json_remove(object, key);
    return json_put(arena, object, key, value);
}

void json_remove(Json *object, const char *key) {
    cJSON_DetachItemViaPointer(object, json_get(object, key));
}

void json_put_string(Arena *arena, Json *object, const char *key, const char *text) {
    json_put(arena, object, key, json_new_string(arena, text));
}

void json_put_integer(Arena *arena, Json *object, const char *key, int64_t value) {
    json_put(arena, object, key, json_new_integer(arena, value));
}

void json_put_bool(Arena *arena, Json *object, const char *key, bool value) {
    json_put(arena, object, key, json_new_bool(arena, value));
}

void json_put_strings(Arena *arena, Json *object, const char *key, List strings) {
    json_put(arena, object, key, json_new_strings(arena, strings));
}

void json_put_copy(Arena *arena, Json *object, const char *key, const Json *value) {
    json_put(arena, object, key, json_copy(arena, value));
}

Json *json_copy(Arena *arena, const Json *value) {
    if (!value) {
        return NULL;
    }
    /* A loop of copies could take any amount. This work will be refused, so its result is unused.
     */
    if (memory_claim_is_past_its_limit()) {
        return new_value(arena, value->type, value->valuestring ? "0" : NULL);
    }
    Json *copy = new_value(arena, value->type, value->valuestring);
    JSON_EACH (item, value) {
        json_put(arena, copy, item->string, json_copy(arena, item));
    }
    return copy;
}

Json *json_share(Arena *arena, const Json *value) {
    if (!value) {
        return NULL;
    }
    Json *twin = new_value(arena, value->type, NULL);
    twin->valuestring = value->valuestring;
    twin->child = value->child;
    return twin;
}

static bool opens_container(const char *text) {
    return *text == '[' || *text == '{';
}

Json *json_new_folded(Arena *arena, const char *text) {
    if (!text || !opens_container(text)) {
        return json_parse_stored(arena, text);
    }
    return json_share(arena, &(Json){.type = cJSON_Raw, .valuestring = (char *)text});
}

bool json_is_folded(const Json *value) {
    return has_type(value, cJSON_Raw) && opens_container(value->valuestring);
}

size_t json_weight(const char *text, size_t length) {
    size_t values = 1;
    for (size_t i = 0; i < length; i++) {
        values += text[i] == ',' || opens_container(&text[i]);
    }
    return length + values * sizeof(Json);
}

/* The length of a number's text without the zeros that end its fraction. */
static size_t significant_length(const char *number) {
    size_t length = strlen(number);
    if (!strchr(number, '.')) {
        return length;
    }
    while (number[length - 1] == '0') {
        length--;
    }
    return number[length - 1] == '.' ? length - 1 : length;
}

/* By text where possible, since two long numbers may share one double. */
static bool numbers_equal(const Json *left, const Json *right) {
    if (strpbrk(left->valuestring, "eE") || strpbrk(right->valuestring, "eE")) {
        return json_double(left) == json_double(right);
    }
    size_t length = significant_length(left->valuestring);
    return length == significant_length(right->valuestring) &&
           memcmp(left->valuestring, right->valuestring, length) == 0;
}

static bool children_equal(const Json *left, const Json *right) {
    if (json_count(left) != json_count(right)) {
        return false;
    }
    g_autoptr(GHashTable) members = NULL;
    if (cJSON_IsObject(right)) {
        members = g_hash_table_new(g_str_hash, g_str_equal);
        JSON_EACH (member, right) {
            g_hash_table_insert(members, member->string, member);
        }
    }
    const Json *same_position = json_first(right);
    JSON_EACH (item, left) {
        const Json *other = members ? g_hash_table_lookup(members, item->string) : same_position;
        if (!json_equals(item, other)) {
            return false;
        }
        same_position = same_position ? same_position->next : NULL;
    }
    return true;
}

static bool unfolded_equals(const Json *folded, const Json *other) {
    if (json_is_folded(other) && string_equals(folded->valuestring, other->valuestring)) {
        return true;
    }
    if (!json_is_folded(other) && !cJSON_IsArray(other) && !cJSON_IsObject(other)) {
        return false;
    }
    Arena *scratch = arena_new();
    bool is_equal = json_equals(other, json_parse_stored(scratch, folded->valuestring));
    arena_free(scratch);
    return is_equal;
}

bool json_equals(const Json *left, const Json *right) {
    if (left && right && (json_is_folded(left) || json_is_folded(right))) {
        return json_is_folded(left) ? unfolded_equals(left, right) : unfolded_equals(right, left);
    }
    if (!left || !right || left->type != right->type) {
        return left == right;
    }
    if (json_is_number(left)) {
        return numbers_equal(left, right);
    }
    return string_equals(left->valuestring, right->valuestring) && children_equal(left, right);
}

Json *json_first(const Json *parent) {
    return parent ? parent->child : NULL;
}

size_t json_count(const Json *parent) {
    return (size_t)cJSON_GetArraySize(parent);
}

Json *json_get(const Json *object, const char *key) {
    JSON_EACH (member, key && has_type(object, cJSON_Object) ? object : NULL) {
        if (member->string && *member->string == *key && strcmp(member->string, key) == 0) {
            return member;
        }
    }
    return NULL;
}

bool json_is_null(const Json *value) {
    return !value || has_type(value, cJSON_NULL);
}

bool json_is_number(const Json *value) {
    return has_type(value, cJSON_Raw) && !opens_container(value->valuestring);
}

bool json_is_integer(const Json *value) {
    return json_is_number(value) &&
           g_ascii_string_to_signed(value->valuestring, 10, INT64_MIN, INT64_MAX, NULL, NULL);
}

const char *json_string(const Json *value) {
    return has_type(value, cJSON_String) ? value->valuestring : NULL;
}

const char *json_number_text(const Json *value) {
    return json_is_number(value) ? value->valuestring : NULL;
}

int64_t json_integer(const Json *value) {
    return json_is_number(value) ? digits_read(value->valuestring) : 0;
}

double json_double(const Json *value) {
    return json_is_number(value) ? g_ascii_strtod(value->valuestring, NULL) : 0;
}

List json_strings(Arena *arena, const Json *array) {
    List strings = {0};
    JSON_EACH (item, array) {
        if (json_string(item)) {
            list_append(arena, &strings, json_string(item));
        }
    }
    return strings;
}

const char *json_get_string(const Json *object, const char *key) {
    return json_string(json_get(object, key));
}

int64_t json_get_integer(const Json *object, const char *key) {
    return json_integer(json_get(object, key));
}

bool json_get_bool(const Json *object, const char *key) {
    return cJSON_IsTrue(json_get(object, key));
}
