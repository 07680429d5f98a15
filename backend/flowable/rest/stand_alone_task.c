#include "backend/flowable/rest/stand_alone_task.h"

#include "backend/store/repository/catalog.h"
#include "backend/store/repository/repository.h"
#include "designer-api/publish.h"

/* Its start event is a message, so that the pages offer it to nobody. */
static const char MODEL[] =
    "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL' targetNamespace='backflow'>"
    "<message id='created' name='" STAND_ALONE_KEY "'/>"
    "<process id='" STAND_ALONE_KEY "' name='Task / 任务' isExecutable='true'>"
    "<startEvent id='start'><messageEventDefinition messageRef='created'/></startEvent>"
    "<sequenceFlow id='toTask' sourceRef='start' targetRef='task'/>"
    "<userTask id='task'/>"
    "<sequenceFlow id='toEnd' sourceRef='task' targetRef='end'/>"
    "<endEvent id='end'/>"
    "</process></definitions>";

static bool publish(Work *work, void *context G_GNUC_UNUSED, Error *error) {
    ModelStore store = repository_open_for_built_in(work);
    const Submission submission = {.file = {MODEL, sizeof MODEL - 1}, .is_import = true};
    return designer_publish(work->arena, &store, &submission, &(Json *){NULL}, error);
}

static bool answer_with_task(Transaction *transaction G_GNUC_UNUSED, Operation *start,
                             Error *error G_GNUC_UNUSED) {
    const Task *task = list_first(start->changes.tasks);
    const RecordId id = {start->instance_id, task ? task->number : 0};
    start->body = record_id_format(start->arena, id);
    return true;
}

bool stand_alone_task_open(Request *request, const char *name, RecordId *task, Error *error) {
    Arena *arena = request->arena;
    Catalog catalog = catalog_open(request->server, arena, request->caller.tenant);
    const Definition *definition = catalog.latest(catalog.context, STAND_ALONE_KEY, error);
    if (error->type == &DEFINITION_NOT_FOUND &&
        work_run(request->server, arena, &request->caller, publish, NULL, error)) {
        definition = catalog.latest(catalog.context, STAND_ALONE_KEY, error);
    }
    Operation *start = flowable_operation(request, 0, COMMAND_START);
    start->command.start.definition = definition;
    start->command.start.name = name;
    start->answer = answer_with_task;
    return definition && command_run_once(request, start, error) &&
           record_id_parse(arena, start->body, task);
}
