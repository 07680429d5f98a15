/* An instance's entries are kept as the text of [seat, {list: entry}]: an element's with its group,
 * a signer's with their task, so that they follow an approval that is carried or taken back. */
#include "engine/runtime/behaviour/gather.h"

#include <string.h>

#include "engine/runtime/run/record.h"
#include "engine/runtime/run/step_variables.h"

/* As in Flowable, a variable that does not exist gives no member. */
static Json *entry_of(Run *run, Site site, const Gathering *gathering) {
    if (gathering->value) {
        return json_share(run->arena, evaluate(run, site, gathering->value));
    }
    Json *entry = variables_map(run, site, gathering->members);
    LIST_EACH (const Mapping, member, gathering->members) {
        if (member->source && !json_get(site.extra, member->source) &&
            !variable_get(run, site.execution, member->source)) {
            json_remove(entry, member->target);
        }
    }
    return entry;
}

static const char *entries_of(Run *run, Site site, int seat) {
    Arena *arena = run->arena;
    Json *kept = json_new_array(arena);
    json_append(arena, kept, json_new_integer(arena, seat));
    Json *entries = json_append(arena, kept, json_new_object(arena));
    LIST_EACH (const Gathering, gathering, site.node->multi_instance->gatherings) {
        json_set(arena, entries, gathering->target, entry_of(run, site, gathering));
    }
    return json_print(arena, kept);
}

void gather_from_element(Run *run, Execution *element) {
    if (!element->node->multi_instance->gatherings.count) {
        return;
    }
    List *gathered = &element->parent->gathered;
    list_append(run->arena, gathered, entries_of(run, site_of(element), element->seat));
    size_t bytes = 0;
    LIST_EACH (const char, text, *gathered) {
        bytes += strlen(text);
    }
    variables_check_size(run, bytes);
}

static Json *signers_view(Run *run, const Task *task) {
    Json *view = json_new_object(run->arena);
    json_put(run->arena, view, "task",
             params_to_json(run->arena,
                            PARAMS("id", run_id(run, task->number), "assignee", task->assignee)));
    LIST_EACH (Variable, variable, task->locals) {
        json_set(run->arena, view, variable->name,
                 json_share(run->arena, variable_value(run->world, variable, run->error)));
    }
    return view;
}

static List own_names(const Execution *step) {
    return node_is_countersign(step->node) ? step->node->multi_instance->own_variables : (List){0};
}

void signer_lends_variables(Run *run, Execution *step, const Task *task) {
    LIST_EACH (const Variable, own, task->locals) {
        if (strings_contain(own_names(step), own->name) &&
            !variable_find(step->variables, own->name)) {
            Variable *copy = ARENA_NEW(run->arena, Variable);
            *copy = *own;
            list_append(run->arena, &step->variables, copy);
        }
    }
}

void signer_takes_variables(Run *run, Execution *step, Task *task) {
    LIST_EACH (const char, name, own_names(step)) {
        Variable *written = variable_find(step->variables, name);
        Variable *earlier = variable_find(task->locals, name);
        if (written && earlier) {
            list_remove(&task->locals, earlier);
        }
        if (written) {
            list_remove(&step->variables, written);
            list_append(run->arena, &task->locals, written);
        }
    }
}

void gather_from_signer(Run *run, Execution *step, Task *task) {
    const Node *node = step->node;
    if (node->results.count) {
        step_give_results(run, step, signers_view(run, task));
        signer_takes_variables(run, step, task);
    }
    if (node->multi_instance->gatherings.count) {
        task->gathered = entries_of(run, (Site){step, node, signers_view(run, task)}, task->seat);
    }
}

static List gathered_by_signers(Run *run, const Execution *step) {
    Number round = step->visit->round;
    GTree *approvals = number_tree_new(run->arena);
    /* Those that this command has closed are not yet among the stored ones. */
    List tasks = list_copy(run->arena, run_round_tasks(run, round));
    list_append_all(run->arena, &tasks, run->changes->tasks);
    LIST_EACH (const Task, task, tasks) {
        if (task->round == round && task->gathered) {
            g_tree_insert(approvals, NUMBER_KEY(task->number), (char *)task->gathered);
        }
    }
    return number_tree_values(run->arena, approvals);
}

static int by_instance(const void *left, const void *right) {
    return (int)(json_integer(json_first(*(Json *const *)left)) -
                 json_integer(json_first(*(Json *const *)right)));
}

void gather_finish(Run *run, Execution *group) {
    Arena *arena = run->arena;
    const Node *node = group->node;
    if (!node->multi_instance->gatherings.count) {
        return;
    }
    List instances = {0};
    LIST_EACH (const char, text,
               node_is_countersign(node) ? gathered_by_signers(run, group) : group->gathered) {
        list_append(arena, &instances, json_parse_stored(arena, text));
    }
    list_sort(&instances, by_instance);
    Json *lists = json_new_object(arena);
    LIST_EACH (const Gathering, gathering, node->multi_instance->gatherings) {
        Json *list = json_set(arena, lists, gathering->target, json_new_array(arena));
        LIST_EACH (const Json, kept, instances) {
            const Json *entry = json_get(cJSON_GetArrayItem(kept, 1), gathering->target);
            json_append(arena, list, json_share(arena, entry));
        }
    }
    record_write(run, group->parent, (Write){.variables = lists, .is_unchecked = true});
}
