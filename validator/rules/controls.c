/* Controls. validator/proof searches; this tells what it found, and what would mend it. */
#include "engine/definition/model/decisions.h"
#include "engine/definition/model/step_names.h"
#include "validator/proof/story.h"
#include "validator/rules/rules.h"

static const FindingType VIOLATED = {
    "control-violated",
    GRAVITY_FATAL,
    {"“{element}” can be broken. {story}", "管控规则“{element}”可能被违反。{story}"},
    {"Play this run in Try it, and change the model so that it cannot happen.",
     "请在试运行中重现这一过程，并修改模型，使其不再发生。"}};

static const FindingType UNDECIDED = {
    "control-undecided",
    GRAVITY_SUSPECT,
    {"“{element}” could not be proved, and no run that breaks it was found.",
     "无法证明管控规则“{element}”始终成立，也没有找到违反它的过程。"},
    {"The engine still enforces it. A proof needs conditions that compare fields with fixed values.",
     "引擎仍会强制执行它。如需证明，请让各条件只把字段与固定值作比较。"}};

static const FindingType WHEN_INVALID = {
    "expression-invalid",
    GRAVITY_FATAL,
    {"The condition of the control “{element}” cannot be read. {reason}",
     "管控规则“{element}”的条件无法解析。{reason}"},
    {"Write a condition, such as =amount > 50000.", "请填写条件，例如 =amount > 50000。"}};

static const FindingType FIELD_UNKNOWN = {
    "variable-unknown",
    GRAVITY_SUSPECT,
    {"The control “{element}” names “{variable}”, which is no field of this process.",
     "管控规则“{element}”引用了“{variable}”，但它不是本流程的字段。"},
    {"Check its spelling. A control on a field that stays empty protects nothing.",
     "请检查拼写。针对始终为空的字段的规则起不到任何作用。"}};

static Place place_of_control(const Control *control) {
    return (Place){control->id, control->name, control->line};
}

static bool check_when(Check *check, const Control *control) {
    const Error *fault = control->when ? expression_fault(control->when) : NULL;
    if (!fault && !(control->when && expression_is_plain_text(control->when))) {
        return true;
    }
    Json *params = json_new_object(check->arena);
    json_put_text(check->arena, params, "reason", fault ? fault->message : (Text){"", ""});
    report_at(check, &WHEN_INVALID, place_of_control(control), params);
    return false;
}

static bool is_named_by_a_step(Arena *arena, const Process *process, const char *variable) {
    LIST_EACH (const Node, node, process->all_nodes) {
        LIST_EACH (const Mapping, output, node->outputs) {
            if (string_equals(output->target, variable)) {
                return true;
            }
        }
        if (strings_contain(node->fields.writes.names, variable) ||
            strings_contain(node_result_names(arena, node), variable) ||
            string_equals(node->fields.decides, variable) ||
            (node->decision && strings_contain(node->decision->writes, variable))) {
            return true;
        }
    }
    return false;
}

/* With no forms, any variable may come with the request. */
static void check_fields(Check *check, const Control *control) {
    const Process *process = check->process;
    List names = control->when ? expression_variables(check->arena, control->when) : (List){0};
    list_append_all(check->arena, &names, control->covers);
    LIST_EACH (const char, name,
               process->record ? strings_without(check->arena, names, (List){0}) : (List){0}) {
        if (!record_find(process->record, name) && !record_type_of(process->record, name) &&
            !is_named_by_a_step(check->arena, process, name) &&
            !variable_is_set_by_engine(process, NULL, name)) {
            report_at(check, &FIELD_UNKNOWN, place_of_control(control),
                      params_to_json(check->arena, PARAMS("variable", name)));
        }
    }
}

static void report_violation(Check *check, const Control *control, const Proof *proof) {
    Arena *arena = check->arena;
    Json *params = json_new_object(arena);
    List story = story_of(arena, control, proof);
    json_put_text(arena, params, "story", story_in_brief(arena, story));
    Finding *finding = report_at(check, &VIOLATED, place_of_control(control), params);
    finding->trace = proof->trace;
    finding->run = proof->run;
    finding->story = story;
    finding->cures = cures_of(arena, control, proof);
}

/* A model with an error may not run as it is drawn, so nothing is claimed of it. */
static bool can_be_played(const Check *check) {
    LIST_EACH (const Finding, finding, check->findings->items) {
        bool is_own = !finding->process || finding->process == check->process;
        if (is_own && finding->severity == SEVERITY_ERROR) {
            return false;
        }
    }
    return true;
}

void check_controls(Check *check) {
    List controls = check->process->controls;
    if (!controls.count) {
        return;
    }
    LIST_EACH (const Control, control, controls) {
        if (check_when(check, control)) {
            check_fields(check, control);
        }
    }
    Arena *scratch = arena_new();
    bool is_playable = can_be_played(check);
    Ground *ground = is_playable && check->verdict == VERDICT_SOUND
                         ? ground_new(check->arena, scratch, check->process, &check->called)
                         : NULL;
    LIST_EACH (const Control, control, controls) {
        Proof proof =
            ground ? control_prove(ground, control) : (Proof){.verdict = CONTROL_UNDECIDED};
        if (proof.verdict == CONTROL_VIOLATED) {
            report_violation(check, control, &proof);
        } else if (proof.verdict == CONTROL_UNDECIDED && is_playable) {
            report_at(check, &UNDECIDED, place_of_control(control), NULL);
        }
        list_append(check->arena, &check->control_verdicts, control_verdict_name(proof.verdict));
    }
    arena_free(scratch);
}
