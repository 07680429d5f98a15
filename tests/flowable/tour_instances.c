#include "tests/flowable/script.h"

#define INSTANCES "/runtime/process-instances"

static const char TYPED_VARIABLES[] =
    "[{'name': 'text', 'value': '请假 \\'quoted\\''}, {'name': 'flag', 'value': true},"
    " {'name': 'count', 'value': 7}, {'name': 'price', 'value': 199.5}, {'name': 'nothing', 'value': null},"
    " {'name': 'small', 'type': 'short', 'value': 3}, {'name': 'cut', 'type': 'integer', 'value': 2.9},"
    " {'name': 'big', 'type': 'long', 'value': 9007199254740993}, {'name': 'few', 'type': 'long', 'value': 1},"
    " {'name': 'whole', 'type': 'double', 'value': 4},"
    " {'name': 'day', 'type': 'date', 'value': '2035-03-01T08:00:00+08:00'},"
    " {'name': 'moment', 'type': 'instant', 'value': '2035-03-01T08:00:00.120Z'},"
    " {'name': 'birthday', 'type': 'localDate', 'value': '2035-03-01'},"
    " {'name': 'order', 'type': 'json', 'value': {'lines': [1, 2]}}]";

static void tour_variable_filters(Transcript *transcript) {
    const char *const *filters = PARAMS(
        "'name': 'count', 'operation': 'equals', 'value': 7",
        "'name': 'count', 'operation': 'equals', 'value': '7'",
        "'name': 'count', 'operation': 'notEquals', 'value': 7",
        "'name': 'count', 'operation': 'greaterThan', 'value': 7",
        "'name': 'count', 'operation': 'lessThanOrEquals', 'value': 7",
        "'name': 'big', 'operation': 'equals', 'type': 'long', 'value': 9007199254740993",
        "'name': 'big', 'operation': 'equals', 'type': 'long', 'value': 9007199254740992",
        "'name': 'price', 'operation': 'greaterThanOrEquals', 'value': 199.5",
        "'name': 'flag', 'operation': 'equals', 'value': true",
        "'name': 'text', 'operation': 'like', 'value': '请假%'",
        "'name': 'text', 'operation': 'equalsIgnoreCase', 'value': 'PLAIN'",
        "'name': 'text', 'operation': 'likeIgnoreCase', 'value': '%QUOTED%'",
        "'name': 'day', 'operation': 'lessThan', 'type': 'date', 'value': '2035-03-01T00:00:01Z'",
        "'operation': 'equals', 'value': 'plain'", "'operation': 'like', 'value': 'plain'",
        "'name': 'text', 'operation': 'like', 'value': 7", "'name': 'text', 'value': 'plain'",
        "'name': 'text', 'operation': 'equals'");
    for (; *filters; filters++) {
        call(transcript, "POST", "/query/process-instances",
             TEXT("{'variables': [{%s}]}", *filters));
    }
}

static void tour_variables(Transcript *transcript, const char *id) {
    const char *path = TEXT(INSTANCES "/%s/variables", id);
    const char *count = TEXT("%s/count", path);
    look(transcript, path);
    look(transcript, TEXT("%s?scope=global", path));
    look(transcript, count);
    call(transcript, "POST", path, "[{'name': 'count', 'value': 1}]");
    call(transcript, "POST", path, "[{'name': 'new', 'type': 'long', 'value': 1}]");
    call(transcript, "PUT", path,
         "[{'name': 'new', 'value': 'one'}, {'name': 'newer', 'value': false}]");
    const char *const *wrong =
        PARAMS("[]", "[{'value': 1}]", "[{'name': 'x', 'type': 'colour', 'value': 1}]",
               "[{'name': 'x', 'type': 'long', 'value': '1'}]",
               "[{'name': 'x', 'type': 'string', 'value': 1}]",
               "[{'name': 'x', 'value': 1, 'scope': 'global'}]", "{");
    for (; *wrong; wrong++) {
        call(transcript, "PUT", path, *wrong);
    }
    call(transcript, "PUT", count, "{'name': 'count', 'value': 8}");
    call(transcript, "PUT", count, "{'name': 'other', 'value': 8}");
    call(transcript, "DELETE", count, NULL);
    call(transcript, "DELETE", count, NULL);
    call(transcript, "PUT", count, "{'name': 'count', 'value': 8}");
    look(
        transcript,
        TEXT(
            "/history/historic-variable-instances?processInstanceId=%s&variableNameLike=ne%%25&sort=variableName",
            id));
    call(transcript, "DELETE", path, NULL);
    look(transcript, path);
}

static void tour_starts(Transcript *transcript) {
    const char *const *wrong =
        PARAMS("{}", "{'processDefinitionKey': 'unknown'}", "{'processDefinitionId': 'unknown'}",
               "{'message': 'unknown'}", "{'processDefinitionKey': 'leave', 'message': 'both'}");
    for (; *wrong; wrong++) {
        call(transcript, "POST", INSTANCES, *wrong);
    }
    note_answer(
        transcript, "deploy",
        rest_deploy(
            transcript->client,
            "process quick\nstart > exclusive:way; way -[${skip}]> end; way -[default]> stay > end"));
    call_start(
        transcript,
        "{'processDefinitionKey': 'quick', 'returnVariables': true,"
        " 'variables': [{'name': 'kept', 'value': 1}], 'transientVariables': [{'name': 'skip', 'value': true}]}");
    call_wrongly(transcript, "POST", INSTANCES, "{'processDefinitionKey': 'quick'}");
}

static void tour_history(Transcript *transcript, const char *id) {
    const char *path = TEXT("/history/historic-process-instances/%s", id);
    call(transcript, "POST", TEXT("%s/comments", path), "{'message': 'On the whole'}");
    look(transcript, TEXT("%s/comments", path));
    call_wrongly(transcript, "DELETE", path, NULL);
    call(transcript, "DELETE", TEXT(INSTANCES "/%s", id), NULL);
    look(transcript, TEXT(INSTANCES "/%s", id));
    look(
        transcript,
        "/history/historic-process-instances?businessKeyLike=K-%25&finished=true&includeProcessVariables=true");
    call(
        transcript, "POST", "/query/historic-process-instances",
        "{'processDefinitionKey': 'leave', 'variables': [{'name': 'count', 'operation': 'equals', 'value': 9}]}");
    const char *task =
        text_at(look(transcript, TEXT("/history/historic-task-instances?processInstanceId=%s", id)),
                "data.0.id");
    call(transcript, "DELETE", TEXT("/history/historic-task-instances/%s", task), NULL);
    look(transcript, TEXT("/history/historic-task-instances/%s", task));
    call(transcript, "DELETE", path, NULL);
    look(transcript, path);
}

void tour_instances(Transcript *transcript) {
    tour_starts(transcript);
    const char *first = call_start(
        transcript, TEXT("{'processDefinitionKey': 'leave', 'businessKey': 'K-1', 'name': 'First',"
                         " 'returnVariables': true, 'variables': %s}",
                         TYPED_VARIABLES));
    const char *second = call_start(
        transcript, "{'processDefinitionKey': 'leave', 'businessKey': 'K-1', 'variables':"
                    " [{'name': 'count', 'value': 9}, {'name': 'text', 'value': 'plain'}]}");
    const char *path = TEXT(INSTANCES "/%s", second);
    look(transcript, INSTANCES "?businessKey=K-1&sort=startTime&order=desc");
    call(transcript, "PUT", path, "{'name': 'Second', 'businessKey': 'K-2'}");
    look(transcript, INSTANCES "?businessKey=K-2&includeProcessVariables=TRUE");
    look(transcript, INSTANCES "?nameLike=Fir%25&activeActivityId=manager&startedBy=" REST_USER
                               "&involvedUser=manager");
    look(transcript, INSTANCES "?processDefinitionKey=leave&start=5&size=-1&unknown=ignored");
    look(transcript, INSTANCES "?startedAfter=2035-01-01T00:00:00Z");
    call_wrongly(transcript, "GET", INSTANCES "?startedAfter=yesterday", NULL);
    call(transcript, "POST", "/query/process-instances?size=5",
         "{'processBusinessKeyLike': 'K-%', 'sort': 'businessKey', 'size': 1}");
    for (const char *const *action = PARAMS("activate", "suspend", "suspend", "activate", "dance");
         *action; action++) {
        call(transcript, "PUT", path, TEXT("{'action': '%s'}", *action));
    }
    call_wrongly(transcript, "POST", TEXT("%s/change-state", path),
                 "{'cancelActivityIds': ['manager'], 'startActivityIds': ['nowhere']}");
    look(transcript, INSTANCES "/none");
    tour_variable_filters(transcript);
    tour_variables(transcript, first);
    tour_history(transcript, second);
    call(transcript, "DELETE", TEXT(INSTANCES "/%s", first), NULL);
}
