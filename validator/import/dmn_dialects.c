#include "validator/import/dmn_dialects.h"

#include <string.h>

#include "engine/definition/decision/reading.h"

#define QUOTED "'[^'\"\\\\]*'|\"[^\"\\\\]*\""
#define ARGUMENT "('[^']*'|\"[^\"]*\"|[\\w.]+)"

/* What stands in a cell, and for a test, the column that it is about. */
typedef struct Cell {
    Arena *arena;
    const xmlNode *element;
    const char *text;
    const xmlNode *input;
    const char *subject; /* that column's expression, with no `${…}` around it */
} Cell;

typedef const char *(*Rewrite)(const Cell *cell);

/* The groups of a pattern that matches the whole text, from 1; NULL if it does not. */
static char **match(Arena *arena, const char *pattern, const char *text) {
    g_autofree char *whole = g_strdup_printf("^(?:%s)()$", pattern);
    g_autoptr(GRegex) regex = g_regex_new(whole, G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) info = NULL;
    return g_regex_match(regex, text, 0, &info)
               ? arena_own(arena, g_match_info_fetch_all(info), (GDestroyNotify)g_strfreev)
               : NULL;
}

static bool is_juel(const char *text) {
    return g_str_has_prefix(text, "${") || g_str_has_prefix(text, "#{");
}

static const char *unwrapped(Arena *arena, const char *text) {
    return text && is_juel(text) && g_str_has_suffix(text, "}")
               ? g_strstrip(arena_copy_bytes(arena, text + 2, strlen(text) - 3))
               : text;
}

static const char *wrapped(Arena *arena, const char *text) {
    return is_juel(text) ? text : arena_printf(arena, "${%s}", text);
}

static const char *inside_quotes(Arena *arena, const char *text) {
    return arena_copy_bytes(arena, text + 1, strlen(text) - 2);
}

/* A JUEL constant as FEEL, or NULL. */
static const char *constant(Arena *arena, const char *text) {
    const char *digits = text + (*text == '-');
    if (g_strv_contains(PARAMS("true", "false", "null"), text) ||
        (g_ascii_isdigit(*digits) && !digits[strspn(digits, "0123456789.")])) {
        return text;
    }
    if (strchr("'\"", *text) && match(arena, QUOTED, text)) {
        return arena_printf(arena, "\"%s\"", inside_quotes(arena, text));
    }
    char **day =
        strchr(text, '(')
            ? match(arena, "(?:date:toDate|fn_date)\\(\\s*['\"]([\\d-]{10})['\"]\\s*\\)", text)
            : NULL;
    return day ? arena_printf(arena, "date(\"%s\")", day[1]) : NULL;
}

/* The same, or a day that is counted from today or from a variable. */
static const char *operand_in_feel(Arena *arena, const char *text) {
    char **sum =
        strchr(text, '(')
            ? match(
                  arena,
                  "(?:date:|fn_)(add|subtract)Date\\(\\s*([^,]+?)\\s*,\\s*(\\d+)\\s*,\\s*(\\d+)\\s*,\\s*(\\d+)\\s*\\)",
                  text)
            : NULL;
    const char *start = sum ? sum[2] : text;
    const char *day = g_strv_contains(PARAMS("date:now()", "fn_now()"), start)
                          ? "today()"
                          : constant(arena, start);
    day = sum && !day && match(arena, "[\\w.]+", start) ? arena_printf(arena, "date(%s)", start)
                                                        : day;
    if (!sum || !day) {
        return day;
    }
    char sign = *sum[1] == 'a' ? '+' : '-';
    return arena_printf(arena, "%s %c duration(\"P%sY%sM\") %c duration(\"P%sD\")", day, sign,
                        sum[3], sum[4], sign, sum[5]);
}

static const char *flowable_value(const Cell *cell) {
    const char *text = unwrapped(cell->arena, cell->text);
    const char *fixed = *text ? operand_in_feel(cell->arena, text) : NULL;
    if (fixed || string_equals(text, "-")) {
        return fixed ? fixed : text;
    }
    return match(cell->arena, "[\\p{L}_]\\w*(?:\\.[\\p{L}_]\\w*)*", text)
               ? text
               : wrapped(cell->arena, cell->text);
}

/* `'"a", "b"'` and `'1, 2'` are lists. Gives their items in FEEL, or NULL for a variable. */
static const char *listed(const Cell *cell, const char *argument) {
    Arena *arena = cell->arena;
    const xmlNode *expression = dmn_child(cell->input, "inputExpression");
    bool is_text = string_equals(
        xml_value(arena, xml_attribute(expression, VOCABULARY_BPMN, "typeRef")), "string");
    if (!strchr("'\"", *argument)) {
        return constant(arena, argument);
    }
    List items = {0};
    LIST_EACH (const char, item, strings_split(arena, inside_quotes(arena, argument), ",")) {
        const char *fixed = constant(arena, item);
        if (!fixed && strpbrk(item, "\"\\")) {
            return NULL;
        }
        list_append(arena, &items,
                    fixed && (*fixed == '"' || !is_text) ? fixed
                                                         : arena_printf(arena, "\"%s\"", item));
    }
    return items.count ? strings_join(arena, items, ", ") : NULL;
}

/* collection:anyOf(whole, parts) and its kin, between the input and a list. NULL for all else. */
static const char *flowable_membership(const Cell *cell) {
    Arena *arena = cell->arena;
    char **call = match(arena,
                        "collection:(allOf|contains|anyOf|containsAny|noneOf|notContainsAny|"
                        "notAllOf|notContains)\\(\\s*" ARGUMENT "\\s*,\\s*" ARGUMENT "\\s*\\)",
                        unwrapped(arena, cell->text));
    bool is_whole = call && string_equals(call[2], cell->subject);
    const char *items = call && (is_whole || string_equals(call[3], cell->subject))
                            ? listed(cell, call[is_whole ? 3 : 2])
                            : NULL;
    if (!items) {
        return NULL;
    }
    bool is_negated = *call[1] == 'n';
    const char *type = xml_value(arena, xml_attribute(dmn_child(cell->input, "inputExpression"),
                                                      VOCABULARY_BPMN, "typeRef"));
    if (!is_whole && !string_equals(type, "collection")) {
        return is_negated ? arena_printf(arena, "not(%s)", items) : items;
    }
    const char *list = arena_printf(arena, "[%s]", items);
    bool needs_all =
        g_strv_contains(PARAMS("allOf", "contains", "notAllOf", "notContains"), call[1]);
    return arena_printf(arena, "(%s part in %s satisfies list contains(%s, part)) = %s",
                        needs_all ? "every" : "some", is_whole ? list : "flatten([?])",
                        is_whole ? "flatten([?])" : list, is_negated ? "false" : "true");
}

static const char *flowable_test(const Cell *cell) {
    Arena *arena = cell->arena;
    const char *text = cell->text;
    if (is_juel(text) || string_equals(text, "-")) {
        const char *membership = is_juel(text) ? flowable_membership(cell) : NULL;
        return membership ? membership : text;
    }
    if (*text == '.') {
        return arena_printf(arena, "${%s%s}", cell->subject, text);
    }
    size_t length = strspn(text, "=!<>");
    const char *sign = length ? arena_copy_bytes(arena, text, length) : "==";
    const char *operand = g_strstrip(arena_copy_string(arena, text + length));
    const char *fixed = *operand ? operand_in_feel(arena, operand) : NULL;
    if (!fixed) {
        return arena_printf(arena, "${%s %s %s}", cell->subject, sign, operand);
    }
    return string_equals(sign, "==")   ? fixed
           : string_equals(sign, "!=") ? arena_printf(arena, "not(%s)", fixed)
                                       : arena_printf(arena, "%s %s", sign, fixed);
}

static const char *language_of(const Cell *cell) {
    return xml_value(cell->arena,
                     xml_attribute(cell->element, VOCABULARY_BPMN, "expressionLanguage"));
}

/* A script must not pass for FEEL, in which it could mean something else. */
static const char *in_named_language(const Cell *cell, const char *text) {
    const char *language = language_of(cell);
    g_autofree char *lower = language ? g_ascii_strdown(language, -1) : NULL;
    if (!lower || strstr(lower, "feel")) {
        return NULL;
    }
    if (string_equals(lower, "juel")) {
        return wrapped(cell->arena, text);
    }
    const char *fixed = cell->input ? NULL : constant(cell->arena, text);
    return fixed ? fixed : arena_printf(cell->arena, "${%s:script(%s)}", lower, text);
}

/* Before 7.13 these were JUEL unless they said otherwise. */
static const char *camunda_value(const Cell *cell) {
    const char *named = in_named_language(cell, cell->text);
    if (named || is_juel(cell->text) || string_equals(cell->text, "-")) {
        return named ? named : cell->text;
    }
    bool is_feel = !expression_fault(feel_parse(cell->arena, cell->text, (List){0}));
    return is_feel ? cell->text : flowable_value(cell);
}

static const char *with_input_named(const Cell *cell, const char *replacement) {
    const char *name =
        xml_value(cell->arena, xml_attribute(cell->input, VOCABULARY_OTHER, "inputVariable"));
    name = name ? name : "cellInput";
    if (!strstr(cell->text, name)) {
        return cell->text;
    }
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?:" QUOTED ")(*SKIP)(*FAIL)|(?<![\\w.])%s\\b", escaped);
    g_autoptr(GRegex) use = g_regex_new(pattern, 0, 0, NULL);
    char *text = use ? g_regex_replace_literal(use, cell->text, -1, 0, replacement, 0, NULL) : NULL;
    return text ? arena_own(cell->arena, text, g_free) : cell->text;
}

static const char *camunda_test(const Cell *cell) {
    const char *named =
        string_equals(cell->text, "-")
            ? NULL
            : in_named_language(
                  cell, with_input_named(cell, arena_printf(cell->arena, "(%s)", cell->subject)));
    return named ? named : with_input_named(cell, "?");
}

static void rewrite_cell(Cell cell, Rewrite rewrite) {
    xmlNode *holder = (xmlNode *)dmn_child(cell.element, "text");
    cell.text = xml_text(cell.arena, holder);
    if (cell.text) {
        const char *text = rewrite(&cell);
        xmlNodeSetContent(holder, NULL);
        xmlNodeAddContent(holder, BAD_CAST text);
        xmlUnsetProp((xmlNode *)cell.element, BAD_CAST "expressionLanguage");
    }
}

static void rewrite_rule(const xmlNode *table, const xmlNode *rule, Rewrite test, Rewrite value) {
    Arena *arena = arena_new();
    const xmlNode *input = dmn_child(table, "input");
    for (const xmlNode *entry = dmn_child(rule, "inputEntry"); entry && input;
         entry = dmn_next(entry), input = dmn_next(input)) {
        const char *subject =
            xml_text(arena, dmn_child(dmn_child(input, "inputExpression"), "text"));
        rewrite_cell(
            (Cell){arena, entry, NULL, input, subject ? unwrapped(arena, subject) : "null"}, test);
    }
    DMN_EACH (entry, rule, "outputEntry") {
        rewrite_cell((Cell){arena, .element = entry}, value);
    }
    arena_free(arena);
}

static void rewrite_file(Arena *arena, xmlNode *root, Rewrite test, Rewrite value) {
    DMN_EACH (decision, root, "decision") {
        const xmlNode *table = dmn_child(decision, "decisionTable");
        DMN_EACH (rule, table, "rule") {
            rewrite_rule(table, rule, test, value);
        }
        DMN_EACH (input, table, "input") {
            rewrite_cell((Cell){arena, .element = dmn_child(input, "inputExpression")}, value);
        }
        rewrite_cell((Cell){arena, .element = dmn_child(decision, "literalExpression")}, value);
    }
}

void dmn_translate_flowable(Arena *arena, xmlNode *root) {
    rewrite_file(arena, root, flowable_test, flowable_value);
    /* These only fill its editor's lists, and refuse no value. */
    DMN_EACH (decision, root, "decision") {
        DMN_EACH (input, dmn_child(decision, "decisionTable"), "input") {
            xmlNode *values = (xmlNode *)dmn_child(input, "inputValues");
            xmlUnlinkNode(values);
            xmlFreeNode(values);
        }
    }
}

void dmn_translate_camunda(Arena *arena, xmlNode *root) {
    rewrite_file(arena, root, camunda_test, camunda_value);
}
