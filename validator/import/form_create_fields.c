#include <string.h>

#include "validator/import/form_create.h"

static const FindingType DICTIONARY = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"“{field}” took its options from yudao's dictionary “{list}”. It now takes them from the list with that id.",
     "“{field}”的选项原先来自芋道的字典“{list}”，现在来自同一 id 的数据列表。"},
    {"Create that list, with the dictionary's values as its keys.",
     "请创建该列表，并以字典的键值作为各行的键。"}};

typedef struct Field {
    const ForeignForm *form;
    const Json *rule;
    const Json *props;
    Json *component;
} Field;

static bool has_variant(const Field *field, const char *variant) {
    return string_equals(json_get_string(field->props, "type"), variant);
}

static void become(const Field *field, const char *type) {
    form_set(field->form, field->component, "type", type);
}

static void bound(const Field *field, const char *rule, const char *prop) {
    form_set_bound(field->form, field->component, rule, json_get(field->props, prop));
}

/* These return whether the match is exact. */

static bool read_text(const Field *field) {
    become(field, has_variant(field, "textarea") ? "textarea" : "textfield");
    bound(field, "minLength", "minlength");
    bound(field, "maxLength", "maxlength");
    return !has_variant(field, "password");
}

static bool read_rich_text(const Field *field) {
    become(field, "textarea");
    return false;
}

static bool read_as_text(const Field *field) {
    become(field, "textfield");
    return false;
}

static bool read_number(const Field *field) {
    const Json *digits = json_get(field->props, "precision");
    become(field, "number");
    bound(field, "min", "min");
    bound(field, "max", "max");
    if (json_is_integer(digits)) {
        json_put_copy(field->form->arena, field->component, "decimalDigits", digits);
    }
    return !json_get_bool(field->props, "range");
}

static bool read_scale(const Field *field, int top) {
    form_set_rule(field->form, field->component, "min", json_new_integer(field->form->arena, 0));
    form_set_rule(field->form, field->component, "max", json_new_integer(field->form->arena, top));
    return read_number(field);
}

static bool read_rating(const Field *field) {
    return read_scale(field, 5);
}

static bool read_slider(const Field *field) {
    return read_scale(field, 100);
}

static bool read_switch(const Field *field) {
    const Json *on = json_get(field->props, "activeValue");
    const Json *off = json_get(field->props, "inactiveValue");
    if (!on || !off || cJSON_IsTrue(on)) {
        become(field, "checkbox");
        return !on || cJSON_IsTrue(on);
    }
    become(field, "radio");
    form_add_option(field->form, field->component, json_get_string(field->props, "activeText"), on);
    form_add_option(field->form, field->component, json_get_string(field->props, "inactiveText"),
                    off);
    return true;
}

static bool read_options(const Field *field, const char *type) {
    const Json *options = json_get(field->rule, "options");
    const Json *fetch = json_get(json_get(field->rule, "effect"), "fetch");
    if (!json_first(options) || json_first(fetch) || !string_is_empty(json_string(fetch)) ||
        json_get_bool(field->props, "allowCreate")) {
        return read_as_text(field);
    }
    become(field, type);
    JSON_EACH (option, options) {
        form_add_option(field->form, field->component, json_get_string(option, "label"),
                        json_get(option, "value"));
    }
    bound(field, "minItems", "min");
    bound(field, "maxItems", "max");
    if (json_get_integer(field->props, "multipleLimit") > 0) {
        bound(field, "maxItems", "multipleLimit");
    }
    return true;
}

static bool takes_several(const Field *field) {
    return json_get_bool(field->props, "multiple") ||
           string_equals(json_get_string(field->props, "selectType"), "checkbox");
}

static bool read_radio(const Field *field) {
    return read_options(field, "radio");
}

static bool read_checkboxes(const Field *field) {
    return read_options(field, "checklist");
}

static bool read_select(const Field *field) {
    return read_options(field, takes_several(field) ? "taglist" : "select");
}

static bool read_dictionary(const Field *field) {
    const char *list = json_get_string(field->props, "dictType");
    if (string_is_empty(list)) {
        return read_as_text(field);
    }
    become(field, takes_several(field) ? "taglist" : "select");
    form_set(field->form, field->component, "list", list);
    translation_report(field->form->translation, &DICTIONARY, field->form->translation->process,
                       PARAMS("field", form_label_of(field->component), "list", list));
    return true;
}

static void read_picker(const Field *field, const char *picker, const char *prop, const char *own) {
    become(field, takes_several(field) ? "taglist" : "textfield");
    form_set_picker(field->form, field->component, picker);
    if (json_get_bool(field->props, prop)) {
        form_set(field->form, field->component, "defaultValue",
                 arena_printf(field->form->arena, takes_several(field) ? "=[%s]" : "=%s", own));
    }
}

static bool read_person(const Field *field) {
    read_picker(field, "person", "defaultCurrentUser", "applicant().id");
    return true;
}

static bool read_department(const Field *field) {
    read_picker(field, "department", "defaultCurrentDept", "applicant().department");
    return !string_equals(json_get_string(field->props, "returnType"), "name");
}

static bool read_date(const Field *field) {
    const char *variant = json_get_string(field->props, "type");
    if (variant && g_str_has_suffix(variant, "range")) {
        become(field, "daterange");
        form_set(field->form, field->component, "count", "days");
        return has_variant(field, "daterange");
    }
    become(field, "datetime");
    form_set_moment(field->form, field->component,
                    has_variant(field, "datetime") ? "datetime" : "date");
    return string_is_empty(variant) || has_variant(field, "date") || has_variant(field, "datetime");
}

static bool read_time(const Field *field) {
    if (json_get_bool(field->props, "isRange")) {
        return read_as_text(field);
    }
    become(field, "datetime");
    form_set_moment(field->form, field->component, "time");
    return true;
}

static bool read_files(const Field *field) {
    Arena *arena = field->form->arena;
    const char *type = json_get_string(field->rule, "type");
    bool is_single =
        string_equals(type, "UploadImg") || json_get_integer(field->props, "limit") == 1;
    become(field, "filepicker");
    json_put_bool(arena, field->component, "multiple", !is_single);
    if (json_get_integer(field->props, "limit") > 1) {
        bound(field, "maxItems", "limit");
    }
    List kinds = {0};
    LIST_EACH (const char, kind, json_strings(arena, json_get(field->props, "fileType"))) {
        /* yudao looks for the word in the ending, so its "doc" lets a .docx in. */
        bool is_office = g_strv_contains(PARAMS("doc", "xls", "ppt"), kind);
        list_append(arena, &kinds,
                    strchr(kind, '/') ? kind
                    : is_office       ? arena_printf(arena, ".%s,.%sx", kind, kind)
                                      : arena_printf(arena, ".%s", kind));
    }
    const char *usual =
        g_str_has_prefix(type, "UploadImg") ? "image/*" : json_get_string(field->props, "accept");
    form_set(field->form, field->component, "accept",
             form_plain_text(field->form, kinds.count ? strings_join(arena, kinds, ",") : usual));
    return true;
}

static const struct {
    const char *type;
    bool (*read)(const Field *field);
} TYPES[] = {
    {"input", read_text},
    {"inputNumber", read_number},
    {"rate", read_rating},
    {"slider", read_slider},
    {"switch", read_switch},
    {"radio", read_radio},
    {"checkbox", read_checkboxes},
    {"select", read_select},
    {"datePicker", read_date},
    {"timePicker", read_time},
    {"upload", read_files},
    {"UploadFile", read_files},
    {"UploadImg", read_files},
    {"UploadImgs", read_files},
    {"UserSelect", read_person},
    {"DeptSelect", read_department},
    {"DictSelect", read_dictionary},
    {"Editor", read_rich_text},
    {"fcEditor", read_rich_text},
    {"ApiSelect", read_as_text},
    {"AreaSelect", read_as_text},
    {"cascader", read_as_text},
    {"tree", read_as_text},
    {"elTreeSelect", read_as_text},
    {"elTransfer", read_as_text},
    {"colorPicker", read_as_text},
};

Json *form_create_add_field(const ForeignForm *form, const Json *rule, Json *components) {
    const char *type = json_get_string(rule, "type");
    for (size_t i = 0; type && i < G_N_ELEMENTS(TYPES); i++) {
        if (g_ascii_strcasecmp(TYPES[i].type, type) != 0) {
            continue;
        }
        Json *component = form_add(form, components, "textfield", json_get_string(rule, "field"),
                                   json_get_string(rule, "title"));
        const Field field = {form, rule, json_get(rule, "props"), component};
        const char *variant = json_get_string(field.props, "type");
        if (!TYPES[i].read(&field)) {
            form_report_nearest(form, component, string_is_empty(variant) ? type : variant);
        }
        if (!json_get(component, "defaultValue")) {
            form_set_default(form, component, json_get(rule, "value"));
        }
        return component;
    }
    return NULL;
}

/* By what the component holds: a number, a text, or a list. */
static const char *bound_name(const Json *component, bool is_upper) {
    const char *type = json_get_string(component, "type");
    return string_equals(type, "number")    ? (is_upper ? "max" : "min")
           : g_str_has_prefix(type, "text") ? (is_upper ? "maxLength" : "minLength")
                                            : (is_upper ? "maxItems" : "minItems");
}

static bool read_bound(const ForeignForm *form, const Json *check, const Json *member,
                       Json *component) {
    const char *name = member->string;
    bool is_number = string_equals(json_get_string(component, "type"), "number");
    /* The newer designer's min and max bound the amount, and the older one's a text's length. */
    bool is_of_amount = !strcasestr(name, "len") && (is_number || json_get_bool(check, "adapter"));
    if (is_of_amount != is_number) {
        return false;
    }
    if (!g_str_has_prefix(name, "max")) {
        form_set_bound(form, component, bound_name(component, false), member);
    }
    if (!g_str_has_prefix(name, "min")) {
        form_set_bound(form, component, bound_name(component, true), member);
    }
    return true;
}

static void require(const ForeignForm *form, Json *component) {
    /* A switch that is off has a value there, but here a required checkbox must be ticked. */
    if (!g_strv_contains(PARAMS("checkbox", "group"), json_get_string(component, "type"))) {
        form_set_rule(form, component, "required", json_new_bool(form->arena, true));
    }
}

static bool read_check(const ForeignForm *form, const Json *check, const Json *member,
                       Json *component) {
    const char *name = member->string;
    const char *word = string_equals(name, "type") ? json_string(member) : name;
    const char *type = json_get_string(component, "type");
    bool is_text = g_str_has_prefix(type, "text");
    if (!word || cJSON_IsFalse(member) || json_is_null(member) ||
        string_equals(json_string(member), "") ||
        g_strv_contains(PARAMS("mode", "trigger", "message", "adapter", "string", "array"), word)) {
        return true;
    }
    if (g_strv_contains(PARAMS("min", "max", "len", "minLen", "maxLen"), name)) {
        return read_bound(form, check, member, component);
    }
    if (string_equals(word, "required")) {
        require(form, component);
    } else if (is_text && string_equals(word, "pattern") && json_string(member)) {
        form_set_pattern(form, component, json_string(member));
    } else if (is_text && g_strv_contains(PARAMS("email", "phone"), word)) {
        form_set_rule(form, component, "validationType", json_new_string(form->arena, word));
    } else if (string_equals(type, "number") && string_equals(word, "integer")) {
        json_set(form->arena, component, "decimalDigits", json_new_integer(form->arena, 0));
    } else {
        return string_equals(type, "number") && string_equals(word, "number");
    }
    return true;
}

void form_create_read_checks(ForeignForm *form, const Json *rule, Json *component) {
    const Json *props = json_get(rule, "props");
    const char *info = json_get_string(rule, "info");
    form_set(form, component, "description",
             form_plain_text(form,
                             string_is_empty(info) ? json_get_string(props, "placeholder") : info));
    /* A text is the message for a field that is left empty. */
    if (json_get_bool(rule, "$required") || !string_is_empty(json_get_string(rule, "$required")) ||
        json_get_bool(json_get(rule, "effect"), "required")) {
        require(form, component);
    }
    if (json_get_bool(props, "disabled") || json_get_bool(props, "readonly")) {
        json_put_bool(form->arena, component, "readonly", true);
    }
    JSON_EACH (check, json_get(rule, "validate")) {
        JSON_EACH (member, cJSON_IsObject(check) ? check : NULL) {
            if (form_has_room(form) && !read_check(form, check, member, component)) {
                form_report_lost(form, component,
                                 string_equals(member->string, "type") ? json_string(member)
                                                                       : member->string);
            }
        }
    }
    for (const char *const *code = PARAMS("computed", "on", "hook", "update"); *code; code++) {
        if (json_first(json_get(rule, *code)) || !string_is_empty(json_get_string(rule, *code))) {
            form_report_lost(form, component, *code);
        }
    }
}
