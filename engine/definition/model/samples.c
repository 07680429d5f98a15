#include "engine/definition/model/samples.h"

#include <math.h>

#include "engine/definition/form/form.h"

enum {
    SAMPLES_MAX = 1024
};

static const char ANY_OTHER_TEXT[] = "(any other value)";

/* One variable, or one member of a variable. */
typedef struct Subject {
    const char *name; /* entity.days */
    List path;
    List constants;
    bool is_ordered; /* it is compared with < or > */
    List values;
} Subject;

static Subject *subject_of(Arena *arena, List *subjects, const Comparison *comparison) {
    List path = list_of_one(arena, comparison->variable);
    list_append_all(arena, &path, comparison->members);
    const char *name = strings_join(arena, path, ".");
    LIST_EACH (Subject, subject, *subjects) {
        if (string_equals(subject->name, name)) {
            return subject;
        }
    }
    Subject *subject = ARENA_NEW(arena, Subject);
    *subject = (Subject){.name = name, .path = path};
    list_append(arena, subjects, subject);
    return subject;
}

static void add_value(Arena *arena, Subject *subject, const Json *value) {
    LIST_EACH (const Json, other, subject->values) {
        if (json_equals(other, value)) {
            return;
        }
    }
    list_append(arena, &subject->values, value);
}

static void add_number(Arena *arena, Subject *subject, double number) {
    bool is_whole = number == floor(number) && fabs(number) < 1e15;
    add_value(arena, subject,
              is_whole ? json_new_integer(arena, (int64_t)number) : json_new_double(arena, number));
}

static gint compare_numbers(gconstpointer left, gconstpointer right) {
    double difference =
        json_double(*(const Json *const *)left) - json_double(*(const Json *const *)right);
    return (difference > 0) - (difference < 0);
}

/* The constants come first, and whole numbers before fractions: they make the best examples. */
static void add_numbers(Arena *arena, Subject *subject, List numbers) {
    list_sort(&numbers, compare_numbers);
    LIST_EACH (const Json, number, numbers) {
        add_value(arena, subject, number);
    }
    add_number(arena, subject, floor(json_double(list_last(numbers))) + 1);
    if (!subject->is_ordered) {
        return;
    }
    add_number(arena, subject, ceil(json_double(list_first(numbers))) - 1);
    for (size_t i = 1; i < numbers.count; i++) {
        double low = json_double(numbers.items[i - 1]);
        double high = json_double(numbers.items[i]);
        add_number(arena, subject, floor(low) + 1 < high ? floor(low) + 1 : (low + high) / 2);
    }
}

static void add_texts(Arena *arena, Subject *subject, const char *text) {
    add_value(arena, subject, json_new_string(arena, text));
    if (subject->is_ordered) {
        add_value(arena, subject, json_new_string(arena, ""));
        add_value(arena, subject, json_new_string(arena, arena_printf(arena, "%s.", text)));
    }
}

static bool is_truth_value(const Json *constant) {
    const char *text = json_string(constant);
    return cJSON_IsBool(constant) || string_equals(text, "true") || string_equals(text, "false");
}

static void choose_values(Arena *arena, Subject *subject) {
    List numbers = {0};
    bool has_truth_value = false;
    bool has_text = false;
    LIST_EACH (const Json, constant, subject->constants) {
        if (json_is_number(constant)) {
            list_append(arena, &numbers, constant);
        } else if (is_truth_value(constant)) {
            has_truth_value = true;
        } else if (json_string(constant)) {
            has_text = true;
            add_texts(arena, subject, json_string(constant));
        } else {
            add_value(arena, subject, constant);
        }
    }
    if (has_truth_value) {
        add_value(arena, subject, json_new_bool(arena, true));
        add_value(arena, subject, json_new_bool(arena, false));
    }
    if (numbers.count > 0) {
        add_numbers(arena, subject, numbers);
    } else if (has_text || !has_truth_value) {
        add_value(arena, subject, json_new_string(arena, ANY_OTHER_TEXT));
    }
}

static const Json *find_component(List forms, const char *variable) {
    LIST_EACH (const Form, form, forms) {
        LIST_EACH (const FormField, field, form->fields) {
            if (field->is_editable && string_equals(field->variable, variable)) {
                return field->component;
            }
        }
    }
    return NULL;
}

static bool field_allows(const Json *component, const Json *value) {
    const Json *minimum = json_get(json_get(component, "validate"), "min");
    const Json *maximum = json_get(json_get(component, "validate"), "max");
    const Json *digits = json_get(component, "decimalDigits");
    double number = json_double(value);
    return !json_is_number(value) ||
           ((!json_is_number(minimum) || number >= json_double(minimum)) &&
            (!json_is_number(maximum) || number <= json_double(maximum)) &&
            (!json_is_number(digits) || json_integer(digits) > 0 || number == floor(number)));
}

/* A choice list gives the values; a number field gives bounds. */
static void narrow_to_form(Arena *arena, List forms, Subject *subject) {
    const Json *component = subject->path.count == 1 ? find_component(forms, subject->name) : NULL;
    const char *type = json_get_string(component, "type");
    List allowed = {0};
    if (string_equals(type, "select") || string_equals(type, "radio")) {
        JSON_EACH (option, json_get(component, "values")) {
            const Json *value = json_get(option, "value");
            list_append(arena, &allowed, value ? value : option);
        }
        LIST_EACH (const Json, value, allowed.count ? subject->values : (List){0}) {
            if (json_is_null(value)) {
                list_append(arena, &allowed, value);
            }
        }
    } else if (string_equals(type, "number")) {
        const char *const bounds[] = {"min", "max"};
        for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
            const Json *bound = json_get(json_get(component, "validate"), bounds[i]);
            if (json_is_number(bound)) {
                add_value(arena, subject, bound);
            }
        }
        LIST_EACH (const Json, value, subject->values) {
            if (field_allows(component, value)) {
                list_append(arena, &allowed, value);
            }
        }
    }
    if (allowed.count > 0) {
        subject->values = allowed;
    }
}

static void put_at_path(Arena *arena, Json *object, List path, const Json *value) {
    for (size_t i = 0; i + 1 < path.count; i++) {
        Json *member = json_get(object, path.items[i]);
        object = cJSON_IsObject(member)
                     ? member
                     : json_set(arena, object, path.items[i], json_new_object(arena));
    }
    json_set(arena, object, list_last(path), json_copy(arena, value));
}

/* `number` counts through the combinations, with one digit for each subject. */
static Sample *sample_numbered(Arena *arena, List subjects, size_t number) {
    Json *variables = json_new_object(arena);
    List english = {0};
    List chinese = {0};
    LIST_EACH (const Subject, subject, subjects) {
        const Json *value = subject->values.items[number % subject->values.count];
        number /= subject->values.count;
        put_at_path(arena, variables, subject->path, value);
        const char *name = subject->name;
        const char *exact = arena_printf(arena, "%s = %s", name, json_print(arena, value));
        bool is_other = string_equals(json_string(value), ANY_OTHER_TEXT);
        list_append(arena, &english,
                    is_other ? arena_printf(arena, "any other value of %s", name) : exact);
        list_append(arena, &chinese, is_other ? arena_printf(arena, "%s 取其他值", name) : exact);
    }
    Sample *sample = ARENA_NEW(arena, Sample);
    *sample = (Sample){variables,
                       {strings_join(arena, english, ", "), strings_join(arena, chinese, "，")}};
    return sample;
}

List samples_for(Arena *arena, List conditions, List forms) {
    List comparisons = {0};
    LIST_EACH (const Expression, condition, conditions) {
        if (expression_fault(condition) ||
            !expression_comparisons(arena, condition, &comparisons) ||
            comparisons.count > SAMPLES_MAX) {
            return (List){0};
        }
    }
    List subjects = {0};
    LIST_EACH (const Comparison, comparison, comparisons) {
        Subject *subject = subject_of(arena, &subjects, comparison);
        list_append(arena, &subject->constants, comparison->constant);
        subject->is_ordered |=
            comparison->relation != RELATION_EQUAL && comparison->relation != RELATION_NOT_EQUAL;
    }
    size_t count = 1;
    LIST_EACH (Subject, subject, subjects) {
        choose_values(arena, subject);
        narrow_to_form(arena, forms, subject);
        count *= subject->values.count;
        if (count > SAMPLES_MAX) {
            return (List){0};
        }
    }
    List samples = {0};
    for (size_t number = 0; number < count; number++) {
        list_append(arena, &samples, sample_numbered(arena, subjects, number));
    }
    return samples;
}
