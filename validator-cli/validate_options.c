#include "validator-cli/validate_options.h"

#include <unistd.h>

#include "validator-cli/terminal.h"
#include "validator/analysis/spelling.h"

static const ErrorType WRONG_CALL = {
    "wrong_call",
    ERROR_MALFORMED,
    {"{reason}", "{reason}"},
    {"See `backflow validate --help`.", "请查看 `backflow validate --help`。"}};
static const ErrorType WRONG_VALUE = {
    "wrong_value",
    ERROR_MALFORMED,
    {"--{option} cannot be “{value}”.", "--{option} 不能是“{value}”。"},
    {"Use one of: {allowed}.", "可用的值：{allowed}。"}};
static const ErrorType NO_FILE = {
    "no_file_named",
    ERROR_MALFORMED,
    {"Name at least one BPMN file or folder.", "请至少指定一个 BPMN 文件或文件夹。"},
    {"For example: backflow validate examples", "例如：backflow validate examples"}};

static const ErrorType UNKNOWN_RULE = {
    "rule_unknown",
    ERROR_MALFORMED,
    {"“{name}” is neither a rule nor a group of rules.", "“{name}”既不是规则，也不是规则组。"},
    {"{suggestion}docs/rules.md lists them.", "{suggestion}所有规则见 docs/rules.md。"}};

/* A misspelt rule must not let a check pass unnoticed. */
static List read_rules(Error *error, char **arguments) {
    Arena *arena = error->arena;
    List codes = {0};
    for (char **argument = arguments; argument && *argument; argument++) {
        LIST_EACH (const char, name, strings_split(arena, *argument, ", ")) {
            List named = catalogue_codes(arena, name);
            list_append_all(arena, &codes, named);
            if (named.count == 0) {
                Json *params = params_to_json(arena, PARAMS("name", name));
                const char *nearest = spelling_nearest(name, catalogue_names(arena));
                json_put_text(arena, params, "suggestion", spelling_suggestion(arena, nearest));
                error_set(error, &UNKNOWN_RULE, params);
            }
        }
    }
    return codes;
}

/* The place of `value` among the `allowed` words. With no value, the first. */
static int choose(Error *error, const char *option, const char *value, const char *allowed) {
    List words = strings_split(error->arena, allowed, ",");
    for (size_t i = 0; i < words.count; i++) {
        if (!value || g_ascii_strcasecmp(words.items[i], value) == 0) {
            return (int)i;
        }
    }
    error_raise(error, &WRONG_VALUE, PARAMS("option", option, "value", value, "allowed", allowed));
    return 0;
}

static bool wants_colour(Error *error, const char *when) {
    bool suits_terminal = isatty(STDOUT_FILENO) && string_is_empty(g_getenv("NO_COLOR")) &&
                          !string_equals(g_getenv("TERM"), "dumb");
    enum {
        AUTO,
        ALWAYS
    };
    int choice = choose(error, "color", when, "auto, always, never");
    return choice == ALWAYS || (choice == AUTO && suits_terminal);
}

bool validate_options_read(ValidateOptions *options, int argc, char **argv, Error *error) {
    g_autofree char *profile = NULL;
    g_autofree char *format = NULL;
    g_autofree char *language = NULL;
    g_autofree char *colour = NULL;
    g_autofree char *fail_on = NULL;
    g_auto(GStrv) only = NULL;
    g_auto(GStrv) ignored = NULL;
    g_auto(GStrv) paths = NULL;
    const GOptionEntry entries[] = {
        {"profile", 0, 0, G_OPTION_ARG_STRING, &profile,
         "strict, or import for files that ran on another engine", "strict|import"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "How to print the findings",
         "text|json|sarif"},
        {"fix", 0, 0, G_OPTION_ARG_NONE, &options->fixes, "Write the safe defaults into the files",
         NULL},
        {"targets", 0, 0, G_OPTION_ARG_NONE, &options->shows_targets,
         "Also print where each task can be rejected to", NULL},
        {"cases", 0, 0, G_OPTION_ARG_NONE, &options->shows_cases,
         "Also print who approves what: each case, and the steps that it passes", NULL},
        {"only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &only,
         "Report only these rules or groups, such as control-flow,conditions", "RULE,..."},
        {"ignore", 0, 0, G_OPTION_ARG_STRING_ARRAY, &ignored, "Leave out these rules or groups",
         "RULE,..."},
        {"fail-on", 0, 0, G_OPTION_ARG_STRING, &fail_on, "The mildest finding that fails a file",
         "error|warning"},
        {"language", 0, 0, G_OPTION_ARG_STRING, &language, "By default, that of LANG", "en|zh"},
        {"color", 0, 0, G_OPTION_ARG_STRING, &colour, "By default, on a terminal",
         "auto|always|never"},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, "FILE-OR-FOLDER..."},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(
        context,
        "Checks BPMN files. Exit status: 0 no error, 1 a model has errors, 2 a wrong call or no such file.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) failure = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &failure)) {
        return error_raise(error, &WRONG_CALL, PARAMS("reason", failure->message));
    }
    options->profile = choose(error, "profile", profile, "strict, import");
    options->format = choose(error, "format", format, "text, json, sarif");
    options->selection = (Selection){
        .only = read_rules(error, only),
        .ignored = read_rules(error, ignored),
        .fails_at = choose(error, "fail-on", fail_on, "error, warning") == 0 ? SEVERITY_ERROR
                                                                             : SEVERITY_WARNING};
    options->has_colour = wants_colour(error, colour);
    choose(error, "language", language, "en, zh, zh-CN");
    options->language = language ? language_from_tag(language) : terminal_language();
    for (char **path = paths; path && *path; path++) {
        list_append(error->arena, &options->paths, arena_copy_string(error->arena, *path));
    }
    return !error->type && (options->paths.count > 0 || error_raise(error, &NO_FILE, NULL));
}
