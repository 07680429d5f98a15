#include "validator/findings.h"

enum {
    BRIEF_CHARACTERS_MAX = 200
};

static const struct {
    Severity strict;
    Severity import;
    ImportOutcome outcome;
} MEANINGS[] = {
    [GRAVITY_FATAL] = {SEVERITY_ERROR, SEVERITY_ERROR, IMPORT_NEEDS_PERSON},
    [GRAVITY_UNSAFE] = {SEVERITY_ERROR, SEVERITY_WARNING, IMPORT_NEEDS_PERSON},
    [GRAVITY_UNDECLARED] = {SEVERITY_ERROR, SEVERITY_WARNING, IMPORT_ASSUMED},
    [GRAVITY_SUSPECT] = {SEVERITY_WARNING, SEVERITY_WARNING, IMPORT_NOT_LISTED},
    [GRAVITY_NOTE] = {SEVERITY_INFO, SEVERITY_INFO, IMPORT_NOT_LISTED},
    [GRAVITY_TRANSLATED] = {SEVERITY_INFO, SEVERITY_INFO, IMPORT_TRANSLATED},
    [GRAVITY_ASSUMED] = {SEVERITY_WARNING, SEVERITY_WARNING, IMPORT_ASSUMED},
    [GRAVITY_NEEDS_PERSON] = {SEVERITY_WARNING, SEVERITY_WARNING, IMPORT_NEEDS_PERSON},
};

const char *text_in_brief(Arena *arena, const char *text) {
    if (!text) {
        return NULL;
    }
    GString *brief = g_string_new(NULL);
    bool needs_space = false;
    for (int count = 0; *text && count < BRIEF_CHARACTERS_MAX; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
            needs_space = count > 0;
            continue;
        }
        g_string_append(brief, needs_space ? " " : "");
        g_string_append_unichar(brief, character);
        needs_space = false;
        count++;
    }
    g_string_append(brief, *text ? "…" : "");
    return arena_own(arena, g_string_free(brief, FALSE), g_free);
}

Finding *findings_add_as_written(Findings *findings, const FindingType *type, Place place,
                                 const Json *params) {
    bool is_import = findings->profile == PROFILE_IMPORT;
    Finding *finding = ARENA_NEW(findings->arena, Finding);
    *finding = (Finding){
        .code = type->code,
        .severity = is_import ? MEANINGS[type->gravity].import : MEANINGS[type->gravity].strict,
        .element_id = place.id,
        .element_name = text_in_brief(findings->arena, place.name),
        .line = place.line,
        .message = type->message,
        .hint = type->hint,
        .params = params,
        .import_outcome = is_import ? MEANINGS[type->gravity].outcome : IMPORT_NOT_LISTED,
    };
    list_append(findings->arena, &findings->items, finding);
    return finding;
}

Finding *findings_add(Findings *findings, const FindingType *type, Place place, Json *params) {
    Arena *arena = findings->arena;
    Json *brief = json_new_object(arena);
    JSON_EACH (param, params) {
        if (json_string(param)) {
            json_put_string(arena, brief, param->string, text_in_brief(arena, json_string(param)));
        } else {
            json_put_copy(arena, brief, param->string, param);
        }
    }
    const char *label = string_is_empty(place.name) ? place.id : place.name;
    json_put_string(arena, brief, "element", text_in_brief(arena, label));

    Finding *finding = findings_add_as_written(findings, type, place, brief);
    finding->message = text_fill(arena, type->message, brief);
    finding->hint = text_fill(arena, type->hint, brief);
    return finding;
}
