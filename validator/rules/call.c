/* A call activity needs a process that can be started. */
#include "validator/analysis/providers.h"
#include "validator/analysis/spelling.h"
#include "validator/rules/rules.h"

static const FindingType CANNOT_START = {
    "call-invalid",
    GRAVITY_FATAL,
    {"“{element}” calls “{key}”, which is not executable or has no plain start event.",
     "“{element}”调用的“{key}”不可执行，或没有空开始事件。"},
    {"Make that process executable, and give it a start event with no trigger.",
     "请把该流程设为可执行，并为它添加不带触发器的开始事件。"}};

static const FindingType NOT_PUBLISHED = {
    "call-target-unknown",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” calls the process “{key}”, which is not published. A request cannot pass this step until it is.",
     "“{element}”调用的流程“{key}”尚未发布。发布之前，申请无法通过该节点。"},
    {"Publish that process too, or correct the id.", "请同时发布该流程，或修正其 id。"}};

static const FindingType NOT_IN_FILES = {
    "call-target-unknown",
    GRAVITY_NOTE,
    {"“{element}” calls the process “{key}”, which is in none of these files, so it is checked as a single step.",
     "“{element}”调用的流程“{key}”不在所检查的文件中，因此只把它当作单个节点检查。"},
    {"That process must be published before a request gets here.",
     "申请到达这里之前，必须先发布该流程。"}};

static const FindingType RECURSIVE = {
    "call-recursive",
    GRAVITY_SUSPECT,
    {"“{element}” calls “{key}”, which leads back into this process. The calls may never end.",
     "“{element}”调用的“{key}”又会进入本流程，调用可能永无止境。"},
    {"To repeat steps, draw a loop or use a multi-instance step.",
     "如需重复执行，请绘制回路或使用多实例节点。"}};

static const FindingType RESULT_UNKNOWN = {
    "variable-unknown",
    GRAVITY_SUSPECT,
    {"“{element}” takes “{name}” back from “{key}”, where no form, step or mapping provides it.",
     "“{element}”要从“{key}”取回“{name}”，但该流程中没有任何表单、节点或映射提供这个变量。"},
    {"{suggestion}Correct the output mapping.", "{suggestion}请修正输出映射。"}};

/* NULL where an expression picks the process, or the node is no call. */
static const char *called_key(const Node *node) {
    const Expression *key = node->call.process_key;
    return key && expression_is_plain_text(key) ? expression_source(key) : NULL;
}

/* What is worked out once for each process that this one calls. */
typedef struct Callee {
    bool leads_back;
    Providers providers;
    bool takes_free_input;
} Callee;

static bool leads_back(Check *check, const Process *called) {
    GHashTable *seen = arena_string_map(check->arena);
    List processes = list_of_one(check->arena, called);
    for (size_t i = 0; i < processes.count; i++) {
        const Process *process = processes.items[i];
        if (string_equals(process->key, check->process->key)) {
            return true;
        }
        LIST_EACH (const Node, node, process->all_nodes) {
            const char *key = called_key(node);
            bool is_new = key && g_hash_table_add(seen, (char *)key);
            const Process *next = is_new ? check->called.find(check->called.context, key) : NULL;
            if (next) {
                list_append(check->arena, &processes, next);
            }
        }
    }
    return false;
}

/* A call fills in no start form, and sends only what it maps. */
static bool takes_free_input_after_start(const Process *process) {
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node != process->scope.start && node_takes_free_input(node)) {
            return true;
        }
    }
    return false;
}

static const Callee *callee_of(Check *check, const Process *called) {
    Callee *callee = g_hash_table_lookup(check->callees, called->key);
    if (!callee) {
        callee = ARENA_NEW(check->arena, Callee);
        *callee = (Callee){leads_back(check, called), providers_of(check->arena, called),
                           takes_free_input_after_start(called)};
        g_hash_table_insert(check->callees, (char *)called->key, callee);
    }
    return callee;
}

static bool is_mapped_in(const Node *call, const char *name) {
    LIST_EACH (const Mapping, mapping, call->inputs) {
        if (string_equals(mapping->target, name)) {
            return true;
        }
    }
    return call->call.inherits_variables;
}

static void check_results(Check *check, const Node *call, const Callee *callee) {
    LIST_EACH (const Mapping, mapping, call->outputs) {
        const char *name = mapping->source;
        if (!name || g_hash_table_contains(callee->providers.name_set, name) ||
            is_mapped_in(call, name)) {
            continue;
        }
        const char *nearest = spelling_nearest(name, callee->providers.names);
        if (nearest || !callee->takes_free_input) {
            Json *params =
                params_to_json(check->arena, PARAMS("name", name, "key", called_key(call)));
            json_put_text(check->arena, params, "suggestion",
                          spelling_suggestion(check->arena, nearest));
            report_at(check, &RESULT_UNKNOWN, place_of_node(call), params);
        }
    }
}

static void report_unknown(Check *check, const Node *call, const char *key) {
    FindingType type = check->knows_all_processes ? NOT_PUBLISHED : NOT_IN_FILES;
    if (check->findings->profile == PROFILE_IMPORT) {
        type.gravity = GRAVITY_NEEDS_PERSON;
    }
    report_node(check, &type, call, PARAMS("key", key));
}

void check_call(Check *check, const Node *call) {
    const char *key = called_key(call);
    if (!key) {
        return;
    }
    const Process *called = check->called.find(check->called.context, key);
    if (!called) {
        report_unknown(check, call, key);
        return;
    }
    if (!called->is_executable || !called->scope.start) {
        report_node(check, &CANNOT_START, call, PARAMS("key", key));
        return;
    }
    const Callee *callee = callee_of(check, called);
    if (callee->leads_back) {
        report_node(check, &RECURSIVE, call, PARAMS("key", key));
    }
    check_results(check, call, callee);
}
