/* What the bodies of actions may hold. */
#include "tests/backend/features/requests/office.h"

#define MODEL "start > manager > end"

Test(action_input, a_wrong_member_is_named_and_nothing_is_done) {
    Site *site = office_open(MODEL);
    Json *request = starts(site, "");
    const char *const rows[][4] = {
        {"/reject", "{}", "field_missing", "comment"},
        {"/refuse", "{'comment': ' '}", "field_missing", "comment"},
        {"/reject", "{'comment': 'x', 'resume': 'later'}", "field_invalid", "resume"},
        {"/claim", "{'user': 'li'}", "field_unknown", "user"},
        {"/approve", TEXT("{'comment': '%010001d'}", 0), "field_invalid", "comment"},
        {"/approve", TEXT("{'dataVersion': '%065d'}", 0), "field_invalid", "dataVersion"},
        {"/approve", "{'approvers': {'step': 'li'}}", "field_invalid", "step"},
        {"/approve?dryRun=perhaps", "{}", "field_invalid", "dryRun"},
        {"/transfer", TEXT("{'user': '%0129d'}", 0), "field_invalid", "user"},
        {"/add-signer", "{'users': []}", "field_invalid", "users"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Response refusal =
            http_post(person(site, "manager"), at_task(request, "manager", rows[i][0]), rows[i][1]);
        expect_json(
            expect_status(refusal, 400),
            TEXT("{'error': {'code': '%s', 'params': {'name': '%s'}}}", rows[i][2], rows[i][3]));
    }
    expect_text(listed(site->admin, at_instance(request, "/audit"), "action"), "start");
}

Test(action_input, only_a_trial_may_leave_out_a_reason) {
    Site *site = office_open(MODEL);
    Json *request = starts(site, "");
    Client *manager = person(site, "manager");
    expect_json(http_post(manager, at_task(request, "manager", "/refuse?dryRun=true"), NULL).json,
                "{'status': 'refused'}");
    expect_error(http_post(manager, at_task(request, "manager", "/refuse"), NULL), 400,
                 "field_missing");
}

Test(action_input, a_variable_may_be_named_like_a_parameter) {
    Site *site = office_open(MODEL);
    Json *request = starts(site, "");
    const char *variables = "{'id': 7, 'dryRun': true, 'comment': 'kept'}";
    expect_status(http_patch(site->admin, at_instance(request, "/variables"), variables), 200);
    expect_json(fetched(site->admin, at_instance(request, "")),
                TEXT("{'variables': %s}", variables));
}
