#include "backend/providers/settings.h"

#include "backend/platform/shape/fields.h"

enum {
    TEXT_LENGTH_MAX = 2000,
    LINES_LENGTH_MAX = 20 * 1000,
};

static const ErrorType SETTING_MISSING = {"setting_missing",
                                          ERROR_MALFORMED,
                                          {"“{label}” is needed.", "“{label}”不能为空。"},
                                          {"Fill it in.", "请填写。"}};

static const ErrorType SECRET_NEEDED_AGAIN = {
    "secret_needed_again",
    ERROR_REFUSED,
    {"The saved “{label}” is not sent to another address.", "已保存的“{label}”不会发往新的地址。"},
    {"Enter it again.", "请重新填写。"}};

static bool refuse(const ErrorType *type, const Setting *setting, Error *error) {
    Json *params = params_to_json(error->arena, PARAMS("name", setting->name));
    json_put_text(error->arena, params, "label", setting->label);
    return error_raise_with(error, type, params);
}

/* Puts it into `settings`, unless it is empty or off. */
static bool read_one(Arena *arena, const Setting *setting, const Json *source, Json *settings,
                     Error *error) {
    if (setting->type == SETTING_SWITCH) {
        bool is_on = false;
        bool is_read = field_bool(source, setting->name, OPTIONAL, &is_on, error);
        if (is_on) {
            json_put_bool(arena, settings, setting->name, true);
        }
        return is_read;
    }
    const char *text = "";
    size_t length_max = setting->type == SETTING_LINES ? LINES_LENGTH_MAX : TEXT_LENGTH_MAX;
    if (!field_text(source, setting->name, OPTIONAL, length_max, &text, error)) {
        return false;
    }
    text = setting->type == SETTING_SECRET ? text : g_strstrip(arena_copy_string(arena, text));
    if (*text) {
        json_put_string(arena, settings, setting->name, text);
    }
    return *text || !setting->is_required || setting->fallback ||
           refuse(&SETTING_MISSING, setting, error);
}

/* Or an admin could read a secret by having it sent to a server of their own. */
static bool check_secrets_stay(const Provider *provider, const Json *given, const Json *edits,
                               Error *error) {
    const Setting *kept_secret = NULL;
    bool has_moved = false;
    for (const Setting *setting = provider->kind->settings; setting->name; setting++) {
        has_moved |= setting->type == SETTING_ADDRESS && json_get(edits, setting->name);
        if (setting->type == SETTING_SECRET && json_get(provider->settings, setting->name) &&
            !json_get(given, setting->name)) {
            kept_secret = setting;
        }
    }
    return !has_moved || !kept_secret || refuse(&SECRET_NEEDED_AGAIN, kept_secret, error);
}

static void note_edit(Arena *arena, const Setting *setting, const Json *from, const Json *to,
                      Json *edits) {
    if (from && to ? json_equals(from, to) : from == to) {
        return;
    }
    if (setting->type == SETTING_SECRET || setting->type == SETTING_LINES) {
        json_put_bool(arena, edits, arena_printf(arena, "%sChanged", setting->name), true);
        return;
    }
    Json *edit = json_put(arena, edits, setting->name, json_new_object(arena));
    json_put_copy(arena, edit, "from", from);
    json_put_copy(arena, edit, "to", to);
}

bool settings_change(Arena *arena, Provider *provider, const Json *given, Json *edits,
                     Error *error) {
    const Json *saved = provider->settings;
    Json *settings = json_new_object(arena);
    List names = {0};
    for (const Setting *setting = provider->kind->settings; setting->name; setting++) {
        const char *name = setting->name;
        if (!read_one(arena, setting, json_get(given, name) ? given : saved, settings, error)) {
            return false;
        }
        note_edit(arena, setting, json_get(saved, name), json_get(settings, name), edits);
        list_append(arena, &names, name);
    }
    provider->settings = settings;
    return fields_only(given, (const char *const *)list_items(names), error) &&
           check_secrets_stay(provider, given, edits, error);
}

void settings_show(Arena *arena, const Provider *provider, Json *shown) {
    Json *settings = json_put(arena, shown, "settings", json_new_object(arena));
    List secrets = {0};
    for (const Setting *setting = provider->kind->settings; setting->name; setting++) {
        const Json *value = json_get(provider->settings, setting->name);
        if (value && setting->type == SETTING_SECRET) {
            list_append(arena, &secrets, setting->name);
        } else if (value) {
            json_put_copy(arena, settings, setting->name, value);
        }
    }
    json_put_strings(arena, shown, "secrets", secrets);
}

Json *settings_describe(Arena *arena, const ProviderKind *kind, Language language) {
    static const char *const TYPES[] = {[SETTING_TEXT] = "text",
                                        [SETTING_SECRET] = "secret",
                                        [SETTING_ADDRESS] = "text",
                                        [SETTING_LINES] = "lines",
                                        [SETTING_SWITCH] = "switch"};
    Json *all = json_new_array(arena);
    for (const Setting *setting = kind->settings; setting->name; setting++) {
        Json *one = params_to_json(
            arena, PARAMS("name", setting->name, "type", TYPES[setting->type], "label",
                          text_in(setting->label, language), "hint",
                          text_in(setting->hint, language), "fallback", setting->fallback));
        json_put_bool(arena, one, "required", setting->is_required && !setting->fallback);
        json_put_bool(arena, one, "advanced", setting->is_advanced);
        json_append(arena, all, one);
    }
    return all;
}
