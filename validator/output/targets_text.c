#include "engine/analysis/outlook/outlook.h"
#include "validator/findings.h"
#include "validator/output/text.h"

static const struct {
    Text word; /* of one width on the screen */
    const char *style;
} AVAILABILITIES[] = {
    [OFFERED_NEVER] = {{"never     ", "从不  "}, STYLE_FAINT},
    [OFFERED_SOMETIMES] = {{"sometimes ", "有时  "}, STYLE_YELLOW},
    [OFFERED_ALWAYS] = {{"always    ", "总是  "}, STYLE_GREEN},
};

static const char *kinds_text(Arena *arena, unsigned kinds) {
    List names = {0};
    for (unsigned kind = REJECT_PREVIOUS; kind <= REJECT_LISTED; kind <<= 1) {
        if (kinds & kind) {
            list_append(arena, &names, reject_kind_name(kind));
        }
    }
    return names.count > 0 ? arena_printf(arena, " (%s)", strings_join(arena, names, ", ")) : "";
}

static void write_prospect(TextOutput *output, const Node *task, const Prospect *prospect) {
    text_write(output, NULL, "    ");
    text_write_words(output, AVAILABILITIES[prospect->offered].style,
                     AVAILABILITIES[prospect->offered].word);
    text_write(output, NULL, text_in_brief(output->arena, node_label(prospect->target)));
    text_write(output, STYLE_CYAN,
               kinds_text(output->arena, prospect->possible_kinds & task->reject.kinds));
    if (prospect->offered != OFFERED_ALWAYS && prospect->obstacle != OBSTACLE_NONE) {
        text_write(output, NULL, ": ");
        text_write_words(output, STYLE_FAINT,
                         obstacle_text(output->arena, prospect->obstacle, prospect->obstacle_node));
    }
    text_end_line(output);
}

void text_write_targets(TextOutput *output, const Process *process) {
    Outlook *outlook = outlook_new(output->arena, process);
    LIST_EACH (const Node, task, process->all_nodes) {
        if (task->kind != NODE_USER_TASK) {
            continue;
        }
        const char *name = text_in_brief(output->arena, node_label(task));
        text_write_words(output, STYLE_BOLD,
                         (Text){arena_printf(output->arena, "“%s” can return to:", name),
                                arena_printf(output->arena, "“%s”可驳回到：", name)});
        List prospects = outlook_of_task(outlook, task)->prospects;
        if (prospects.count == 0) {
            text_write_words(output, STYLE_FAINT, (Text){" no earlier step", "没有更早的节点"});
        }
        text_end_line(output);
        LIST_EACH (const Prospect, prospect, prospects) {
            write_prospect(output, task, prospect);
        }
    }
}
