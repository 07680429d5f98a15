#include "tests/flowable/script.h"

void tour_identity(Transcript *transcript) {
    const char *ann =
        "{'id': 'ann', 'firstName': 'Ann', 'lastName': 'Demo', 'email': 'ann@example.com', 'password': 'a long demo password'}";
    call(transcript, "POST", "/identity/users", ann);
    call(transcript, "POST", "/identity/users", ann);
    call(transcript, "POST", "/identity/users", "{'firstName': 'Nameless'}");
    call(transcript, "POST", "/identity/users",
         "{'id': 'bo', 'lastName': 'Demo', 'displayName': '演示'}");
    call(transcript, "POST", "/identity/users", "{'id': 'gone', 'lastName': 'Demo'}");
    call(transcript, "PUT", "/identity/users/bo", "{'firstName': 'Bo'}");
    call(transcript, "DELETE", "/identity/users/gone", NULL);
    look(transcript, "/identity/users/gone");
    look(transcript, "/identity/users?lastName=Demo&sort=firstName&order=desc");
    look(transcript, "/identity/users?emailLike=%25example%25");

    const char *clerks = "{'id': 'clerks', 'name': 'Clerks', 'type': 'assignment'}";
    call(transcript, "POST", "/identity/groups", clerks);
    call(transcript, "POST", "/identity/groups", clerks);
    call(transcript, "POST", "/identity/groups", "{'id': 'spare', 'name': 'Spare'}");
    call(transcript, "PUT", "/identity/groups/spare", "{'type': 'security-role'}");
    for (const char *const *user = PARAMS("ann", "ann", "bo"); *user; user++) {
        call(transcript, "POST", "/identity/groups/clerks/members",
             TEXT("{'userId': '%s'}", *user));
    }
    call(transcript, "DELETE", "/identity/groups/clerks/members/bo", NULL);
    call(transcript, "DELETE", "/identity/groups/clerks/members/bo", NULL);
    look(transcript, "/identity/users?memberOfGroup=clerks");
    look(transcript, "/identity/groups?member=ann");
    look(transcript, "/identity/groups?sort=name&order=desc");
    call(transcript, "DELETE", "/identity/groups/spare", NULL);
    look(transcript, "/identity/groups/spare");
    look(transcript, "/management/engine");
}
