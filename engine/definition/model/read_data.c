/* The values that a model carries: its forms, and the variables that a scope begins with. */
#include <string.h>

#include "engine/definition/form/paths.h"
#include "engine/definition/form/record.h"
#include "engine/definition/model/reading.h"

static const FaultType FORM_INVALID = {
    "form-invalid",
    true,
    {"The form “{form}” cannot be used: {english}", "表单“{form}”无法使用：{chinese}"},
    {"Open it in the form editor, and save it again.", "请在表单编辑器中打开并重新保存。"}};
static const FaultType FORM_REPEATED = {"id-duplicate",
                                        true,
                                        {"“{subject}” has two forms with the id “{form}”.",
                                         "“{subject}”中有两个表单的 id 都是“{form}”。"},
                                        {"Give one of them another id.", "请修改其中一个的 id。"}};
static const FaultType VALUE_INVALID = {
    "attribute-invalid",
    true,
    {"The data object “{subject}” has the value “{value}”, which is not of its type {type}.",
     "数据对象“{subject}”的值“{value}”不符合其类型 {type}。"},
    {"Change the value or the type.", "请修改值或类型。"}};

static void read_form(Reader *reader, const xmlNode *element, const char *id) {
    Error error = {.arena = reader->scratch};
    const char *text = xml_text(reader->scratch, element);
    const Json *schema =
        json_parse(reader->arena, text ? text : "", text ? strlen(text) : 0, &error);
    const Form *form = schema ? form_from_schema(reader->arena, id, schema, &error) : NULL;
    g_hash_table_insert(reader->forms_by_id, (char *)id, (Form *)form);
    if (form) {
        list_append(reader->arena, &reader->process->forms, form);
    } else {
        reader_fault(
            reader, element, &FORM_INVALID,
            PARAMS("form", id, "english", error.message.english, "chinese", error.message.chinese));
    }
}

void read_forms(Reader *reader, const xmlNode *element) {
    g_hash_table_remove_all(reader->forms_by_id);
    LIST_EACH (const xmlNode, form, read_extensions(reader, element, VOCABULARY_BACKFLOW, "form")) {
        const char *id = read_text(reader, form, VOCABULARY_BPMN, "id");
        if (!id) {
            reader_missing(reader, form, "<bf:form> id");
        } else if (g_hash_table_contains(reader->forms_by_id, id)) {
            reader_fault(reader, form, &FORM_REPEATED, PARAMS("form", id));
        } else {
            read_form(reader, form, id);
        }
    }
}

static bool is_named_in_part(const Node *step, const char *variable) {
    List names = step->fields.writes.names;
    return paths_lie_within(names, variable) && !strings_contain(names, variable);
}

/* Of the variables that the start may write, those that `task` does not keep from its person. A
 * task with another form has a say only about the fields of that form. */
static NameList writes_of_both(Arena *arena, const Node *start, const Node *task) {
    const Form *own = start->fields.form;
    List named = list_copy(arena, start->fields.writes.names);
    LIST_EACH (const FormField, field, own ? own->fields : (List){0}) {
        list_append(arena, &named, field->variable);
    }
    LIST_EACH (const char, name, task->fields.writes.names) {
        const char *variable = path_variable(arena, name);
        if (is_named_in_part(task, variable) && !is_named_in_part(start, variable)) {
            list_append(arena, &named, name);
        }
    }
    const Form *other = task->fields.form != own ? task->fields.form : NULL;
    List others = {0};
    LIST_EACH (const FormField, field, other ? other->fields : (List){0}) {
        list_append(arena, &others, field->variable);
    }
    NameList writes = {.is_set = true};
    LIST_EACH (const char, name, named) {
        const char *variable =
            record_find(start->scope->process->record, name) ? path_variable(arena, name) : name;
        bool is_only_in_part = is_named_in_part(start, name) || is_named_in_part(task, name);
        if (!is_only_in_part && step_may_write(start, variable) &&
            (step_may_write(task, variable) || (other && !strings_contain(others, variable)))) {
            strings_add_once(arena, &writes.names, name);
        }
    }
    return writes;
}

static void share_first_tasks_fields(Reader *reader) {
    LIST_EACH (Node, start, reader->process->scope.start_events) {
        const Flow *flow = start->outgoing.count == 1 ? list_first(start->outgoing) : NULL;
        if (!flow || !flow->target->passes_first_time) {
            continue;
        }
        const FieldAccess *task = &flow->target->fields;
        FieldAccess *own = &start->fields;
        if (!own->form && !own->writes.is_set) {
            own->writes = task->writes;
        } else if (task->writes.names.count) {
            own->writes = writes_of_both(reader->arena, start, flow->target);
        }
        own->form = own->form ? own->form : task->form;
        LIST_EACH (const char, name, task->hidden) {
            strings_add_once(reader->arena, &own->hidden, name);
        }
        LIST_EACH (const char, name, task->readonly) {
            strings_add_once(reader->arena, &own->readonly, name);
        }
    }
}

/* The form in which a request is made: the start event's, or else that of the first task. */
static const Form *opening_form(const Process *process) {
    const Node *start = process->scope.start;
    const Flow *flow = start ? list_first(start->outgoing) : NULL;
    return start && start->fields.form ? start->fields.form
           : flow                      ? flow->target->fields.form
                                       : NULL;
}

/* A step that only sends a copy has no marks of its own, and must not show what others hide. */
static void hide_from_copy_steps(Reader *reader) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    List hidden = {0};
    LIST_EACH (const Node, node, reader->process->all_nodes) {
        LIST_EACH (const char, name, node->fields.hidden) {
            if (g_hash_table_add(known, (char *)name)) {
                list_append(reader->arena, &hidden, name);
            }
        }
    }
    LIST_EACH (Node, node, reader->process->all_nodes) {
        if (node->kind == NODE_MANUAL_TASK && (node->copy_to || node->assignment.rule)) {
            node->fields.hidden = hidden;
        }
    }
}

void read_record(Reader *reader) {
    Process *process = reader->process;
    const Form *opening = opening_form(process);
    List forms = opening ? list_of_one(reader->arena, opening) : (List){0};
    LIST_EACH (const Form, form, process->forms) {
        if (form != opening) {
            list_append(reader->arena, &forms, form);
        }
    }
    process->record = record_of_forms(reader->arena, forms);
    share_first_tasks_fields(reader);
    hide_from_copy_steps(reader);
}

/* `type` is a name such as xsd:int. NULL where the text is not of that type. */
static const Json *typed_value(Reader *reader, const char *type, const char *text) {
    static const char *const NUMBERS[] = {"int", "long", "double", NULL};
    const char *colon = strchr(type, ':');
    const char *name = colon ? colon + 1 : type;
    if (!text) {
        return json_new_null(reader->arena);
    }
    if (string_equals(name, "boolean")) {
        return json_new_bool(reader->arena, g_ascii_strcasecmp(text, "true") == 0);
    }
    bool is_number = g_strv_contains(NUMBERS, name);
    if (!is_number && !string_equals(name, "json")) {
        return json_new_string(reader->arena, text);
    }
    Error ignored = {.arena = reader->scratch};
    const Json *value = json_parse(reader->arena, text, strlen(text), &ignored);
    return !is_number || json_is_number(value) ? value : NULL;
}

void read_data_object(Reader *reader, const xmlNode *element, Scope *scope) {
    const char *name = read_text(reader, element, VOCABULARY_BPMN, "name");
    const char *type = read_text(reader, element, VOCABULARY_BPMN, "itemSubjectRef");
    const xmlNode *holder =
        list_first(read_extensions(reader, element, VOCABULARY_VENDOR, "value"));
    if (!name || (!type && !holder)) {
        return; /* only a picture of a document */
    }
    const Declaration *item = type ? g_hash_table_lookup(reader->declarations, type) : NULL;
    type = item ? item->name : type;
    const char *text = xml_text(reader->scratch, holder);
    InitialVariable *variable = ARENA_NEW(reader->arena, InitialVariable);
    *variable = (InitialVariable){name, typed_value(reader, type ? type : "string", text)};
    if (variable->value) {
        list_append(reader->arena, &scope->initial_variables, variable);
    } else {
        reader_fault(reader, element, &VALUE_INVALID, PARAMS("value", text, "type", type));
    }
}
