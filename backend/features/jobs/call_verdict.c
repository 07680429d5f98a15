#include "backend/features/jobs/call_verdict.h"

static const ErrorType ANSWER_NEGATIVE = {
    "answer_negative",
    ERROR_REFUSED,
    {"The endpoint's answer does not count as a success: {answer}", "接口的响应不算成功：{answer}"},
    {"Remove the cause and retry. If such an answer does mean success, say so in the step's bf:success.",
     "请排除原因后重试。如果这样的响应确实表示成功，请在节点的 bf:success 中写明。"}};

/* As a number or as text. False for any other value. */
static bool read_code(const Json *value, Numeric *code) {
    const char *text = json_is_number(value) ? json_number_text(value) : json_string(value);
    return text && numeric_parse(text, code);
}

static bool is_within(const Json *value, int64_t least, int64_t most) {
    Numeric code;
    return read_code(value, &code) && numeric_to_integer(code) >= least &&
           numeric_to_integer(code) <= most;
}

static bool is_word(const Json *value, const char *const *words) {
    g_autofree char *lower = json_string(value) ? g_ascii_strdown(json_string(value), -1) : NULL;
    return lower && g_strv_contains(words, lower);
}

static bool is_no(const Json *value) {
    return cJSON_IsFalse(value) || is_word(value, PARAMS("false")) || is_within(value, 0, 0);
}

static bool is_bad_status(const Json *value) {
    return is_within(value, 400, 599) ||
           is_word(value, PARAMS("error", "fail", "failed", "failure"));
}

static bool is_bad_code(const Json *value) {
    return read_code(value, &(Numeric){0}) ? !is_within(value, 0, 0) && !is_within(value, 200, 299)
                                           : is_bad_status(value);
}

static bool is_an_error(const Json *value) {
    if (json_is_number(value) || json_string(value)) {
        return !is_no(value) && !is_word(value, PARAMS("", "ok", "success", "none"));
    }
    return cJSON_IsTrue(value) || json_first(value);
}

/* By a member's name, in lower case and with no underscore. */
static const struct {
    const char *name;
    bool (*means_failure)(const Json *value);
} SIGNS[] = {
    {"success", is_no},          {"ok", is_no},
    {"code", is_bad_code},       {"retcode", is_bad_code},
    {"returncode", is_bad_code}, {"resultcode", is_bad_code},
    {"statuscode", is_bad_code}, {"errcode", is_bad_code},
    {"errorcode", is_bad_code},  {"errno", is_bad_code},
    {"status", is_bad_status},   {"error", is_an_error},
    {"errors", is_an_error},
};

static bool is_sign_of_failure(const Json *member) {
    g_autoptr(GString) name = g_string_ascii_down(g_string_new(member->string));
    g_string_replace(name, "_", "", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        if (string_equals(SIGNS[i].name, name->str)) {
            return SIGNS[i].means_failure(member);
        }
    }
    return false;
}

static void add_routed(Arena *arena, List *names, const Node *node) {
    LIST_EACH (const Flow, flow, node->outgoing) {
        if (flow->condition) {
            list_append_all(arena, names, expression_variables(arena, flow->condition));
        }
    }
}

/* The members that the very next choice tests: the model has a route for such an answer. */
static List members_routed_on(Arena *arena, const Node *step) {
    List variables = {0};
    add_routed(arena, &variables, step);
    LIST_EACH (const Flow, flow, step->outgoing) {
        if (node_is_gateway(flow->target)) {
            add_routed(arena, &variables, flow->target);
        }
    }
    List members = step->outputs.count ? (List){0} : variables;
    LIST_EACH (const Mapping, mapping, step->outputs) {
        if (strings_contain(variables, mapping->target)) {
            list_append_all(arena, &members,
                            mapping->source
                                ? list_of_one(arena, mapping->source)
                                : expression_variables(arena, mapping->source_expression));
        }
    }
    return members;
}

static bool looks_successful(Arena *arena, const Node *step, const Json *result) {
    bool has_sign = false;
    List routed = members_routed_on(arena, step);
    JSON_EACH (member, result) {
        if (is_sign_of_failure(member) && strings_contain(routed, member->string)) {
            return true;
        }
        has_sign |= is_sign_of_failure(member);
    }
    return !has_sign;
}

static char *answer_text(Arena *arena, const Parcel *call) {
    return g_strstrip(arena_own(arena, g_utf8_make_valid(call->answer, -1), g_free));
}

/* A test that cannot be evaluated, as when the answer lacks a member, does not hold. */
static bool passes_test(Arena *arena, const Parcel *call, const Node *step, const Json *result) {
    Error ignored = {.arena = arena};
    Json *names = result ? json_copy(arena, result) : json_new_object(arena);
    if (!json_get(names, "answer")) {
        const Json *whole =
            result ? result : json_parse(arena, call->answer, call->answer_length, &ignored);
        json_put(arena, names, "answer",
                 whole ? json_share(arena, whole)
                       : json_new_string(arena, answer_text(arena, call)));
    }
    bool holds = false;
    return expression_test(arena, step->service.success, bindings_of_object(names), &holds,
                           &(Error){.arena = arena}) &&
           holds;
}

bool call_has_succeeded(Parcel *call, const Node *step, const Json *result) {
    Arena *arena = call->failure.arena;
    if (step->service.success ? passes_test(arena, call, step, result)
                              : looks_successful(arena, step, result)) {
        return true;
    }
    /* Any other answer may be a success in words that are not known, and is not asked for twice. */
    bool may_pass = is_within(json_get(result, "code"), 500, 599) ||
                    is_within(json_get(result, "status"), 500, 599);
    call->fate = may_pass ? PARCEL_DELAYED : PARCEL_REFUSED;
    return error_raise(&call->failure, &ANSWER_NEGATIVE,
                       PARAMS("answer", quote_shortened(arena, answer_text(arena, call))));
}
