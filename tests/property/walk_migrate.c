/* A move to a newer version, which has grown, renamed some steps and changed their settings. */
#include "tests/property/walk.h"

static const Definition *publish_revision(Walk *walk) {
    RandomModel revised = random_model_revise(walk->drawn.draft);
    const Model *model = walk_accept_model(walk, revised.sketch);
    if (!model) {
        walk->may_migrate = false;
        return NULL;
    }
    walk->condition_count = MAX(walk->condition_count, revised.condition_count);
    g_string_append_printf(walk->trial->story, "the next version:\n%s", revised.sketch);
    const Catalog *catalog = &walk->sandbox->world.catalog;
    LIST_EACH (const Process, called, model->processes) {
        if (!catalog->latest(catalog->context, called->key, &(Error){.arena = walk->arena})) {
            sandbox_publish(walk->sandbox, called, true);
        }
    }
    return sandbox_publish(walk->sandbox, list_first(model->processes), true);
}

static const Json *mapping_to(const Walk *walk, const Process *newer) {
    Json *mapping = json_new_object(walk->arena);
    LIST_EACH (const Node, old, walk->sandbox->instance->root->definition->process->all_nodes) {
        LIST_EACH (const Node, node, newer->all_nodes) {
            if (!string_equals(old->id, node->id) &&
                string_equals(first_id_of(walk->arena, old->id),
                              first_id_of(walk->arena, node->id))) {
                json_put_string(walk->arena, mapping, old->id, node->id);
            }
        }
    }
    return mapping;
}

static bool may_recall(Walk *walk) {
    const Json *actions =
        view_actions(walk->arena, &walk->sandbox->world, sandbox_load(walk->sandbox, &walk->error),
                     0, &(Actor){.user = INITIATOR});
    return strings_contain(json_strings(walk->arena, actions), "recall");
}

void walk_migrate(Walk *walk) {
    const Definition *newer = walk->may_migrate ? publish_revision(walk) : NULL;
    if (!newer) {
        return;
    }
    bool could_recall = may_recall(walk);
    Command command = {.kind = COMMAND_MIGRATE,
                       .actor = {.user = "admin", .powers = POWERS_OF_ADMIN},
                       .migrate.definition = newer,
                       .migrate.mapping = mapping_to(walk, newer->process)};
    if (!walk_give(walk, command, "migration_strands_token move_unsafe") || walk_is_over(walk)) {
        return;
    }
    if (could_recall && !may_recall(walk)) {
        trial_fail(walk->trial, "the request can no longer return to its initiator");
    }
    LIST_EACH (const Task, task, walk->open_tasks) {
        const Round *round = walk_round(walk, task->round);
        if (!string_equals(round->activity_id, task->activity_id) ||
            !string_equals(round->definition_id, task->definition_id)) {
            trial_fail(walk->trial, "the round of %s has kept its old step", task->activity_id);
        }
    }
}
