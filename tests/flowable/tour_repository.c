#include "tests/flowable/script.h"
#include "tests/support/model_sketch.h"

#define LEAVE "process leave(name=Leave candidateStarterGroups=clerks)\nstart > manager > end"
#define DEFINITIONS "/repository/process-definitions"

static void tour_archive(Transcript *transcript) {
    const GString *archive = zip_of(
        PARAMS("models/trip.bpmn", sketch_to_xml(test_arena(), "process trip\nstart > boss > end"),
               "notes.txt", "Demo notes"));
    const char *id = text_at(note_answer(transcript, "deploy an archive",
                                         rest_upload(transcript->client, "?deploymentName=Travel",
                                                     "all.bar", archive->str, archive->len)),
                             "id");
    const char *path = TEXT("/repository/deployments/%s", id);
    look(transcript, path);
    look(transcript, TEXT("%s/resources", path));
    look(transcript, TEXT("%s/resourcedata/notes.txt", path));
    look(transcript, TEXT("%s/resourcedata/missing.txt", path));
    look(transcript, TEXT(DEFINITIONS "?deploymentId=%s", id));
    look(transcript, "/repository/deployments?nameLike=Tra%25");
    const char *instance = call_start(transcript, "{'processDefinitionKey': 'trip'}");
    call_wrongly(transcript, "DELETE", path, NULL);
    call(transcript, "DELETE", TEXT("%s?cascade=true", path), NULL);
    look(transcript, path);
    look(transcript, TEXT("/history/historic-process-instances/%s", instance));
    call(transcript, "POST", "/runtime/process-instances", "{'processDefinitionKey': 'trip'}");
    note_answer(transcript, "deploy a text file",
                rest_upload(transcript->client, "", "notes.txt", "x", 1));
}

static void tour_suspension(Transcript *transcript, const char *id) {
    const char *path = TEXT(DEFINITIONS "/%s", id);
    const char *by_id = TEXT("{'processDefinitionId': '%s'}", id);
    const char *instance = TEXT("/runtime/process-instances/%s", call_start(transcript, by_id));
    call(transcript, "PUT", path, "{'action': 'suspend', 'includeProcessInstances': true}");
    call(transcript, "PUT", path, "{'action': 'suspend'}");
    call_wrongly(transcript, "POST", "/runtime/process-instances", by_id);
    look(transcript, instance);
    look(transcript, DEFINITIONS "?key=leave&suspended=false");
    call(transcript, "PUT", path, "{'action': 'activate', 'includeProcessInstances': true}");
    call(transcript, "PUT", path, "{'action': 'dance'}");
    call(transcript, "PUT", path, "{'category': 'people'}");
    look(transcript, instance);
    call(transcript, "DELETE", instance, NULL);
}

void tour_repository(Transcript *transcript) {
    tour_archive(transcript);
    const char *newest = NULL;
    for (int i = 0; i < 3; i++) {
        newest = text_at(note_answer(transcript, "deploy", rest_deploy(transcript->client, LEAVE)),
                         "id");
    }
    call(transcript, "DELETE", TEXT("/repository/deployments/%s", newest), NULL);
    look(transcript, DEFINITIONS "?key=leave&latest=true");
    look(transcript, DEFINITIONS "?nameLikeIgnoreCase=LEA%25&sort=version&order=desc");
    look(transcript, DEFINITIONS "?keyLike=lea%25&sort=version&start=1&size=1");
    look(transcript, DEFINITIONS "?startableByUser=ann");
    look(transcript, DEFINITIONS "?startableByUser=bo");
    look(transcript, DEFINITIONS "?sort=colour");
    look(transcript, DEFINITIONS "?order=sideways");
    look(transcript, DEFINITIONS "/leave:9:none");
    const char *first = text_at(look(transcript, DEFINITIONS "?key=leave&version=1"), "data.0.id");
    look(transcript, TEXT(DEFINITIONS "/%s/resourcedata", first));
    tour_suspension(transcript, first);
}
