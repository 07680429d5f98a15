#include "validator-cli/validate_command.h"

#include <stdio.h>
#include <unistd.h>

#include "designer-api/cases.h"
#include "designer-api/reject_targets.h"
#include "engine/definition/model/reader.h"
#include "engine/definition/model/xml.h"
#include "validator-cli/model_files.h"
#include "validator-cli/model_library.h"
#include "validator-cli/terminal.h"
#include "validator-cli/validate_options.h"
#include "validator/import/decision_tasks.h"
#include "validator/import/form_files.h"
#include "validator/import/join.h"
#include "validator/output/sarif.h"
#include "validator/output/text.h"

enum {
    PROGRESS_EVERY_US = G_USEC_PER_SEC
};

typedef struct Job {
    Arena *arena;
    ValidateOptions options;
    List paths; /* of the files */
    ModelLibrary library;
    FindingCounts counts;
    bool has_file_error;
    SarifLog *sarif;
    int64_t progress_due_us;
} Job;

static void note_file_error(Job *job, const Error *error) {
    fflush(stdout);
    terminal_print_error(error);
    job->has_file_error = true;
}

static void expand_folders(Job *job) {
    LIST_EACH (const char, path, job->options.paths) {
        Error error = {.arena = job->arena};
        if (!model_files_find(job->arena, path, &job->paths, &error)) {
            note_file_error(job, &error);
        }
    }
}

static TextOutput text_output(const Job *job, Arena *arena) {
    return (TextOutput){.arena = arena,
                        .text = arena_string_buffer(arena),
                        .language = job->options.language,
                        .has_colour = job->options.has_colour};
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
               job->options.shows_targets ? sound_processes(arena, validation) : (List){0}) {
        text_write_targets(&output, process);
    }
    const Wording wording = {arena, .language = job->options.language};
    LIST_EACH (const Process, process,
               job->options.shows_cases ? sound_processes(arena, validation) : (List){0}) {
        g_string_append(output.text, cases_to_text(&wording, process));
    }
    bool is_long =
        validation->findings.count > 0 || job->options.shows_targets || job->options.shows_cases;
    if (is_long && job->paths.count > 1) {
        text_end_line(&output);
    }
    fputs(output.text->str, stdout);
}

static Json *all_targets(const Job *job, Arena *arena, const Validation *validation) {
    Json *items = json_new_array(arena);
    TargetQuery query = {.limit = MODEL_ELEMENTS_MAX, .language = job->options.language};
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

static Json *all_cases(const Job *job, Arena *arena, const Validation *validation) {
    const Wording wording = {arena, .language = job->options.language};
    Json *tables = json_new_array(arena);
    LIST_EACH (const Process, process, sound_processes(arena, validation)) {
        Json *table = json_append(arena, tables, cases_of_process(&wording, process));
        json_put_string(arena, table, "processKey", process->key);
    }
    return tables;
}

static void print_json(const Job *job, Arena *arena, const char *name, const Validation *validation,
                       List fixed) {
    Json *file = json_new_object(arena);
    json_put_string(arena, file, "file", name);
    JSON_EACH (member, validation_to_json(arena, validation, job->options.language)) {
        json_put_copy(arena, file, member->string, member);
    }
    if (job->options.fixes) {
        json_put(arena, file, "fixed", findings_to_json(arena, fixed, job->options.language));
    }
    if (job->options.shows_targets) {
        json_put(arena, file, "targets", all_targets(job, arena, validation));
    }
    if (job->options.shows_cases) {
        json_put(arena, file, "cases", all_cases(job, arena, validation));
    }
    printf("%s\n%s", job->counts.files > 0 ? "," : "", json_print(arena, file));
}

static const Validation *validate(Job *job, Arena *arena, Source source) {
    const CalledProcesses others = {model_library_find, &job->library};
    ValidationOptions options = {.profile = job->options.profile,
                                 .is_offline = true,
                                 .called = job->paths.count > 1 ? &others : NULL};
    return validation_select(arena, validator_check(arena, source, options),
                             &job->options.selection);
}

/* The depth of this recursion is bounded by that of the XML. */
static void index_elements(Arena *arena, const xmlNode *element, GHashTable *by_id) {
    char *id = xml_value(arena, xml_attribute(element, VOCABULARY_BPMN, "id"));
    if (id) {
        g_hash_table_insert(by_id, id, (xmlNode *)element);
    }
    XML_EACH (child, element) {
        index_elements(arena, child, by_id);
    }
}

static List neighbours(const Job *job, Arena *arena, Source source, const char *mark,
                       bool (*is_wanted)(const char *name)) {
    return job->options.profile == PROFILE_IMPORT &&
                   g_strstr_len(source.bytes, (gssize)source.length, mark)
               ? model_file_neighbours(arena, job->library.caller_path, is_wanted)
               : (List){0};
}

/* As a deployment would, an import takes the tables and forms beside the model. Its findings keep
 * the lines of the file. NULL if it uses none of them. */
static const Validation *validate_with_neighbours(Job *job, Arena *arena, Source source) {
    Source whole = import_add_decisions(
        arena, source, neighbours(job, arena, source, "decision", file_name_is_of_decisions));
    whole = import_add_forms(arena, whole,
                             neighbours(job, arena, source, "form", file_name_is_of_form));
    if (whole.bytes == source.bytes) {
        return NULL;
    }
    const Validation *validation = validate(job, arena, whole);
    GHashTable *elements = arena_string_map(arena);
    index_elements(arena,
                   xmlDocGetRootElement(model_parse_xml(arena, source.bytes, source.length,
                                                        &(Error){.arena = arena})),
                   elements);
    LIST_EACH (Finding, finding, validation->findings) {
        const xmlNode *element =
            g_hash_table_lookup(elements, finding->element_id ? finding->element_id : "");
        if (!element && finding->process && finding->process->key) {
            element = g_hash_table_lookup(elements, finding->process->key);
        }
        finding->line = element ? model_xml_line(element) : 1;
    }
    return validation;
}

static void check_file(Job *job, Arena *arena, const char *path) {
    Error error = {.arena = arena};
    NamedSource file = {.name = path};
    if (!model_file_read(arena, path, &file.source, &error)) {
        note_file_error(job, &error);
        return;
    }
    Source source = file.source;
    if (job->options.profile == PROFILE_IMPORT &&
        !import_join(arena, list_of_one(arena, &file), &source, &error)) {
        error_add_context(&error, (Text){"{file}: ", "{file}："},
                          PARAMS("file", arena_own(arena, g_utf8_make_valid(path, -1), g_free)));
        note_file_error(job, &error);
        return;
    }
    bool is_as_written = source.bytes == file.source.bytes; /* and not made from JSON */
    job->library.caller_path = path;
    const Validation *validation = validate(job, arena, source);
    List fixed = {0};
    if (job->options.fixes && is_as_written) {
        source = validator_fix(arena, source, validation->findings, &fixed);
    }
    if (fixed.count > 0 && model_file_replace(path, source, &error)) {
        validation = validate(job, arena, source);
    } else if (fixed.count > 0) {
        note_file_error(job, &error);
        fixed = (List){0};
    }
    const Validation *with_neighbours = validate_with_neighbours(job, arena, source);
    validation = with_neighbours ? with_neighbours : validation;
    LIST_EACH (Finding, finding, is_as_written ? (List){0} : validation->findings) {
        finding->line = 1;
    }
    g_autofree char *name = g_utf8_make_valid(path, -1);
    if (job->options.format == FORMAT_TEXT) {
        print_text(job, arena, name, validation, fixed);
    } else if (job->options.format == FORMAT_JSON) {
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
            text_in(checked, job->options.language), rewrites_line ? '\r' : '\n');
}

static void print_ending(const Job *job) {
    if (job->options.format == FORMAT_JSON) {
        puts("\n]}");
    } else if (job->options.format == FORMAT_SARIF) {
        puts(json_print(job->arena, sarif_json(job->sarif)));
    } else if (job->counts.files > 0) {
        TextOutput output = text_output(job, job->arena);
        text_write_summary(&output, job->counts);
        fputs(output.text->str, stdout);
    }
}

static int check_files(Job *job) {
    expand_folders(job);
    job->library =
        (ModelLibrary){.arena = job->arena, .profile = job->options.profile, .paths = job->paths};
    job->sarif = sarif_new(job->arena, job->options.language, BACKFLOW_VERSION);
    job->progress_due_us = g_get_monotonic_time() + PROGRESS_EVERY_US;
    if (job->options.format == FORMAT_JSON) {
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

int validate_command_run(int argc, char **argv) {
    Job job = {.arena = arena_new()};
    Error error = {.arena = job.arena};
    int status = EXIT_WRONG_CALL;
    if (validate_options_read(&job.options, argc, argv, &error)) {
        status = check_files(&job);
    } else {
        terminal_print_error(&error);
    }
    arena_free(job.arena);
    return status;
}
