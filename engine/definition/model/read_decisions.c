/* The DMN files that a process carries, and the steps that use their decisions. */
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/reading.h"

static const FaultType FILE_INVALID = {
    "decision-invalid",
    true,
    {"A DMN file in “{subject}” cannot be read. {english}",
     "“{subject}”中的一个 DMN 文件无法解析。{chinese}"},
    {"Correct the file, or remove it. A line number counts from the file's own start.",
     "请修正或删除该文件。行号从该文件自身的开头算起。"}};
static const FaultType TOO_MANY = {
    "decision-invalid",
    true,
    {"“{subject}” has more than 200 decisions.", "“{subject}”中的决策超过了 200 个。"},
    {"Remove those that it does not use.", "请删除用不到的决策。"}};
static const FaultType TOO_MANY_USES = {
    "decision-invalid",
    true,
    {"“{subject}” is past the limit of 200 steps that use a decision.",
     "“{subject}”超出了上限：最多 200 个节点可以使用决策。"},
    {"Move some steps into a called process.", "请把部分节点移到被调用的流程中。"}};
static const FaultType ID_REPEATED = {"id-duplicate",
                                      true,
                                      {"“{subject}” has two decisions with the id “{id}”.",
                                       "“{subject}”中有两个决策的 id 都是“{id}”。"},
                                      {"Give one of them another id.", "请修改其中一个的 id。"}};
static const FaultType UNKNOWN = {
    "decision-unknown",
    true,
    {"“{subject}” uses the decision table “{id}”, which the process does not have.",
     "“{subject}”使用了决策表“{id}”，但流程中没有这张表。"},
    {"Choose one of the process's tables.", "请选择流程中已有的决策表。"}};

static const char *const SHAPE_WORDS[] = {"", "entry", "row", "entries", "rows", NULL};
static const char *const NO_RULE_WORDS[] = {"", "fail", "empty", "keep", NULL};

static void add_once(Arena *arena, List *list, List more, GHashTable *seen) {
    LIST_EACH (void, item, more) {
        if (g_hash_table_add(seen, item)) {
            list_append(arena, list, item);
        }
    }
}

/* The file's order puts what it requires among the `earlier` ones. */
static void find_needs(Reader *reader, ModelDecision *decision, List earlier) {
    g_autoptr(GHashTable) needed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) read = g_hash_table_new(g_str_hash, g_str_equal);
    const DmnElement *element = decision->element;
    LIST_EACH (const ModelDecision, other, earlier) {
        if (list_contains(element->requirements, other->element)) {
            add_once(reader->arena, &decision->needs, other->needs, needed);
            add_once(reader->arena, &decision->reads, other->reads, read);
            add_once(reader->arena, &decision->juel, other->juel, needed);
        }
    }
    LIST_EACH (const DmnElement, required, decision->needs) {
        g_hash_table_add(read, (void *)required->variable);
        LIST_EACH (const DmnColumn, output,
                   required->table ? required->table->outputs : (List){0}) {
            if (dmn_shares_output(decision->file, output)) {
                g_hash_table_add(read, (void *)output->name);
            }
        }
    }
    list_append(reader->arena, &decision->needs, element);
    LIST_EACH (const Expression, expression,
               element->fault ? (List){0} : decision_expressions(reader->scratch, element, true)) {
        add_once(reader->arena, &decision->reads, expression_variables(reader->arena, expression),
                 read);
        if (!expression_is_feel(expression)) {
            list_append(reader->arena, &decision->juel, expression);
        }
    }
}

static const ModelDecision *find_decision(const Process *process, const char *id) {
    LIST_EACH (const ModelDecision, decision, process->decisions) {
        if (string_equals(decision->element->id, id)) {
            return decision;
        }
    }
    return NULL;
}

static void add_decisions(Reader *reader, const xmlNode *holder, const DmnFile *file) {
    Process *process = reader->process;
    if (process->decisions.count + file->decisions.count > PROCESS_DECISIONS_MAX) {
        reader_fault(reader, holder, &TOO_MANY, NULL);
        return;
    }
    LIST_EACH (const DmnElement, element, file->decisions) {
        if (find_decision(process, element->id)) {
            reader_fault(reader, holder, &ID_REPEATED, PARAMS("id", element->id));
        }
        ModelDecision *decision = ARENA_NEW(reader->arena, ModelDecision);
        *decision = (ModelDecision){.file = file, .element = element};
        find_needs(reader, decision, process->decisions);
        list_append(reader->arena, &process->decisions, decision);
    }
}

bool read_decisions(Reader *reader, const xmlNode *element) {
    LIST_EACH (const xmlNode, holder,
               read_extensions(reader, element, VOCABULARY_BACKFLOW, "decisions")) {
        Error error = {.arena = reader->scratch};
        const char *text = xml_text(reader->scratch, holder);
        const DmnFile *file = dmn_read_text(reader->arena, text ? text : "", &error);
        if (file) {
            add_decisions(reader, holder, file);
        } else if (error.type->kind == ERROR_UNAVAILABLE) {
            /* A want of memory is no fault of the model. */
            error_copy(reader->error, &error);
            return false;
        } else {
            reader_fault(
                reader, holder, &FILE_INVALID,
                PARAMS("english", error.message.english, "chinese", error.message.chinese));
        }
    }
    return true;
}

static void refuse_setting(Reader *reader, const xmlNode *element, const char *name,
                           const char *allowed) {
    reader_invalid(reader, xml_attribute(element, VOCABULARY_BACKFLOW, name), allowed);
}

static void read_approver_column(Reader *reader, const xmlNode *element, Node *task,
                                 DecisionUse *use, List outputs) {
    Assignment *assignment = &task->assignment;
    assignment->rule = assignment->rule ? assignment->rule : APPROVERS_PEOPLE;
    if (assignment->rule != APPROVERS_PEOPLE && assignment->rule != APPROVERS_GROUP) {
        refuse_setting(reader, element, "approvers", "people, group");
    }
    const char *name = read_text(reader, element, VOCABULARY_BACKFLOW, "decisionOutput");
    for (size_t i = 0; i < outputs.count; i++) {
        use->output = string_equals(outputs.items[i], name) ? i : use->output;
    }
    if (name && !strings_contain(outputs, name)) {
        refuse_setting(reader, element, "decisionOutput",
                       strings_join(reader->scratch, outputs, ", "));
    }
}

static void read_result(Reader *reader, const xmlNode *element, DecisionUse *use, List outputs) {
    use->result = read_text(reader, element, VOCABULARY_BACKFLOW, "result");
    use->on_no_rule = read_choice(reader, element, "onNoRule", NO_RULE_WORDS, ON_NO_RULE_UNSET);
    use->writes = use->result ? list_of_one(reader->arena, use->result) : outputs;
    if (use->result) {
        use->shape = read_choice(reader, element, "resultAs", SHAPE_WORDS, RESULT_VALUE);
    }
    if (outputs.count > 1 && (use->shape == RESULT_ENTRY || use->shape == RESULT_ENTRIES)) {
        refuse_setting(reader, element, "resultAs", "row, rows");
    }
}

/* Gives how many steps now use any of the process's decisions. */
static int count_use(const Process *process, const ModelDecision *used) {
    int count = 0;
    LIST_EACH (ModelDecision, decision, process->decisions) {
        decision->use_count += decision == used;
        count += decision->use_count;
    }
    return count;
}

bool read_decision_use(Reader *reader, const xmlNode *element, Node *task) {
    const char *id = read_text(reader, element, VOCABULARY_BACKFLOW, "decision");
    const ModelDecision *decision = id ? find_decision(reader->process, id) : NULL;
    if (!decision) {
        if (id) {
            reader_fault(reader, element, &UNKNOWN, PARAMS("id", id));
        }
        return id != NULL;
    }
    if (count_use(reader->process, decision) > PROCESS_DECISIONS_MAX) {
        reader_fault(reader, element, &TOO_MANY_USES, NULL);
        return true;
    }
    DecisionUse *use = ARENA_NEW(reader->arena, DecisionUse);
    use->decision = decision;
    task->decision = use;
    List outputs = decision_output_names(reader->arena, decision->element);
    if (task->kind == NODE_USER_TASK) {
        read_approver_column(reader, element, task, use, outputs);
    } else {
        read_result(reader, element, use, outputs);
    }
    return true;
}
