#include "engine/base/error.h"

void error_set(Error *error, const ErrorType *type, Json *params) {
    error->type = type;
    error->params = params;
    error->message = text_fill(error->arena, type->message, params);
    error->hint = text_fill(error->arena, type->hint, params);
}

void error_add_context(Error *error, Text prefix, const char *const *params) {
    Arena *arena = error->arena;
    Json *added = params_to_json(arena, params);
    Text filled = text_fill(arena, prefix, added);
    error->message = (Text){arena_printf(arena, "%s%s", filled.english, error->message.english),
                            arena_printf(arena, "%s%s", filled.chinese, error->message.chinese)};
    JSON_EACH (param, added) {
        json_set(arena, error->params, param->string, json_copy(arena, param));
    }
}

static Text copy_text(Arena *arena, Text text) {
    return (Text){arena_copy_string(arena, text.english), arena_copy_string(arena, text.chinese)};
}

void error_copy(Error *to, const Error *from) {
    to->type = from->type;
    to->message = copy_text(to->arena, from->message);
    to->hint = copy_text(to->arena, from->hint);
    to->params = json_copy(to->arena, from->params);
}

bool error_is(const Error *error, const char *code) {
    return error->type && string_equals(error->type->code, code);
}

Json *error_to_json(Arena *arena, const Error *error, Language language) {
    Json *object = json_new_object(arena);
    json_put_string(arena, object, "code", error->type->code);
    json_put_string(arena, object, "message", text_in(error->message, language));
    json_put_string(arena, object, "hint", text_in(error->hint, language));
    json_put(arena, object, "params", params_in(arena, error->params, language));
    return object;
}
