#include "validator/import/call_replacements.h"

#include <string.h>

#include "engine/definition/model/reserved.h"
#include "validator/analysis/java_calls.h"
#include "validator/import/import.h"
#include "validator/import/translation.h"

static const FindingType BY_RULE = {
    "import-java-call",
    GRAVITY_TRANSLATED,
    {"In “{element}”, the call {call} has been replaced with the approver rule bf:approvers=\"{rule}\".",
     "“{element}”中的调用 {call} 已替换为审批人规则 bf:approvers=\"{rule}\"。"},
    NOTHING_TO_DO};

static const FindingType BY_FORMULA = {
    "import-java-call",
    GRAVITY_TRANSLATED,
    {"In “{element}”, the call {call} has been replaced with the formula {formula}.",
     "“{element}”中的调用 {call} 已替换为公式 {formula}。"},
    NOTHING_TO_DO};

static const FindingType BY_WORKER = {
    "import-java-call",
    GRAVITY_NEEDS_PERSON,
    {"For “{element}”, a new step asks a worker with the topic “{topic}” in place of the call {call}.",
     "已为“{element}”新增一个节点，向主题为“{topic}”的工作者询问，以代替调用 {call}。"},
    {"Run a worker that takes this topic, and completes each job with the variable “{variable}”.",
     "请运行订阅该主题的工作者，并在完成作业时提交变量“{variable}”。"}};

static const ErrorType REPLACEMENT_INVALID = {
    "replacement_invalid",
    ERROR_REFUSED,
    {"The replacement cannot be used. {cause}", "无法使用该替换。{cause}"},
    {"Correct it, and save it again.", "请修正后重新保存。"}};

static const Text NO_CALL = {"It must name one call to Java, such as limits.needsBoss(amount).",
                             "它必须指明一个 Java 调用，例如 limits.needsBoss(amount)。"};
static const Text NOT_ONE_WAY = {"It must have exactly one of a rule, a formula and a worker.",
                                 "规则、公式和工作者三者必须且只能选一个。"};
static const Text NO_FORMULA = {"A formula is one ${…}, or begins with =.",
                                "公式应为一个 ${…}，或以 = 开头。"};
static const Text NO_PEOPLE = {"The rule does not say whom it asks.", "规则没有指明审批人。"};
static const Text NO_VARIABLE = {
    "The answer needs a variable's name of its own, such as needsBoss.",
    "结果需要一个专用的变量名，例如 needsBoss。"};

static bool refuse(Text cause, Error *error) {
    Json *params = json_new_object(error->arena);
    json_put_text(error->arena, params, "cause", cause);
    return error_raise_with(error, &REPLACEMENT_INVALID, params);
}

static bool check_expression(Arena *arena, const char *source, Error *error) {
    const Error *fault = expression_fault(expression_parse_either(arena, source));
    return !fault || refuse(fault->message, error);
}

/* Of `${…}`. */
static const char *inside_of(Arena *arena, const char *formula) {
    return g_strstrip(arena_copy_bytes(arena, formula + 2, strlen(formula) - 3));
}

static bool check_formula(Arena *arena, const char *formula, Error *error) {
    if (!check_expression(arena, formula, error)) {
        return false;
    }
    bool is_one_part = g_str_has_prefix(formula, "${") && g_str_has_suffix(formula, "}") &&
                       !expression_fault(expression_parse(
                           arena, arena_printf(arena, "${(%s)}", inside_of(arena, formula))));
    return *formula == '=' || is_one_part || refuse(NO_FORMULA, error);
}

static bool check_rule(Arena *arena, const Json *rule, Error *error) {
    const char *value = json_get_string(rule, "value");
    if (!string_is_empty(value)) {
        return check_expression(arena, value, error);
    }
    return !g_strv_contains(PARAMS("people", "group", "departmentMembers", "post", "field"),
                            json_get_string(rule, "approvers")) ||
           refuse(NO_PEOPLE, error);
}

static bool check_worker(Arena *arena, const Json *worker, Error *error) {
    const char *name = json_get_string(worker, "variable");
    List read =
        expression_variables(arena, expression_parse(arena, arena_printf(arena, "${%s}", name)));
    bool is_free =
        string_equals(list_first(read), name) && !variable_is_reserved(&(const Process){0}, name);
    return (is_free || refuse(NO_VARIABLE, error)) &&
           check_expression(arena, json_get_string(worker, "topic"), error);
}

static const Json *part_of(const Json *replacement, const char *name) {
    const Json *part = json_get(replacement, name);
    return json_is_null(part) ? NULL : part;
}

bool call_replacement_check(Arena *arena, const Json *replacement, const char **call,
                            Error *error) {
    const char *source = arena_printf(arena, "${%s}", json_get_string(replacement, "call"));
    const CallSpan *span = list_first(java_call_spans(arena, source));
    if (!span || java_call_form(source, span) != CALL_IS_WHOLE) {
        return refuse(NO_CALL, error);
    }
    *call = span->text;
    const Json *rule = part_of(replacement, "rule");
    const Json *worker = part_of(replacement, "worker");
    const char *formula = json_get_string(replacement, "formula");
    if ((rule != NULL) + (worker != NULL) + (formula != NULL) != 1) {
        return refuse(NOT_ONE_WAY, error);
    }
    return rule     ? check_rule(arena, rule, error)
           : worker ? check_worker(arena, worker, error)
                    : check_formula(arena, formula, error);
}

static CallWay way_of(const Json *replacement) {
    const char *formula = json_get_string(replacement, "formula");
    if (formula) {
        return *formula == '=' ? WAY_FEEL : WAY_FORMULA;
    }
    return part_of(replacement, "rule") ? WAY_RULE : WAY_WORKER;
}

/* One process, as its calls are replaced. */
typedef struct Replacer {
    Translation *translation;
    Arena *scratch;
    GHashTable *by_call;    /* of the replacements */
    GHashTable *conditions; /* lists of the elements that hold them, by the id of their source */
    List worker_steps;      /* added last, so that the flows are still as the model has them */
    bool has_changed;
} Replacer;

/* `formulas` has, by a call's text, the formula that takes its place. */
static const char *with_formulas(Arena *arena, const char *source, GHashTable *formulas) {
    GString *result = arena_string_buffer(arena);
    const char *copied = source;
    LIST_EACH (const CallSpan, span, java_call_spans(arena, source)) {
        const char *formula = g_hash_table_lookup(formulas, span->text);
        CallForm form = java_call_form(source, span);
        if (formula && form == CALL_IS_WHOLE) {
            return formula;
        }
        if (formula && *formula == '=' && form == CALL_IS_NEGATED) {
            return arena_printf(arena, "=not(%s)", formula + 1);
        }
        if (formula && *formula != '=' && result->len <= EXPRESSION_BYTES_MAX) {
            bool is_name = expression_lone_variable(expression_parse(arena, formula));
            g_string_append_len(result, copied, span->start - copied);
            g_string_append_printf(result, is_name ? "%s" : "(%s)", inside_of(arena, formula));
            copied = span->end;
        }
    }
    return copied == source ? source : g_string_append(result, copied)->str;
}

/* `holder` is an attribute, or an element that holds only text. */
static void put_formulas_in(const Replacer *replacer, xmlNode *holder, GHashTable *formulas) {
    const char *text = xml_text(replacer->scratch, holder);
    const char *replaced =
        text && strchr(text, '{') ? with_formulas(replacer->scratch, text, formulas) : text;
    if (replaced != text) {
        put_content(holder, replaced);
    }
}

static void put_formulas_within(const Replacer *replacer, xmlNode *element, bool is_scope,
                                GHashTable *formulas) {
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        put_formulas_in(replacer, (xmlNode *)attribute, formulas);
    }
    if (!xmlFirstElementChild(element)) {
        put_formulas_in(replacer, element, formulas);
    }
    XML_EACH (child, element) {
        bool is_own = is_scope
                          ? element_is(child, "extensionElements") ||
                                g_str_has_suffix((const char *)child->name, "Characteristics")
                          : !element_is(child, "documentation") && !element_is(child, "script");
        if (is_own) {
            put_formulas_within(replacer, (xmlNode *)child, false, formulas);
        }
    }
}

static void put_rule(Translation *translation, xmlNode *task, const Json *rule) {
    take_named_people(translation, task);
    for (const char *const *role = PARAMS("humanPerformer", "potentialOwner"); *role; role++) {
        for (const xmlNode *each; (each = xml_child(task, VOCABULARY_BPMN, *role));) {
            take_element(translation, each);
        }
    }
    xmlNode *group = multi_instance_of(task);
    if (group) {
        take_vendor(translation, group, "collection");
        take_element(translation, xml_child(group, VOCABULARY_BPMN, "loopDataInputRef"));
        take_setting(translation, task, "onDuplicate");
        /* A rule that finds nobody is not a list that was meant to be empty. */
        if (string_equals(get_setting(translation, task, "onNobody"), "passEmpty")) {
            replace_setting(task, "onNobody", "admin");
        }
    }
    take_setting(translation, task, "approverValue");
    take_setting(translation, task, "approverLevel");
    replace_setting(task, "approvers", json_get_string(rule, "approvers"));
    put_setting(task, "approverValue", json_get_string(rule, "value"));
    put_setting(task, "approverLevel", json_number_text(json_get(rule, "level")));
}

/* Returns the formula that takes the call's place, if there is one. */
static const char *replace_call(Replacer *replacer, const Node *node, xmlNode *element,
                                const JavaCall *call, const Json *replacement) {
    Translation *translation = replacer->translation;
    const Json *rule = part_of(replacement, "rule");
    const Json *worker = part_of(replacement, "worker");
    const char *formula = json_get_string(replacement, "formula");
    const char *variable = json_get_string(worker, "variable");
    if (rule) {
        put_rule(translation, element, rule);
    } else if (worker) {
        WorkerPlace place = java_call_worker_place(node, call->use);
        xmlNode *neighbour = g_hash_table_lookup(translation->elements_by_id, place.neighbour->id);
        if (!neighbour || replacer->worker_steps.count == WORKER_STEPS_MAX) {
            return NULL;
        }
        WorkerStep *step = ARENA_NEW(replacer->scratch, WorkerStep);
        *step = (WorkerStep){neighbour, place.is_after, json_get_string(worker, "topic"), variable,
                             json_get_string(worker, "name")};
        list_append(replacer->scratch, &replacer->worker_steps, step);
        formula = arena_printf(replacer->scratch, "${%s}", variable);
    }
    replacer->has_changed = true;
    translation_report(translation,
                       rule     ? &BY_RULE
                       : worker ? &BY_WORKER
                                : &BY_FORMULA,
                       element,
                       PARAMS("call", call->text, "rule", json_get_string(rule, "approvers"),
                              "formula", formula, "topic", json_get_string(worker, "topic"),
                              "variable", variable));
    return formula;
}

static void replace_in_node(Replacer *replacer, const Node *node, xmlNode *element) {
    g_autoptr(GHashTable) in_settings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) on_flows = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_EACH (const JavaCall, call, java_calls_of(replacer->scratch, node)) {
        const Json *replacement = g_hash_table_lookup(replacer->by_call, call->text);
        GHashTable *formulas = call->use->flow ? on_flows : in_settings;
        if (replacement && (call->ways & way_of(replacement)) &&
            !g_hash_table_contains(formulas, call->text)) {
            g_hash_table_insert(formulas, (char *)call->text,
                                (char *)replace_call(replacer, node, element, call, replacement));
        }
    }
    if (g_hash_table_size(in_settings) > 0) {
        put_formulas_within(replacer, element, node->body != NULL, in_settings);
    }
    const List *conditions = g_hash_table_lookup(replacer->conditions, node->id);
    LIST_EACH (xmlNode, condition,
               conditions && g_hash_table_size(on_flows) > 0 ? *conditions : (List){0}) {
        put_formulas_in(replacer, condition, on_flows);
    }
}

static GHashTable *conditions_by_source(Translation *translation) {
    Arena *scratch = translation->document_arena;
    GHashTable *by_source = arena_string_map(scratch);
    LIST_EACH (const xmlNode, flow, translation->elements) {
        const xmlNode *condition = xml_child(flow, VOCABULARY_BPMN, "conditionExpression");
        const char *source = condition ? get_plain(translation, flow, "sourceRef") : NULL;
        if (!source) {
            continue;
        }
        if (!g_hash_table_contains(by_source, source)) {
            g_hash_table_insert(by_source, (char *)source, ARENA_NEW(scratch, List));
        }
        list_append(scratch, g_hash_table_lookup(by_source, source), condition);
    }
    return by_source;
}

bool replace_java_calls(Translation *translation, const Process *process,
                        const Json *replacements) {
    Arena *scratch = translation->document_arena;
    Replacer replacer = {translation, scratch, arena_string_map(scratch),
                         .conditions = conditions_by_source(translation)};
    JSON_EACH (replacement, replacements) {
        g_hash_table_insert(replacer.by_call, (char *)json_get_string(replacement, "call"),
                            replacement);
    }
    LIST_EACH (const Node, node, process->all_nodes) {
        xmlNode *element = g_hash_table_lookup(translation->elements_by_id, node->id);
        if (element) {
            replace_in_node(&replacer, node, element);
        }
    }
    LIST_EACH (const WorkerStep, step, replacer.worker_steps) {
        add_worker_step(translation, step);
    }
    return replacer.has_changed;
}

Source call_replacements_apply(Arena *arena, Source file, const Json *replacements) {
    if (!json_first(replacements)) {
        return file;
    }
    Arena *scratch = arena_new();
    Error error = {.arena = scratch};
    xmlDoc *document = model_parse_xml(scratch, file.bytes, file.length, &error);
    const Model *model = document ? model_from_xml(scratch, document, &error) : NULL;
    if (!model) {
        arena_free(scratch);
        return file;
    }
    bool has_changed = false;
    size_t index = 0;
    XML_EACH (child, xmlDocGetRootElement(document)) {
        if (element_is(child, "process")) {
            has_changed |= replace_java_calls(translation_begin(scratch, scratch, (xmlNode *)child),
                                              model->processes.items[index++], replacements);
        }
    }
    Source replaced = has_changed ? import_write(arena, document) : file;
    arena_free(scratch);
    return replaced.length <= MODEL_BYTES_MAX ? replaced : file;
}
