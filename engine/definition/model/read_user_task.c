/* The steps that people take: who does them, what they see, and where they can reject to. */
#include <string.h>

#include "engine/definition/model/reading.h"

static const FaultType FORM_UNKNOWN = {
    "form-unknown",
    true,
    {"“{subject}” uses the form “{form}”, which the process does not have.",
     "“{subject}”使用了表单“{form}”，但流程中没有这个表单。"},
    {"Choose one of the process's forms.", "请选择流程中已有的表单。"}};

static void read_policies(Reader *reader, const xmlNode *element, RejectSettings *settings) {
    settings->kinds = read_set(reader, element, "rejectTo", REJECT_KIND_WORDS, settings->kinds);
    settings->participants = read_choice(reader, element, "participants", PARTICIPANT_WORDS,
                                         (int)settings->participants);
    settings->resume = read_choice(reader, element, "resume", RESUME_WORDS, (int)settings->resume);
}

void read_process_defaults(Reader *reader, const xmlNode *element) {
    reader->defaults = (RejectSettings){.kinds = REJECT_PREVIOUS, .is_rejectable = true};
    read_policies(reader, element, &reader->defaults);
}

static void read_reject_settings(Reader *reader, const xmlNode *element, Node *task) {
    RejectSettings *reject = &task->reject;
    *reject = reader->defaults;
    read_policies(reader, element, reject);
    if (!read_text(reader, element, VOCABULARY_BACKFLOW, "rejectTo")) {
        list_append(reader->scratch, &reader->tasks_with_default_kinds, task);
    }
    reject->targets = read_list(reader, element, "rejectTargets");
    reject->kinds |= reject->targets.count > 0 ? REJECT_LISTED : 0;
    reject->is_rejectable = read_flag(reader, element, VOCABULARY_BACKFLOW, "rejectable", true);
    reject->recheck = read_name_list(reader, element, "recheck");
    reader->process->can_carry |= reject->resume != RESUME_REPLAY;
    if (task->multi_instance) {
        reject->on_reject = read_choice(reader, element, "onReject", ON_REJECT_WORDS, 0);
        reject->on_fail = read_choice(reader, element, "onFail", ON_FAIL_WORDS, 0);
        reject->pass_condition =
            read_condition(reader, element, VOCABULARY_BACKFLOW, "passCondition");
    }
}

static void read_field_access(Reader *reader, const xmlNode *element, FieldAccess *fields) {
    const char *form = read_text(reader, element, VOCABULARY_BACKFLOW, "form");
    fields->form = form ? g_hash_table_lookup(reader->forms_by_id, form) : NULL;
    if (form && !g_hash_table_contains(reader->forms_by_id, form)) {
        reader_fault(reader, element, &FORM_UNKNOWN, PARAMS("form", form));
    }
    fields->writes = read_name_list(reader, element, "writes");
    fields->readonly = read_list(reader, element, "readonly");
    fields->hidden = read_list(reader, element, "hidden");
    fields->form_key = read_text(reader, element, VOCABULARY_VENDOR, "formKey");
}

void read_start_step(Reader *reader, const xmlNode *element, Node *start) {
    start->initiator_variable = read_text(reader, element, VOCABULARY_VENDOR, "initiator");
    start->reject.is_rejectable =
        read_flag(reader, element, VOCABULARY_BACKFLOW, "rejectable", true);
    start->disabled_actions = read_set(reader, element, "disable", ACTION_WORDS, 0);
    read_field_access(reader, element, &start->fields);
}

static const char *role_text(Reader *reader, const xmlNode *role) {
    const xmlNode *assignment = xml_child(role, VOCABULARY_BPMN, "resourceAssignmentExpression");
    const xmlNode *formal = xml_child(assignment, VOCABULARY_BPMN, "formalExpression");
    /* bpmn-js saves it under the other name that the schema allows. */
    return xml_text(reader->arena,
                    formal ? formal : xml_child(assignment, VOCABULARY_BPMN, "expression"));
}

/* Splits at the commas that are not inside a `${…}`. */
static List split_owners(Arena *arena, const char *text) {
    char *marked = arena_copy_string(arena, text);
    int depth = 0;
    for (char *at = marked; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (*at == ',' && depth == 0) {
            *at = '\x1f';
        }
    }
    return strings_split(arena, marked, "\x1f");
}

/* What is inside `wrapper(…)`, or NULL. */
static char *unwrap(Arena *arena, const char *text, const char *opening) {
    if (!g_str_has_prefix(text, opening) || !g_str_has_suffix(text, ")")) {
        return NULL;
    }
    size_t start = strlen(opening);
    return g_strstrip(arena_copy_bytes(arena, text + start, strlen(text) - start - 1));
}

static const Expression *read_candidates(Reader *reader, const xmlNode *element, const char *name,
                                         List owners) {
    const char *text = read_text(reader, element, VOCABULARY_VENDOR, name);
    if (text) {
        list_append(reader->scratch, &owners, text);
    }
    return owners.count > 0 ? reader_parse(reader, strings_join(reader->arena, owners, ",")) : NULL;
}

/* BPMN's own way is a potentialOwner such as "user(li), group(sales), finance". */
static void read_named_people(Reader *reader, const xmlNode *element, Assignment *assignment) {
    Arena *scratch = reader->scratch;
    List users = {0};
    List groups = {0};
    XML_EACH (child, element) {
        const char *text =
            xml_is(child, VOCABULARY_BPMN, "potentialOwner") ? role_text(reader, child) : NULL;
        LIST_EACH (const char, owner, split_owners(scratch, text ? text : "")) {
            const char *user = unwrap(scratch, owner, "user(");
            const char *group = unwrap(scratch, owner, "group(");
            list_append(scratch, user ? &users : &groups, user ? user : group ? group : owner);
        }
    }
    assignment->candidate_users = read_candidates(reader, element, "candidateUsers", users);
    assignment->candidate_groups = read_candidates(reader, element, "candidateGroups", groups);

    const char *assignee = read_text(reader, element, VOCABULARY_VENDOR, "assignee");
    const char *performer =
        role_text(reader, xml_child(element, VOCABULARY_BPMN, "humanPerformer"));
    if (assignee || performer) {
        assignment->assignee = reader_parse(reader, performer ? performer : assignee);
    }
}

static void read_rule(Reader *reader, const xmlNode *element, Assignment *assignment) {
    assignment->rule = read_choice(reader, element, "approvers", APPROVER_WORDS, 0);
    assignment->rule_value = read_condition(reader, element, VOCABULARY_BACKFLOW, "approverValue");
    assignment->rule_level = read_count(reader, element, "approverLevel", APPROVER_LEVEL_MAX, 1);
}

void read_copy_step(Reader *reader, const xmlNode *element, Node *step) {
    step->copy_to = read_expression(reader, element, VOCABULARY_BACKFLOW, "copyTo");
    const char *rule =
        xml_value(reader->scratch, xml_attribute(element, VOCABULARY_BACKFLOW, "approvers"));
    /* What stays unread is reported as having no effect. */
    if (xml_attribute(element, VOCABULARY_BACKFLOW, "copyTo") &&
        !string_equals(rule, "initiatorChoice")) {
        read_rule(reader, element, &step->assignment);
    }
}

static void read_approver_rule(Reader *reader, const xmlNode *element, Assignment *assignment) {
    read_rule(reader, element, assignment);
    assignment->on_nobody = read_choice(reader, element, "onNobody", ON_NOBODY_WORDS, 0);
    assignment->fallback = read_list(reader, element, "fallback");
    assignment->on_self = read_choice(reader, element, "onSelf", ON_SELF_WORDS, 0);
    assignment->on_repeat = read_choice(reader, element, "onRepeat", ON_REPEAT_WORDS, 0);
    assignment->on_duplicate = read_choice(reader, element, "onDuplicate", ON_DUPLICATE_WORDS, 0);
}

void read_user_task(Reader *reader, const xmlNode *element, Node *task) {
    if (task->name && (strstr(task->name, "${") || strstr(task->name, "#{"))) {
        task->name_expression = expression_parse(reader->arena, task->name);
    }
    read_named_people(reader, element, &task->assignment);
    read_approver_rule(reader, element, &task->assignment);
    read_reject_settings(reader, element, task);
    read_field_access(reader, element, &task->fields);
    task->fields.decides = read_text(reader, element, VOCABULARY_BACKFLOW, "decides");
    task->due_date = read_expression(reader, element, VOCABULARY_VENDOR, "dueDate");
    task->priority = read_expression(reader, element, VOCABULARY_VENDOR, "priority");
    task->category = read_expression(reader, element, VOCABULARY_VENDOR, "category");
    task->skip_condition = read_condition(reader, element, VOCABULARY_VENDOR, "skipExpression");
    task->time_limit = read_expression(reader, element, VOCABULARY_BACKFLOW, "timeLimit");
    task->counts_working_time =
        read_flag(reader, element, VOCABULARY_BACKFLOW, "workingTime", false);
    task->on_time_limit = read_choice(reader, element, "onTimeLimit", ON_TIME_LIMIT_WORDS, 0);
    task->disabled_actions = read_set(reader, element, "disable", ACTION_WORDS, 0);
    task->copy_to = read_expression(reader, element, VOCABULARY_BACKFLOW, "copyTo");
    task->passes_first_time =
        read_flag(reader, element, VOCABULARY_BACKFLOW, "passFirstTime", false);
}

static bool goes_to_initiator(const Node *task, GHashTable *initiator_variables) {
    const Assignment *assignment = &task->assignment;
    if (assignment->rule != APPROVERS_UNSET || !assignment->assignee) {
        return assignment->rule == APPROVERS_INITIATOR;
    }
    const char *variable = expression_lone_variable(assignment->assignee);
    return variable && g_hash_table_contains(initiator_variables, variable);
}

void find_initiator_tasks(Reader *reader) {
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    LIST_EACH (const Node, start, reader->process->scope.start_events) {
        if (start->initiator_variable) {
            g_hash_table_add(variables, (char *)start->initiator_variable);
        }
    }
    LIST_EACH (Node, node, reader->process->all_nodes) {
        node->assignment.is_initiator = goes_to_initiator(node, variables);
    }
    LIST_EACH (Node, task, reader->tasks_with_default_kinds) {
        if (task->assignment.is_initiator) {
            task->reject.kinds = task->reject.targets.count > 0 ? REJECT_LISTED : 0;
        }
    }
}
