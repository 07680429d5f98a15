/* The policies of a random model, and its sketch. */
#include <string.h>

#include "tests/support/random_model_draft.h"

bool random_chance(GRand *random, int percent) {
    return g_rand_int_range(random, 0, 100) < percent;
}

void *random_item(GRand *random, List list) {
    return list.count ? list.items[g_rand_int_range(random, 0, (int)list.count)] : NULL;
}

const char *random_word(GRand *random, const char *const *words) {
    return words[g_rand_int_range(random, 0, (int)g_strv_length((char **)words))];
}

static void maybe_add(Draft *draft, GString *text, int percent, const char *const *choices) {
    if (random_chance(draft->random, percent)) {
        g_string_append_printf(text, " %s", random_word(draft->random, choices));
    }
}

/* These come last, so that a revision can replace them. */
static void add_revisable(Draft *draft, GString *text) {
    maybe_add(draft, text, 60,
              PARAMS("hidden=salary", "hidden=pay", "hidden=result", "hidden=score",
                     "hidden='salary pay'", "hidden='salary pay'", "hidden='salary pay result'"));
    maybe_add(draft, text, 45, PARAMS("onSelf=ask", "onSelf=ask", "onSelf=pass", "onSelf=manager"));
}

DraftNode *draft_task(Draft *draft, DraftScope *scope) {
    GString *text = arena_string_buffer(draft->arena);
    if (random_chance(draft->random, 22)) {
        maybe_add(draft, text, 100, PARAMS("each=signers", "each=signers", "each=panel"));
        maybe_add(draft, text, 100,
                  PARAMS("onReject=group", "onReject=withdraw",
                         "onReject=vote passCondition=${nrOfRejected == 0}",
                         "onReject=vote passCondition=${nrOfApproved > 1}"
                         " onFail=initiator",
                         "onReject=vote passCondition=${nrOfApproved > 1}"
                         " onFail=refuse"));
        maybe_add(draft, text, 40, PARAMS("sequential", "until=${nrOfCompletedInstances > 1}"));
        maybe_add(draft, text, 25, PARAMS("collect=votes:signer,pay"));
    } else {
        maybe_add(draft, text, 50,
                  PARAMS("assignee=ann onRepeat=pass", "assignee=ann onRepeat=pass",
                         "assignee=ann onRepeat=pass", "candidateUsers=ann,bob",
                         "approvers=manager", "assignee=${initiator}", "assignee=alice",
                         "assignee=alice onNobody=pass", "assignee=dee",
                         "assignee=dee onNobody=pass", "candidateUsers=alice,bob",
                         "candidateGroups=team", "candidateGroups=solo", "assignee=${nobody}",
                         "assignee=${nobody} onNobody=pass"));
        maybe_add(draft, text, 8,
                  PARAMS("atMost=2", "while=${loopCounter < 2} testBefore",
                         "while=${skips} atMost=2 testBefore"));
    }
    maybe_add(draft, text, 10, PARAMS("rejectTo=previous", "rejectTo=predecessor"));
    maybe_add(draft, text, 20, PARAMS("participants=recompute", "participants=choose"));
    maybe_add(draft, text, 50, PARAMS("recheck=amount", "recheck=amount", "recheck=none"));
    maybe_add(draft, text, 12,
              PARAMS("barrier", "rejectable=false", "skipExpression=${skips}",
                     "timeLimit=PT9H onTimeLimit=escalate", "timeLimit=PT9H onTimeLimit=approve",
                     "timeLimit=PT9H onTimeLimit=reject"));
    maybe_add(draft, text, 20, PARAMS("name='Check ${pay}'", "name='Check ${pay}'", "copyTo=cai"));
    maybe_add(draft, text, 8, PARAMS("input=own:${salary} output=copied:${own}"));
    add_revisable(draft, text);
    return draft_node(draft, scope, "user", g_strchug(text->str));
}

void draft_revise_task(Draft *draft, DraftScope *scope, DraftNode *task) {
    if (random_chance(draft->random, 25)) {
        const char *tail = strstr(task->attributes, "hidden=");
        tail = tail ? tail : strstr(task->attributes, "onSelf=");
        GString *text = g_string_append_len(arena_string_buffer(draft->arena), task->attributes,
                                            tail ? tail - task->attributes : -1);
        add_revisable(draft, text);
        task->attributes = g_strstrip(text->str);
    }
    if (random_chance(draft->random, 35)) {
        const char *host = arena_printf(draft->arena, "on=%s ", task->id);
        task->id = arena_printf(draft->arena, "%s_", task->id);
        LIST_EACH (DraftNode, event, scope->nodes) {
            if (g_str_has_prefix(event->attributes, host)) {
                event->attributes = arena_printf(draft->arena, "on=%s %s", task->id,
                                                 event->attributes + strlen(host));
            }
        }
    }
}

typedef struct Writer {
    Draft *draft;
    GString *text;
    int condition_count;
} Writer;

static bool is_kind(const DraftNode *node, const char *kind) {
    return string_equals(node->kind, kind);
}

static void write_flows_from(Writer *writer, const DraftNode *node, List flows) {
    List outgoing = {0};
    LIST_EACH (const DraftFlow, flow, flows) {
        if (flow->source == node) {
            list_append(writer->draft->arena, &outgoing, flow);
        }
    }
    bool chooses =
        outgoing.count > 1 && !is_kind(node, "parallel") && !is_kind(node, "eventGateway");
    bool has_default = is_kind(node, "exclusive") || random_chance(writer->draft->random, 30);
    LIST_EACH (const DraftFlow, flow, outgoing) {
        const char *arrow = ">";
        if (chooses && (flow->is_optional || is_kind(node, "exclusive"))) {
            arrow =
                has_default && flow == list_last(outgoing)
                    ? "-[default]>"
                    : arena_printf(writer->draft->arena, "-[${r%d}]>", writer->condition_count++);
        }
        g_string_append_printf(writer->text, "%s %s %s; ", node->id, arrow, flow->target->id);
    }
}

static void write_scope(Writer *writer, const DraftScope *scope) {
    LIST_EACH (const DraftNode, node, scope->nodes) {
        g_string_append_printf(writer->text, *node->attributes ? "%s:%s(%s)" : "%s:%s%s",
                               node->kind, node->id, node->attributes);
        if (node->body) {
            g_string_append(writer->text, " {\n");
            write_scope(writer, node->body);
            g_string_append(writer->text, "}");
        }
        g_string_append(writer->text, strlen(node->attributes) > 20 || node->body ? "\n" : "; ");
    }
    g_string_append(writer->text, "\n");
    List flows = list_copy(writer->draft->arena, scope->flows);
    list_append_all(writer->draft->arena, &flows, scope->fixed_flows);
    LIST_EACH (const DraftNode, node, scope->nodes) {
        write_flows_from(writer, node, flows);
    }
    g_string_append(writer->text, "\n");
}

RandomModel draft_write(Draft *draft) {
    Writer writer = {draft, arena_string_buffer(draft->arena), 0};
    LIST_EACH (const DraftScope, process, draft->processes) {
        g_string_append_printf(
            writer.text, "process %s(rejectTo=previous,predecessor,initiator,any resume=choose)\n",
            process->key);
        write_scope(&writer, process);
    }
    return (RandomModel){writer.text->str, writer.condition_count, draft};
}
