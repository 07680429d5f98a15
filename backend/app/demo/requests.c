#include "backend/app/demo/demo.h"
#include "backend/people/sign_in/account.h"
#include "backend/store/repository/catalog.h"
#include "backend/store/store.h"

/* A start, or what a person does with their open task in the request that was started last. */
typedef struct Deed {
    const char *user;
    CommandKind kind;
    const char *comment;
    const char *variables;
    const char *key;
    const char *name;
} Deed;

#define STARTS(process, title, json)                                                               \
    { "demo-employee", COMMAND_START, .variables = (json), .key = (process), .name = (title) }

#define BUYS(user, purpose, kind, supplier, line)                                                  \
    {                                                                                              \
        (user), COMMAND_START,                                                                     \
            .key = "procurement",                                                                  \
            .variables = "{\"purpose\":\"" purpose "\",\"kind\":\"" kind                           \
                         "\",\"supplier\":\"" supplier "\",\"lines\":[{" line "}]}"                \
    }

static const Deed DEEDS[] = {
    BUYS("demo-director", "Laptops 笔记本电脑", "goods", "S001",
         "\"article\":\"Laptop 笔记本\",\"price\":6800,\"count\":8"),
    {"demo-ceo", .kind = COMMAND_APPROVE},
    {"demo-cfo", COMMAND_APPROVE, .comment = "Within the budget. 在预算之内。"},
    {"demo-hr", COMMAND_APPROVE, .comment = "Ordered. 已下单。"},

    BUYS("demo-lawyer", "Translation 文件翻译", "services", "S003",
         "\"article\":\"Page 页\",\"price\":180.5,\"count\":24"),
    {"demo-ceo", .kind = COMMAND_APPROVE},
    {"demo-accountant", .kind = COMMAND_APPROVE},
    {"demo-accountant", COMMAND_APPROVE, .comment = "Ordered. 已下单。"},

    BUYS("demo-lawyer", "Sofas 沙发", "goods", "S002",
         "\"article\":\"Sofa 沙发\",\"price\":9200,\"count\":2"),
    {"demo-ceo", COMMAND_REFUSE, .comment = "Not this year. 今年暂不购置。"},

    STARTS("leave", "Family visit 探亲",
           "{\"kind\":\"annual\",\"period\":{\"start\":\"2027-02-01\",\"end\":\"2027-02-05\"},"
           "\"reason\":\"Spring Festival\"}"),
    {"demo-manager", COMMAND_APPROVE, .comment = "Enjoy the holiday."},
    {"demo-director", .kind = COMMAND_APPROVE},
    {"demo-hr", COMMAND_APPROVE, .comment = "Recorded."},

    STARTS("expense", "Standing desk 升降桌",
           "{\"purpose\":\"Standing desk\","
           "\"lines\":[{\"category\":\"equipment\",\"amount\":3200}]}"),
    {"demo-manager", COMMAND_REFUSE, .comment = "The office supplies these."},

    STARTS("contract", "Warehouse lease 仓库租赁",
           "{\"title\":\"Warehouse lease\",\"counterparty\":\"Example Logistics\","
           "\"amount\":240000,\"terms\":\"Two years, paid quarterly.\"}"),
    {"demo-manager", .kind = COMMAND_APPROVE},
    {"demo-accountant", COMMAND_APPROVE, .comment = "The figures add up."},
    {"demo-cfo", COMMAND_REJECT, .comment = "The deposit is missing from the total."},

    STARTS("contract", "Support agreement 维保协议",
           "{\"title\":\"Support agreement\",\"counterparty\":\"Example Software\","
           "\"amount\":86000,\"terms\":\"One year, renewed by agreement.\"}"),
    {"demo-manager", .kind = COMMAND_APPROVE},
    {"demo-lawyer", COMMAND_APPROVE, .comment = "Standard terms."},
    {"demo-accountant", .kind = COMMAND_APPROVE},
    {"demo-cfo", COMMAND_APPROVE, .comment = "Within the budget."},
    {"demo-director", .kind = COMMAND_APPROVE},

    STARTS("expense", "Trade fair 展会差旅",
           "{\"purpose\":\"Trade fair\",\"lines\":[{\"category\":\"travel\",\"amount\":7400},"
           "{\"category\":\"meals\",\"amount\":1200.50}]}"),
    {"demo-manager", .kind = COMMAND_APPROVE},
    {"demo-accountant", COMMAND_APPROVE, .comment = "The receipts are complete."},

    STARTS("expense", "Client dinner 客户招待",
           "{\"purpose\":\"Client dinner\","
           "\"lines\":[{\"category\":\"meals\",\"amount\":1280}]}"),
    {"demo-manager", COMMAND_REJECT, .comment = "Please say in the note who attended."},

    STARTS("leave", "Dentist 看牙",
           "{\"kind\":\"sick\",\"period\":{\"start\":\"2027-03-08\",\"end\":\"2027-03-08\","
           "\"endHalf\":\"am\"},\"reason\":\"Dentist\"}"),
};

static bool find_own_task(Transaction *transaction G_GNUC_UNUSED, Operation *operation,
                          Error *error) {
    LIST_EACH (const Task, task, operation->stored->open_tasks) {
        if (task_is_for(task, &operation->command.actor)) {
            operation->command.task = task->number;
            return true;
        }
    }
    return error_raise(error, &TASK_NOT_FOUND, NULL);
}

static bool carry_out(Server *server, Arena *arena, const Deed *deed, int64_t *instance_id,
                      Error *error) {
    const Account *account = account_by_id(server, arena, DEFAULT_TENANT, deed->user, error);
    if (!account) {
        return false;
    }
    Caller caller = account_caller(account);
    Operation *operation = operation_new(arena, &caller, *instance_id, deed->kind);
    *instance_id = operation->instance_id;
    Command *command = &operation->command;
    command->comment = deed->comment;
    Json *variables = json_parse_stored(arena, deed->variables);
    command->variables = variables;
    if (deed->kind != COMMAND_START) {
        operation->needs_open_tasks = true;
        operation->prepare = find_own_task;
        return store_run(server, operation, error);
    }
    if (string_equals(deed->key, "expense") &&
        !work_run(server, arena, &caller, demo_add_invoices, variables, error)) {
        return false;
    }
    Catalog catalog = catalog_open(server, arena, DEFAULT_TENANT);
    command->start.name = deed->name;
    command->start.definition = catalog.latest(catalog.context, deed->key, error);
    return command->start.definition && store_run(server, operation, error);
}

bool demo_make_requests(Server *server, Arena *arena, Error *error) {
    int64_t instance_id = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(DEEDS); i++) {
        if (!carry_out(server, arena, &DEEDS[i], &instance_id, error)) {
            return false;
        }
    }
    return true;
}
