#include "designer-api/case_words.h"

#include <string.h>

enum {
    DIGITS_IN_A_GROUP = 3
};

static const Text OR = {" or ", "或"};

/* For no and for yes. The first that fits a comparison is taken. */
static const struct {
    const char *field;
    const char *name;
    Text said[2];
} TESTS[] = {
    {"applicant().id",
     "equal",
     {{"the applicant is not {value}", "申请人不是{value}"},
      {"the applicant is {value}", "申请人是{value}"}}},
    {"applicant().",
     "contains",
     {{"the applicant is not in {value}", "申请人不属于{value}"},
      {"the applicant is in {value}", "申请人属于{value}"}}},
    {"",
     "equal",
     {{"{field} is not {value}", "{field}不是{value}"},
      {"{field} is {value}", "{field}为{value}"}}},
    {"",
     "over",
     {{"{field} ≤ {value}", "{field} ≤ {value}"}, {"{field} > {value}", "{field} > {value}"}}},
    {"",
     "atLeast",
     {{"{field} < {value}", "{field} < {value}"}, {"{field} ≥ {value}", "{field} ≥ {value}"}}},
    {"",
     "empty",
     {{"{field} is filled in", "{field}已填写"}, {"{field} is empty", "{field}未填写"}}},
    {"",
     NULL,
     {{"{field} does not include {value}", "{field}不包含{value}"},
      {"{field} includes {value}", "{field}包含{value}"}}},
};

const char *words_fill(const Wording *wording, Text pattern, const char *const *params) {
    Arena *arena = wording->arena;
    return text_in(text_fill(arena, pattern, params_to_json(arena, params)), wording->language);
}

const char *words_join(const Wording *wording, List words, Text separator) {
    return strings_join(wording->arena, words, text_in(separator, wording->language));
}

static const char *field_words(const Wording *wording, const Process *process, const char *name) {
    const RecordField *field = record_find(process->record, name);
    if (field) {
        return string_is_empty(field->definition->label) ? name : field->definition->label;
    }
    const char *dot = strrchr(name, '.');
    const char *whole = dot ? arena_copy_bytes(wording->arena, name, (size_t)(dot - name)) : name;
    field = record_find(process->record, whole);
    if (!field || field->definition->kind != HOLDS_RANGE) {
        return name;
    }
    Text pattern = string_equals(dot, ".days") ? (Text){"{field} (days)", "{field}（天数）"}
                   : string_equals(dot, ".start")
                       ? (Text){"{field} (first day)", "{field}（开始日期）"}
                       : (Text){"{field} (last day)", "{field}（结束日期）"};
    return words_fill(wording, pattern, PARAMS("field", field_words(wording, process, whole)));
}

static const char *number_words(Arena *arena, const Json *number) {
    GString *text = g_string_append(arena_string_buffer(arena), json_number_text(number));
    gssize first = text->str[0] == '-';
    for (gssize at = (gssize)strcspn(text->str, ".eE") - DIGITS_IN_A_GROUP; at > first;
         at -= DIGITS_IN_A_GROUP) {
        g_string_insert_c(text, at, ',');
    }
    return text->str;
}

static const char *name_or_id(const Wording *wording, NameKind kind, const char *id) {
    const Namer *namer = &wording->namer;
    const char *name = namer->find ? namer->find(namer->context, kind, id) : NULL;
    return name ? name : id;
}

static const char *value_words(const Wording *wording, const Process *process, const char *name,
                               const Json *value) {
    const RecordField *field = record_find(process->record, name);
    const Json *component = field ? field->definition->component : NULL;
    JSON_EACH (option, json_get(component, "values")) {
        if (json_equals(json_get(option, "value"), value) && json_get_string(option, "label")) {
            return json_get_string(option, "label");
        }
    }
    if (cJSON_IsBool(value)) {
        return text_in(cJSON_IsTrue(value) ? (Text){"yes", "“是”"} : (Text){"no", "“否”"},
                       wording->language);
    }
    if (json_is_number(value)) {
        return number_words(wording->arena, value);
    }
    const char *text = json_string(value);
    if (string_is_empty(text)) {
        return text_in((Text){"empty", "空"}, wording->language);
    }
    const char *picker = json_get_string(json_get(component, "properties"), "picker");
    if (string_equals(picker, "person") || string_equals(name, "applicant().id")) {
        return name_or_id(wording, NAME_USER, text);
    }
    if (string_equals(picker, "department") || g_str_has_prefix(name, "applicant().department")) {
        return name_or_id(wording, NAME_DEPARTMENT, text);
    }
    return string_equals(name, "applicant().groups") ? name_or_id(wording, NAME_GROUP, text) : text;
}

List cell_words(const Wording *wording, const Node *step, const Expression *cell) {
    Arena *arena = wording->arena;
    const char *source = expression_source(cell);
    if (string_equals(source, "applicant().manager")) {
        return list_of_one(
            arena, text_in((Text){"the applicant's manager", "申请人的上级"}, wording->language));
    }
    const Json *value =
        expression_variables(arena, cell).count || strchr(source, '(')
            ? NULL
            : expression_evaluate(arena, cell, bindings_of_object(json_new_object(arena)),
                                  &(Error){.arena = arena});
    if (!value || cJSON_IsObject(value)) {
        return list_of_one(arena, source);
    }
    List items = cJSON_IsArray(value) ? (List){0} : list_of_one(arena, value);
    JSON_EACH (item, cJSON_IsArray(value) ? value : NULL) {
        list_append(arena, &items, item);
    }
    NameKind kind = step->assignment.rule == APPROVERS_GROUP ? NAME_GROUP : NAME_USER;
    List words = {0};
    LIST_EACH (const Json, item, items) {
        if (step->kind == NODE_USER_TASK && json_string(item)) {
            LIST_EACH (const char, id, strings_split(arena, json_string(item), ",")) {
                list_append(arena, &words, name_or_id(wording, kind, id));
            }
        } else if (!json_is_null(item)) {
            list_append(arena, &words, value_words(wording, step->scope->process, "", item));
        }
    }
    return words;
}

/* A formula goes by the name of its route, and an event by its own. */
static const char *route_words(const Wording *wording, const Flow *flow, bool holds) {
    if (!flow->condition) {
        Text said[] = {{"“{event}” does not come first", "“{event}”未先发生"},
                       {"“{event}” comes first", "“{event}”先发生"}};
        return words_fill(wording, said[holds], PARAMS("event", node_label(flow->target)));
    }
    const char *source = expression_source(flow->condition);
    const char *route = flow->name ? flow->name : source + (*source == '=');
    if (flow->name && flow->source->name) {
        route = arena_printf(wording->arena, "%s → %s", flow->source->name, route);
    }
    Text said[] = {{"“{route}” does not hold", "不满足“{route}”"},
                   {"“{route}” holds", "满足“{route}”"}};
    return words_fill(wording, said[holds], PARAMS("route", route));
}

static const char *test_words(const Wording *wording, const Process *process, const Axis *axis,
                              bool holds) {
    const Json *row = axis->row;
    if (!row) {
        return route_words(wording, axis->flow, holds);
    }
    const char *field = json_get_string(row, "field");
    size_t i = 0;
    while (TESTS[i].name && !(g_str_has_prefix(field, TESTS[i].field) &&
                              string_equals(json_get_string(row, "operator"), TESTS[i].name))) {
        i++;
    }
    const char *value = string_equals(json_get_string(row, "type"), "field")
                            ? field_words(wording, process, json_get_string(row, "value"))
                            : value_words(wording, process, field, json_get(row, "value"));
    return words_fill(wording, TESTS[i].said[holds],
                      PARAMS("field", field_words(wording, process, field), "value", value));
}

static bool has_bit(uint64_t bits, size_t place) {
    return (bits >> place & 1) != 0;
}

static const Region *region_at(const Axis *axis, size_t place) {
    return axis->regions.items[place];
}

/* An end of the field's own range goes without saying. */
static const char *range_words(const Wording *wording, const Axis *axis, size_t from, size_t to) {
    Arena *arena = wording->arena;
    const Region *first = region_at(axis, from);
    const Region *last = region_at(axis, to);
    if (from == to && first->kind == REGION_VALUE) {
        return words_fill(wording, (Text){"{value}", "为 {value}"},
                          PARAMS("value", number_words(arena, first->value)));
    }
    List ends = {0};
    if (from > 0 && region_at(axis, from - 1)->kind != REGION_EMPTY) {
        bool is_open = first->kind == REGION_BETWEEN;
        Text said =
            is_open ? (Text){"over {end}", "大于 {end}"} : (Text){"at least {end}", "不低于 {end}"};
        list_append(
            arena, &ends,
            words_fill(wording, said,
                       PARAMS("end", number_words(arena, is_open ? first->low : first->value))));
    }
    if (to + 1 < axis->count) {
        bool is_open = last->kind == REGION_BETWEEN;
        Text said =
            is_open ? (Text){"under {end}", "小于 {end}"} : (Text){"up to {end}", "不超过 {end}"};
        list_append(
            arena, &ends,
            words_fill(wording, said,
                       PARAMS("end", number_words(arena, is_open ? last->high : last->value))));
    }
    return ends.count ? words_join(wording, ends, (Text){" and ", " 且"})
                      : text_in((Text){"filled in", "已填写"}, wording->language);
}

static const char *number_choice_words(const Wording *wording, const char *field, const Axis *axis,
                                       uint64_t choices) {
    List ranges = {0};
    for (size_t from = 0; from < axis->count; from++) {
        if (!has_bit(choices, from)) {
            continue;
        }
        if (region_at(axis, from)->kind == REGION_EMPTY) {
            list_append(wording->arena, &ranges,
                        text_in((Text){"empty", "未填写"}, wording->language));
            continue;
        }
        size_t to = from;
        while (has_bit(choices, to + 1)) {
            to++;
        }
        list_append(wording->arena, &ranges, range_words(wording, axis, from, to));
        from = to;
    }
    return words_fill(wording, (Text){"{field} is {ranges}", "{field}{ranges}"},
                      PARAMS("field", field, "ranges", words_join(wording, ranges, OR)));
}

const char *case_words(const Wording *wording, const Process *process, const Axis *axis,
                       uint64_t choices) {
    if (!axis->cut) {
        return test_words(wording, process, axis, has_bit(choices, TRUTH_YES));
    }
    const Cut *cut = axis->cut;
    const char *field = field_words(wording, process, cut->name);
    const Region *last = list_last(axis->regions);
    if (json_is_number(last->value) &&
        !(cut->field && cut->field->definition->kind == HOLDS_CHOICE)) {
        return number_choice_words(wording, field, axis, choices);
    }
    /* "Any other" is said by what it is not. */
    bool is_rest = last->kind == REGION_OTHER && has_bit(choices, axis->count - 1);
    List values = {0};
    for (size_t place = 0; place < axis->count; place++) {
        if (has_bit(choices, place) != is_rest) {
            strings_add_once(
                wording->arena, &values,
                value_words(wording, process, cut->name, region_at(axis, place)->value));
        }
    }
    Text said = is_rest ? (Text){"{field} is not {values}", "{field}不是{values}"}
                        : (Text){"{field} is {values}", "{field}为{values}"};
    return words_fill(wording, said,
                      PARAMS("field", field, "values", words_join(wording, values, OR)));
}
