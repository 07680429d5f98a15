#include "engine/definition/decision/reading.h"

static const Text WORD_UNKNOWN = {"“{detail}” is neither a hit policy nor an aggregation",
                                  "“{detail}”不是命中策略或聚合方式"};
static const Text AGGREGATION_UNFIT = {"only a COLLECT table with one output can be aggregated",
                                       "只有单个输出的 COLLECT 表才能聚合"};
static const Text OUTPUTS_UNFIT = {
    "a table needs one output, or several that each have a name of their own",
    "决策表须有一个输出，或多个名称各不相同的输出"};
static const Text INPUT_EMPTY = {"an input has no expression", "某个输入缺少表达式"};
static const Text RULE_UNFIT = {"a rule must have one entry for each column",
                                "每条规则须为每一列给出一项"};

/* By HitPolicy and by Aggregation. */
static const char *const HIT_POLICIES[] = {"UNIQUE",     "ANY",          "FIRST",   "PRIORITY",
                                           "RULE ORDER", "OUTPUT ORDER", "COLLECT", NULL};
static const char *const AGGREGATIONS[] = {"", "SUM", "MIN", "MAX", "COUNT", NULL};

/* The first word stands for an absent attribute. */
static int read_word(DmnReader *reader, const xmlNode *element, const char *name,
                     const char *const *words) {
    const char *text = dmn_attribute(reader, element, name);
    for (int index = 0; text && words[index]; index++) {
        if (string_equals(words[index], text)) {
            return index;
        }
    }
    if (text) {
        dmn_fault(reader, element, WORD_UNKNOWN, text);
    }
    return 0;
}

static void read_inputs(DmnReader *reader, const xmlNode *element, DmnTable *table) {
    DMN_EACH (input, element, "input") {
        const xmlNode *expression = dmn_child(input, "inputExpression");
        DmnColumn *column = ARENA_NEW(reader->arena, DmnColumn);
        column->label = dmn_attribute(reader, input, "label");
        column->type = dmn_type(reader, dmn_attribute(reader, expression, "typeRef"));
        column->expression = dmn_read_feel(reader, expression, false, NULL);
        column->allowed = dmn_read_feel(reader, dmn_child(input, "inputValues"), true, NULL);
        if (!column->expression) {
            dmn_fault(reader, input, INPUT_EMPTY, NULL);
        }
        list_append(reader->arena, &table->inputs, column);
    }
}

static void read_outputs(DmnReader *reader, const xmlNode *element, DmnTable *table) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    DMN_EACH (output, element, "output") {
        DmnColumn *column = ARENA_NEW(reader->arena, DmnColumn);
        column->name = dmn_attribute(reader, output, "name");
        column->label = dmn_attribute(reader, output, "label");
        column->type = dmn_type(reader, dmn_attribute(reader, output, "typeRef"));
        column->expression =
            dmn_read_feel(reader, dmn_child(output, "defaultOutputEntry"), false, NULL);
        column->allowed = dmn_read_feel(reader, dmn_child(output, "outputValues"), true, NULL);
        if (column->name) {
            g_hash_table_add(names, (void *)column->name);
        }
        list_append(reader->arena, &table->outputs, column);
    }
    size_t count = table->outputs.count;
    if (count == 0 || (count > 1 && g_hash_table_size(names) != count)) {
        dmn_fault(reader, element, OUTPUTS_UNFIT, NULL);
    }
}

static List read_entries(DmnReader *reader, const xmlNode *rule, bool is_tests, size_t count) {
    List entries = {0};
    DMN_EACH (entry, rule, is_tests ? "inputEntry" : "outputEntry") {
        const Expression *expression =
            dmn_read_feel(reader, entry, is_tests, is_tests ? "-" : "null");
        if (expression) {
            list_append(reader->arena, &entries, expression);
        }
    }
    if (entries.count != count) {
        dmn_fault(reader, rule, RULE_UNFIT, NULL);
    }
    return entries;
}

const DmnTable *dmn_read_table(DmnReader *reader, const xmlNode *element) {
    DmnTable *table = ARENA_NEW(reader->arena, DmnTable);
    table->hit_policy = (HitPolicy)read_word(reader, element, "hitPolicy", HIT_POLICIES);
    table->aggregation = (Aggregation)read_word(reader, element, "aggregation", AGGREGATIONS);
    read_inputs(reader, element, table);
    read_outputs(reader, element, table);
    if (table->aggregation && (table->hit_policy != HIT_COLLECT || table->outputs.count > 1)) {
        dmn_fault(reader, element, AGGREGATION_UNFIT, NULL);
    }
    DMN_EACH (row, element, "rule") {
        DmnRule *rule = ARENA_NEW(reader->arena, DmnRule);
        rule->tests = read_entries(reader, row, true, table->inputs.count);
        rule->outputs = read_entries(reader, row, false, table->outputs.count);
        list_append(reader->arena, &table->rules, rule);
    }
    return table;
}
