/* An expense claim with what Flowable has no counterpart of: ten lines with formulas, a balance, a
 * unique invoice, a control, and the index of its fields. */
#include "tests/bench/script.h"

#define FORM                                                                                       \
    "<bf:form id='f'>{\"components\": ["                                                           \
    "{\"type\": \"textfield\", \"key\": \"reason\", \"validate\": {\"required\": true}},"          \
    "{\"type\": \"textfield\", \"key\": \"invoice\", \"unique\": true},"                           \
    "{\"type\": \"datetime\", \"subtype\": \"date\", \"key\": \"day\"},"                           \
    "{\"type\": \"dynamiclist\", \"path\": \"lines\", \"components\": ["                           \
    "{\"type\": \"textfield\", \"key\": \"item\", \"validate\": {\"required\": true}},"            \
    "{\"type\": \"number\", \"key\": \"price\", \"decimalDigits\": 2,"                             \
    " \"validate\": {\"min\": 0.01}},"                                                             \
    "{\"type\": \"number\", \"key\": \"count\"},"                                                  \
    "{\"type\": \"expression\", \"key\": \"amount\","                                              \
    " \"expression\": \"=this.price * this.count\"}]},"                                            \
    "{\"type\": \"expression\", \"key\": \"total\", \"expression\": \"=sum(lines.amount)\"}"       \
    "]}</bf:form>"
#define DRAW "<bf:draw ledger='travel' account='=applicant().id' amount='=total'/>"
#define CONTROL "<bf:control id='large' name='Large' when='=total > 1000' approvedBy='boss'/>"

static const Step STEPS[] = {
    {ACTION_START, "li"},
    {ACTION_APPROVE, "manager"},
    {ACTION_APPROVE, "finance"},
    {ACTION_APPROVE, "boss"},
};

static const char *const ITEMS[] = {"高铁票",   "机场大巴", "酒店住宿", "出租车", "工作午餐",
                                    "客户晚宴", "会议资料", "快递费",   "停车费", "地铁"};

static void open_account(Bench *bench) {
    Worker worker;
    worker_open(&worker, bench, &bench->backflow);
    worker_call(&worker, bench->admin, "PUT", "/ledgers/travel", "{\"name\":\"Travel\"}", 200);
    worker_call(&worker, bench->admin, "POST", "/ledgers/travel/entries",
                "{\"account\":\"li\",\"amount\":1000000000000}", 201);
    worker_close(&worker);
}

/* Prices are from 100 to 499.50, so the control always applies. */
static const char *variables_of(Arena *arena, int number) {
    GString *text = arena_string_buffer(arena);
    g_string_printf(
        text,
        "{\"reason\":\"去上海拜访客户\",\"invoice\":\"%08d\",\"day\":\"2026-%02d-%02d\","
        "\"lines\":[",
        number, 1 + number % 12, 1 + number % 28);
    for (int line = 0; line < (int)G_N_ELEMENTS(ITEMS); line++) {
        g_string_append_printf(text, "%s{\"item\":\"%s\",\"price\":%d.50,\"count\":%d}",
                               line ? "," : "", ITEMS[line], 100 + (number + 37 * line) % 400,
                               1 + line % 3);
    }
    return g_string_append(text, "]}")->str;
}

static void check_records(Bench *bench, int count) {
    bench_expect_count(bench, count, "invoices held", "SELECT COUNT(*) FROM ge_unique_value");
    bench_expect_count(bench, 1, "accounts that have spent the indexed totals",
                       "SELECT COUNT(*) FROM ge_ledger_account WHERE reserved = 0 AND spent ="
                       " (SELECT SUM(amount) FROM hi_field WHERE name = 'total')");
}

const Script EXPENSE = {
    .key = "expense",
    .label = "Expense",
    .sketch = "process expense(extension=`" FORM DRAW CONTROL "`)\n"
              "start(form=f) > manager > finance > boss > end",
    .steps = STEPS,
    .step_count = G_N_ELEMENTS(STEPS),
    .closed_tasks = "boss,finance,manager",
    .extras = &(const Extras){open_account, variables_of, check_records},
};
