#include "tests/flowable/script.h"

#define TASKS "/runtime/tasks"
#define MODEL                                                                                      \
    "process claim\nstart > pool(name=Pool candidateGroups=clerks candidateUsers=cy priority=70"   \
    " dueDate=2035-05-01T00:00:00Z formKey=check category=money documentation=`Check it`)"         \
    " > pair(each=${people}) > end"

static void look_for_candidates(Transcript *transcript) {
    const char *const *filters =
        PARAMS("candidateUser=ann", "candidateUser=bo", "candidateGroups=clerks,other",
               "candidateOrAssigned=bo", "candidateUser=cy&ignoreAssignee=true", "unassigned=false",
               "assignee=bo", "involvedUser=cy");
    for (; *filters; filters++) {
        look(transcript, TEXT(TASKS "?processDefinitionKey=claim&size=0&%s", *filters));
    }
}

static void tour_holding(Transcript *transcript, const char *task) {
    const char *const *actions =
        PARAMS("'claim', 'assignee': 'bo'", "'claim', 'assignee': 'ann'", "'claim'",
               "'claim', 'assignee': 'ann'", "'delegate'", "'delegate', 'assignee': 'bo'",
               "'delegate', 'assignee': 'cy'");
    look_for_candidates(transcript);
    call(transcript, "POST", task, "{'action': 'claim', 'assignee': 'bo'}");
    look_for_candidates(transcript);
    for (; *actions; actions++) {
        call(transcript, "POST", task, TEXT("{'action': %s}", *actions));
        look(transcript, task);
    }
    call_wrongly(transcript, "POST", task, "{'action': 'complete'}");
    call(transcript, "POST", task, "{'action': 'resolve'}");
    call(transcript, "POST", task, "{'action': 'dance'}");
    look(transcript, TASKS "?delegationState=resolved&owner=ann");
    call(
        transcript, "PUT", task,
        "{'name': 'Renamed', 'description': null, 'priority': 5, 'dueDate': '2035-06-01T00:00:00Z', 'delegationState': null}");
    look(transcript, TASKS "?nameLike=Ren%25&maximumPriority=5&dueAfter=2035-05-15T00:00:00Z");
    call(transcript, "DELETE", task, NULL);
}

static void tour_links(Transcript *transcript, const char *task) {
    const char *links = TEXT("%s/identitylinks", task);
    call(transcript, "POST", links, "{'user': 'bo', 'type': 'watcher'}");
    call(transcript, "POST", links, "{'group': 'spare', 'type': 'candidate'}");
    call(transcript, "POST", links, "{'user': 'bo', 'group': 'spare', 'type': 'candidate'}");
    call(transcript, "POST", links, "{'user': 'bo'}");
    look(transcript, links);
    look(transcript, TEXT("%s/groups", links));
    look(transcript, TEXT("%s/users/bo/watcher", links));
    call(transcript, "DELETE", TEXT("%s/users/cy/candidate", links), NULL);
    call(transcript, "DELETE", TEXT("%s/users/cy/candidate", links), NULL);
    look(transcript, TEXT("%s/users", links));
}

static void tour_variables(Transcript *transcript, const char *task) {
    const char *path = TEXT("%s/variables", task);
    call(transcript, "POST", path,
         "[{'name': 'amount', 'value': 1}, {'name': 'note', 'value': 'mine'}]");
    call(transcript, "POST", path, "[{'name': 'amount', 'value': 2}]");
    call(transcript, "POST", path, "[{'name': 'shared', 'value': 2, 'scope': 'global'}]");
    call(transcript, "PUT", TEXT("%s/amount", path),
         "{'name': 'amount', 'value': 3, 'scope': 'global'}");
    call(transcript, "PUT", TEXT("%s/shared", path), "{'name': 'shared', 'value': 3}");
    for (const char *const *rest = PARAMS("", "?scope=local", "?scope=global", "/amount",
                                          "/amount?scope=global", "/none");
         *rest; rest++) {
        look(transcript, TEXT("%s%s", path, *rest));
    }
    call(transcript, "POST", "/query/tasks",
         "{'includeTaskLocalVariables': true, 'includeProcessVariables': true,"
         " 'taskVariables': [{'name': 'note', 'operation': 'equals', 'value': 'mine'}],"
         " 'processInstanceVariables': [{'name': 'amount', 'operation': 'equals', 'value': 3}]}");
    call(transcript, "DELETE", TEXT("%s/amount", path), NULL);
    call(transcript, "DELETE", TEXT("%s/shared?scope=global", path), NULL);
}

static void tour_stand_alone(Transcript *transcript) {
    const char *errand = "{'name': 'Errand', 'assignee': 'ann', 'owner': 'bo', 'priority': 10}";
    const char *first = TEXT(TASKS "/%s", text_at(call(transcript, "POST", TASKS, errand), "id"));
    const char *second = TEXT(TASKS "/%s", text_at(call(transcript, "POST", TASKS, errand), "id"));
    look(transcript, TASKS "?name=Errand");
    call(transcript, "POST", first, "{'action': 'complete'}");
    call(transcript, "DELETE", TEXT("%s?deleteReason=moot", second), NULL);
    look(transcript, "/history/historic-task-instances?taskName=Errand");
}

void tour_tasks(Transcript *transcript) {
    note_answer(transcript, "deploy", rest_deploy(transcript->client, MODEL));
    const char *id = call_start(
        transcript,
        "{'processDefinitionKey': 'claim', 'businessKey': 'C-1', 'variables': [{'name': 'amount',"
        " 'value': 0}, {'name': 'people', 'value': ['ann', 'bo']}]}");
    const char *task =
        TEXT(TASKS "/%s",
             text_at(look(transcript, TASKS "?processInstanceBusinessKey=C-1"), "data.0.id"));
    tour_holding(transcript, task);
    tour_links(transcript, task);
    tour_variables(transcript, task);

    const char *comments = TEXT("%s/comments", task);
    call(transcript, "POST", comments, "{'message': 'For the task'}");
    call(transcript, "POST", comments, "{'message': '同意', 'saveProcessInstanceId': true}");
    call(transcript, "POST", comments, "{}");
    call(transcript, "POST", task,
         "{'action': 'complete', 'variables': [{'name': 'outcome', 'value': 'yes'},"
         " {'name': 'why', 'value': 'cheap', 'scope': 'local'}]}");
    call(transcript, "POST", task, "{'action': 'complete'}");
    call(transcript, "POST", comments, "{'message': 'Too late'}");
    look(transcript, comments);
    look(transcript, TEXT("/history/historic-process-instances/%s/comments", id));
    look(
        transcript,
        "/history/historic-task-instances?taskAssignee=ann&finished=true&includeTaskLocalVariables=true&includeProcessVariables=true");
    call(transcript, "POST", "/query/historic-task-instances",
         "{'taskVariables': [{'name': 'why', 'operation': 'like', 'value': 'ch%'}]}");
    const char *signer =
        text_at(look(transcript, TEXT(TASKS "?processInstanceId=%s&sort=assignee&order=desc", id)),
                "data.0.id");
    look(transcript, TEXT(TASKS "/%s/variables", signer));
    tour_stand_alone(transcript);
}
