#include "tests/flowable/script.h"

#define MODEL                                                                                      \
    "process order\nstart:ordered(message=order) > catch:paid(message=payment)"                    \
    " > catch:opened(signal=opening) > catch:closed(signal=closing) > pack > end\n"                \
    "boundary:late(on=pack date=2035-01-01T00:00:00Z) > end"
#define EXECUTIONS "/runtime/executions"

static void tour_timers(Transcript *transcript, const char *id) {
    const char *list = TEXT("/management/timer-jobs?processInstanceId=%s", id);
    const char *timer =
        TEXT("/management/timer-jobs/%s", text_at(look(transcript, list), "data.0.id"));
    look(transcript, timer);
    look(transcript, TEXT("%s/exception-stacktrace", timer));
    look(transcript, TEXT("%s&timersOnly=true&messagesOnly=true", list));
    look(transcript, TEXT("%s&executable=true", list));
    look(transcript, TEXT("/management/jobs?processInstanceId=%s", id));
    call(transcript, "POST", timer, "{'action': 'reschedule', 'dueDate': '2035-02-01T00:00:00Z'}");
    look(transcript, TEXT("%s&dueAfter=2035-01-15T00:00:00Z", list));
    call(transcript, "PUT", TEXT("/runtime/process-instances/%s", id), "{'action': 'suspend'}");
    look(transcript, list);
    look(transcript, TEXT("/management/suspended-jobs?processInstanceId=%s", id));
    look(transcript, TEXT("/runtime/tasks?processInstanceId=%s&active=false", id));
    call(transcript, "PUT", TEXT("/runtime/process-instances/%s", id), "{'action': 'activate'}");
    call(transcript, "DELETE",
         TEXT("/management/timer-jobs/%s", text_at(look(transcript, list), "data.0.id")), NULL);
    look(transcript, list);
}

/* Flowable keeps the execution of the start event afterwards, so the tree is not compared. */
static void tour_interruption(Transcript *transcript) {
    note_answer(transcript, "deploy",
                rest_deploy(transcript->client,
                            "process aborted\nstart > work > end\n"
                            "eventSub:abort { start:asked(message=abort) > tidy > end:tidied }"));
    const char *id = call_start(transcript, "{'processDefinitionKey': 'aborted'}");
    const Json *waiting = look(transcript, EXECUTIONS "?messageEventSubscriptionName=abort");
    rest(transcript->client, "PUT", TEXT(EXECUTIONS "/%s", text_at(waiting, "data.0.id")),
         "{'action': 'messageEventReceived', 'messageName': 'abort'}");
    look(transcript, TEXT("/history/historic-task-instances?processInstanceId=%s", id));
}

void tour_events(Transcript *transcript) {
    note_answer(transcript, "deploy", rest_deploy(transcript->client, MODEL));
    look(transcript, "/runtime/event-subscriptions?eventName=order");
    const char *id = call_start(transcript, "{'message': 'order', 'businessKey': 'O-1'}");
    look(transcript, EXECUTIONS "?processInstanceBusinessKey=O-1");
    const char *path = TEXT(
        EXECUTIONS "/%s",
        text_at(look(transcript, EXECUTIONS "?messageEventSubscriptionName=payment"), "data.0.id"));
    call_wrongly(transcript, "PUT", path,
                 "{'action': 'messageEventReceived', 'messageName': 'other'}");
    call(transcript, "PUT", path, "{'action': 'messageEventReceived'}");
    call(transcript, "PUT", path, "{'action': 'dance'}");
    call(transcript, "PUT", EXECUTIONS "/none", "{'action': 'trigger'}");
    call(transcript, "PUT", path,
         "{'action': 'messageEventReceived', 'messageName': 'payment',"
         " 'variables': [{'name': 'paid', 'type': 'long', 'value': 5}]}");
    call(
        transcript, "POST", "/query/executions",
        "{'signalEventSubscriptionName': 'opening',"
        " 'processInstanceVariables': [{'name': 'paid', 'operation': 'equals', 'type': 'long', 'value': 5}]}");
    call(transcript, "POST", "/runtime/signals", "{'signalName': 'unheard'}");
    call(transcript, "POST", "/runtime/signals", "{'signalName': 'unheard', 'async': true}");
    call(transcript, "POST", "/runtime/signals",
         "{'signalName': 'unheard', 'async': true, 'variables': [{'name': 'x', 'value': 1}]}");
    call(transcript, "POST", "/runtime/signals", "{}");
    call(transcript, "POST", "/runtime/signals",
         "{'signalName': 'opening', 'variables': [{'name': 'hour', 'type': 'short', 'value': 9}]}");
    call(transcript, "PUT", EXECUTIONS,
         "{'action': 'signalEventReceived', 'signalName': 'closing'}");
    look(transcript, TEXT("/runtime/process-instances/%s/variables", id));
    tour_timers(transcript, id);
    path =
        TEXT(EXECUTIONS "/%s",
             text_at(look(transcript, TEXT(EXECUTIONS "?processInstanceId=%s&activityId=pack", id)),
                     "data.0.id"));
    call(transcript, "POST", TEXT("%s/change-state", path), "{'startActivityIds': ['opened']}");
    look(transcript, TEXT(EXECUTIONS "/%s/activities", id));
    tour_interruption(transcript);
}
