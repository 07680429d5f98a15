#include "validator/proof/story.h"

#include <string.h>

#include "engine/definition/form/paths.h"

static const Text PASSINGS[PASSING_COUNT] = {
    [BY_PERSON] = {"“{step}” approves.", "“{step}”同意。"},
    [BY_TIME_LIMIT] = {"Time runs out at “{step}”, which passes by itself.",
                       "“{step}”超时，自动通过。"},
    [BY_INITIATOR] = {"The initiator approves “{step}” themselves.", "发起人自己审批了“{step}”。"},
    [BY_SELF] = {"“{step}” passes by itself, since its approver is the initiator.",
                 "“{step}”的审批人就是发起人，因此自动通过。"},
    [BY_REPEAT] = {"“{step}” passes by itself, since its approver has approved an earlier step.",
                   "“{step}”的审批人已审批过前面的节点，因此自动通过。"},
    [BY_NOBODY] = {"“{step}” finds nobody to ask, and passes.", "“{step}”找不到审批人，自动通过。"},
    [BY_SKIP] = {"“{step}” is skipped.", "“{step}”被跳过。"},
    [BY_VOTES] = {"The vote at “{step}” passes.", "“{step}”表决通过。"},
    [BY_CARRY] = {"The earlier approval at “{step}” is carried over, and nobody there is asked.",
                  "“{step}”沿用之前的审批，没有再次询问审批人。"},
};

static Text wording_of_finish(const Deed *deed) {
    const Node *node = deed->node;
    bool writes = deed->entries.count > 0;
    if (node->kind == NODE_START_EVENT ? !node->scope->owner : node->assignment.is_initiator) {
        return writes ? (Text){"The initiator sets {values} at “{step}”, and submits.",
                               "发起人在“{step}”填入{values}，并提交。"}
                      : (Text){"The initiator submits “{step}”.", "发起人提交“{step}”。"};
    }
    if (deed->passing == BY_VOTES && writes) {
        return (Text){
            "One signer of “{step}” approves. The next sets {values}, takes that approval back and says no, and the step passes.",
            "“{step}”的一位会签人同意。下一位填入{values}，拿回审批后表示反对，该节点仍然通过。"};
    }
    if (node->kind == NODE_USER_TASK) {
        return writes ? (Text){"“{step}” sets {values}, and approves.",
                               "“{step}”填入{values}，并同意。"}
                      : PASSINGS[deed->passing];
    }
    if (writes) {
        return (Text){"“{step}” brings {values}.", "“{step}”带回{values}。"};
    }
    return node->trigger.kind == TRIGGER_TIMER
               ? (Text){"The time for “{step}” comes.", "“{step}”的时间到了。"}
           : node_is_activity(node) ? (Text){"“{step}” is done.", "“{step}”完成。"}
                                    : (Text){"“{step}” happens.", "发生了“{step}”。"};
}

static Text wording_of(const Deed *deed) {
    switch (deed->kind) {
    case DEED_START:
        return deed->entries.count
                   ? (Text){"A request is made with {values}.", "发起申请，{values}。"}
                   : (Text){"A request is made.", "发起申请。"};
    case DEED_REJECT:
        return deed->target->kind == NODE_START_EVENT
                   ? (Text){"“{step}” returns it to the initiator.", "“{step}”驳回给发起人。"}
                   : (Text){"“{step}” returns it to “{target}”.", "“{step}”驳回到“{target}”。"};
    case DEED_TAKE_BACK:
        return (Text){"“{step}” takes the approval back.", "“{step}”拿回审批。"};
    case DEED_RECALL:
        return (Text){"The initiator recalls it.", "发起人撤回申请。"};
    default:
        return wording_of_finish(deed);
    }
}

static const char *label_of(const Process *process, const char *path) {
    const RecordField *field = record_find(process->record, path);
    return field && field->definition->label ? field->definition->label : path;
}

/* 50,001 */
static const char *grouped(Arena *arena, const char *number) {
    GString *text = g_string_assign(arena_string_buffer(arena), number);
    gssize first = *number == '-';
    for (gssize at = (gssize)strcspn(number, ".eE") - 3; at > first; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return text->str;
}

static Text value_in_words(Arena *arena, const Entry *entry) {
    const Json *value = entry->computed ? entry->computed : entry->value;
    const FormRule *options =
        entry->cut->field ? entry->cut->field->definition->rules[RULE_OPTIONS] : NULL;
    JSON_EACH (option, options ? options->fixed : NULL) {
        bool is_it = json_equals(json_get(option, "value"), entry->value) &&
                     json_get_string(option, "label");
        value = is_it ? json_get(option, "label") : value;
    }
    const char *text = json_is_number(value) ? grouped(arena, json_number_text(value))
                       : json_string(value)  ? arena_printf(arena, "“%s”", json_string(value))
                                             : NULL;
    return text                    ? (Text){text, text}
           : json_is_null(value)   ? (Text){"empty", "空"}
           : cJSON_IsTrue(value)   ? (Text){"yes", "是"}
           : cJSON_IsBool(value)   ? (Text){"no", "否"}
           : entry->voids_approval ? (Text){"something else", "其他内容"}
                                   : (Text){"some entry", "某些内容"};
}

static Text values_in_words(Arena *arena, const Deed *deed) {
    List english = {0};
    List chinese = {0};
    LIST_EACH (const Entry, entry, deed->entries) {
        const Process *process = deed->node->scope->process;
        const char *label =
            label_of(process, entry->cut->field ? entry->cut->name : entry->cut->variable);
        label = string_equals(label, entry->cut->variable) && !entry->cut->field ? entry->cut->name
                                                                                 : label;
        Text value = value_in_words(arena, entry);
        list_append(arena, &english, arena_printf(arena, "%s = %s", label, value.english));
        list_append(arena, &chinese, arena_printf(arena, "%s = %s", label, value.chinese));
    }
    return (Text){strings_join(arena, english, ", "), strings_join(arena, chinese, "、")};
}

static Sentence *sentence_new(Arena *arena, const Node *node, Text text, bool is_of_note) {
    Sentence *sentence = ARENA_NEW(arena, Sentence);
    *sentence = (Sentence){node ? node->id : NULL, text, is_of_note};
    return sentence;
}

static Sentence *ending(Arena *arena, const Control *control, const char *lack) {
    bool is_about_people = string_equals(lack, "same-person");
    List labels = {0};
    LIST_EACH (const Node, step, is_about_people ? control->different : control->approved_by) {
        list_append(arena, &labels, node_label(step));
    }
    Json *params =
        params_to_json(arena, PARAMS("steps", strings_join(arena, labels, " / "), "before",
                                     control->before ? node_label(control->before) : NULL));
    Text moment = control->before ? (Text){"“{before}” is reached", "到达“{before}”"}
                                  : (Text){"The request completes", "申请完成"};
    json_put_text(arena, params, "moment", text_fill(arena, moment, params));
    Text text = is_about_people ? (Text){"{moment}, though one person approved two of “{steps}”.",
                                         "{moment}时，“{steps}”中有两个节点由同一人审批。"}
                : string_equals(lack, "changed")
                    ? (Text){"{moment} with values that “{steps}” did not approve.",
                             "{moment}时，数据已不是“{steps}”审批过的。"}
                    : (Text){"{moment} with no approval from “{steps}”.",
                             "{moment}时，没有“{steps}”的审批。"};
    return sentence_new(arena, control->before, text_fill(arena, text, params), true);
}

List story_of(Arena *arena, const Control *control, const Proof *proof) {
    List story = {0};
    LIST_EACH (const Deed, deed, proof->deeds) {
        Json *params =
            params_to_json(arena, PARAMS("step", node_label(deed->node), "target",
                                         deed->target ? node_label(deed->target) : NULL));
        json_put_text(arena, params, "values", values_in_words(arena, deed));
        bool is_of_note = deed->kind != DEED_FINISH || deed->entries.count || deed->node->host ||
                          control_names_step(control, deed->node);
        list_append(arena, &story,
                    sentence_new(arena, deed->node, text_fill(arena, wording_of(deed), params),
                                 is_of_note));
    }
    list_append(arena, &story, ending(arena, control, proof->lack));
    return story;
}

Text story_in_brief(Arena *arena, List story) {
    List english = {0};
    List chinese = {0};
    LIST_EACH (const Sentence, sentence, story) {
        if (sentence->is_of_note) {
            list_append(arena, &english, sentence->text.english);
            list_append(arena, &chinese, sentence->text.chinese);
        }
    }
    return (Text){strings_join(arena, english, " "), strings_join(arena, chinese, "")};
}

static Cure *cure_new(Arena *arena, Cure cure, const Node *step, const char *path) {
    Json *params =
        params_to_json(arena, PARAMS("step", node_label(step), "field",
                                     path ? label_of(step->scope->process, path) : NULL));
    Cure *made = ARENA_NEW(arena, Cure);
    *made = (Cure){text_fill(arena, cure.title, params), cure.attribute, cure.value, step->id};
    return made;
}

static const char *list_with(Arena *arena, List names, const char *name) {
    List all = list_copy(arena, names);
    strings_add_once(arena, &all, name);
    return strings_join(arena, all, " ");
}

Cure *cure_read_only(Arena *arena, const Node *step, const char *path) {
    Cure cure = {.title = {"Make “{field}” read-only at “{step}”", "在“{step}”把“{field}”设为只读"},
                 .attribute = "readonly",
                 .value = list_with(arena, step->fields.readonly, path)};
    return cure_new(arena, cure, step, path);
}

static const Cure STOP_PASSING[PASSING_COUNT] = {
    [BY_TIME_LIMIT] = {{"Only remind when time runs out at “{step}”", "“{step}”超时后只提醒"},
                       "onTimeLimit",
                       "remind",
                       NULL},
    [BY_INITIATOR] = {{"Leave the initiator out at “{step}”", "“{step}”不由发起人审批"},
                      "onSelf",
                      "leaveOut",
                      NULL},
    [BY_SELF] = {{"Ask somebody else when “{step}” is the initiator",
                  "“{step}”的审批人是发起人时改由他人审批"},
                 "onSelf",
                 "leaveOut",
                 NULL},
    [BY_REPEAT] = {{"Always ask at “{step}”", "“{step}”始终询问审批人"}, "onRepeat", "ask", NULL},
    [BY_NOBODY] = {{"Ask an administrator when “{step}” finds nobody",
                    "“{step}”找不到审批人时交给管理员"},
                   "onNobody",
                   "admin",
                   NULL},
};

static void add_read_only_cures(Arena *arena, const Control *control, const Deed *deed,
                                List *cures) {
    const Process *process = deed->node->scope->process;
    LIST_EACH (const Entry, entry, deed->entries) {
        bool is_guarded = paths_overlap(control->covers, entry->cut->name);
        const char *name = entry->cut->field ? entry->cut->name : entry->cut->variable;
        LIST_EACH (const char, path, is_guarded ? field_sources(arena, process, name) : (List){0}) {
            if (!record_computes(process->record, path) &&
                step_may_change(arena, deed->node, path)) {
                list_append(arena, cures, cure_read_only(arena, deed->node, path));
            }
        }
    }
}

static Cure *cure_watch(Arena *arena, const Control *control, const Node *step) {
    List watched = list_copy(arena, step->reject.recheck.names);
    LIST_EACH (const char, path, control->covers) {
        strings_add_once(arena, &watched, path_variable(arena, path));
    }
    Cure cure = {.title = {"Ask “{step}” again when what it approved changes",
                           "所审批的数据变化时重新询问“{step}”"},
                 .attribute = "recheck",
                 .value = strings_join(arena, watched, " ")};
    return cure_new(arena, cure, step, NULL);
}

List cures_of(Arena *arena, const Control *control, const Proof *proof) {
    List cures = {0};
    LIST_EACH (const Deed, deed, proof->deeds) {
        const Node *step = deed->node;
        if (deed->kind != DEED_FINISH || step->kind != NODE_USER_TASK ||
            step->assignment.is_initiator) {
            continue;
        }
        if (STOP_PASSING[deed->passing].attribute) {
            list_append(arena, &cures, cure_new(arena, STOP_PASSING[deed->passing], step, NULL));
        } else if (deed->passing == BY_CARRY) {
            list_append(arena, &cures, cure_watch(arena, control, step));
        } else {
            add_read_only_cures(arena, control, deed, &cures);
        }
    }
    return cures;
}
