#include "validator/terms.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

static const struct {
    const char *name;
    Text term;
} SHAPES[] = {
    {"exclusiveGateway", {"exclusive gateway", "排他网关"}},
    {"parallelGateway", {"parallel gateway", "并行网关"}},
    {"inclusiveGateway", {"inclusive gateway", "包容网关"}},
    {"endEventTerminate", {"terminate end event", "终止结束事件"}},
};

static void add_term(Arena *arena, Json *terms, const char *const *members) {
    Json *term = params_to_json(arena, members);
    JSON_EACH (known, terms) {
        if (json_equals(known, term)) {
            return;
        }
    }
    json_append(arena, terms, term);
}

/* An attribute stands alone, or as name="value". */
static void add_settings(Arena *arena, Json *terms, const char *text) {
    static const char *const OPENINGS[] = {"bf:",       "errorRef",      "messageRef",
                                           "signalRef", "calledElement", "isExecutable"};
    for (size_t i = 0; i < G_N_ELEMENTS(OPENINGS); i++) {
        for (const char *at = text; (at = strstr(at, OPENINGS[i])); at++) {
            const char *end = at + strlen(OPENINGS[i]);
            end += strspn(end, LETTERS);
            const char *close = g_str_has_prefix(end, "=\"") ? strchr(end + 2, '"') : NULL;
            add_term(arena, terms,
                     PARAMS("kind", "setting", "text",
                            arena_copy_bytes(arena, at, (close ? close + 1 : end) - at), "name",
                            arena_copy_bytes(arena, at, end - at), "value",
                            close ? arena_copy_bytes(arena, end + 2, close - end - 2) : NULL));
        }
    }
}

/* Any other quoted word may be a variable that happens to be spelt like an id. */
static bool is_made_up_id(const char *word) {
    return g_str_has_prefix(word, "sid-") || (g_ascii_isupper(*word) && strchr(word, '_'));
}

/* An element with no name is quoted by its id, and such a flow by an arrow and where it leads. */
static void add_elements(Arena *arena, Json *terms, const char *text, const char *about,
                         const Process *process) {
    for (const char *close; (text = strstr(text, "“")) && (close = strstr(text, "”"));) {
        text += strlen("“");
        const char *quoted = arena_copy_bytes(arena, text, close - text);
        const char *id = quoted + (g_str_has_prefix(quoted, "→ ") ? strlen("→ ") : 0);
        bool may_exist =
            !process || process_find_node(process, id) || process_find_flow(process, id);
        if (string_equals(id, about) || (may_exist && (id != quoted || is_made_up_id(id)))) {
            add_term(arena, terms, PARAMS("kind", "element", "text", quoted, "name", id));
        }
    }
}

void finding_put_terms(Arena *arena, Json *finding, const Process *process, Language language) {
    Json *terms = json_put(arena, finding, "terms", json_new_array(arena));
    const char *hint = json_get_string(finding, "hint");
    const char *both =
        arena_printf(arena, "%s\n%s", json_get_string(finding, "message"), hint ? hint : "");
    add_settings(arena, terms, both);
    add_elements(arena, terms, both, json_get_string(finding, "elementId"), process);
    for (size_t i = 0; hint && i < G_N_ELEMENTS(SHAPES); i++) {
        const char *term = text_in(SHAPES[i].term, language);
        if (strstr(hint, term)) {
            add_term(arena, terms, PARAMS("kind", "shape", "text", term, "name", SHAPES[i].name));
        }
    }
}
