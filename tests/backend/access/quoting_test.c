/* Errors stay useful to somebody from whom a variable is hidden. */
#include "tests/backend/features/requests/office.h"

#define MODEL                                                                                        \
    "process sketch(extension=`<bf:form id=\"f\">{\"type\": \"default\", \"components\": ["          \
    "{\"type\": \"number\", \"key\": \"amount\", \"label\": \"Amount\","                             \
    " \"validate\": {\"max\": 900}}]}</bf:form>`)\n"                                                 \
    "start > manager(form=f hidden=salary name=Check) > finance(hidden=salary name='Pay ${salary}')" \
    " > boss > end"

static const char *message_of(Response response, int status, const char *code) {
    return text_at(expect_error(response, status, code), "error.message");
}

Test(quoting, a_forms_rule_and_a_steps_name_are_said_but_no_name_made_from_data) {
    Site *site = office_open(MODEL);
    Json *request = starts(site, "'variables': {'salary': 70707, 'amount': 1}");
    Client *manager = person(site, "manager");
    const char *approve = at_task(request, "manager", "/approve");
    const char *too_much = "{'variables': {'amount': 901}}";
    const char *rule = "“Amount” must be at most 900.";
    expect_text(message_of(http_post(manager, approve, too_much), 422, "field_invalid"), rule);
    Response preview = http_post(manager, at_task(request, "manager", "/preview"), too_much);
    expect_text(text_at(preview.json, "stoppedBy"), rule);
    request = does(site, request, "manager", "approve", NULL);
    cr_assert(strstr(message_of(http_post(manager, approve, NULL), 409, "task_closed"),
                     "“Check” is closed: approved by manager"));

    const char *pay = at_task(request, "finance", "/approve");
    Response answers[] = {http_post(manager, pay, NULL),
                          http_get(manager, at_task(request, "finance", "/reject-targets")),
                          http_post(manager, at_task(request, "finance", "/preview"), "{}")};
    for (size_t i = 0; i < G_N_ELEMENTS(answers); i++) {
        expect_text(message_of(answers[i], 403, "not_your_task"),
                    "“(hidden)” is somebody else's task.");
    }
    expect_text(message_of(http_post(person(site, "li"), pay, NULL), 403, "not_your_task"),
                "“Pay 70707” is somebody else's task.");
}
