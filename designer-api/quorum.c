#include "designer-api/quorum.h"

#include <string.h>

/* # is the amount. */
static const struct {
    const char *kind;
    const char *won;
    const char *lost;
} QUORUMS[] = {
    {"all", "nrOfApproved == nrOfInstances", "nrOfRejected > 0"},
    {"any", "nrOfApproved > 0", "nrOfRejected == nrOfInstances"},
    {"majority", "nrOfApproved * 2 > nrOfInstances", "nrOfRejected * 2 >= nrOfInstances"},
    {"ratio", "nrOfApproved * 100 >= nrOfInstances * #",
     "(nrOfInstances - nrOfRejected) * 100 < nrOfInstances * #"},
    {"count", "nrOfApproved >= #", "nrOfInstances - nrOfRejected < #"},
};

static const char *with_amount(Arena *arena, const char *pattern, const Json *quorum) {
    GString *text = g_string_append(arena_string_buffer(arena), pattern);
    g_string_replace(text, "#", json_print(arena, json_get(quorum, "amount")), 0);
    return text->str;
}

Json *quorum_write(Arena *arena, const Json *quorum) {
    const char *kind = json_get_string(quorum, "kind");
    size_t i = G_N_ELEMENTS(QUORUMS) - 1;
    while (i > 0 && !string_equals(QUORUMS[i].kind, kind)) {
        i--;
    }
    bool is_vote = json_get_bool(quorum, "isVote");
    const char *won = arena_printf(arena, "${%s}", QUORUMS[i].won);
    const char *completion = string_equals(kind, "all") ? "" : won;
    if (is_vote) {
        completion = arena_printf(arena, "${%s || %s}", QUORUMS[i].won, QUORUMS[i].lost);
    }
    Json *conditions =
        params_to_json(arena, PARAMS("completion", with_amount(arena, completion, quorum), "pass",
                                     with_amount(arena, is_vote ? won : "", quorum)));
    json_put_bool(arena, conditions, "isVote", is_vote);
    return conditions;
}

static const char *without_spaces(Arena *arena, const Json *conditions, const char *name) {
    GString *text = arena_string_buffer(arena);
    for (const char *at = json_get_string(conditions, name); at && *at; at++) {
        g_string_append_len(text, at, !g_ascii_isspace(*at));
    }
    return text->str;
}

Json *quorum_read(Arena *arena, const Json *conditions) {
    bool is_vote = json_get_bool(conditions, "isVote");
    const char *completion = without_spaces(arena, conditions, "completion");
    const char *pass = without_spaces(arena, conditions, "pass");
    /* Where there is an amount, it stands last before the closing brace. */
    const char *digits = completion + strcspn(completion, "}");
    while (digits > completion && g_ascii_isdigit(digits[-1])) {
        digits--;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(QUORUMS); i++) {
        Json *quorum = params_to_json(arena, PARAMS("kind", QUORUMS[i].kind));
        json_put_integer(arena, quorum, "amount",
                         strchr(QUORUMS[i].won, '#') ? g_ascii_strtoll(digits, NULL, 10) : 0);
        json_put_bool(arena, quorum, "isVote", is_vote);
        const Json *written = quorum_write(arena, quorum);
        if (string_equals(without_spaces(arena, written, "completion"), completion) &&
            (!is_vote || string_equals(without_spaces(arena, written, "pass"), pass))) {
            return quorum;
        }
    }
    return NULL;
}
