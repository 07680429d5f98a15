/* A model must not show, in some other shape, what it hides. */
#include <string.h>

#include "engine/definition/form/form.h"
#include "engine/definition/form/paths.h"
#include "engine/sight/derivation.h"
#include "validator/analysis/audience.h"
#include "validator/analysis/form_reads.h"
#include "validator/rules/rules.h"

static const FindingType IN_SETTING = {
    "hidden-value-shown",
    GRAVITY_SUSPECT,
    {"The {what} of “{element}” is made from “{name}”, which is hidden at “{step}”.",
     "“{element}”的{what}用到了“{name}”，但它在“{step}”是隐藏的。"},
    {"Make it from something that everybody in the request may see.",
     "请改用所有参与者都能看到的内容。"}};

static const FindingType IN_FORM = {
    "hidden-value-shown",
    GRAVITY_SUSPECT,
    {"In the form of “{element}”, “{part}” reads “{name}”, which is hidden there.",
     "在“{element}”的表单中，“{part}”用到了“{name}”，但它在该节点是隐藏的。"},
    {"Hide that part too, or give this step a form without it.",
     "请把这一项也设为隐藏，或为该节点使用不含它的表单。"}};

static const FindingType IN_EDITABLE = {
    "hidden-value-shown",
    GRAVITY_UNSAFE,
    {"At “{element}”, “{name}” is editable, and so shown, but it is made from a value that is hidden there.",
     "在“{element}”，“{name}”可编辑，因此会显示出来，但它是由该节点隐藏的值得出的。"},
    {"Add it to bf:hidden, or remove it from bf:writes.",
     "请把它加入 bf:hidden，或从 bf:writes 中删除。"}};

static const FindingType THROUGH_CALL = {
    "hidden-value-shown",
    GRAVITY_UNSAFE,
    {"“{element}” passes on a value that is hidden at “{step}”, and “{other}” shows it to the same people as “{name}”.",
     "“{element}”传递了在“{step}”隐藏的值，而“{other}”会以“{name}”的名义把它显示给同一批人。"},
    {"Hide “{name}” at “{other}” too, or do not pass it.",
     "请在“{other}”同样隐藏“{name}”，或不要传递它。"}};

static const FindingType IN_LEDGER = {
    "hidden-value-shown",
    GRAVITY_SUSPECT,
    {"The draw from “{ledger}” is made from “{name}”, which is hidden from the applicant, who can read their own account.",
     "从“{ledger}”扣减的数额用到了对申请人隐藏的“{name}”，而申请人可以查看自己的账户。"},
    {"Draw from an account that is not the applicant's, or show them the value.",
     "请改从其他账户扣减，或向申请人显示该值。"}};

/* Steps with the same people and the same hidden values count once. */
typedef struct Viewer {
    const Node *step;
    List audience;
    List withheld; /* what it hides, and all that is made from that */
} Viewer;

typedef struct Viewers {
    List derivations;
    List all;
    List hiding;
    GHashTable *by_step;
    GHashTable *by_withheld_name; /* the first of each */
} Viewers;

static bool is_step(const Node *node) {
    return node->kind == NODE_USER_TASK ||
           (node->kind == NODE_START_EVENT && node == node->scope->process->scope.start);
}

static List with_derived(Arena *arena, const Viewers *viewers, List names) {
    names = list_copy(arena, names);
    while (names.count && derivations_follow(arena, viewers->derivations, &names, &names)) {
    }
    return names;
}

static Viewer *add_viewer(Arena *arena, Viewers *viewers, const Node *step, List audience) {
    Viewer *viewer = ARENA_NEW(arena, Viewer);
    *viewer = (Viewer){step, audience, with_derived(arena, viewers, step->fields.hidden)};
    list_append(arena, &viewers->all, viewer);
    if (viewer->withheld.count) {
        list_append(arena, &viewers->hiding, viewer);
    }
    LIST_EACH (char, name, viewer->withheld) {
        if (!g_hash_table_contains(viewers->by_withheld_name, name)) {
            g_hash_table_insert(viewers->by_withheld_name, name, viewer);
        }
    }
    return viewer;
}

/* `known` keeps those of each process. */
static const Viewers *viewers_of(Arena *arena, GHashTable *known, const Process *process) {
    Viewers *viewers = g_hash_table_lookup(known, process);
    if (viewers) {
        return viewers;
    }
    viewers = ARENA_NEW(arena, Viewers);
    *viewers = (Viewers){.derivations = process_derivations(arena, process),
                         .by_step = arena_pointer_map(arena),
                         .by_withheld_name = arena_string_map(arena)};
    g_hash_table_insert(known, (Process *)process, viewers);
    GHashTable *alike = arena_string_map(arena);
    LIST_EACH (Node, step, process->all_nodes) {
        if (is_step(step)) {
            List audience = step_audience(arena, step);
            char *key = arena_printf(arena, "%s\n%s", strings_join(arena, audience, ","),
                                     strings_join(arena, step->fields.hidden, ","));
            Viewer *viewer = g_hash_table_lookup(alike, key);
            viewer = viewer ? viewer : add_viewer(arena, viewers, step, audience);
            g_hash_table_insert(alike, key, viewer);
            g_hash_table_insert(viewers->by_step, step, viewer);
        }
    }
    return viewers;
}

/* All who take part read these, whichever step they belong to. */
static void check_settings(Check *check, const Viewers *viewers, const Node *node) {
    const struct {
        const Expression *expression;
        Text what;
    } settings[] = {
        {node->name_expression, {"name", "名称"}},
        {node->category, {"category", "分类"}},
        {node->call.business_key, {"business key", "业务键"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        LIST_EACH (const char, name, expression_sources(check->arena, settings[i].expression)) {
            const Viewer *viewer = g_hash_table_lookup(viewers->by_withheld_name, name);
            if (viewer) {
                Json *params = params_to_json(
                    check->arena, PARAMS("name", name, "step", node_label(viewer->step)));
                json_put_text(check->arena, params, "what", settings[i].what);
                report_at(check, &IN_SETTING, place_of_node(node), params);
            }
        }
    }
}

/* Rules that read a hidden column, and checks on the whole form. A formula is hidden with what it
 * reads. */
static void check_rules(Check *check, const Node *step, List withheld, List reported) {
    LIST_EACH (const FormRule, rule, step->fields.form->expressions) {
        const FormField *field = rule->field;
        if (rule == field->rules[RULE_FORMULA] || rule == field->rules[RULE_DEFAULT] ||
            (field->name && paths_cover(withheld, field->name))) {
            continue;
        }
        const char *part = rule->message ? rule->message : field->label ? field->label : field->id;
        LIST_EACH (const char, name, rule->reads) {
            if (paths_overlap(withheld, name) && !paths_cover(reported, name)) {
                list_append(check->arena, &reported, name);
                report_node(check, &IN_FORM, step, PARAMS("part", part, "name", name));
            }
        }
    }
}

static void check_step(Check *check, GHashTable *reads_by_form, const Node *step, List withheld) {
    const Form *form = step->fields.form;
    if (form && !g_hash_table_contains(reads_by_form, form)) {
        List *reads = ARENA_NEW(check->arena, List);
        *reads = form_reads(check->arena, form);
        g_hash_table_insert(reads_by_form, (Form *)form, reads);
    }
    const List *reads = form ? g_hash_table_lookup(reads_by_form, form) : &(List){0};
    List reported = {0};
    LIST_EACH (const FormRead, read, *reads) {
        bool is_drawn = !read->owner || step_may_see(step, read->owner);
        if (is_drawn && strings_contain(withheld, read->name) &&
            !strings_contain(reported, read->name)) {
            list_append(check->arena, &reported, read->name);
            report_node(check, &IN_FORM, step, PARAMS("part", read->part, "name", read->name));
        }
    }
    if (form) {
        check_rules(check, step, withheld, reported);
    }
    LIST_EACH (const char, name, form || step->fields.writes.is_set ? withheld : (List){0}) {
        if (step_may_write(step, name)) {
            report_node(check, &IN_EDITABLE, step, PARAMS("name", name));
        }
    }
}

/* One direction of a call. */
typedef struct Passage {
    const Viewers *from;
    const Viewers *to;
    List derivations;
    bool passes_all;
} Passage;

static void check_passage(Check *check, const Node *call, Passage passage) {
    Arena *arena = check->arena;
    LIST_EACH (const Viewer, hider, passage.from->hiding) {
        List passed = passage.passes_all ? list_copy(arena, hider->withheld) : (List){0};
        derivations_follow(arena, passage.derivations, &hider->withheld, &passed);
        passed = strings_without(arena, passed,
                                 strings_split(arena, BUSINESS_KEY_NAME " " TITLE_NAME, " "));
        LIST_EACH (const Viewer, other, passed.count ? passage.to->all : (List){0}) {
            /* A called process is started by its caller, and nobody sees its start. */
            bool is_seen = other->step->kind == NODE_USER_TASK ||
                           other->step->scope->process == check->process;
            const char *name = is_seen && audiences_meet(hider->audience, other->audience)
                                   ? list_first(strings_without(arena, passed, other->withheld))
                                   : NULL;
            if (name) {
                report_node(check, &THROUGH_CALL, call,
                            PARAMS("step", node_label(hider->step), "other",
                                   node_label(other->step), "name", name));
                return;
            }
        }
    }
}

static void check_mappings(Check *check, GHashTable *known, const Node *call) {
    Arena *arena = check->arena;
    const Expression *key = call->call.process_key;
    const Process *called = key && expression_is_plain_text(key)
                                ? check->called.find(check->called.context, expression_source(key))
                                : NULL;
    if (!called) {
        return;
    }
    const Viewers *outer = viewers_of(arena, known, check->process);
    const Viewers *inner = viewers_of(arena, known, called);
    check_passage(check, call,
                  (Passage){outer, inner, call_input_derivations(arena, call),
                            call->call.inherits_variables});
    check_passage(check, call,
                  (Passage){inner, outer, call_output_derivations(arena, call),
                            call->call.returns_variables});
}

static bool is_applicants(const Draw *draw, const Node *start) {
    const char *account = draw->account ? expression_source(draw->account) : "";
    return strstr(account, "applicant().id") ||
           (start->initiator_variable && strstr(account, start->initiator_variable));
}

static void check_own_accounts(Check *check, const Viewer *applicant) {
    LIST_EACH (const Draw, draw, check->process->draws) {
        LIST_EACH (const char, name,
                   is_applicants(draw, applicant->step)
                       ? expression_sources(check->arena, draw->amount)
                       : (List){0}) {
            if (source_is_among(name, applicant->withheld)) {
                report_node(check, &IN_LEDGER, applicant->step,
                            PARAMS("ledger", draw->ledger, "name", name));
            }
        }
    }
}

void check_hidden_values(Check *check) {
    GHashTable *known = arena_pointer_map(check->arena);
    GHashTable *reads_by_form = arena_pointer_map(check->arena);
    const Viewers *viewers = viewers_of(check->arena, known, check->process);
    LIST_EACH (const Node, node, check->process->all_nodes) {
        const Viewer *viewer = g_hash_table_lookup(viewers->by_step, node);
        check_settings(check, viewers, node);
        if (viewer && viewer->withheld.count) {
            check_step(check, reads_by_form, node, viewer->withheld);
        }
        if (viewer && viewer->withheld.count && node->kind == NODE_START_EVENT) {
            check_own_accounts(check, &(Viewer){node, .withheld = viewer->withheld});
        }
        if (node->kind == NODE_CALL_ACTIVITY) {
            check_mappings(check, known, node);
        }
    }
}
