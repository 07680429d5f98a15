#include "validator/analysis/form_reads.h"

#include <string.h>

typedef struct Search {
    Arena *arena;
    List reads;
} Search;

static bool is_in_name(const char *at) {
    return *at == '_' || g_unichar_isalnum(g_utf8_get_char(at));
}

/* Each name counts that is neither in quotes nor a member of something else. */
static void add_formula(Search *search, FormRead like, const char *at, const char *end) {
    bool is_member = false;
    bool is_quoted = false;
    while (at < end) {
        const char *start = at;
        while (!is_quoted && at < end && is_in_name(at)) {
            at = g_utf8_next_char(at);
        }
        if (at > start && !is_member) {
            FormRead *read = ARENA_NEW(search->arena, FormRead);
            *read = like;
            read->name = arena_copy_bytes(search->arena, start, at - start);
            list_append(search->arena, &search->reads, read);
        } else if (at == start) {
            is_quoted ^= *at == '"';
            is_member = *at == '.';
            at = g_utf8_next_char(at + (*at == '\\' && at[1]));
        }
    }
}

/* A text is a formula if it begins with =, and otherwise a template with {{…}} parts. */
static void add_texts(Search *search, FormRead like, const Json *value) {
    const char *text = json_string(value);
    if (text && *text == '=') {
        add_formula(search, like, text, text + strlen(text));
        return;
    }
    for (const char *end = NULL; text && (text = strstr(text, "{{")) && (end = strstr(text, "}}"));
         text = end) {
        add_formula(search, like, text, end);
    }
    JSON_EACH (member, cJSON_IsArray(value) || cJSON_IsObject(value) ? value : NULL) {
        if (!string_equals(member->string, "components")) {
            add_texts(search, like, member);
        }
    }
}

static const char *first_text(const Json *component, const char *const *names) {
    for (; *names; names++) {
        if (!string_is_empty(json_get_string(component, *names))) {
            return json_get_string(component, *names);
        }
    }
    return NULL;
}

static void add_components(Search *search, const Json *group, const char *owner) {
    JSON_EACH (component, json_get(group, "components")) {
        const char *key = first_text(component, PARAMS("key", "path"));
        FormRead like = {
            .part = first_text(component, PARAMS("label", "dateLabel", "text", "key", "type")),
            .owner = owner || !key ? owner : list_first(strings_split(search->arena, key, "."))};
        add_texts(search, like, component);
        add_components(search, component, like.owner);
    }
}

List form_reads(Arena *arena, const Form *form) {
    Search search = {.arena = arena};
    add_components(&search, form->schema, NULL);
    return search.reads;
}
