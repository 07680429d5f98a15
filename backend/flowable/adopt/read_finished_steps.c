/* The finished steps that a handler may yet have to undo. History has a cancelled step like a
 * finished one, so a finish is told by the flow that it took. */
#include "backend/flowable/adopt/reader.h"

static const ErrorType UNDOING_UNCLEAR = {
    "adopted_undoing_unclear",
    ERROR_REFUSED,
    {"It has been at “{step}”, and Flowable's history does not tell what is left to undo there.",
     "它经过了“{step}”，而从 Flowable 的历史记录中无法得知该处还有什么需要撤销。"},
    {"Finish this request in Flowable.", "请在 Flowable 中办结该申请。"}};

static bool refuse(const InstanceReader *reader, const Node *node) {
    return error_raise(reader->request->error, &UNDOING_UNCLEAR, PARAMS("step", node_label(node)));
}

/* History does not say to which element a step belongs. */
static bool has_elements(const Node *node) {
    while (node && (!node->multi_instance || node_is_countersign(node))) {
        node = node->scope->owner;
    }
    return node;
}

static int depth_of(const Node *node) {
    return node->scope->owner ? 1 + depth_of(node->scope->owner) : 0;
}

/* A sub-process finishes after its steps, if only within the same millisecond. */
static int compare_finishes(const void *left_item, const void *right_item) {
    const FinishedStep *left = *(const FinishedStep *const *)left_item;
    const FinishedStep *right = *(const FinishedStep *const *)right_item;
    return left->at_ms != right->at_ms ? (left->at_ms > right->at_ms) - (left->at_ms < right->at_ms)
                                       : depth_of(right->node) - depth_of(left->node);
}

static bool read_finishes(const InstanceReader *reader, List *finishes) {
    Arena *arena = reader->request->arena;
    LIST_EACH (const Json, activity, reader->activities) {
        const char *id = json_get_string(activity, "activityId");
        const Node *node = process_find_node(reader->model, id);
        const Flow *flow = process_find_flow(reader->model, id);
        bool has_ended = node && node->handler && json_get_string(activity, "endTime");
        if ((node && node->is_handler) ||
            (has_ended && (node->outgoing.count != 1 || has_elements(node)))) {
            return refuse(reader, node);
        }
        if (flow && (flow->source->handler || flow->source->body)) {
            FinishedStep *step = ARENA_NEW(arena, FinishedStep);
            *step =
                (FinishedStep){.node = flow->source, .at_ms = origin_time(activity, "startTime")};
            list_append(arena, finishes, step);
        }
    }
    list_sort(finishes, compare_finishes);
    return true;
}

/* Moves those that lie directly in `scope` out of `loose`. */
static List take_steps(Arena *arena, List *loose, const Scope *scope) {
    List taken = {0};
    List left = {0};
    LIST_EACH (const FinishedStep, step, *loose) {
        list_append(arena, step->node->scope == scope ? &taken : &left, step);
    }
    *loose = left;
    return taken;
}

bool finished_steps_read(const InstanceReader *reader, AdoptedProcess *process, List branches) {
    Arena *arena = reader->request->arena;
    List finishes = {0};
    if (!reader->model || !reader->model->has_handlers) {
        return true;
    }
    if (!read_finishes(reader, &finishes)) {
        return false;
    }
    List loose = {0};
    LIST_EACH (FinishedStep, step, finishes) {
        step->inner = step->node->body ? take_steps(arena, &loose, step->node->body) : (List){0};
        if (step->node->handler || step->inner.count) {
            list_append(arena, &loose, step);
        }
    }
    LIST_EACH (Branch, branch, branches) {
        const Node *node = process_find_node(reader->model, branch->adopted.activity_id);
        if (node && node->body && !branch->adopted.is_finished) {
            branch->adopted.finished_steps = take_steps(arena, &loose, node->body);
        }
    }
    if (process) {
        process->finished_steps = take_steps(arena, &loose, &reader->model->scope);
    }
    return !loose.count || refuse(reader, ((const FinishedStep *)list_first(loose))->node);
}
