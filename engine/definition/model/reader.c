#include "engine/definition/model/reader.h"

#include "engine/definition/model/patterns.h"
#include "engine/definition/model/reading.h"

static const FaultType KEY_REPEATED = {
    "id-duplicate",
    true,
    {"The file has two processes with the id “{id}”.", "文件中有两个流程的 id 都是“{id}”。"},
    {"Give one of them another id.", "请修改其中一个的 id。"}};

static List read_starters(Reader *reader, const xmlNode *element, Vocabulary vocabulary,
                          const char *name) {
    const char *text = read_text(reader, element, vocabulary, name);
    return text ? strings_split(reader->arena, text, ",") : (List){0};
}

static const char *read_time_zone(Reader *reader, const xmlNode *element) {
    const char *zone = read_text(reader, element, VOCABULARY_BACKFLOW, "timeZone");
    if (zone && !time_zone_exists(zone)) {
        reader_invalid(reader, xml_attribute(element, VOCABULARY_BACKFLOW, "timeZone"),
                       "UTC, Asia/Shanghai, Europe/London, …");
        return NULL;
    }
    return zone;
}

static bool is_title_pattern(Arena *arena, const char *pattern) {
    return pattern_pieces(arena, pattern).count && g_utf8_strlen(pattern, -1) <= TITLE_MAX;
}

static const char *read_pattern(Reader *reader, const xmlNode *element, const char *name,
                                bool (*is_valid)(Arena *, const char *), const char *examples) {
    const char *pattern = read_text(reader, element, VOCABULARY_BACKFLOW, name);
    if (pattern && !is_valid(reader->scratch, pattern)) {
        reader_invalid(reader, xml_attribute(element, VOCABULARY_BACKFLOW, name), examples);
        return NULL;
    }
    return pattern;
}

static List read_draws(Reader *reader, const xmlNode *element) {
    List draws = {0};
    LIST_EACH (const xmlNode, source,
               read_extensions(reader, element, VOCABULARY_BACKFLOW, "draw")) {
        Draw *draw = ARENA_NEW(reader->arena, Draw);
        *draw = (Draw){read_text(reader, source, VOCABULARY_BPMN, "ledger"),
                       read_condition(reader, source, VOCABULARY_BPMN, "account"),
                       read_condition(reader, source, VOCABULARY_BPMN, "amount")};
        if (draw->ledger && draw->account && draw->amount) {
            list_append(reader->arena, &draws, draw);
        } else {
            reader_missing(reader, source,
                           !draw->ledger    ? "draw ledger"
                           : !draw->account ? "draw account"
                                            : "draw amount");
        }
    }
    return draws;
}

static Process *begin_process(Reader *reader, const xmlNode *element, GHashTable *keys) {
    Arena *arena = reader->arena;
    Process *process = ARENA_NEW(arena, Process);
    const char *key = read_text(reader, element, VOCABULARY_BPMN, "id");
    process->key = key ? key : "process";
    process->name = read_text(reader, element, VOCABULARY_BPMN, "name");
    process->line = model_xml_line(element);
    process->scope.process = process;
    process->nodes_by_id = arena_string_map(arena);
    process->flows_by_id = arena_string_map(arena);
    list_append(arena, &reader->model->processes, process);

    reader->process = process;
    reader->has_fatal_fault = false;
    reader->tasks_with_default_kinds = (List){0};
    reader->subject_id = process->key;
    reader->subject_label = process->name ? process->name : process->key;
    if (!key) {
        reader_missing(reader, element, "id");
    } else if (!g_hash_table_add(keys, (char *)key)) {
        reader_fault(reader, element, &KEY_REPEATED, PARAMS("id", key));
    }
    return process;
}

static bool read_process(Reader *reader, const xmlNode *element, Process *process) {
    process->documentation =
        xml_text(reader->arena, xml_child(element, VOCABULARY_BPMN, "documentation"));
    const char *category = read_text(reader, element, VOCABULARY_BACKFLOW, "category");
    process->category = category ? category : process->category;
    process->has_feel = read_flag(reader, element, VOCABULARY_BACKFLOW, "feel", false);
    process->icon = read_text(reader, element, VOCABULARY_BACKFLOW, "icon");
    process->is_executable = read_flag(reader, element, VOCABULARY_BPMN, "isExecutable", true);
    process->starter_users =
        read_starters(reader, element, VOCABULARY_VENDOR, "candidateStarterUsers");
    process->starter_groups =
        read_starters(reader, element, VOCABULARY_VENDOR, "candidateStarterGroups");
    process->starter_departments =
        read_starters(reader, element, VOCABULARY_BACKFLOW, "starterDepartments");
    process->hidden_from_readers = read_list(reader, element, "hiddenFromReaders");
    process->time_zone = read_time_zone(reader, element);
    process->number_pattern = read_pattern(reader, element, "number", serial_pattern_is_valid,
                                           "CG-{yyyy}-{0000}, {yyMMdd}{000}, …");
    process->title_pattern = read_pattern(reader, element, "title", is_title_pattern,
                                          "{" APPLICANT_PLACE "}: {reason}, …");
    process->listeners = read_listeners(reader, element);
    process->draws = read_draws(reader, element);
    process->amendments = read_set(reader, element, "afterApproval", PARAMS("void", "change"),
                                   AMEND_VOID | AMEND_CHANGE);
    read_process_defaults(reader, element);
    read_forms(reader, element);
    if (!read_decisions(reader, element)) {
        return false;
    }
    List controls = read_extensions(reader, element, VOCABULARY_BACKFLOW, "control");
    reader_report_unread(reader, element);
    if (!reader_count_element(reader, element) ||
        !read_scope(reader, element, &process->scope, 0)) {
        return false;
    }
    /* Bizagi adds an empty process to each file, and does not say that it is only drawn. */
    if (process->all_nodes.count == 0 && !xml_attribute(element, VOCABULARY_BPMN, "isExecutable")) {
        process->is_executable = false;
    }
    read_compensated_steps(reader);
    find_initiator_tasks(reader);
    read_record(reader);
    read_controls(reader, controls);
    return true;
}

static bool is_drawn_diagram(const xmlNode *element) {
    const xmlNode *plane = xml_child(element, VOCABULARY_OTHER, "BPMNPlane");
    return xml_child(plane, VOCABULARY_OTHER, "BPMNShape") != NULL;
}

static bool read_definitions(Reader *reader, const xmlNode *root) {
    const char *category = read_text(reader, root, VOCABULARY_BPMN, "targetNamespace");
    GHashTable *keys = arena_string_map(reader->scratch);
    XML_EACH (child, root) {
        read_declaration(reader, child);
        reader->model->has_diagram |= is_drawn_diagram(child);
    }
    XML_EACH (child, root) {
        if (xml_is(child, VOCABULARY_BPMN, "process")) {
            Process *process = begin_process(reader, child, keys);
            process->category = category;
            if (!read_process(reader, child, process)) {
                return false;
            }
        }
    }
    return true;
}

const Model *model_from_xml(Arena *arena, const xmlDoc *document, Error *error) {
    Arena *scratch = arena_new();
    Reader reader = {
        .arena = arena,
        .scratch = scratch,
        .error = error,
        .model = ARENA_NEW(arena, Model),
        .read_items = arena_pointer_map(scratch),
        .declarations = arena_string_map(scratch),
        .forms_by_id = arena_string_map(scratch),
    };
    bool is_read = read_definitions(&reader, xmlDocGetRootElement(document));
    arena_free(scratch);
    return is_read ? reader.model : NULL;
}

const Model *model_read(Arena *arena, const char *bytes, size_t length, Error *error) {
    Arena *scratch = arena_new();
    const xmlDoc *document = model_parse_xml(scratch, bytes, length, error);
    const Model *model = document ? model_from_xml(arena, document, error) : NULL;
    arena_free(scratch);
    return model;
}
