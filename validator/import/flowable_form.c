/* The JSON forms of Flowable 6's form engine. */
#include <string.h>

#include "validator/import/foreign_form.h"

static const struct {
    const char *type;
    const char *component;
    bool is_exact;
} TYPES[] = {
    {"text", "textfield", true},      {"multi-line-text", "textarea", true},
    {"integer", "number", true},      {"decimal", "number", true},
    {"amount", "number", true},       {"date", "datetime", true},
    {"boolean", "checkbox", true},    {"radio-buttons", "radio", true},
    {"dropdown", "select", true},     {"upload", "filepicker", true},
    {"people", "textfield", true},    {"functional-group", "textfield", false},
    {"password", "textfield", false},
};

/* An option is stored as its id, or else its name. The first of a drop-down may only say "Choose
 * one". Returns the value of the option that the field begins with. */
static const Json *read_options(const ForeignForm *form, const Json *field, Json *component) {
    const Json *options = json_get(field, "options");
    const Json *chosen = NULL;
    JSON_EACH (option, options) {
        const Json *name = json_get(option, "name");
        const Json *value =
            string_is_empty(json_get_string(option, "id")) ? name : json_get(option, "id");
        if (!value || (option == json_first(options) && json_get_bool(field, "hasEmptyValue"))) {
            continue;
        }
        form_add_option(form, component, json_string(name), value);
        const char *preset = json_get_string(field, "value");
        if (preset && (string_equals(preset, json_string(value)) ||
                       string_equals(preset, json_string(name)))) {
            chosen = value;
        }
    }
    return chosen;
}

static void read_rules(const ForeignForm *form, const Json *field, Json *component) {
    Arena *arena = form->arena;
    const Json *params = json_get(field, "params");
    const char *pattern = json_get_string(params, "regexPattern");
    if (json_get_bool(field, "readOnly")) {
        json_put_bool(arena, component, "readonly", true);
    } else if (json_get_bool(field, "required") &&
               /* Here a required checkbox must be ticked, but there "no" was an answer too. */
               !string_equals(json_get_string(component, "type"), "checkbox")) {
        form_set_rule(form, component, "required", json_new_bool(arena, true));
    }
    form_set_bound(form, component, "minLength", json_get(params, "minLength"));
    form_set_bound(form, component, "maxLength", json_get(params, "maxLength"));
    if (!string_is_empty(pattern)) {
        form_set_pattern(form, component, arena_printf(arena, "^(?:%s)$", pattern));
    }
    if (!string_is_empty(json_get_string(params, "mask"))) {
        form_report_lost(form, component, "mask");
    }
}

static void read_input(const ForeignForm *form, const Json *field, Json *component) {
    const char *type = json_get_string(field, "type");
    const Json *preset = json_get(field, "value");
    form_set(form, component, "description",
             form_plain_text(form, json_get_string(field, "placeholder")));
    if (string_equals(type, "integer")) {
        json_put_integer(form->arena, component, "decimalDigits", 0);
    } else if (string_equals(type, "date")) {
        form_set_moment(form, component, "date");
    } else if (string_equals(type, "people")) {
        form_set_picker(form, component, "person");
    } else if (string_equals(type, "upload")) {
        json_put_bool(form->arena, component, "multiple",
                      json_get_bool(json_get(field, "params"), "multiple"));
    } else if (!string_is_empty(json_get_string(field, "optionsExpression"))) {
        form_set(form, component, "type", "textfield");
        form_report_nearest(form, component, "optionsExpression");
        preset = NULL;
    } else if (json_get(field, "options")) {
        preset = read_options(form, field, component);
    }
    read_rules(form, field, component);
    form_set_default(form, component, preset);
}

/* It only shows a text. One whose expressions are all plain variables becomes a template. */
static bool read_expression(const ForeignForm *form, const char *text, Json *components) {
    g_autoptr(GRegex) variable = g_regex_new("[$#]\\{\\s*([A-Za-z_]\\w*)\\s*\\}", 0, 0, NULL);
    g_auto(GStrv) pieces = g_regex_split(variable, text ? text : "", 0);
    GString *shown = arena_string_buffer(form->arena);
    for (size_t i = 0; pieces[i]; i++) {
        if (strchr(pieces[i], '{')) {
            return false;
        }
        if (i % 2) {
            g_string_append_printf(shown, "{{%s}}", pieces[i]);
        } else {
            g_string_append(shown, form_markdown_text(form, pieces[i]));
        }
    }
    form_set(form, form_add(form, components, "text", NULL, NULL), "text", shown->str);
    return true;
}

static bool read_link(const ForeignForm *form, const Json *field, Json *components) {
    const char *url = json_get_string(json_get(field, "params"), "hyperlinkUrl");
    const char *name = json_get_string(field, "name");
    if (!url || !g_regex_match_simple("^https?://[^\\s<>{}]+\\z", url, 0, 0)) {
        return false;
    }
    form_set(form, form_add(form, components, "text", NULL, NULL), "text",
             arena_printf(form->arena, "[%s](<%s>)",
                          form_markdown_text(form, string_is_empty(name) ? url : name), url));
    return true;
}

static bool read_field(const ForeignForm *form, const Json *field, Json *components) {
    const char *type = json_get_string(field, "type");
    const char *id = json_get_string(field, "id");
    const char *name = json_get_string(field, "name");
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES) && !string_is_empty(id); i++) {
        if (string_equals(TYPES[i].type, type)) {
            Json *component = form_add(form, components, TYPES[i].component, id, name);
            read_input(form, field, component);
            if (!TYPES[i].is_exact) {
                form_report_nearest(form, component, type);
            }
            return true;
        }
    }
    if (string_equals(type, "expression")) {
        return read_expression(form, json_get_string(field, "expression"), components);
    }
    if (string_equals(type, "hyperlink")) {
        return read_link(form, field, components);
    }
    bool has_headline = type && g_str_has_prefix(type, "headline");
    bool has_line = type && g_str_has_suffix(type, "-line");
    form_add_text(form, components, "### ", has_headline ? name : NULL);
    if (has_line) {
        form_add(form, components, "separator", NULL, NULL);
    }
    return has_headline || has_line || string_equals(type, "spacer");
}

/* A container has a list of fields for each column. The depth is bounded by that of JSON. */
static void read_fields(ForeignForm *form, const Json *fields, Json *components) {
    JSON_EACH (field, fields) {
        const char *type = json_get_string(field, "type");
        if (!form_has_room(form)) {
            return;
        }
        if (cJSON_IsArray(field) || string_equals(type, "container")) {
            read_fields(form, cJSON_IsArray(field) ? field : json_get(field, "fields"), components);
        } else if (!read_field(form, field, components)) {
            form_report_left_out(form, json_get_string(field, "name"), type);
        }
    }
}

/* The name of the button that was pressed goes into a variable. As a choice it becomes buttons
 * again where a gateway tests it next. */
static void read_outcomes(const ForeignForm *form, const Json *source, Json *components) {
    const Json *outcomes = json_get(source, "outcomes");
    const char *first = json_get_string(json_first(outcomes), "name");
    const char *variable = json_get_string(source, "outcomeVariableName");
    if (!first) {
        return;
    }
    if (string_is_empty(variable)) {
        variable = arena_printf(form->arena, "form_%s_outcome", json_get_string(source, "key"));
    }
    bool is_chinese = g_regex_match_simple("\\p{Han}", first, 0, 0);
    Json *choice = form_add(form, components, "radio", variable, is_chinese ? "结论" : "Outcome");
    JSON_EACH (outcome, outcomes) {
        form_add_option(form, choice, NULL, json_get(outcome, "name"));
    }
    form_set_rule(form, choice, "required", json_new_bool(form->arena, true));
    if (json_count(outcomes) == 1) {
        form_set_default(form, choice, json_get(json_first(outcomes), "name"));
    }
}

void read_flowable_form(ForeignForm *form, const Json *source, Json *components) {
    read_fields(form, json_get(source, "fields"), components);
    read_outcomes(form, source, components);
}
