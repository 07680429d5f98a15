/* A message goes to exactly one wait, found by its name and key. So each wait needs a key, and no
 * two may wait together with the same one. */
#include "engine/definition/model/exits.h"
#include "validator/analysis/graph.h"
#include "validator/rules/rules.h"

static const FindingType SAME_MESSAGE = {
    "message-ambiguous",
    GRAVITY_UNSAFE,
    {"“{element}” and “{other}” wait for the message “{message}” at the same time, so it could go to either and is refused.",
     "“{element}”和“{other}”同时等待消息“{message}”，无法确定该交给谁，消息会被拒收。"},
    {"Use a different message, or a different bf:correlateBy, for each. For news that both should hear, use a signal.",
     "请为它们使用不同的消息或不同的 bf:correlateBy。如果两者都应收到，请改用信号。"}};

static const FindingType SAME_MESSAGE_IN_INSTANCES = {
    "message-ambiguous",
    GRAVITY_SUSPECT,
    {"All instances of “{group}” wait at “{element}” for the message “{message}” with the same key. While two wait, it is refused.",
     "“{group}”的所有实例都在“{element}”用同一个键等待消息“{message}”。只要有两个同时等待，消息就会被拒收。"},
    {"Set bf:correlateBy to a variable that differs between them, such as the element variable.",
     "请把 bf:correlateBy 设为各实例互不相同的变量，例如元素变量。"}};

static const FindingType SAME_MESSAGE_IN_BRANCHES = {
    "message-ambiguous",
    GRAVITY_SUSPECT,
    {"“{element}” and “{other}” wait for the message “{message}” in two branches of “{fork}”. While both wait, it is refused.",
     "“{element}”和“{other}”在“{fork}”的两条分支中等待消息“{message}”。只要两者同时等待，消息就会被拒收。"},
    {"Use a different message, or a different bf:correlateBy, for each. For news that both should hear, use a signal.",
     "请为它们使用不同的消息或不同的 bf:correlateBy。如果两者都应收到，请改用信号。"}};

static const FindingType KEY_MISSING = {
    "message-key-missing",
    GRAVITY_SUSPECT,
    {"“{element}” waits for the message “{message}” by business key, but a request that a timer or a signal starts has none.",
     "“{element}”按业务键等待消息“{message}”，但由定时器或信号发起的申请没有业务键。"},
    {"Set bf:correlateBy to a variable that an earlier step provides.",
     "请把 bf:correlateBy 设为前面节点提供的某个变量。"}};

typedef struct Waits {
    Check *check;
    /* Each wait under its address and what it waits at: a gateway, an activity or a scope. */
    GHashTable *by_place;
    GHashTable *reported;
} Waits;

/* The message's name and where its key comes from. NULL if the node waits for no message. */
static const char *address_of(Arena *arena, const Node *node) {
    const Trigger *trigger = &node->trigger;
    bool receives = node->kind == NODE_CATCH_EVENT || node->kind == NODE_RECEIVE_TASK ||
                    node->kind == NODE_BOUNDARY_EVENT || node->kind == NODE_START_EVENT;
    if (!receives || trigger->kind != TRIGGER_MESSAGE || !trigger->name) {
        return NULL;
    }
    return arena_printf(arena, "%s\n%s", trigger->name,
                        trigger->correlation_variable ? trigger->correlation_variable : "");
}

static char *place_key(const Waits *waits, const void *place, const Node *wait) {
    Arena *arena = waits->check->arena;
    return arena_printf(arena, "%p %s", place, address_of(arena, wait));
}

static void report_pair(Waits *waits, const FindingType *type, const Node *wait, const Node *other,
                        const Node *fork) {
    if (other && other != wait && g_hash_table_add(waits->reported, (void *)wait)) {
        report_node(waits->check, type, wait,
                    PARAMS("other", node_label(other), "message", wait->trigger.name, "fork",
                           fork ? node_label(fork) : NULL));
    }
}

static void check_against_place(Waits *waits, const void *place, const Node *wait) {
    report_pair(waits, &SAME_MESSAGE, wait,
                g_hash_table_lookup(waits->by_place, place_key(waits, place, wait)), NULL);
}

static void add_at_place(Waits *waits, const void *place, const Node *wait) {
    check_against_place(waits, place, wait);
    g_hash_table_insert(waits->by_place, place_key(waits, place, wait), (void *)wait);
}

static void add_wait(Waits *waits, const Node *wait) {
    const Node *handler = wait->kind == NODE_START_EVENT ? wait->scope->owner : NULL;
    if (wait->host) {
        add_at_place(waits, wait->host, wait);
    } else if (handler) {
        add_at_place(waits, handler->scope, wait);
    } else if (wait->kind == NODE_START_EVENT) {
        add_at_place(waits, wait->scope->process, wait);
    }
    LIST_EACH (const Flow, flow, wait->incoming) {
        NodeKind kind = flow->source->kind;
        if (kind == NODE_EVENT_GATEWAY || kind == NODE_PARALLEL_GATEWAY) {
            add_at_place(waits, flow->source, wait);
        }
    }
}

/* Boundary events and event sub-processes listen for as long as anything inside them waits. */
static void check_against_surroundings(Waits *waits, const Node *wait) {
    const Node *inner = wait->kind == NODE_START_EVENT ? wait->scope->owner->scope->owner : wait;
    for (; inner; inner = inner->scope->owner) {
        check_against_place(waits, inner, wait);
        bool has_disarmed_others =
            inner->kind == NODE_EVENT_SUB_PROCESS && !node_starts_side_path(inner);
        if (!has_disarmed_others) {
            check_against_place(waits, inner->scope, wait);
        }
    }
}

static void check_instances_differ(Check *check, const Node *wait) {
    for (const Node *group = wait; group; group = group->scope->owner) {
        if (group->multi_instance && !group->multi_instance->is_sequential) {
            report_node(check, &SAME_MESSAGE_IN_INSTANCES, wait,
                        PARAMS("group", node_label(group), "message", wait->trigger.name));
            return;
        }
    }
}

static const Node *beside(const Node *fork, const Node *node) {
    while (node->scope != fork->scope) {
        node = node->scope->owner;
    }
    return node;
}

/* Where branches meet in stages, one wait may lie behind the other. */
static bool leads_to(Arena *arena, const Node *fork, const Node *from, const Node *to) {
    Walk *walk = walk_new(arena);
    walk_avoid(walk, fork);
    walk_add(walk, beside(fork, from));
    walk_to_the_end(walk);
    return walk_has_seen(walk, beside(fork, to));
}

/* The waits that `walk` comes to from the flow, and has not met in an earlier branch. */
static List waits_in_branch(Arena *arena, Walk *walk, const Flow *flow) {
    List found = {0};
    walk_add(walk, flow->target);
    for (const Node *node = walk_next(walk); node; node = walk_next(walk)) {
        walk_add_successors(walk, node);
        LIST_EACH (const Node, inner, node->body ? node->body->nodes : (List){0}) {
            walk_add(walk, inner);
        }
        if (address_of(arena, node)) {
            list_append(arena, &found, node);
        }
    }
    return found;
}

static void check_branches(Waits *waits, const Node *fork) {
    Arena *scratch = arena_new();
    GHashTable *earlier = arena_string_map(scratch);
    Walk *walk = walk_new(scratch);
    walk_avoid(walk, fork);
    walk_avoid(walk, fork_meeting_point(fork));
    LIST_EACH (const Flow, flow, fork->outgoing) {
        List branch = flow == fork->default_flow ? (List){0} : waits_in_branch(scratch, walk, flow);
        LIST_EACH (const Node, wait, branch) {
            const Node *other = g_hash_table_lookup(earlier, address_of(scratch, wait));
            if (other && !leads_to(scratch, fork, wait, other)) {
                report_pair(waits, &SAME_MESSAGE_IN_BRANCHES, wait, other, fork);
            }
        }
        LIST_EACH (const Node, wait, branch) {
            g_hash_table_insert(earlier, (char *)address_of(scratch, wait), (void *)wait);
        }
    }
    arena_free(scratch);
}

static void check_running_wait(Waits *waits, const Node *wait, bool has_no_business_key) {
    check_against_surroundings(waits, wait);
    if (wait->trigger.correlation_variable) {
        return;
    }
    if (!wait->trigger.name_expression) {
        check_instances_differ(waits->check, wait);
    }
    if (has_no_business_key) {
        report_node(waits->check, &KEY_MISSING, wait, PARAMS("message", wait->trigger.name));
    }
}

void check_message_waits(Check *check) {
    Arena *arena = check->arena;
    const Process *process = check->process;
    Waits waits = {check, arena_string_map(arena), arena_pointer_map(arena)};
    GHashTable *addresses = arena_string_map(arena);
    List running = {0};
    LIST_EACH (const Node, node, process->all_nodes) {
        const char *address = address_of(arena, node);
        if (!address) {
            continue;
        }
        add_wait(&waits, node);
        if (node->kind != NODE_START_EVENT || node->scope->owner) {
            list_append(arena, &running, node);
            g_hash_table_add(addresses, (char *)address);
        }
    }
    bool has_no_business_key = process_starts_by_itself(process);
    LIST_EACH (const Node, wait, running) {
        check_running_wait(&waits, wait, has_no_business_key);
    }
    bool has_shared_address = g_hash_table_size(addresses) < running.count;
    LIST_EACH (const Node, node, has_shared_address ? process->all_nodes : (List){0}) {
        if (!node_takes_one_flow(node)) {
            check_branches(&waits, node);
        }
    }
}
