#include "validator/validator.h"

#include <libxml/tree.h>

#include "engine/definition/model/reader.h"
#include "validator/import/import.h"
#include "validator/rules/rules.h"

static const FindingType NO_PROCESS = {
    "process-missing",
    GRAVITY_FATAL,
    {"The file holds no process.", "文件中没有任何流程。"},
    {"Draw one, from a start event to an end event.", "请绘制一个从开始事件到结束事件的流程。"}};

static const FindingType NOTHING_TO_PUBLISH = {
    "process-not-executable",
    GRAVITY_FATAL,
    {"“{element}” is only a drawing, and the file has no process that can run.",
     "“{element}”只是示意图，文件中没有可执行的流程。"},
    {"Set isExecutable=\"true\" on the process that should run.",
     "请在要运行的流程上设置 isExecutable=\"true\"。"}};

static const FindingType ONLY_A_DRAWING = {
    "process-not-executable",
    GRAVITY_NOTE,
    {"“{element}” is not executable, so only its control flow was checked.",
     "“{element}”不可执行，因此只检查了它的流程结构。"},
    {"To run it, set isExecutable=\"true\".", "如需运行，请设置 isExecutable=\"true\"。"}};

static const FindingType TRANSLATION_TOO_LARGE = {
    "model-too-large",
    GRAVITY_FATAL,
    {"Translated, the file would be larger than 10 MiB.", "文件转换后将超过 10 MiB。"},
    {"Split it, or shorten its texts.", "请拆分文件，或缩短其中的文本。"}};

/* A file, as it is being checked. */
typedef struct File {
    Arena *arena;
    ValidationOptions options;
    const Model *model;
    List import_reports;
    Source translated;
    Findings findings;
    GHashTable *processes_by_key;
    GHashTable *unsupported; /* the nodes with something that cannot run */
    bool has_executable_process;
} File;

const char *profile_name(Profile profile) {
    return profile == PROFILE_IMPORT ? "import" : "strict";
}

static bool read_file(File *file, Source source, Error *error) {
    Arena *scratch = arena_new();
    xmlDoc *document = file->options.profile == PROFILE_IMPORT
                           ? model_parse_xml(scratch, source.bytes, source.length, error)
                           : model_parse_undrawn_xml(scratch, source.bytes, source.length, error);
    file->translated = source;
    if (document && file->options.profile == PROFILE_IMPORT) {
        file->import_reports =
            import_translate(file->arena, scratch, document, file->options.call_replacements);
        if (file->options.is_for_publishing) {
            file->translated = import_write(file->arena, document);
        }
    }
    file->model = document ? model_from_xml(file->arena, document, error) : NULL;
    arena_free(scratch);
    return file->model != NULL;
}

const Model *validator_load_model(Arena *arena, Source source, Profile profile, Error *error) {
    File file = {.arena = arena, .options.profile = profile};
    read_file(&file, source, error);
    return file.model;
}

static void report_unreadable(File *file, const Error *error) {
    const char *code = error_is(error, "model_too_large") ? "model-too-large" : "xml-invalid";
    FindingType type = {code, GRAVITY_FATAL, error->message, error->hint};
    Place place = {.line = (int)json_get_integer(error->params, "line")};
    findings_add_as_written(&file->findings, &type, place, error->params);
}

/* A drawing need not be able to run, but its flows must lead somewhere. */
static void report_fault(File *file, const ModelFault *fault) {
    const Process *process = fault->process;
    bool is_about_the_graph =
        string_equals(fault->code, "flow-dangling") || string_equals(fault->code, "id-duplicate");
    if (process && !process->is_executable && !is_about_the_graph) {
        return;
    }
    const Node *node = process ? process_find_node(process, fault->element_id) : NULL;
    FindingType type = {fault->code, fault->is_fatal ? GRAVITY_FATAL : GRAVITY_NEEDS_PERSON,
                        fault->message, fault->hint};
    Place place = {fault->element_id, node ? node->name : NULL, fault->line};
    Finding *finding = findings_add_as_written(&file->findings, &type, place, fault->params);
    finding->process = process;
    if (string_equals(fault->code, "import-unresolved")) {
        Cure *cure = ARENA_NEW(file->arena, Cure);
        *cure = (Cure){{"Mark as resolved", "标记为已解决"}, "unresolved", "", fault->element_id};
        list_append(file->arena, &finding->cures, cure);
    }
}

static const Process *find_called(void *context, const char *key) {
    const File *file = context;
    const Process *own = g_hash_table_lookup(file->processes_by_key, key);
    const CalledProcesses *published = file->options.called;
    bool prefers_published = published && (!own || !own->is_executable);
    const Process *other = prefers_published ? published->find(published->context, key) : NULL;
    return other ? other : own;
}

static ProcessVerdict *check_process(File *file, const Process *process,
                                     const ImportReport *report) {
    Check check = {
        .arena = file->arena,
        .findings = &file->findings,
        .process = process,
        .called = {find_called, file},
        .knows_all_processes = file->options.called && !file->options.is_offline,
        .callees = arena_string_map(file->arena),
        .scopes = list_of_one(file->arena, &process->scope),
        .unsupported = file->unsupported,
    };
    LIST_EACH (const Node, node, process->all_nodes) {
        if (node->body) {
            list_append(file->arena, &check.scopes, node->body);
        }
    }
    if (report) {
        check.listener_variables = report->listener_variables;
        LIST_EACH (Finding, finding, report->findings) {
            finding->process = process;
            list_append(file->arena, &file->findings.items, finding);
        }
    }
    if (!process->is_executable && process->all_nodes.count > 0) {
        bool blocks = file->options.is_for_publishing && !file->has_executable_process;
        report_process(&check, blocks ? &NOTHING_TO_PUBLISH : &ONLY_A_DRAWING, NULL);
    }
    rules_run(&check);

    ProcessVerdict *verdict = ARENA_NEW(file->arena, ProcessVerdict);
    *verdict = (ProcessVerdict){process, check.verdict, check.verdict == VERDICT_SOUND,
                                check.control_verdicts};
    return verdict;
}

static List check_processes(File *file) {
    const Model *model = file->model;
    bool has_content = false;
    LIST_EACH (const Process, process, model->processes) {
        g_hash_table_insert(file->processes_by_key, (char *)process->key, (Process *)process);
        file->has_executable_process |= process->is_executable;
        has_content |= process->is_executable || process->all_nodes.count > 0;
    }
    if (!has_content) {
        findings_add(&file->findings, &NO_PROCESS, (Place){.line = 1}, NULL);
    }
    LIST_EACH (const ModelFault, fault, model->faults) {
        report_fault(file, fault);
        const Node *node =
            fault->process ? process_find_node(fault->process, fault->element_id) : NULL;
        if (node && fault->is_fatal && string_equals(fault->code, "unsupported")) {
            g_hash_table_add(file->unsupported, (Node *)node);
        }
    }
    List verdicts = {0};
    for (size_t i = 0; i < model->processes.count; i++) {
        const ImportReport *report =
            file->import_reports.count > 0 ? file->import_reports.items[i] : NULL;
        list_append(file->arena, &verdicts, check_process(file, model->processes.items[i], report));
    }
    return verdicts;
}

const Validation *validator_check(Arena *arena, Source source, ValidationOptions options) {
    File file = {
        .arena = arena,
        .options = options,
        .findings = {.arena = arena, .profile = options.profile},
        .processes_by_key = arena_string_map(arena),
        .unsupported = arena_pointer_map(arena),
    };
    Validation *validation = ARENA_NEW(arena, Validation);
    Error error = {.arena = arena};
    if (read_file(&file, source, &error)) {
        validation->verdicts = check_processes(&file);
    } else {
        report_unreadable(&file, &error);
    }
    if (file.model && file.translated.length > MODEL_BYTES_MAX) {
        findings_add(&file.findings, &TRANSLATION_TOO_LARGE, (Place){.line = 1}, NULL);
    }
    LIST_EACH (Finding, finding, file.findings.items) {
        /* A partner's pool, drawn beside the process that runs, does not keep that from running. */
        if (file.has_executable_process && finding->process && !finding->process->is_executable) {
            finding->severity = MIN(finding->severity, SEVERITY_WARNING);
        }
    }
    findings_sort(&file.findings.items);

    const Finding *worst = list_first(file.findings.items);
    validation->profile = options.profile;
    validation->is_valid = !worst || worst->severity != SEVERITY_ERROR;
    validation->model = file.model;
    validation->findings = file.findings.items;
    validation->translated = file.translated;
    return validation;
}
