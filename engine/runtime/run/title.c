#include "engine/runtime/run/title.h"

#include <string.h>

#include "engine/definition/form/sources.h"
#include "engine/definition/model/patterns.h"
#include "engine/runtime/run/variables.h"

enum {
    TITLE_BYTES_MAX = TITLE_MAX * 4,
};

static const char *name_of_person(const Directory *directory, const char *id) {
    const Person *person = directory->person(directory->context, id);
    return person ? person->name : id;
}

/* An option's label, a person's or a department's name, or else the value itself. */
static const char *words_for(Run *run, const Json *component, const Json *value) {
    FactName name = choice_source(component, value);
    if (name.key) {
        const char *label = json_get_string(run_fact(run, name), "label");
        return label ? label : name.key;
    }
    JSON_EACH (option, json_get(component, "values")) {
        if (json_equals(json_get(option, "value"), value)) {
            return json_get_string(option, "label");
        }
    }
    if (cJSON_IsBool(value)) {
        return cJSON_IsTrue(value) ? json_get_string(component, "label") : NULL;
    }
    const Directory *directory = &run->world->directory;
    const char *text = json_is_number(value) ? json_number_text(value) : json_string(value);
    const char *picker = text ? json_get_string(json_get(component, "properties"), "picker") : NULL;
    if (string_equals(picker, "department")) {
        const Department *department = directory->department(directory->context, text);
        return department ? department->name : text;
    }
    return picker ? name_of_person(directory, text) : text;
}

static void append_words(GString *title, const char *words) {
    if (words && title->len < TITLE_BYTES_MAX) {
        g_string_append(title, words);
    }
}

static void append_field(Run *run, const Execution *process, const char *name, GString *title) {
    List path = strings_split(run->arena, name, ".");
    const Json *value = path.count ? variable_get(run, process, list_first(path)) : NULL;
    for (size_t i = 1; i < path.count; i++) {
        value = json_get(value, path.items[i]);
    }
    const RecordField *field = record_find(process->definition->process->record, name);
    const Json *component = field ? field->definition->component : NULL;
    if (field && field->definition->kind == HOLDS_RANGE && json_first(value)) {
        append_words(title, json_get_string(value, "start"));
        append_words(title, " – ");
        append_words(title, json_get_string(value, "end"));
    } else if (cJSON_IsArray(value)) {
        size_t start = title->len;
        JSON_EACH (item, value) {
            const char *words = words_for(run, component, item);
            append_words(title, words && title->len > start ? ", " : NULL);
            append_words(title, words);
        }
    } else {
        append_words(title, words_for(run, component, value));
    }
}

/* One line, in which an empty field leaves no gap. NULL if nothing is left. */
static const char *tidied(Arena *arena, const char *text) {
    char *line = strings_join(arena, strings_split(arena, text, " \t\r\n"), " ");
    if (g_utf8_strlen(line, -1) > TITLE_MAX) {
        *g_utf8_offset_to_pointer(line, TITLE_MAX - 1) = '\0';
        return arena_printf(arena, "%s…", line);
    }
    return *line ? line : NULL;
}

static const char *make_title(Run *run, const Execution *process) {
    const char *pattern = process->definition->process->title_pattern;
    const char *initiator = run->instance->initiator;
    GString *title = arena_string_buffer(run->arena);
    LIST_EACH (const Piece, piece, pattern_pieces(run->arena, pattern ? pattern : "")) {
        if (!piece->is_place) {
            append_words(title, piece->text);
        } else if (!string_equals(piece->text, APPLICANT_PLACE)) {
            append_field(run, process, piece->text, title);
        } else if (initiator) {
            append_words(title, name_of_person(&run->world->directory, initiator));
        }
    }
    return tidied(run->arena, title->str);
}

static void renew(Run *run, const Execution *process) {
    ProcessState *state = process->process_state;
    bool wants_one = !state->name && process->definition->process->title_pattern;
    if (wants_one || state->has_made_name) {
        const char *title = make_title(run, process);
        state->is_renamed |= !string_equals(title, state->name);
        state->name = title;
        state->has_made_name = title != NULL;
    }
}

void titles_renew(Run *run) {
    const Changes *changes = run->changes;
    if (!changes->variable_changes && !changes->processes.count &&
        run->command->kind != COMMAND_MIGRATE) {
        return;
    }
    List executions = execution_subtree(run->arena, run->instance->root);
    list_append_all(run->arena, &executions, changes->processes);
    LIST_EACH (const Execution, execution, executions) {
        if (execution->kind == EXECUTION_PROCESS) {
            renew(run, execution);
        }
    }
}
