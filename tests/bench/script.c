#include "tests/bench/script.h"

const char START_VARIABLES[] =
    "{\"title\":\"Office lease\",\"counterparty\":\"Example Ltd\",\"amount\":12800.50,"
    "\"category\":\"rent\",\"urgent\":false,\"signers\":[\"s1\",\"s2\",\"s3\"]}";

static const Step SERIAL_STEPS[] = {
    {ACTION_START, "li"},
    {ACTION_APPROVE, "manager"},
    {ACTION_APPROVE, "finance"},
    {ACTION_APPROVE, "boss"},
};

static const Step CONTRACT_STEPS[] = {
    {ACTION_START, "li"},        {ACTION_APPROVE, "manager"}, {ACTION_REJECT, "finance"},
    {ACTION_APPROVE, "manager"}, {ACTION_APPROVE, "legal"},   {ACTION_APPROVE, "finance"},
    {ACTION_APPROVE, "s1"},      {ACTION_APPROVE, "s2"},      {ACTION_APPROVE, "s3"},
    {ACTION_APPROVE, "boss"},
};

static const Step MESSAGE_STEPS[] = {{ACTION_START, "li"}, {ACTION_MESSAGE, NULL}};

static const Step INBOX_STEPS[] = {
    {ACTION_START, "li"},        {ACTION_APPROVE, "manager"}, {ACTION_APPROVE, "finance"},
    {ACTION_READ_INBOX, "boss"}, {ACTION_APPROVE, "boss"},
};

static const Script SERIAL = {"serial",
                              "Serial approvals",
                              "process serial; start > manager > finance > boss > end",
                              SERIAL_STEPS,
                              G_N_ELEMENTS(SERIAL_STEPS),
                              .closed_tasks = "boss,finance,manager"};

const Script CONTRACT = {
    "contract",
    "Contract",
    "process contract; start > manager > parallel:fork(rejectScope=whole) > legal, finance\n"
    "legal, finance > parallel:join > sign(each=signers onReject=group) > boss > end",
    CONTRACT_STEPS,
    G_N_ELEMENTS(CONTRACT_STEPS),
    .closed_tasks = "boss,finance,finance,legal,legal,manager,manager,sign,sign,sign"};

static const Script MESSAGES = {"messages",
                                "Messages",
                                "process messages; start > catch:payment(message=paid) > end",
                                MESSAGE_STEPS,
                                G_N_ELEMENTS(MESSAGE_STEPS),
                                .closed_tasks = ""};

static const Script INBOX = {"inbox",
                             "Inbox under writes",
                             "process inbox; start > manager > finance > boss > end",
                             INBOX_STEPS,
                             G_N_ELEMENTS(INBOX_STEPS),
                             .closed_tasks = "boss,finance,manager",
                             .times_reads = true};

const Script *const SCRIPTS[] = {&SERIAL, &CONTRACT, &MESSAGES, &INBOX, &EXPENSE, NULL};

void case_note_start(Worker *worker, Case *request, const char *answer) {
    g_strlcpy(request->instance_id, json_get_string(json_parse_stored(worker->arena, answer), "id"),
              ID_SIZE);
}

void expect_inbox_page(Worker *worker, const char *answer, const char *member, const char *person) {
    const Json *tasks = json_get(json_parse_stored(worker->arena, answer), member);
    size_t least = worker->bench->settings.is_smoke ? 1 : INBOX_PAGE_SIZE;
    bool is_right = json_count(tasks) >= least && json_count(tasks) <= INBOX_PAGE_SIZE;
    JSON_EACH (task, tasks) {
        is_right &= string_equals(json_get_string(task, "assignee"), person);
    }
    if (!is_right) {
        bench_fail("This is not the inbox of %s: %s", person, answer);
    }
}
