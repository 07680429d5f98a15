#include "validator/output/sarif.h"

#include "validator/catalogue.h"

struct SarifLog {
    Arena *arena;
    Language language;
    Json *document;
    Json *rules;
    Json *results;
    List rule_ids;
};

static const char *const LEVELS[] = {
    [SEVERITY_INFO] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};

static Json *put_object(Arena *arena, Json *parent, const char *key) {
    return json_put(arena, parent, key, json_new_object(arena));
}

/* key: [{…}]. Returns the inner object. */
static Json *put_list_of_one(Arena *arena, Json *parent, const char *key) {
    return json_append(arena, json_put(arena, parent, key, json_new_array(arena)),
                       json_new_object(arena));
}

/* In SARIF a single brace begins a placeholder. */
static void put_message(Arena *arena, Json *parent, const char *text) {
    g_autoptr(GString) escaped = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        g_string_append_c(escaped, *at);
        if (*at == '{' || *at == '}') {
            g_string_append_c(escaped, *at);
        }
    }
    json_put_string(arena, put_object(arena, parent, "message"), "text", escaped->str);
}

SarifLog *sarif_new(Arena *arena, Language language, const char *version) {
    SarifLog *log = ARENA_NEW(arena, SarifLog);
    *log = (SarifLog){.arena = arena, .language = language, .document = json_new_object(arena)};
    json_put_string(arena, log->document, "$schema",
                    "https://json.schemastore.org/sarif-2.1.0.json");
    json_put_string(arena, log->document, "version", "2.1.0");
    Json *run = put_list_of_one(arena, log->document, "runs");
    Json *driver = put_object(arena, put_object(arena, run, "tool"), "driver");
    json_put_string(arena, driver, "name", "Backflow");
    json_put_string(arena, driver, "version", version);
    json_put_string(arena, run, "language", language == LANGUAGE_CHINESE ? "zh-CN" : "en-US");
    log->rules = json_put(arena, driver, "rules", json_new_array(arena));
    log->results = json_put(arena, run, "results", json_new_array(arena));
    return log;
}

static size_t rule_index(SarifLog *log, const char *code) {
    for (size_t i = 0; i < log->rule_ids.count; i++) {
        if (string_equals(log->rule_ids.items[i], code)) {
            return i;
        }
    }
    Json *rule = json_append(log->arena, log->rules, json_new_object(log->arena));
    json_put_string(log->arena, rule, "id", code);
    const Rule *known = catalogue_find(code);
    json_put_string(log->arena, put_object(log->arena, rule, "shortDescription"), "text",
                    known ? text_in(known->title, log->language) : code);
    list_append(log->arena, &log->rule_ids, arena_copy_string(log->arena, code));
    return log->rule_ids.count - 1;
}

static void describe_location(Arena *arena, Json *location, const char *uri, int line,
                              const char *id) {
    Json *physical = put_object(arena, location, "physicalLocation");
    json_put_string(arena, put_object(arena, physical, "artifactLocation"), "uri", uri);
    json_put_integer(arena, put_object(arena, physical, "region"), "startLine", MAX(line, 1));
    if (id) {
        Json *logical = put_list_of_one(arena, location, "logicalLocations");
        json_put_string(arena, logical, "name", id);
        json_put_string(arena, logical, "kind", "element");
    }
}

static void put_code_flow(Arena *arena, Json *result, const char *uri, const Finding *finding) {
    Json *thread =
        put_list_of_one(arena, put_list_of_one(arena, result, "codeFlows"), "threadFlows");
    Json *steps = json_put(arena, thread, "locations", json_new_array(arena));
    LIST_EACH (const char, id, finding->trace) {
        const Node *node = process_find_node(finding->process, id);
        const Flow *flow = process_find_flow(finding->process, id);
        Json *location =
            put_object(arena, json_append(arena, steps, json_new_object(arena)), "location");
        describe_location(arena, location, uri, node ? node->line : flow ? flow->line : 1, id);
        put_message(arena, location,
                    node                 ? node_label(node)
                    : flow && flow->name ? flow->name
                                         : id);
    }
}

static void add_result(SarifLog *log, const char *uri, const Finding *finding) {
    Arena *arena = log->arena;
    const char *hint = text_in(finding->hint, log->language);
    Json *result = json_append(arena, log->results, json_new_object(arena));
    json_put_string(arena, result, "ruleId", finding->code);
    json_put_integer(arena, result, "ruleIndex", (int64_t)rule_index(log, finding->code));
    json_put_string(arena, result, "level", LEVELS[finding->severity]);
    put_message(
        arena, result,
        arena_printf(arena, "%s\n%s", text_in(finding->message, log->language), hint ? hint : ""));
    describe_location(arena, put_list_of_one(arena, result, "locations"), uri, finding->line,
                      finding->element_id);
    if (finding->trace.count > 0) {
        put_code_flow(arena, result, uri, finding);
    }
}

void sarif_add(SarifLog *log, const char *path, const Validation *validation) {
    g_autofree char *uri = g_path_is_absolute(path) ? g_filename_to_uri(path, NULL, NULL)
                                                    : g_uri_escape_string(path, "/", FALSE);
    LIST_EACH (const Finding, finding, validation->findings) {
        add_result(log, uri, finding);
    }
}

const Json *sarif_json(const SarifLog *log) {
    return log->document;
}
