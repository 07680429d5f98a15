/* The boxes, texts and tables of a form-create form, and which field shows which. */
#include "validator/import/form_create.h"

#include <string.h>

enum {
    TEST_BYTES_MAX = 300
};

/* The fields of the form itself, or of one line or sub-form. */
typedef struct Level {
    ForeignForm *form;
    GHashTable *components_by_key;
    List controlling; /* rules that show other fields */
    bool is_top;
} Level;

static void read_rules(Level *level, const Json *rules, Json *components);

static Level level_new(ForeignForm *form) {
    return (Level){form, .components_by_key = arena_string_map(form->arena)};
}

/* FEEL for when a control shows its fields. NULL for one that does something else. */
static const char *test_of(const Level *level, const char *key, const Json *control) {
    const char *method = json_get_string(control, "method");
    const char *relation = json_get_string(control, "condition");
    const Json *value = json_get(control, "value");
    bool is_equal = !relation || string_equals(relation, "==");
    if ((method && !g_strv_contains(PARAMS("hidden", "display"), method)) ||
        (!is_equal && !g_strv_contains(PARAMS("!=", ">", ">=", "<", "<="), relation)) ||
        json_is_null(value) || json_first(value) || json_get(control, "handle") ||
        !g_regex_match_simple("^[A-Za-z_]\\w*\\z", key, 0, 0) || !level->is_top) {
        return NULL;
    }
    Arena *arena = level->form->arena;
    const char *test =
        arena_printf(arena, "%s %s %s", key, is_equal ? "=" : relation, json_print(arena, value));
    return strlen(test) <= TEST_BYTES_MAX ? test : NULL;
}

/* `shown` has, for each component, the tests of which one must hold. */
static bool read_control(Level *level, const char *key, const Json *control, GHashTable *shown) {
    Arena *arena = level->form->arena;
    const char *test = test_of(level, key, control);
    bool is_whole = test;
    JSON_EACH (name, test ? json_get(control, "rule") : NULL) {
        Json *target = json_string(name) && form_has_room(level->form)
                           ? g_hash_table_lookup(level->components_by_key, json_string(name))
                           : NULL;
        is_whole = is_whole && target;
        if (target && !g_hash_table_contains(shown, target)) {
            g_hash_table_insert(shown, target, ARENA_NEW(arena, List));
        }
        if (target) {
            list_append(arena, g_hash_table_lookup(shown, target), test);
        }
    }
    return is_whole;
}

static void read_controls(Level *level) {
    Arena *arena = level->form->arena;
    GHashTable *shown = arena_pointer_map(arena);
    LIST_EACH (const Json, rule, level->controlling) {
        const char *key = json_get_string(rule, "field");
        JSON_EACH (control, json_get(rule, "control")) {
            if (form_has_room(level->form) && !read_control(level, key, control, shown)) {
                form_report_lost(level->form, g_hash_table_lookup(level->components_by_key, key),
                                 "control");
            }
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, shown);
    for (void *component, *tests; g_hash_table_iter_next(&each, &component, &tests);) {
        const char *hide =
            arena_printf(arena, "=(%s) != true", strings_join(arena, *(List *)tests, " or "));
        json_put(arena, component, "conditional", params_to_json(arena, PARAMS("hide", hide)));
    }
}

/* A column has the heading, and its rules have none. */
static void read_column(Level *lines, const Json *column, Json *components) {
    const ForeignForm *form = lines->form;
    Json *cells = json_new_array(form->arena);
    read_rules(lines, json_get(column, "rule"), cells);
    JSON_EACH (cell, cells) {
        Json *copy = json_append(form->arena, components, json_copy(form->arena, cell));
        for (const char *const *name = PARAMS("label", "dateLabel", "timeLabel"); *name; name++) {
            if (json_get(copy, *name) && cell == json_first(cells)) {
                form_set(form, copy, *name,
                         form_plain_text(form, json_get_string(column, "label")));
            }
        }
    }
}

/* NULL for a rule that holds no others. */
static Json *add_holder(ForeignForm *form, const Json *rule, Json *components) {
    const char *type = json_get_string(rule, "type");
    const Json *props = json_get(rule, "props");
    if (!g_strv_contains(PARAMS("tableForm", "group", "subForm"), type)) {
        return NULL;
    }
    Json *holder =
        form_add(form, components, string_equals(type, "subForm") ? "group" : "dynamiclist",
                 json_get_string(rule, "field"), json_get_string(rule, "title"));
    Level inner = level_new(form);
    read_rules(&inner, json_get(props, "rule"), json_get(holder, "components"));
    JSON_EACH (column, json_get(props, "columns")) {
        read_column(&inner, column, json_get(holder, "components"));
    }
    read_controls(&inner);
    form_set_bound(form, holder, "minItems", json_get(props, "min"));
    if (json_get_integer(props, "max") > 0) {
        form_set_bound(form, holder, "maxItems", json_get(props, "max"));
    }
    return holder;
}

static void read_field(Level *level, const Json *rule, Json *components) {
    ForeignForm *form = level->form;
    Json *component = add_holder(form, rule, components);
    component = component ? component : form_create_add_field(form, rule, components);
    if (!component) {
        form_report_left_out(form, json_get_string(rule, "title"), json_get_string(rule, "type"));
        return;
    }
    form_create_read_checks(form, rule, component);
    g_hash_table_insert(level->components_by_key, (char *)json_get_string(rule, "field"),
                        component);
    if (json_first(json_get(rule, "control"))) {
        list_append(form->arena, &level->controlling, rule);
    }
}

/* A box with a heading becomes a section. Rows, columns and grids only arrange, so their fields
 * follow each other. */
static void read_box(Level *level, const Json *rule, Json *components) {
    ForeignForm *form = level->form;
    const char *type = json_get_string(rule, "type");
    const Json *props = json_get(rule, "props");
    const Json *children = json_get(rule, "children");
    const char *words = json_string(json_first(children));
    const char *heading = NULL;
    for (const char *const *name = PARAMS("header", "label", "title"); *name && !heading; name++) {
        heading = json_get_string(props, *name);
    }
    if (g_strv_contains(PARAMS("fcTitle", "elAlert", "elDivider"), type)) {
        if (string_equals(type, "elDivider")) {
            form_add(form, components, "separator", NULL, NULL);
        }
        form_add_text(form, components, "### ", heading ? heading : words);
        form_add_text(form, components, "", json_get_string(props, "description"));
    } else if (words && string_equals(type, "html")) {
        form_set(form, form_add(form, components, "html", NULL, NULL), "content",
                 form_plain_text(form, words));
    } else if (words && !string_equals(type, "elButton")) {
        form_add_text(form, components, "", words);
    } else if (words || !children) {
        form_report_left_out(form, words, type);
    } else if (string_is_empty(heading)) {
        read_rules(level, children, components);
    } else {
        read_rules(level, children,
                   json_get(form_add(form, components, "group", NULL, heading), "components"));
    }
}

/* yudao stores each rule as a text of JSON. */
static const Json *unpacked(const ForeignForm *form, const Json *value) {
    const char *text = json_string(value);
    return text ? json_parse(form->arena, text, strlen(text), &(Error){.arena = form->arena})
                : value;
}

/* The depth of this recursion is bounded by that of JSON. */
static void read_rules(Level *level, const Json *rules, Json *components) {
    ForeignForm *form = level->form;
    JSON_EACH (rule, rules) {
        const char *type = json_get_string(rule, "type");
        if (!form_has_room(form)) {
            return;
        }
        if (!type) {
            form_report_left_out(form, json_print(form->arena, rule), "?");
        } else if (json_get_bool(rule, "hidden") || cJSON_IsFalse(json_get(rule, "display"))) {
            form_report_left_out(form, json_get_string(rule, "title"), "hidden");
        } else if (string_is_empty(json_get_string(rule, "field"))) {
            read_box(level, rule, components);
        } else {
            read_field(level, rule, components);
        }
    }
}

void read_form_create(ForeignForm *form, const Json *source, Json *components) {
    const Json *stored = json_get(source, json_get(source, "rule") ? "rule" : "fields");
    Json *rules = json_new_array(form->arena);
    JSON_EACH (item, cJSON_IsArray(source) ? source : unpacked(form, stored)) {
        const Json *rule = unpacked(form, item);
        json_append(form->arena, rules, json_share(form->arena, rule ? rule : item));
    }
    Level top = level_new(form);
    top.is_top = true;
    read_rules(&top, rules, components);
    read_controls(&top);
}
