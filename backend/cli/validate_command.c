/* backflow validate: checks BPMN files. It needs no server and no database. */
#include <stdio.h>
#include <unistd.h>

#include "backend/cli/model_files.h"
#include "backend/cli/subcommand.h"
#include "designer-api/reject_targets.h"
#include "validator/output/sarif.h"
#include "validator/output/text.h"

enum {
    PROGRESS_EVERY_US = G_USEC_PER_SEC
};

typedef enum Format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
} Format;

typedef struct Job {
    Arena *arena;
    Profile profile;
    Format format;
    Language language;
    bool has_colour;
    gboolean fixes;
    gboolean shows_targets;
    List paths;

    FindingCounts counts;
    bool has_file_error;
    SarifLog *sarif;
    int64_t progress_due_us;
} Job;

static const ErrorType WRONG_CALL = {
    "wrong_call",
    ERROR_MALFORMED,
    {"{reason}", "{reason}"},
    {"See `backflow validate --help`.", "请查看 `backflow validate --help`。"}};
static const ErrorType WRONG_VALUE = {
    "wrong_call",
    ERROR_MALFORMED,
    {"--{option} cannot be “{value}”.", "--{option} 不能是“{value}”。"},
    {"Use one of: {allowed}.", "可用的值：{allowed}。"}};
static const ErrorType NO_FILE = {
    "wrong_call",
    ERROR_MALFORMED,
    {"Name at least one BPMN file or folder.", "请至少指定一个 BPMN 文件或文件夹。"},
    {"For example: backflow validate examples", "例如：backflow validate examples"}};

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
    const bool answers[] = {suits_terminal, true, false};
    return answers[choose(error, "color", when, "auto, always, never")];
}

static bool read_call(Job *job, int argc, char **argv, Error *error) {
    g_autofree char *profile = NULL;
    g_autofree char *format = NULL;
    g_autofree char *language = NULL;
    g_autofree char *colour = NULL;
    g_auto(GStrv) paths = NULL;
    const GOptionEntry entries[] = {
        {"profile", 0, 0, G_OPTION_ARG_STRING, &profile,
         "strict, or import for files that ran on another engine", "strict|import"},
        {"format", 0, 0, G_OPTION_ARG_STRING, &format, "How to print the findings",
         "text|json|sarif"},
        {"fix", 0, 0, G_OPTION_ARG_NONE, &job->fixes, "Write the safe defaults into the files",
         NULL},
        {"targets", 0, 0, G_OPTION_ARG_NONE, &job->shows_targets,
         "Also print where each task can be rejected to", NULL},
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
    job->profile = choose(error, "profile", profile, "strict, import");
    job->format = choose(error, "format", format, "text, json, sarif");
    job->has_colour = wants_colour(error, colour);
    choose(error, "language", language, "en, zh, zh-CN");
    job->language = language ? language_from_tag(language) : terminal_language();
    for (char **path = paths; path && *path; path++) {
        list_append(job->arena, &job->paths, arena_copy_string(job->arena, *path));
    }
    return !error->type && (job->paths.count > 0 || error_raise(error, &NO_FILE, NULL));
}

static void note_file_error(Job *job, const Error *error) {
    fflush(stdout);
    terminal_print_error(error);
    job->has_file_error = true;
}

static void expand_folders(Job *job) {
    List named = job->paths;
    job->paths = (List){0};
    LIST_EACH (const char, path, named) {
        Error error = {.arena = job->arena};
        if (!model_files_find(job->arena, path, &job->paths, &error)) {
            note_file_error(job, &error);
        }
    }
}

static TextOutput text_output(const Job *job, Arena *arena) {
    return (TextOutput){arena, arena_string_buffer(arena), job->language, job->has_colour};
}

static List sound_processes(Arena *arena, const Validation *validation) {
    List processes = {0};
    LIST_EACH (const ProcessVerdict, verdict, validation->verdicts) {
        if (verdict->is_sound) {
            list_append(arena, &processes, verdict->process);
        }
    }
    return processes;
}

static void print_text(const Job *job, Arena *arena, const char *name, const Validation *validation,
                       List fixed) {
    TextOutput output = text_output(job, arena);
    text_write_fixes(&output, name, fixed);
    text_write_validation(&output, name, validation);
    LIST_EACH (const Process, process,
               job->shows_targets ? sound_processes(arena, validation) : (List){0}) {
        text_write_targets(&output, process);
    }
    fputs(output.text->str, stdout);
}

static Json *all_targets(const Job *job, Arena *arena, const Validation *validation) {
    Json *items = json_new_array(arena);
    TargetQuery query = {.limit = MODEL_ELEMENTS_MAX, .language = job->language};
    do {
        const Json *page =
            designer_reject_targets(arena, sound_processes(arena, validation), &query);
        JSON_EACH (item, json_get(page, "items")) {
            json_append(arena, items, json_copy(arena, item));
        }
        query.after = json_get_string(page, "next");
    } while (query.after);
    return items;
}

static void print_json(const Job *job, Arena *arena, const char *name, const Validation *validation,
                       List fixed) {
    Json *file = json_new_object(arena);
    json_put_string(arena, file, "file", name);
    JSON_EACH (member, validation_to_json(arena, validation, job->language)) {
        json_put_copy(arena, file, member->string, member);
    }
    if (job->fixes) {
        json_put(arena, file, "fixed", findings_to_json(arena, fixed, job->language));
    }
    if (job->shows_targets) {
        json_put(arena, file, "targets", all_targets(job, arena, validation));
    }
    printf("%s\n%s", job->counts.files > 0 ? "," : "", json_print(arena, file));
}

static void check_file(Job *job, Arena *arena, const char *path) {
    Error error = {.arena = arena};
    Source source;
    if (!model_file_read(arena, path, &source, &error)) {
        note_file_error(job, &error);
        return;
    }
    ValidationOptions options = {.profile = job->profile};
    const Validation *validation = validator_check(arena, source, options);
    List fixed = {0};
    if (job->fixes) {
        source = validator_fix(arena, source, validation->findings, &fixed);
    }
    if (fixed.count > 0 && model_file_replace(path, source, &error)) {
        validation = validator_check(arena, source, options);
    } else if (fixed.count > 0) {
        note_file_error(job, &error);
        fixed = (List){0};
    }
    g_autofree char *name = g_utf8_make_valid(path, -1);
    if (job->format == FORMAT_TEXT) {
        print_text(job, arena, name, validation, fixed);
    } else if (job->format == FORMAT_JSON) {
        print_json(job, arena, name, validation, fixed);
    } else {
        sarif_add(job->sarif, path, validation);
    }
    finding_counts_add(&job->counts, validation);
}

/* On standard error, once a second, so a short run shows none. */
static void show_progress(Job *job) {
    if (g_get_monotonic_time() < job->progress_due_us) {
        return;
    }
    job->progress_due_us = g_get_monotonic_time() + PROGRESS_EVERY_US;
    const Text checked = {"files checked", "个文件已检查"};
    bool rewrites_line = isatty(STDERR_FILENO) && !isatty(STDOUT_FILENO);
    fflush(stdout);
    fprintf(stderr, "%zu/%zu %s%c", job->counts.files, job->paths.count,
            text_in(checked, job->language), rewrites_line ? '\r' : '\n');
}

static void print_ending(const Job *job) {
    if (job->format == FORMAT_JSON) {
        puts("\n]}");
    } else if (job->format == FORMAT_SARIF) {
        puts(json_print(job->arena, sarif_json(job->sarif)));
    } else if (job->counts.files > 0) {
        TextOutput output = text_output(job, job->arena);
        text_write_summary(&output, job->counts);
        fputs(output.text->str, stdout);
    }
}

static int check_files(Job *job) {
    expand_folders(job);
    job->sarif = sarif_new(job->arena, job->language);
    job->progress_due_us = g_get_monotonic_time() + PROGRESS_EVERY_US;
    if (job->format == FORMAT_JSON) {
        fputs("{\"files\":[", stdout);
    }
    LIST_EACH (const char, path, job->paths) {
        show_progress(job);
        Arena *arena = arena_new();
        check_file(job, arena, path);
        arena_free(arena);
    }
    print_ending(job);
    if (fflush(stdout) != 0 || ferror(stdout) || job->has_file_error) {
        return EXIT_WRONG_CALL;
    }
    return job->counts.invalid_files > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run(int argc, char **argv) {
    Job job = {.arena = arena_new()};
    Error error = {.arena = job.arena};
    int status = EXIT_WRONG_CALL;
    if (read_call(&job, argc, argv, &error)) {
        status = check_files(&job);
    } else {
        terminal_print_error(&error);
    }
    arena_free(job.arena);
    return status;
}

const Subcommand validate_command = {
    "validate", {"Check BPMN files, with no server", "检查 BPMN 文件（无需服务器）"}, run};
