#include "tests/backend/access/hiding/payroll.h"

#include "tests/backend/features/requests/office.h"

/* Each of these is made from the salary or from the hidden column. */
#define FORMULAS                                                                                               \
    ",{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": ["                                      \
    "{\"type\": \"textfield\", \"key\": \"item\"}, {\"type\": \"textfield\", \"key\": \"note\"},"              \
    "{\"type\": \"expression\", \"key\": \"loud\", \"expression\": \"=upper case(note)\"}]},"                  \
    "{\"type\": \"expression\", \"key\": \"echo\", \"expression\": \"=salary\"},"                              \
    "{\"type\": \"expression\", \"key\": \"whole\", \"expression\": \"=string(lines[1])\"},"                   \
    "{\"type\": \"text\", \"text\": \"{{echo}} {{#loop lines}}{{note}}{{/loop}}\"},"                           \
    "{\"type\": \"select\", \"key\": \"pick\", \"label\": \"=echo\", \"valuesExpression\": \"=lines.loud\"}]," \
    "\"checks\": [{\"require\": \"=who != echo\", \"message\": \"Not {{echo}}\"}]}"

/* Both `test` gateways fail, with an error that quotes the salary. */
#define MODEL                                                                                              \
    "process sketch(title='{who} {salary} {echo}'"                                                         \
    " extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["                              \
    "{\"type\": \"textfield\", \"key\": \"who\"}, {\"type\": \"textfield\", \"key\": \"salary\"}" FORMULAS \
    "</bf:form>`)\n"                                                                                       \
    "start(form=f hidden='salary lines.note') > hr(form=f) > early(form=f %s)"                             \
    " > lead(form=f hidden='salary lines.note' name='Lead ${salary}' copyTo=watcher)"                      \
    " > call:offer(calls=offer in=salary:amount out=amount:total businessKey=${salary})"                   \
    " > parallel:fork(rejectScope=both)\n"                                                                 \
    "fork > check(form=f hidden='salary lines.note' name='Check ${total}') > exclusive:test\n"             \
    "fork > again(assignee=hr name='Again ${total}') > exclusive:test2\n"                                  \
    "test -[${salary > 5}]> parallel:join; test2 -[${salary > 5}]> join\n"                                 \
    "fork > pool(candidateGroups=team hidden='salary lines.note' name='Pool ${salary}') > join\n"          \
    "fork > call:vet(calls=vetting in=who:who) > join > end\n"                                             \
    "process offer(title='Offer {amount}')\nstart > clerk(hidden=amount name='Offer ${amount}') > end\n"   \
    "process vetting\nstart > lawyer > end"

const char *const UNINFORMED[] = {
    "li",       /* started it */
    "early",    /* saw it, until the request moved */
    "lead",     /* has approved, and got a copy from somebody who sees it */
    "watcher",  /* got a copy from that step */
    "reader",   /* got a copy from that person */
    "clerk",    /* has approved in a called process, where it has another name */
    "check",    /* holds a task after the call gave it back, and is a designer */
    "member",   /* is in a candidate group */
    "lawyer",   /* holds a task in a called process that was not given it */
    "outsider", /* gets whatever the others pass on */
    NULL};

void payroll_staff(Site *site) {
    person(site, "hr");
    for (const char *const *user = UNINFORMED; *user; user++) {
        person(site, *user);
    }
    site_user(site, "member", "{'groups': ['team']}");
    site_user(site, "check", "{'roles': ['designer']}");
}

static void sends_copy(Site *site, const Json *request, const char *sender, const char *reader) {
    expect_status(http_post(site_sign_in(site, sender), at_instance(request, "/copy"),
                            TEXT("{'users': ['%s']}", reader)),
                  200);
}

static Json *approves(Site *site, const Json *request, const char *user, const char *body) {
    expect_status(http_post(site_sign_in(site, user), at_task(request, user, "/approve"), body),
                  200);
    return fetched(site->admin, at_instance(request, ""));
}

Json *payroll_request(Site *site) {
    office_publish(site, TEXT(MODEL, ""));
    Json *request = starts(site, "'variables': {'who': 'Ann'}");
    request = approves(site, request, "hr",
                       "{'variables': {'salary': '" MARKER
                       "', 'lines': [{'item': 'Bonus', 'note': '" MARKER "'}]}}");
    request = approves(site, request, "early", NULL);
    office_publish(site, TEXT(MODEL, "hidden='salary lines.note'"));
    request = expect_status(http_post(site->admin, at_instance(request, "/migrate"), NULL), 200);
    sends_copy(site, request, "hr", "lead");
    sends_copy(site, request, "lead", "reader");
    request = approves(site, request, "lead", NULL);
    request = approves(site, request, "clerk", NULL);
    /* So that the trail has it as an old value too, and approvals are marked. */
    expect_status(http_patch(site->admin, at_instance(request, "/variables"),
                             "{'salary': '" MARKER " and a half'}"),
                  200);
    return request;
}

const Company *payroll_target(Site *site, const char *id) {
    Arena *arena = test_arena();
    List processes = site_texts(site, "SELECT api_id FROM hi_process WHERE instance_id = %s", id);
    const Result *rows = site_sql(
        site,
        "SELECT CONCAT(instance_id, '-', number) FROM ru_task WHERE instance_id = %s"
        " UNION SELECT CONCAT(instance_id, '-', number) FROM hi_task WHERE instance_id = %s",
        id, id);
    List tasks = only_column(rows);
    List all = list_copy(arena, processes);
    list_append_all(arena, &all, tasks);
    const Json *request = fetched(site->admin, TEXT("/instances/%s", id));
    const char *members =
        TEXT("{'key': 'sketch', 'instanceId': '%s', 'processInstanceId': '%s', 'tasks': ['%s'],"
             " 'user': 'outsider', 'users': ['outsider'], 'person': 'hr', 'summary': true,"
             " 'includeProcessVariables': true, 'variables': {'who': 'Bea'},"
             " 'dataVersion': 'stale', 'url': '%s/unused'}",
             id, id, strings_join(arena, tasks, "', '"), site->url);
    Company *company = ARENA_NEW(arena, Company);
    *company = (Company){
        .site = site,
        .secret_ids = all,
        .known_ids = strings_split(arena, TEXT("sketch %s", text_at(request, "definitionId")), " "),
        .part_ids = list_of_one(arena, "salary"),
        .members = json_parse_stored(arena, json_from_quotes(arena, members)),
        .instance_ids = processes};
    return company;
}
