#include "validator/analysis/java_calls.h"

#include <string.h>

#include "engine/expression/scanner.h"

static bool needs_java(const Expression *expression) {
    const Error *fault = expression_fault(expression);
    return fault && error_is(fault, "expression_unsupported");
}

/* Past the closing quote, or at the end of the text. */
static const char *after_string(const char *at) {
    for (char quote = *at++; *at && *at != quote; at++) {
        at += *at == '\\' && at[1];
    }
    return *at ? at + 1 : at;
}

static bool is_quote(char character) {
    return character == '\'' || character == '"';
}

/* Past the bracket that closes the one at `at`. NULL if none does. */
static const char *after_brackets(const char *at) {
    for (int depth = 0; *at && depth <= EXPRESSION_DEPTH_MAX;) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        at = is_quote(*at) ? after_string(at) : at + 1;
        if (depth == 0) {
            return at;
        }
    }
    return NULL;
}

/* The colon of `date:format(…)`, and not that of `a ? b : c`. */
static void take_function_after_prefix(Scanner *scanner) {
    const char *start = scanner->at;
    if (*start != ':' || !g_ascii_isalpha(start[1]) || !scanner_take(scanner, ":") ||
        !scanner_take_name(scanner) || !scanner_sees(scanner, "(")) {
        scanner->at = start;
    }
}

/* From after a name to the end of its path. Returns the bracket that opens its last call. */
static const char *take_path(Scanner *scanner) {
    const char *last_call = NULL;
    for (;;) {
        const char *end = scanner->at;
        bool opens = scanner_sees(scanner, "(") || scanner_sees(scanner, "[");
        const char *closed = opens ? after_brackets(scanner->at) : NULL;
        if (closed) {
            last_call = *scanner->at == '(' ? scanner->at : last_call;
            scanner->at = closed;
        } else if (!scanner_take(scanner, ".") || !scanner_take_name(scanner)) {
            scanner->at = end;
            return last_call;
        }
    }
}

/* The parser judges a call by its name, before it reads the arguments. Only a getter of the scope
 * is known by having none. */
static bool path_needs_java(const char *start, const char *last_call) {
    Arena *scratch = arena_new();
    bool is_bare = last_call[1 + strspn(last_call + 1, " \t\r\n")] == ')';
    const char *probe =
        arena_printf(scratch, "${%.*s(%s}", (int)(last_call - start), start, is_bare ? ")" : "");
    bool is_java = needs_java(expression_parse(scratch, probe));
    arena_free(scratch);
    return is_java;
}

static const char *without_spaces(Arena *arena, const char *at, const char *end) {
    g_autoptr(GString) text = g_string_new(NULL);
    while (at < end) {
        const char *next = is_quote(*at) ? after_string(at) : at + 1;
        if (!g_ascii_isspace(*at)) {
            g_string_append_len(text, at, next - at);
        } else if (!g_ascii_isspace(*next) && !strchr("([.,", text->str[text->len - 1]) &&
                   !strchr("()[].,", *next)) {
            g_string_append_c(text, ' ');
        }
        at = next;
    }
    return arena_copy_string(arena, text->str);
}

static bool is_operator_word(const char *name) {
    return g_strv_contains(
        PARAMS("and", "or", "not", "empty", "eq", "ne", "lt", "gt", "le", "ge", "div", "mod"),
        name);
}

/* Reads one `${…}` from after its opening. */
static void scan_part(Scanner *scanner, List *spans) {
    while (!scanner_sees(scanner, "}") && *scanner->at) {
        const char *start = scanner->at;
        if (scanner_take(scanner, ".")) {
            scanner_take_name(scanner);
            continue;
        }
        const char *name = scanner_take_name(scanner);
        if (!name) {
            scanner->at = is_quote(*start) ? after_string(start) : g_utf8_next_char(start);
            continue;
        }
        take_function_after_prefix(scanner);
        const char *after_name = scanner->at;
        const char *last_call = is_operator_word(name) ? NULL : take_path(scanner);
        if (last_call && path_needs_java(start, last_call)) {
            CallSpan *span = ARENA_NEW(scanner->arena, CallSpan);
            *span =
                (CallSpan){start, scanner->at, without_spaces(scanner->arena, start, scanner->at)};
            list_append(scanner->arena, spans, span);
        } else {
            scanner->at = after_name;
        }
    }
}

List java_call_spans(Arena *arena, const char *source) {
    List spans = {0};
    Scanner scanner = {.arena = arena, .source = source, .at = source};
    bool is_readable = strnlen(source, EXPRESSION_BYTES_MAX + 1) <= EXPRESSION_BYTES_MAX;
    for (const char *brace; is_readable && (brace = strchr(scanner.at, '{'));) {
        scanner.at = brace + 1;
        if (brace > source && strchr("$#", brace[-1]) &&
            (brace < source + 2 || brace[-2] != '\\')) {
            scan_part(&scanner, &spans);
        }
    }
    return spans;
}

CallForm java_call_form(const char *source, const CallSpan *span) {
    Scanner before = {.at = source};
    Scanner after = {.at = span->end};
    bool is_opened = scanner_take(&before, "${") || scanner_take(&before, "#{");
    bool is_negated = scanner_take(&before, "!") || scanner_take(&before, "not");
    scanner_sees(&before, "");
    if (!is_opened || before.at != span->start || !scanner_take(&after, "}") || *after.at) {
        return CALL_IS_PART;
    }
    return is_negated ? CALL_IS_NEGATED : CALL_IS_WHOLE;
}

static WorkerPlace place_before(const Node *node) {
    LIST_EACH (const Flow, flow, node->incoming) {
        if (flow->source->kind == NODE_EVENT_GATEWAY) {
            return (WorkerPlace){0};
        }
    }
    return (WorkerPlace){.neighbour = node->incoming.count > 0 ? node : NULL};
}

static bool is_result_of(const Node *node, const Expression *expression) {
    LIST_EACH (const Mapping, result, node->results) {
        if (result->source_expression == expression) {
            return true;
        }
    }
    return false;
}

/* A step before this one would be asked while its inputs are not yet set. */
static bool may_read_inputs(const Node *node, const Expression *expression) {
    LIST_EACH (const Mapping, input, node->locals) {
        if (input->source_expression == expression) {
            break;
        }
        g_autofree char *name = g_strndup(input->target, strcspn(input->target, "."));
        if (strstr(expression_source(expression), name)) {
            return true;
        }
    }
    return false;
}

WorkerPlace java_call_worker_place(const Node *node, const ExpressionUse *use) {
    bool is_inclusive = node->kind == NODE_INCLUSIVE_GATEWAY;
    if (use->flow) {
        if (node->kind == NODE_EXCLUSIVE_GATEWAY || (is_inclusive && node->incoming.count == 1)) {
            return place_before(node);
        }
        /* A step chooses among its flows as an inclusive gateway does, so the new one can. */
        return (WorkerPlace){is_inclusive || !node_is_gateway(node) ? node : NULL, true};
    }
    const MultiInstance *group = node->multi_instance;
    bool is_read_once_on_entry =
        group ? use->expression == group->collection || use->expression == group->cardinality
              : use->role == ROLE_VALUE || use->expression == node->skip_condition;
    return is_read_once_on_entry && !node->loop && !is_result_of(node, use->expression) &&
                   !may_read_inputs(node, use->expression)
               ? place_before(node->host ? node->host : node)
               : (WorkerPlace){0};
}

/* A rule takes the place of all that names a task's people, so nothing else may name any. */
static bool names_all_people(const Node *node, const Expression *expression) {
    const Assignment *people = &node->assignment;
    const MultiInstance *group = node->multi_instance;
    if (node->kind != NODE_USER_TASK || node->decision) {
        return false;
    }
    if (people->rule != APPROVERS_UNSET) {
        return expression == people->rule_value;
    }
    if (group) {
        const char *signer = people->assignee ? expression_lone_variable(people->assignee) : NULL;
        return expression == group->collection && !group->cardinality && signer &&
               string_equals(signer, group->element_variable);
    }
    if (people->assignee) {
        return expression == people->assignee;
    }
    return (expression == people->candidate_users && !people->candidate_groups) ||
           (expression == people->candidate_groups && !people->candidate_users);
}

static unsigned ways_for(const Node *node, const ExpressionUse *use, const CallSpan *span) {
    CallForm form = java_call_form(expression_source(use->expression), span);
    bool is_condition = use->role == ROLE_CONDITION || use->role == ROLE_TALLY;
    return WAY_FORMULA | (is_condition && form != CALL_IS_PART ? WAY_FEEL : 0) |
           (form == CALL_IS_WHOLE && names_all_people(node, use->expression) ? WAY_RULE : 0) |
           (java_call_worker_place(node, use).neighbour ? WAY_WORKER : 0);
}

static char *key_of(Arena *arena, const JavaCall *call) {
    return arena_printf(arena, "%d%s", call->use->flow != NULL, call->text);
}

static void keep_common_ways(Arena *arena, List calls) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_EACH (JavaCall, call, calls) {
        JavaCall *first = g_hash_table_lookup(firsts, key_of(arena, call));
        if (first) {
            first->ways &= call->ways;
        } else {
            g_hash_table_insert(firsts, key_of(arena, call), call);
        }
    }
    LIST_EACH (JavaCall, call, calls) {
        call->ways = ((const JavaCall *)g_hash_table_lookup(firsts, key_of(arena, call)))->ways;
    }
}

List java_calls_of(Arena *arena, const Node *node) {
    List calls = {0};
    LIST_EACH (const ExpressionUse, use, expression_uses(arena, node)) {
        if (!needs_java(use->expression)) {
            continue;
        }
        List seen = {0};
        LIST_EACH (const CallSpan, span,
                   java_call_spans(arena, expression_source(use->expression))) {
            if (!strings_contain(seen, span->text)) {
                list_append(arena, &seen, span->text);
                JavaCall *call = ARENA_NEW(arena, JavaCall);
                *call = (JavaCall){span->text, use, ways_for(node, use, span)};
                list_append(arena, &calls, call);
            }
        }
    }
    if (calls.count > 1) {
        keep_common_ways(arena, calls);
    }
    return calls;
}

const char *call_ways_text(Arena *arena, unsigned ways) {
    static const char *const WORDS[] = {"formula", "feel", "rule", "worker"};
    List words = {0};
    for (size_t bit = 0; bit < G_N_ELEMENTS(WORDS); bit++) {
        if (ways & (1U << bit)) {
            list_append(arena, &words, WORDS[bit]);
        }
    }
    return strings_join(arena, words, " ");
}
