/* What examples/procurement.bpmn needs of its company: suppliers, budgets, and a reader. */
#include "backend/app/demo/demo.h"
#include "backend/features/ledgers/ledgers.h"
#include "backend/features/lists/lists.h"
#include "backend/features/models/process_access.h"

#define LIST_ID "demo-suppliers"
#define LEDGER_ID "demo-budget"

static const char LIST[] = "{\"id\":\"" LIST_ID "\",\"name\":\"Suppliers 供应商\",\"columns\":["
                           "{\"id\":\"name\",\"type\":\"text\",\"name\":\"Name 名称\"},"
                           "{\"id\":\"buyer\",\"type\":\"person\",\"name\":\"Buyer 采购员\"}]}";

static const struct {
    const char *key;
    const char *name;
    const char *buyer;
} SUPPLIERS[] = {
    {"S001", "Example Computers 示例电脑", "demo-hr"},
    {"S002", "Example Furniture 示例家具", "demo-hr"},
    {"S003", "Example Translations 示例翻译", "demo-accountant"},
};

static const char BUDGETS[] = "[{\"account\":\"demo-company\",\"amount\":300000},"
                              "{\"account\":\"demo-sales\",\"amount\":200000},"
                              "{\"account\":\"demo-finance\",\"amount\":50000},"
                              "{\"account\":\"demo-legal\",\"amount\":80000}]";

static const char ACCESS[] =
    "{\"key\":\"procurement\",\"readers\":{\"users\":[\"demo-accountant\"]}}";

bool demo_save_purchasing(Work *work, Error *error) {
    Arena *arena = work->arena;
    bool is_saved = data_list_save(work, json_parse_stored(arena, LIST), error);
    for (size_t i = 0; is_saved && i < G_N_ELEMENTS(SUPPLIERS); i++) {
        const Json *values =
            params_to_json(arena, PARAMS("name", SUPPLIERS[i].name, "buyer", SUPPLIERS[i].buyer));
        is_saved = list_row_save(work, LIST_ID, SUPPLIERS[i].key, values, error);
    }
    const Json *ledger =
        params_to_json(arena, PARAMS("id", LEDGER_ID, "name", "Department budget 部门预算"));
    return is_saved && ledger_save(work, ledger, error) &&
           ledger_grant_all(work, LEDGER_ID, json_parse_stored(arena, BUDGETS), error);
}

bool demo_name_reader(Work *work, void *context G_GNUC_UNUSED, Error *error) {
    return process_access_save(work, json_parse_stored(work->arena, ACCESS), error);
}
