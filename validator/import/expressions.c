/* The functions and variables that a host application gave to every expression. */
#include <string.h>

#include "engine/definition/model/reserved.h"
#include "validator/import/translation.h"

static const FindingType REWRITTEN = {
    "import-policies",
    GRAVITY_TRANSLATED,
    {"In “{element}”, {before} became {after}.", "“{element}”中的 {before} 已转换为 {after}。"},
    NOTHING_TO_DO};

static const FindingType ORDERED_AS_NUMBERS = {
    "import-policies",
    GRAVITY_ASSUMED,
    {"In “{element}”, {before} became {after}.", "“{element}”中的 {before} 已转换为 {after}。"},
    {"Digits in a text field are compared as a number here. yudao compared them as text, in which 10 is less than 3.",
     "文本字段中的数字在这里按数值比较；芋道按文本比较，因此 10 小于 3。"}};

static const FindingType HOST_VARIABLE = {
    "unsupported",
    GRAVITY_FATAL,
    {"“{element}” reads “{name}”, which its host application kept, and Backflow does not.",
     "“{element}”读取了“{name}”。它原由宿主系统维护，Backflow 中没有这个变量。"},
    {"Read a field of a form instead.", "请改为读取表单中的字段。"}};

#define NUMBER "-?\\d+(?:\\.\\d+)?"
#define CONVERSION "var:convertByType\\(\\s*[^\\s,()]+\\s*,\\s*"
/* A read of the variable, but not its name given to another function. */
#define READ_OF(name)                                                                              \
    "(?:var|vars|variables):get(?:OrDefault)?\\(\\s*['\"]?" name "['\"]?\\s*(?:,[^()]*)?\\)"       \
    "|execution\\.getVariable\\(\\s*['\"]" name "['\"]\\s*\\)"                                     \
    "|\\w+:\\w+\\(\\s*" name "(*SKIP)(*FAIL)|(?<![\\w.'\"])" name "\\b"

typedef enum Host {
    HOST_ANY, /* the pattern is mark enough */
    HOST_YUDAO,
    HOST_RUOYI,
} Host;

typedef struct Rewrite {
    Host host;
    const char *pattern;
    const char *replacement;
    const FindingType *finding;
} Rewrite;

/* convertByType turns a number into text where the variable is text. A quoted integer equals both.
 * User ids are text here, but numbers in yudao, and a number contains nothing. A request is running
 * whenever it is evaluated. */
static const Rewrite REWRITES[] = {
    {HOST_ANY, "([=!]=\\s*)" CONVERSION "(-?\\d+)\\s*\\)", "\\1\"\\2\"", &REWRITTEN},
    {HOST_ANY, CONVERSION "(" NUMBER ")\\s*\\)", "\\1", &ORDERED_AS_NUMBERS},
    {HOST_ANY, CONVERSION "(\"[^\"]*\"|'[^']*')\\s*\\)", "\\1", &REWRITTEN},
    {HOST_ANY, "(\\b" INITIATOR_BUILT_IN "(?:\\s*,\\s*null\\s*\\))?\\s*[=!]=\\s*)(\\d+)\\b(?!\\.)",
     "\\1\"\\2\"", &REWRITTEN},
    {HOST_ANY, "(:(?:equals|eq|notEquals|ne)\\(\\s*" INITIATOR_BUILT_IN "\\s*,\\s*)(\\d+)(\\s*\\))",
     "\\1\"\\2\"\\3", &REWRITTEN},
    {HOST_YUDAO, "\\w+:contains(?:Any)?\\(\\s*" INITIATOR_BUILT_IN "\\s*,[^()]*\\)", "false",
     &REWRITTEN},
    {HOST_YUDAO, READ_OF("PROCESS_STATUS"), "1", &REWRITTEN},
    {HOST_RUOYI, READ_OF("processStatus"), "\"running\"", &REWRITTEN},
};

static const char YUDAO_VARIABLES[] =
    "^(PROCESS_(STATUS|REASON|START_TIME|DEFINITION_NAME|SKIP_START_USER_NODE"
    "|(START|APPROVE)_USER_SELECT_ASSIGNEES)|TASK_(STATUS|REASON|SIGN_PIC_URL)|RETURN_FLAG_.*"
    "|NEED_SIMULATE_TASK_IDS)$";

typedef struct Rewriter {
    Translation *translation;
    GRegex *patterns[G_N_ELEMENTS(REWRITES)]; /* NULL for another host's */
    GRegex *yudao_variables;
} Rewriter;

static GRegex *compile(Translation *translation, const char *pattern) {
    return arena_own(translation->document_arena, g_regex_new(pattern, 0, 0, NULL),
                     (GDestroyNotify)g_regex_unref);
}

static const char *replace(Translation *translation, const GRegex *pattern, const char *text,
                           const char *replacement) {
    char *replaced = g_regex_replace(pattern, text, -1, 0, replacement, 0, NULL);
    return replaced ? arena_own(translation->arena, replaced, g_free) : text;
}

/* RuoYi's hosts set it themselves. Undeclared, it would be the caller's to choose. */
static const char *with_ruoyi_initiator(Translation *translation, const char *text,
                                        const char *name) {
    xmlNode *start = (xmlNode *)xml_child(translation->process, VOCABULARY_BPMN, "startEvent");
    const char *declared = get_vendor(translation, start, "initiator");
    if (start && !declared) {
        put_vendor(start, "initiator", name);
    } else if (start && !string_equals(declared, name)) {
        GRegex *use =
            compile(translation, arena_printf(translation->arena, "(?<![\\w.])%s\\b", name));
        return replace(translation, use, text, INITIATOR_BUILT_IN);
    }
    return text;
}

static const char *rewrite(const Rewriter *rewriter, const xmlNode *owner, const char *text) {
    Translation *translation = rewriter->translation;
    const char *before = text;
    const FindingType *finding = &REWRITTEN;
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++) {
        if (rewriter->patterns[i] && g_regex_match(rewriter->patterns[i], text, 0, NULL)) {
            text = replace(translation, rewriter->patterns[i], text, REWRITES[i].replacement);
            finding = REWRITES[i].finding == &REWRITTEN ? finding : REWRITES[i].finding;
        }
    }
    Arena *scratch = translation->document_arena;
    LIST_EACH (const char, name, expression_variables(scratch, expression_parse(scratch, text))) {
        if (translation->is_ruoyi && g_strv_contains(PARAMS("initiator", "INITIATOR"), name)) {
            text = with_ruoyi_initiator(translation, text, name);
        } else if (translation->is_yudao &&
                   g_regex_match(rewriter->yudao_variables, name, 0, NULL)) {
            translation_report(translation, &HOST_VARIABLE, owner, PARAMS("name", name));
        }
    }
    if (text != before) {
        translation_report(translation, finding, owner, PARAMS("before", before, "after", text));
    }
    return text;
}

/* `holder` is an attribute, or an element that holds only text. */
static void rewrite_content(const Rewriter *rewriter, const xmlNode *owner, xmlNode *holder) {
    const char *text = xml_text(rewriter->translation->document_arena, holder);
    bool is_expression =
        text && strlen(text) <= EXPRESSION_BYTES_MAX && (strstr(text, "${") || strstr(text, "#{"));
    const char *rewritten = is_expression ? rewrite(rewriter, owner, text) : text;
    if (rewritten != text) {
        put_content(holder, rewritten);
    }
}

static void rewrite_within(const Rewriter *rewriter, const xmlNode *owner, xmlNode *element) {
    Translation *translation = rewriter->translation;
    const char *id = get_plain(translation, element, "id");
    if (id && g_hash_table_lookup(translation->elements_by_id, id) == element) {
        owner = element;
    }
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        rewrite_content(rewriter, owner, (xmlNode *)attribute);
    }
    if (!xmlFirstElementChild(element)) {
        rewrite_content(rewriter, owner, element);
    }
    XML_EACH (child, element) {
        if (xml_vocabulary(child->ns) == VOCABULARY_BPMN && !element_is(child, "documentation") &&
            !element_is(child, "textAnnotation") && !element_is(child, "script")) {
            rewrite_within(rewriter, owner, (xmlNode *)child);
        }
    }
}

void translate_expressions(Translation *translation) {
    const bool applies[] = {[HOST_ANY] = true,
                            [HOST_YUDAO] = translation->is_yudao,
                            [HOST_RUOYI] = translation->is_ruoyi};
    Rewriter rewriter = {translation, .yudao_variables = compile(translation, YUDAO_VARIABLES)};
    for (size_t i = 0; i < G_N_ELEMENTS(REWRITES); i++) {
        if (applies[REWRITES[i].host]) {
            rewriter.patterns[i] = compile(translation, REWRITES[i].pattern);
        }
    }
    rewrite_within(&rewriter, translation->process, translation->process);
}
