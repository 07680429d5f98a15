#include "backend/instances/withhold.h"

#include <string.h>

static const Text WITHHELD = {"(hidden)", "（已隐藏）"};

/* The engine's errors that quote what an expression gave, and the param that holds it. */
static const struct {
    const char *code;
    const char *param;
} QUOTES[] = {
    {"expression_failed", "cause"},    {"collection_unusable", "found"},
    {"cardinality_unusable", "found"}, {"called_process_missing", "key"},
    {"timer_invalid", "text"},         {"time_invalid", "text"},
};

/* Keeps what error_add_context has put before the message. */
static const char *reworded(Arena *arena, const char *whole, const char *old, const char *new) {
    size_t context = g_str_has_suffix(whole, old) ? strlen(whole) - strlen(old) : 0;
    return arena_printf(arena, "%.*s%s", (int)context, whole, new);
}

static void withhold(Error *error, const char *param) {
    Arena *arena = error->arena;
    Text whole = error->message;
    Text old = text_fill(arena, error->type->message, error->params);
    json_remove(error->params, param);
    json_put_text(arena, error->params, param, WITHHELD);
    error_set(error, error->type, error->params);
    Text new = error->message;
    error->message = (Text){reworded(arena, whole.english, old.english, new.english),
                            reworded(arena, whole.chinese, old.chinese, new.chinese)};
}

void withhold_quoted_data(Error *error, List hidden) {
    for (size_t i = 0; hidden.count && i < G_N_ELEMENTS(QUOTES); i++) {
        if (error_is(error, QUOTES[i].code)) {
            withhold(error, QUOTES[i].param);
        }
    }
}
