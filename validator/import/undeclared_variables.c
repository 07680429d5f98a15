#include "engine/definition/form/form.h"
#include "engine/definition/model/decisions.h"
#include "validator/analysis/expression_uses.h"
#include "validator/analysis/providers.h"
#include "validator/import/translation.h"

static const FindingType UNDECLARED = {
    "import-form",
    GRAVITY_NEEDS_PERSON,
    {"“{element}” reads variables that none of its forms has: {names}. As before, any step may send them.",
     "“{element}”读取了表单中没有的变量：{names}。与原先一样，任何节点都可以提交它们。"},
    {"Add each to the form of the step where it is decided, or have your application send it.",
     "请把它们加入相应节点的表单，或由您的系统提交。"}};

static List undeclared_variables(Translation *translation, const Process *process) {
    Arena *arena = translation->document_arena;
    List read = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        LIST_EACH (const ExpressionUse, use, expression_uses(arena, node)) {
            list_append_all(arena, &read, expression_use_variables(arena, use));
        }
        list_append_all(arena, &read, node->decision ? node->decision->decision->reads : (List){0});
    }
    List provided = providers_of(arena, process).names;
    list_append_all(arena, &provided, translation->listener_variables);
    return strings_without(arena, read, provided);
}

/* There a form did not limit what a step could send. Here it does, so what the process needs
 * beyond its forms is allowed by name. */
void allow_undeclared_variables(Translation *translation, const Process *process) {
    Arena *arena = translation->document_arena;
    List undeclared = translation->steps_with_forms.count > 0
                          ? undeclared_variables(translation, process)
                          : (List){0};
    if (undeclared.count == 0) {
        return;
    }
    LIST_EACH (xmlNode, element, translation->steps_with_forms) {
        const Node *step = process_find_node(process, get_plain(translation, element, "id"));
        List writes = list_copy(arena, undeclared);
        LIST_EACH (const FormField, field,
                   step && step->fields.form ? step->fields.form->fields : (List){0}) {
            if (step_may_write(step, field->variable)) {
                list_append(arena, &writes, field->variable);
            }
        }
        put_setting(element, "writes", strings_join(arena, writes, " "));
    }
    translation_report(translation, &UNDECLARED, translation->process,
                       PARAMS("names", strings_join(arena, undeclared, ", ")));
}

/* A step with no form may set anything, and so has its buttons. They must outlast the form that the
 * report asks for. */
void keep_decisions(Translation *translation, const Process *process) {
    LIST_EACH (const Node, step, process->all_nodes) {
        const DrawnDecision *decision = step->kind == NODE_USER_TASK && node_takes_free_input(step)
                                            ? step_drawn_decision(translation->document_arena, step)
                                            : NULL;
        xmlNode *element =
            decision ? g_hash_table_lookup(translation->elements_by_id, step->id) : NULL;
        if (element) {
            put_setting(element, "decides", decision->variable);
        }
    }
}
