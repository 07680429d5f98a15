#include "backend/features/actions/amend.h"

#include <string.h>

#include "backend/features/actions/input.h"
#include "backend/features/requests/files.h"
#include "backend/features/requests/history.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "designer-api/publish.h"
#include "engine/api/view/view.h"
#include "engine/state/amendment.h"

/* A process of its own, so that none of the original's calls and messages is repeated. Its start
 * event is a message, so that the pages offer it to nobody. A reject fails the vote, and so ends
 * it.
 */
#define VOIDING(key, name, reason, start, review, end)                                             \
    "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' targetNamespace='backflow'"  \
    " xmlns:bf='urn:backflow:bpmn:1'><message id='asked' name='" key "'/>"                         \
    "<process id='" key "' name='" name "' bf:afterApproval='none'>"                               \
    "<extensionElements><bf:form id='reason'>{\"type\": \"default\", \"components\": [{\"type\":"  \
    " \"textarea\", \"key\": \"reason\", \"label\": \"" reason "\"}]}</bf:form>"                   \
    "</extensionElements><startEvent id='start' name='" start "' bf:form='reason'>"                \
    "<messageEventDefinition messageRef='asked'/></startEvent>"                                    \
    "<sequenceFlow id='toReview' sourceRef='start' targetRef='review'/>"                           \
    "<userTask id='review' name='" review "' bf:approvers='initiatorChoice' bf:onNobody='admin'"   \
    " bf:onReject='vote' bf:passCondition='${nrOfApproved == nrOfInstances}' bf:onFail='refuse'"   \
    " bf:rejectTo='none' bf:disable='recall' bf:copyTo='${reader}' bf:form='reason'"               \
    " bf:writes='none'><multiInstanceLoopCharacteristics>"                                         \
    "<completionCondition>${nrOfRejected != 0}</completionCondition>"                              \
    "</multiInstanceLoopCharacteristics></userTask>"                                               \
    "<sequenceFlow id='toEnd' sourceRef='review' targetRef='end'/>"                                \
    "<endEvent id='end' name='" end "'/></process></definitions>"

/* A model has one language, so the asker's decides. */
static const Text VOIDING_KEYS = {VOIDING_KEY, CHINESE_VOIDING_KEY};
static const Text VOIDING_MODELS = {
    VOIDING(VOIDING_KEY, "Voiding", "Reason", "Ask to void", "Agree to void", "Agreed"),
    VOIDING(CHINESE_VOIDING_KEY, "作废申请", "作废原因", "申请作废", "作废审批", "同意作废")};
static const Text VOIDING_TITLE = {"Void: {process}", "作废：{process}"};

static bool read_approvers(const Reading *reading, List *approvers, Error *error) {
    Sql *sql = sql_of(reading->arena,
                      "SELECT decided_by FROM hi_task WHERE instance_id = %ld"
                      " AND decision = 'approved' AND decided_by IS NOT NULL"
                      " GROUP BY decided_by ORDER BY MIN(number)",
                      reading->stored->id);
    const Result *result = stored_instance_query(reading->stored, sql, error);
    LIST_EACH (const Row, row, result ? result->rows : (List){0}) {
        const char *user = row_text(row, "decided_by");
        if (!instance_is_from(reading->stored->instance, user)) {
            list_append(reading->arena, approvers, user);
        }
    }
    return result;
}

typedef struct Asking {
    CommandKind kind;
    Original *original;
} Asking;

static Json *read_original(const Reading *reading, Error *error) {
    Arena *arena = reading->arena;
    const Asking *asking = reading->context;
    Instance *instance = reading->stored->instance;
    if (reading->number != ROOT_EXECUTION) {
        error_raise(error, &CALLED_INSTANCE, PARAMS("rootId", instance->id));
        return NULL;
    }
    Command command = {.kind = asking->kind,
                       .actor = stored_actor(reading->stored, &reading->work->caller)};
    List approvers = {0};
    bool may = engine_check(arena, &reading->stored->world, instance, &command, error);
    /* The amendment may be this caller's earlier try. The store looks for its idempotency key, and
     * else refuses. */
    if (!may && instance->amendment && error_is(error, "not_amendable")) {
        error->type = NULL;
    }
    if (error->type || !read_approvers(reading, &approvers, error)) {
        return NULL;
    }
    Json *amends =
        params_to_json(arena, PARAMS("id", instance->id, "kind", command_action(asking->kind),
                                     "businessKey", instance->root->process_state->business_key));
    if (asking->kind == COMMAND_ASK_TO_CHANGE && instance->draws) {
        json_put_copy(arena, amends, "draws", instance->draws);
    }
    *asking->original = (Original){amends,
                                   instance->root->definition->process,
                                   instance->initiator,
                                   instance->root->process_state->business_key,
                                   approvers,
                                   instance->department};
    return amends;
}

bool original_read(const Work *work, const char *id, CommandKind kind, Original *original,
                   Error *error) {
    return read_instance_with(work, params_to_json(work->arena, PARAMS("id", id)), read_original,
                              &(Asking){kind, original}, error);
}

static bool publish(Work *work, void *xml, Error *error) {
    ModelStore store = repository_open_for_built_in(work);
    const Submission submission = {.file = {xml, strlen(xml)}, .is_import = true};
    return designer_publish(work->arena, &store, &submission, &(Json *){NULL}, error);
}

Operation *operation_to_void(Work *work, const char *id, const Json *body, Error *error) {
    Arena *arena = work->arena;
    Original original;
    if (!original_read(work, id, COMMAND_ASK_TO_VOID, &original, error)) {
        return NULL;
    }
    const char *key = text_in(VOIDING_KEYS, work->language);
    Operation *start = operation_to_start(work, key, error);
    if (!start && error->type == &DEFINITION_NOT_FOUND &&
        work_run(work->server, arena, &work->caller, publish,
                 (char *)text_in(VOIDING_MODELS, work->language), error)) {
        error->type = NULL;
        start = operation_to_start(work, key, error);
    }
    if (!start) {
        return NULL;
    }
    start->prepare = NULL;
    Command *command = &start->command;
    command->comment = json_get_string(body, "comment");
    command->variables = params_to_json(arena, PARAMS("reason", command->comment));
    /* An approver who has left is replaced as in any step, and does not fail the start. */
    command->actor.powers = POWER_SKIP_INPUT_RULES;
    Json *chosen = json_new_object(arena);
    json_put_strings(arena, chosen, "review", original.approvers);
    command->start.chosen_people = chosen;
    /* The applicant gets a copy of what somebody else has asked. */
    bool is_own = string_equals(original.initiator, work->caller.user);
    command->transient_variables =
        params_to_json(arena, PARAMS("reader", is_own ? NULL : original.initiator));
    const char *process = original.process->name ? original.process->name : original.process->key;
    command->start.name =
        text_in(text_fill(arena, VOIDING_TITLE, params_to_json(arena, PARAMS("process", process))),
                work->language);
    command->start.business_key = original.business_key;
    command->start.amends = original.amends;
    start->may_share_business_key = true;
    return start;
}

/* The engine would refuse it too, but only at its end, after its calls. */
static bool check_reaches_approver(Operation *start, Error *error) {
    Arena *arena = start->arena;
    const StoredInstance *stored = start->stored;
    const Json *route = view_route(arena, &stored->world, instance_new(arena, stored->instance->id),
                                   &start->command, NULL, LANGUAGE_ENGLISH, error);
    JSON_EACH (step, json_get(route, "items")) {
        List people = json_strings(arena, json_get(step, "people"));
        bool is_own =
            people.count == 1 && string_equals(list_first(people), start->command.start.applicant);
        if (string_equals(json_get_string(step, "outcome"), "asked") && !is_own) {
            return true;
        }
    }
    return route &&
           (!json_get_bool(route, "complete") || error_raise(error, &CHANGE_UNAPPROVED, NULL));
}

static bool prepare_for_change(Transaction *transaction, Operation *start, Error *error) {
    const Definition *definition = start->command.start.definition;
    start->sight = stored_sight_of_start(start->stored, &start->caller, definition);
    /* An owner need not be among those who may start it. */
    return catalog_check_start(transaction->server, start->arena,
                               &(Caller){.tenant = start->caller.tenant}, definition, error) &&
           check_reaches_approver(start, error);
}

Operation *operation_to_change(Work *work, const char *id, const Json *body, Error *error) {
    Original original;
    Operation *start = original_read(work, id, COMMAND_ASK_TO_CHANGE, &original, error)
                           ? operation_to_start(work, original.process->key, error)
                           : NULL;
    if (!start) {
        return NULL;
    }
    start->prepare = prepare_for_change;
    Command *command = &start->command;
    command_read(work->arena, body, command);
    Json *variables = json_copy(work->arena, command->variables);
    if (!files_copy_from(work, json_get_string(original.amends, "id"), variables, error)) {
        return NULL;
    }
    command->variables = variables;
    /* An owner who asks for it has filed it, and so does not approve it. */
    command->start.applicant = original.initiator;
    command->start.department = original.department;
    command->start.amends = original.amends;
    if (!command->start.definition->process->number_pattern) {
        command->start.business_key = original.business_key;
    }
    return start;
}
