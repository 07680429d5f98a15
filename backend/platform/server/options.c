#include "backend/platform/server/options.h"

#include <stddef.h>
#include <string.h>

#include "backend/platform/support/network.h"
#include "engine/base/time.h"

static const ErrorType OPTION_INVALID = {
    "option_invalid",
    ERROR_MALFORMED,
    {"--{option} must be {expected}, not “{value}”.",
     "--{option} 应为 {expected}，而不是“{value}”。"},
    {"--help lists the options.", "可用 --help 查看所有选项。"}};

static const ErrorType CALL_INVALID = {"call_invalid",
                                       ERROR_MALFORMED,
                                       {"{cause}.", "命令行有误：{cause}。"},
                                       {"--help lists the options.", "可用 --help 查看所有选项。"}};

typedef struct Setting {
    const char *name;
    size_t offset;
    GOptionArg type; /* FILENAME is a text, taken byte for byte */
    const char *placeholder;
    const char *fallback;
    const char *pattern; /* that the whole value must match; NULL for any */
    const char *help;
} Setting;

#define NETWORKS "ADDRESS[/BITS],..."
#define TEXT_AT(field) offsetof(Options, field), G_OPTION_ARG_FILENAME
#define NUMBER_AT(field) offsetof(Options, field), G_OPTION_ARG_INT
#define SWITCH_AT(field) offsetof(Options, field), G_OPTION_ARG_NONE

static const Setting SETTINGS[] = {
    {"listen", TEXT_AT(listen), "HOST:PORT", "127.0.0.1:8080", "[\\w.-]+:\\d{1,5}",
     "IPv4 address and port to listen on"},
    {"data", TEXT_AT(data), "DIR", NULL, NULL, "Data folder (~/.local/share/backflow)"},
    {"db", TEXT_AT(db), "URL", NULL, NULL, "Your own MariaDB, in place of a private one"},
    {"demo", SWITCH_AT(demo), "true|false", NULL, "true|false|1|0",
     "Add example people, models and requests"},
    {"config", TEXT_AT(config), "FILE", NULL, NULL, "Settings for brokers and mail"},
    {"public-url", TEXT_AT(public_url), "https://HOST", NULL, "https?://[^/?#\\s]+/?",
     "The address that browsers use, behind a proxy"},
    {"time-zone", TEXT_AT(time_zone), "AREA/CITY", NULL, NULL,
     "Time zone of models that name none (UTC)"},
    {"threads", NUMBER_AT(threads), "8..9999", "256", "[89]|[1-9]\\d{1,3}",
     "Most HTTP connections served at once"},
    {"connections", NUMBER_AT(connections), "1..999", "16", "[1-9]\\d{0,2}",
     "Most database connections for reads and settings"},
    {"memory", NUMBER_AT(memory), "64..999999", "256", "6[4-9]|[7-9]\\d|[1-9]\\d{2,5}",
     "MiB of memory for requests and caches"},
    {"log-level", TEXT_AT(log_level), "debug|info|warning|error", "info",
     "debug|info|warning|error", "Lowest level that is logged"},
    {"log-format", TEXT_AT(log_format), "text|json", "text", "text|json", "Form of the log"},
    {"trusted-proxy", TEXT_AT(trusted_proxy), NETWORKS, NULL, ".+",
     "Reverse proxies whose headers are believed"},
    {"user-header", TEXT_AT(user_header), "NAME", NULL, "[\\w-]+",
     "Header in which a trusted proxy names the user"},
    {"tenant-networks", TEXT_AT(tenant_networks), NETWORKS, NULL, NULL,
     "Private addresses that every tenant's endpoints may call"},
};

enum {
    SETTING_COUNT = G_N_ELEMENTS(SETTINGS)
};

static const char *from_environment(Arena *arena, const Setting *setting) {
    char *name = arena_own(arena, g_ascii_strup(setting->name, -1), g_free);
    const char *value = g_getenv(arena_printf(arena, "BACKFLOW_%s", g_strdelimit(name, "-", '_')));
    return string_is_empty(value) ? setting->fallback : value;
}

static bool refuse(const char *option, const char *expected, const char *value, Error *error) {
    return error_raise(error, &OPTION_INVALID,
                       PARAMS("option", option, "expected", expected, "value", value));
}

static bool store(Arena *arena, const Setting *setting, const char *value, Options *options,
                  Error *error) {
    if (setting->pattern && !g_regex_match_simple(arena_printf(arena, "^(%s)\\z", setting->pattern),
                                                  value, G_REGEX_RAW, 0)) {
        return refuse(setting->name, setting->placeholder, value, error);
    }
    void *field = (char *)options + setting->offset;
    if (setting->type == G_OPTION_ARG_NONE) {
        *(bool *)field = *value == 't' || *value == '1';
    } else if (setting->type == G_OPTION_ARG_INT) {
        *(int *)field = (int)g_ascii_strtoll(value, NULL, 10);
    } else {
        *(const char **)field = value;
    }
    return true;
}

/* `values` gets what was given for each setting. */
static bool parse(Arena *arena, int *argc, char ***argv, const char *usage, const char **values,
                  Error *error) {
    GOptionEntry entries[SETTING_COUNT + 1] = {0};
    gboolean switches[SETTING_COUNT] = {0};
    char *texts[SETTING_COUNT] = {0};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const Setting *setting = &SETTINGS[i];
        bool is_switch = setting->type == G_OPTION_ARG_NONE;
        entries[i] = (GOptionEntry){
            .long_name = setting->name,
            .arg = is_switch ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME,
            .arg_data = is_switch ? (void *)&switches[i] : (void *)&texts[i],
            .description = setting->fallback
                               ? arena_printf(arena, "%s (%s)", setting->help, setting->fallback)
                               : setting->help,
            .arg_description = is_switch ? NULL : setting->placeholder,
        };
    }
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_description(
        context, "Each option is also a variable: --public-url is BACKFLOW_PUBLIC_URL.\n"
                 "BACKFLOW_ADMIN_PASSWORD is the password of the first user, admin.");
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, argc, argv, &failure)) {
        return error_raise(error, &CALL_INVALID, PARAMS("cause", failure->message));
    }
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        values[i] = switches[i] ? "true" : arena_own(arena, texts[i], g_free);
    }
    return true;
}

/* The URL may hold a password, which other users could read in the list of processes. */
static void hide_database_url(List words) {
    LIST_EACH (char, word, words) {
        char *url = strcasestr(word, "mariadb://");
        if (url) {
            memset(url, '*', strlen(url));
        }
    }
}

static bool check_together(const Options *options, Error *error) {
    if (options->time_zone && !time_zone_exists(options->time_zone)) {
        return refuse("time-zone", "AREA/CITY", options->time_zone, error);
    }
    if (options->trusted_proxy && !networks_are_valid(options->trusted_proxy)) {
        return refuse("trusted-proxy", NETWORKS, options->trusted_proxy, error);
    }
    if (options->tenant_networks && !networks_are_valid(options->tenant_networks)) {
        return refuse("tenant-networks", NETWORKS, options->tenant_networks, error);
    }
    if (options->user_header && !options->trusted_proxy) {
        return error_raise(error, &CALL_INVALID,
                           PARAMS("cause", "--user-header needs --trusted-proxy"));
    }
    return true;
}

bool options_read(Arena *arena, int argc, char **argv, const char *usage, Options *options,
                  List *arguments, Error *error) {
    List words = {0};
    for (int i = 0; i < argc; i++) {
        list_append(arena, &words, argv[i]);
    }
    const char *values[SETTING_COUNT] = {0};
    if (!parse(arena, &argc, &argv, usage, values, error)) {
        return false;
    }
    hide_database_url(words);
    *options = (Options){.data = arena_printf(arena, "%s/backflow", g_get_user_data_dir())};
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        const char *value = values[i] ? values[i] : from_environment(arena, &SETTINGS[i]);
        if (value && !store(arena, &SETTINGS[i], value, options, error)) {
            return false;
        }
    }
    for (int i = 1; i < argc; i++) {
        if (!arguments) {
            const char *cause = arena_printf(arena, "Unknown argument %s", argv[i]);
            return error_raise(error, &CALL_INVALID, PARAMS("cause", cause));
        }
        list_append(arena, arguments, argv[i]);
    }
    return check_together(options, error);
}
