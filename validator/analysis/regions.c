#include "validator/analysis/regions.h"

#include "engine/definition/form/bindings.h"
#include "engine/definition/form/paths.h"
#include "engine/definition/form/sources.h"

enum {
    PLACES_MAX = 34
};

/* A cut in the making. */
typedef struct Subject {
    Cut *cut;
    List constants;
    bool is_ordered; /* it is compared with < or > */
} Subject;

static const Json *fixed_rule(const FormField *field, RuleKind kind) {
    return field->rules[kind] && !field->rules[kind]->expression ? field->rules[kind]->fixed : NULL;
}

/* The editor writes a limit as a number, or as text that holds one. */
static bool read_number(const Json *value, Numeric *number) {
    const char *text = json_is_number(value) ? json_number_text(value) : json_string(value);
    return text && numeric_parse(text, number) && numeric_is_finite(*number);
}

static int compare(Numeric left, Numeric right) {
    int order = 0;
    numeric_compare(left, right, &order);
    return order;
}

static int places_of(const FormField *field) {
    Numeric digits = {0};
    return read_number(json_get(field->component, "decimalDigits"), &digits)
               ? (int)CLAMP(numeric_to_integer(digits), 0, PLACES_MAX)
               : PLACES_MAX;
}

static const Json *option_value(const Json *option) {
    return cJSON_IsObject(option) ? json_get(option, "value") : option;
}

static const Json *options_of(const FormField *field) {
    const Json *options = fixed_rule(field, RULE_OPTIONS);
    bool is_sourced = choice_source(field->component, NULL).source != NULL;
    return field->kind == HOLDS_CHOICE && cJSON_IsArray(options) && !is_sourced ? options : NULL;
}

bool field_permits(const FormField *field, const Json *value) {
    Numeric number = {0};
    Numeric limit = {0};
    if (field->is_computed || json_is_null(value)) {
        return true;
    }
    JSON_EACH (option, options_of(field)) {
        if (json_equals(option_value(option), value)) {
            return true;
        }
    }
    if (field->kind != HOLDS_NUMBER || !read_number(value, &number)) {
        return !options_of(field);
    }
    return !(read_number(fixed_rule(field, RULE_MIN), &limit) && compare(number, limit) < 0) &&
           !(read_number(fixed_rule(field, RULE_MAX), &limit) && compare(number, limit) > 0) &&
           compare(number, numeric_round(number, places_of(field), ROUND_DOWN)) == 0;
}

static List definitions_of(const Cut *cut) {
    return cut->field ? cut->field->definitions : (List){0};
}

static bool is_allowed(const Cut *cut, const Json *value) {
    LIST_EACH (const FormField, definition, definitions_of(cut)) {
        if (field_permits(definition, value)) {
            return true;
        }
    }
    return !cut->field || cut->field->definition->is_computed;
}

static void add_region(Arena *arena, Cut *cut, Region region) {
    LIST_EACH (const Region, known, cut->regions) {
        if (json_equals(known->value, region.value)) {
            return;
        }
    }
    if (is_allowed(cut, region.value)) {
        Region *added = ARENA_NEW(arena, Region);
        *added = region;
        list_append(arena, &cut->regions, added);
    }
}

static Json *json_of(Arena *arena, Numeric number) {
    number = numeric_trim(number);
    number.is_real = false;
    return json_new_number(arena, numeric_print(arena, number));
}

/* The roundest number above `low` and below `high`, next to whichever is given. */
static const Json *number_between(Arena *arena, const Json *low, const Json *high, int places_max) {
    Numeric above = {0};
    Numeric below = {0};
    bool has_low = read_number(low, &above);
    bool has_high = read_number(high, &below);
    for (int places = 0; places <= places_max; places++) {
        Numeric unit = numeric_of_digits(1, places);
        Numeric number = has_low || !has_high
                             ? numeric_add(numeric_round(above, places, ROUND_FLOOR), unit)
                             : numeric_subtract(numeric_round(below, places, ROUND_CEILING), unit);
        if ((!has_low || compare(number, above) > 0) && (!has_high || compare(number, below) < 0)) {
            return json_of(arena, number);
        }
    }
    return NULL;
}

static void add_between(Arena *arena, Cut *cut, const Json *low, const Json *high) {
    int places = cut->field && !cut->field->definition->is_computed ? 0 : PLACES_MAX;
    LIST_EACH (const FormField, definition, definitions_of(cut)) {
        places = MAX(places, places_of(definition));
    }
    const Json *value = number_between(arena, low, high, places);
    if (value) {
        const Json *other = low || !high ? number_between(arena, value, high, places) : NULL;
        other = other ? other : number_between(arena, low, value, places);
        add_region(arena, cut, (Region){REGION_BETWEEN, value, other, low, high});
    }
}

static gint compare_slots(gconstpointer left, gconstpointer right) {
    Numeric first = {0};
    Numeric second = {0};
    read_number(*(const Json *const *)left, &first);
    read_number(*(const Json *const *)right, &second);
    return compare(first, second);
}

static void cut_numbers(Arena *arena, Cut *cut, List numbers) {
    LIST_EACH (const FormField, definition, definitions_of(cut)) {
        for (RuleKind kind = RULE_MIN; kind <= RULE_MAX; kind++) {
            Numeric limit = {0};
            if (read_number(fixed_rule(definition, kind), &limit)) {
                list_append(arena, &numbers, json_of(arena, limit));
            }
        }
    }
    list_sort(&numbers, compare_slots);
    const Json *low = NULL;
    LIST_EACH (const Json, number, numbers) {
        add_between(arena, cut, low, number);
        add_region(arena, cut, (Region){.kind = REGION_VALUE, .value = number});
        low = number;
    }
    add_between(arena, cut, low, NULL);
}

static Json *example_line(Arena *arena, const FormField *list, int nth) {
    Json *line = json_new_object(arena);
    LIST_EACH (const FormField, column, list->item_fields) {
        if (column->is_editable) {
            member_set(arena, line, column->path, field_example(arena, column, nth));
        }
    }
    return line;
}

static Json *example_list(Arena *arena, const FormField *field, int nth) {
    Json *list = json_new_array(arena);
    const Json *option = json_first(fixed_rule(field, RULE_OPTIONS));
    option = option && nth && option->next ? option->next : option;
    int64_t count = MAX(1, MIN(json_integer(fixed_rule(field, RULE_MIN_ITEMS)), REGIONS_MAX));
    for (int64_t i = 0; i < count; i++) {
        json_append(arena, list,
                    field->kind == HOLDS_LINES ? example_line(arena, field, nth)
                    : option                   ? json_copy(arena, option_value(option))
                                               : json_new_string(arena, nth ? "Y" : "X"));
        option = option ? option->next : NULL;
    }
    return list;
}

static Json *example_text(Arena *arena, const FormField *field, int nth) {
    const char *kind = json_get_string(json_get(field->component, "validate"), "validationType");
    if (kind) {
        return json_new_string(
            arena,
            arena_printf(arena, string_equals(kind, "email") ? "%d@example.com" : "555010%d", nth));
    }
    int64_t length = CLAMP(json_integer(fixed_rule(field, RULE_MIN_LENGTH)), 1, 1000);
    g_autofree char *text = g_strnfill((gsize)length, nth ? 'Y' : 'X');
    return json_new_string(arena, text);
}

Json *field_example(Arena *arena, const FormField *field, int nth) {
    const char *day = nth ? "2099-01-06" : "2099-01-05";
    const Json *option = json_first(options_of(field));
    Numeric number = numeric_of_integer(1);
    switch (field->kind) {
    case HOLDS_NUMBER:
        if (!field_permits(field, json_of(arena, number)) &&
            !read_number(fixed_rule(field, RULE_MIN), &number)) {
            read_number(fixed_rule(field, RULE_MAX), &number);
        }
        return json_of(arena, numeric_add(number, numeric_of_integer(nth)));
    case HOLDS_BOOLEAN:
        return json_new_bool(arena, !nth);
    case HOLDS_DATE:
        return json_new_string(arena, day);
    case HOLDS_TIME:
        return json_new_string(arena, nth ? "10:00" : "09:00");
    case HOLDS_DATE_TIME:
        return json_new_string(arena, arena_printf(arena, "%sT09:00", day));
    case HOLDS_RANGE:
        return params_to_json(arena, PARAMS("start", day, "end", day));
    case HOLDS_CHOICES:
    case HOLDS_FILES:
    case HOLDS_LINES:
        return example_list(arena, field, nth);
    default:
        return option ? json_copy(arena, option_value(nth && option->next ? option->next : option))
                      : example_text(arena, field, nth);
    }
}

/* The next example, from the `tried` one on, that is in no region yet. */
static const Json *unnamed_text(Arena *arena, const Cut *cut, int *tried) {
    for (;;) {
        int nth = (*tried)++;
        const Json *text = nth > 1      ? json_new_string(arena, arena_printf(arena, "Y%d", nth))
                           : cut->field ? field_example(arena, cut->field->definition, nth)
                                        : json_new_string(arena, nth ? "Y" : "X");
        bool is_named = false;
        LIST_EACH (const Region, region, cut->regions) {
            is_named |= json_equals(region->value, text);
        }
        if (!is_named) {
            return text;
        }
    }
}

static void cut_values(Arena *arena, Cut *cut, List constants) {
    LIST_EACH (const FormField, definition, definitions_of(cut)) {
        JSON_EACH (option, options_of(definition)) {
            if (option_value(option) && cut->regions.count <= REGIONS_MAX) {
                add_region(arena, cut,
                           (Region){.kind = REGION_VALUE, .value = option_value(option)});
            }
        }
    }
    LIST_EACH (const Json, constant, constants) {
        add_region(arena, cut, (Region){.kind = REGION_VALUE, .value = constant});
    }
    int tried = 0;
    const Json *value = unnamed_text(arena, cut, &tried);
    add_region(
        arena, cut,
        (Region){.kind = REGION_OTHER, .value = value, .other = unnamed_text(arena, cut, &tried)});
}

static FieldKind kind_of_constant(const Json *constant) {
    return json_is_number(constant) ? HOLDS_NUMBER
           : cJSON_IsBool(constant) ? HOLDS_BOOLEAN
                                    : HOLDS_TEXT;
}

static bool has_options_only(const Cut *cut) {
    LIST_EACH (const FormField, definition, definitions_of(cut)) {
        if (!options_of(definition) || definition->is_computed) {
            return false;
        }
    }
    return cut->field != NULL;
}

/* False where its constants are not of its kind, so that the languages' conversions would count. */
static bool make_regions(Arena *arena, const Subject *subject) {
    Cut *cut = subject->cut;
    FieldKind kind = cut->field ? cut->field->definition->kind : HOLDS_ANY;
    if (kind == HOLDS_ANY && subject->constants.count) {
        kind = kind_of_constant(list_first(subject->constants));
    }
    kind = kind == HOLDS_CHOICE ? HOLDS_TEXT : kind;
    bool fits = kind == HOLDS_NUMBER || !subject->is_ordered;
    LIST_EACH (const Json, constant, subject->constants) {
        fits &= kind_of_constant(constant) == kind;
    }
    add_region(arena, cut, (Region){.kind = REGION_EMPTY, .value = json_new_null(arena)});
    if (kind == HOLDS_NUMBER) {
        cut_numbers(arena, cut, subject->constants);
    } else if (kind == HOLDS_BOOLEAN) {
        add_region(arena, cut, (Region){.kind = REGION_VALUE, .value = json_new_bool(arena, true)});
        add_region(arena, cut,
                   (Region){.kind = REGION_VALUE, .value = json_new_bool(arena, false)});
    } else {
        cut_values(arena, cut, subject->constants);
    }
    return (fits || has_options_only(cut)) && cut->regions.count <= REGIONS_MAX;
}

static Cut *cut_new(Arena *arena, const Process *process, const char *name) {
    Cut *cut = ARENA_NEW(arena, Cut);
    *cut = (Cut){.name = name,
                 .variable = path_variable(arena, name),
                 .path = strings_split(arena, name, "."),
                 .field = record_find(process->record, name)};
    return cut;
}

Cut *cut_of_field(Arena *arena, const Process *process, const char *name) {
    Cut *cut = cut_new(arena, process, name);
    add_region(arena, cut, (Region){.kind = REGION_EMPTY, .value = json_new_null(arena)});
    int tried = 0;
    Region *filled = ARENA_NEW(arena, Region);
    filled->kind = REGION_OTHER;
    filled->value = unnamed_text(arena, cut, &tried);
    filled->other = unnamed_text(arena, cut, &tried);
    list_append(arena, &cut->regions, filled);
    return cut;
}

static const char *name_compared(Arena *arena, const Comparison *comparison) {
    return comparison->members.count ? arena_printf(arena, "%s.%s", comparison->variable,
                                                    strings_join(arena, comparison->members, "."))
                                     : comparison->variable;
}

static bool comparisons_of(Arena *arena, const Expression *condition, List *comparisons) {
    return !expression_fault(condition) && expression_comparisons(arena, condition, comparisons);
}

static void note_comparison(Arena *arena, Subject *subject, const Comparison *comparison) {
    subject->is_ordered |=
        comparison->relation != RELATION_EQUAL && comparison->relation != RELATION_NOT_EQUAL;
    bool is_new = !json_is_null(comparison->constant) && subject->constants.count <= REGIONS_MAX;
    LIST_EACH (const Json, constant, subject->constants) {
        is_new &= !json_equals(constant, comparison->constant);
    }
    if (is_new) {
        list_append(arena, &subject->constants, comparison->constant);
    }
}

/* What a line holds is no one value, and what the engine supplies is no field. */
static bool can_be_cut(const Process *process, const Subject *subject, List names) {
    const Cut *cut = subject->cut;
    const RecordField *whole = record_find(process->record, cut->variable);
    static const char *const SUPPLIED[] = {"authenticatedUserId", "currentTenantId", "execution",
                                           "task", NULL};
    bool is_in_list = (cut->field && cut->field->list) ||
                      (whole && cut->path.count > 1 && whole->definition->kind == HOLDS_LINES);
    return !is_in_list && !paths_lie_within(names, cut->name) &&
           subject->constants.count <= REGIONS_MAX && !g_strv_contains(SUPPLIED, cut->variable) &&
           !variable_is_set_by_engine(process, NULL, cut->variable);
}

List regions_cut(Arena *arena, const Process *process, List conditions) {
    GHashTable *subjects = arena_string_map(arena);
    List names = {0};
    LIST_EACH (const Expression, condition, conditions) {
        List comparisons = {0};
        bool is_plain = comparisons_of(arena, condition, &comparisons);
        LIST_EACH (const Comparison, comparison, is_plain ? comparisons : (List){0}) {
            const char *name = name_compared(arena, comparison);
            Subject *subject = g_hash_table_lookup(subjects, name);
            if (!subject) {
                subject = ARENA_NEW(arena, Subject);
                subject->cut = cut_new(arena, process, name);
                g_hash_table_insert(subjects, (char *)name, subject);
                list_append(arena, &names, name);
            }
            note_comparison(arena, subject, comparison);
        }
    }
    List cuts = {0};
    LIST_EACH (const char, name, names) {
        const Subject *subject = g_hash_table_lookup(subjects, name);
        if (can_be_cut(process, subject, names) && make_regions(arena, subject)) {
            list_append(arena, &cuts, subject->cut);
        }
    }
    return cuts;
}

bool cuts_read_by(Arena *arena, List cuts, const Expression *condition, List *read) {
    List comparisons = {0};
    bool is_decided = comparisons_of(arena, condition, &comparisons);
    LIST_EACH (const Comparison, comparison, is_decided ? comparisons : (List){0}) {
        const char *name = name_compared(arena, comparison);
        const Cut *found = NULL;
        LIST_EACH (const Cut, cut, cuts) {
            found = string_equals(cut->name, name) ? cut : found;
        }
        is_decided &= found != NULL;
        if (found && !list_contains(*read, found)) {
            list_append(arena, read, found);
        }
    }
    return is_decided;
}

void cut_put(Arena *arena, const Cut *cut, const Json *value, Json *variables) {
    member_set(arena, variables, cut->path, json_copy(arena, value));
}

static const Json *find_variable(void *variables, const char *name) {
    return json_get(variables, name);
}

Truth regions_test(Arena *arena, const Process *process, const Expression *condition,
                   const Json *variables) {
    Outside outside = {.find = find_variable, .context = (void *)variables};
    Setting setting = {arena, &outside, .record = process->record};
    bool holds = false;
    return !expression_test(arena, condition, bindings_in(&setting), &holds,
                            &(Error){.arena = arena})
               ? TRUTH_FAILS
           : holds ? TRUTH_YES
                   : TRUTH_NO;
}
