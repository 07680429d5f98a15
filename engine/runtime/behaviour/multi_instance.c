/* Multi-instance activities. A countersign takes its elements from here, and is
 * otherwise in approval/. */
#include "engine/runtime/behaviour/behaviour.h"

enum {
    QUOTED_LENGTH_MAX = 80
};

static const ErrorType COLLECTION_UNUSABLE = {
    "collection_unusable",
    ERROR_REFUSED,
    {"“{step}” ({activityId}) needs a list in {collection}, but finds {found}.",
     "“{step}”（{activityId}）需要 {collection} 是一个列表，但实际为 {found}。"},
    {"Set the variable to a list, such as [\"li\", \"wang\"].",
     "请把该变量设为列表，例如 [\"li\", \"wang\"]。"}};

static const ErrorType CARDINALITY_UNUSABLE = {
    "cardinality_unusable",
    ERROR_REFUSED,
    {"“{step}” ({activityId}) needs a whole number of instances, but finds “{found}”.",
     "“{step}”（{activityId}）需要一个整数作为实例数，但实际为“{found}”。"},
    {"Use a number from 0 to 1,000, and no more than the list holds.",
     "请使用 0 到 1000 之间、且不超过列表长度的数。"}};

static const ErrorType TOO_MANY_SIGNERS = {
    "too_many_signers",
    ERROR_REFUSED,
    {"“{step}” would have more than 1,000 signers or instances.",
     "“{step}”的会签人或实例将超过 1000 个。"},
    {"Split the list over several steps.", "请把名单拆分到多个节点。"}};

bool group_size_is_allowed(Run *run, const Node *node, size_t size) {
    if (size > SIGNERS_MAX) {
        run_fail(run, &TOO_MANY_SIGNERS, PARAMS("step", node_label(node)));
    }
    return !run_failed(run);
}

static const Json *read_collection(Run *run, Execution *group) {
    const Node *node = group->node;
    const Expression *expression = node->multi_instance->collection;
    const Json *value = evaluate(run, site_of(group), expression);
    /* As in Flowable, a string names the variable that holds the list. */
    const Json *named = json_string(value) ? variable_get(run, group, json_string(value)) : NULL;
    const Json *list = named ? named : value;
    if (cJSON_IsArray(list)) {
        return list;
    }
    bool is_missing = !named && expression_is_plain_text(expression);
    char *found = json_print(run->arena, is_missing ? NULL : list);
    *g_utf8_offset_to_pointer(found, MIN(g_utf8_strlen(found, -1), QUOTED_LENGTH_MAX)) = '\0';
    run_fail(run, &COLLECTION_UNUSABLE,
             PARAMS("step", node_label(node), "activityId", node->id, "collection",
                    expression_source(expression), "found", found));
    return NULL;
}

static size_t read_cardinality(Run *run, Execution *group, const Json *collection) {
    const Node *node = group->node;
    const char *text = evaluate_text(run, site_of(group), node->multi_instance->cardinality);
    char *end = NULL;
    double count = text ? g_ascii_strtod(text, &end) : -1;
    if (!text || !(count >= 0) || *end || (collection && count > (double)json_count(collection))) {
        run_fail(run, &CARDINALITY_UNUSABLE,
                 PARAMS("step", node_label(node), "activityId", node->id, "found", text));
        return 0;
    }
    return (size_t)MIN(count, SIGNERS_MAX + 1);
}

/* `collection` is NULL where the step only counts. */
static bool read_group(Run *run, Execution *group, const Json **collection, size_t *count) {
    const MultiInstance *settings = group->node->multi_instance;
    *collection = settings->collection ? read_collection(run, group) : NULL;
    *count =
        settings->cardinality ? read_cardinality(run, group, *collection) : json_count(*collection);
    return group_size_is_allowed(run, group->node, *count);
}

const Json *group_elements(Run *run, Execution *group) {
    const Json *collection = NULL;
    size_t count = 0;
    if (!read_group(run, group, &collection, &count)) {
        return NULL;
    }
    Json *elements = json_new_array(run->arena);
    const Json *element = json_first(collection);
    for (size_t i = 0; i < count; i++) {
        json_append(run->arena, elements, json_share(run->arena, element));
        element = element ? element->next : NULL;
    }
    return elements;
}

Json *group_element_variables(Run *run, const Node *node, const Json *element, int seat) {
    const MultiInstance *settings = node->multi_instance;
    Json *variables = json_new_object(run->arena);
    json_put_integer(run->arena, variables, settings->index_variable, seat - 1);
    if (settings->element_variable) {
        json_put_copy(run->arena, variables, settings->element_variable, element);
    }
    return variables;
}

static Site group_site(Run *run, Execution *group, int latest_seat) {
    Json *index = json_new_object(run->arena);
    json_put_integer(run->arena, index, group->node->multi_instance->index_variable,
                     latest_seat - 1);
    return (Site){group, group->node, index};
}

static bool group_is_complete(Run *run, Execution *group, int latest_seat) {
    const Expression *condition = group->node->multi_instance->completion_condition;
    return group->tally.completed == group->tally.instances ||
           (condition && evaluate_condition(run, group_site(run, group, latest_seat), condition));
}

static void start_element(Run *run, Execution *group, const Json *value) {
    Execution *element = execution_add(run, group, EXECUTION_TOKEN, group->node, 0);
    List inputs = list_of_one(run->arena, input_new(run, group->visit->number, NULL));
    element->visit = visit_open(run, group, VISIT_ELEMENT, group->node, inputs);
    element->visit->execution = element->number;
    element->seat = ++group->tally.seats;
    group->tally.active++;
    variables_put(run, &element->variables,
                  group_element_variables(run, group->node, value, element->seat));
    run_event(run, EVENT_ACTIVITY_STARTED, element, NULL);
    node_start(run, element);
}

void group_start(Run *run, Execution *group) {
    const Json *elements = group_elements(run, group);
    group->tally.instances = (int)json_count(elements);
    JSON_EACH (element, elements) {
        if (group->is_cut_short || group->is_removed || !agenda_step(run, group->node)) {
            break;
        }
        start_element(run, group, element);
        if (group->node->multi_instance->is_sequential) {
            break;
        }
    }
}

void group_count_element(Run *run, Execution *group, int seat) {
    group->tally.active--;
    group->tally.completed++;
    if (group_is_complete(run, group, seat)) {
        scope_clear(run, group, (Cause){"completion-condition", NULL});
    }
}

bool group_advance(Run *run, Execution *group) {
    if (group->is_cut_short || group->tally.instances == 0) {
        node_leave(run, group, VISIT_PASSED);
        return true;
    }
    if (group->tally.active > 0) {
        return false;
    }
    /* As in Flowable, each sequential element reads the list again. */
    const Json *collection = NULL;
    size_t count = 0;
    if (!read_group(run, group, &collection, &count) || (size_t)group->tally.seats >= count) {
        node_leave(run, group, VISIT_PASSED);
    } else if (agenda_step(run, group->node)) {
        start_element(run, group, cJSON_GetArrayItem(collection, group->tally.seats));
    }
    return true;
}
