#include "backend/app/demo/demo.h"
#include "backend/people/directory/users.h"

const DemoPerson DEMO_PEOPLE[] = {
    {"demo-employee", "Demo Employee 员工", "demo-sales", "demo-manager",
     .title = {"Starts requests", "发起申请"}},
    {"demo-manager", "Demo Manager 主管", "demo-sales", "demo-director",
     .title = {"Approves first", "第一级审批"}},
    {"demo-director", "Demo Director 总监", "demo-sales", "demo-ceo", "demo-committee",
     .title = {"Long leave, committee", "长假审批、委员会"}},
    {"demo-accountant", "Demo Accountant 会计", "demo-finance", "demo-cfo",
     .title = {"Checks expenses, reads purchases", "审核报销、查看采购报表"}},
    {"demo-cfo", "Demo CFO 财务总监", "demo-finance", "demo-ceo", "demo-committee",
     .title = {"Budgets, committee", "预算审批、委员会"}},
    {"demo-lawyer", "Demo Lawyer 法务", "demo-legal", "demo-ceo", "demo-legal-team",
     .title = {"Reviews contracts", "审核合同"}},
    {"demo-hr", "Demo HR 人事", "demo-company", "demo-ceo", "demo-hr-team",
     .title = {"Records leave, seals contracts", "登记请假、合同用印"}},
    {"demo-ceo", "Demo CEO 总经理", "demo-company", .group = "demo-committee",
     .title = {"Committee", "委员会"}},
    {"demo-designer", "Demo Designer 设计者", "demo-company", "demo-ceo", .given_roles = "designer",
     .title = {"Draws and publishes models", "绘制并发布流程"}},
    {"demo-auditor", "Demo Auditor 审计员", "demo-company", "demo-ceo", .given_roles = "auditor",
     .title = {"Reads the audit trail", "查看审计记录"}},
    {"demo-admin", "Demo Admin 管理员", "demo-company", "demo-ceo",
     .given_roles = "admin auditor designer service", .title = {"Runs everything", "管理全部功能"}},
    {0},
};

static const struct {
    const char *id;
    const char *name;
    const char *parent;
    const char *head;
} DEPARTMENTS[] = {
    {"demo-company", "Demo Company 演示公司", NULL, "demo-ceo"},
    {"demo-sales", "Sales 销售部", "demo-company", "demo-director"},
    {"demo-finance", "Finance 财务部", "demo-company", "demo-cfo"},
    {"demo-legal", "Legal 法务部", "demo-company", "demo-lawyer"},
};

static const struct {
    const char *id;
    const char *name;
} GROUPS[] = {
    {"demo-committee", "Committee 委员会"},
    {"demo-legal-team", "Legal team 法务组"},
    {"demo-hr-team", "HR team 人事组"},
};

static bool save_names(Work *work, Error *error) {
    Arena *arena = work->arena;
    bool is_saved = true;
    for (size_t i = 0; is_saved && i < G_N_ELEMENTS(GROUPS); i++) {
        is_saved = group_save(work, GROUPS[i].id,
                              params_to_json(arena, PARAMS("name", GROUPS[i].name)), error);
    }
    for (const DemoPerson *person = DEMO_PEOPLE; is_saved && person->id; person++) {
        is_saved =
            user_save(work, person->id, params_to_json(arena, PARAMS("name", person->name)), error);
    }
    return is_saved;
}

/* People and departments name each other, so all names come first. */
bool demo_save_people(Work *work, Error *error) {
    Arena *arena = work->arena;
    bool is_saved = save_names(work, error);
    for (size_t i = 0; is_saved && i < G_N_ELEMENTS(DEPARTMENTS); i++) {
        const Json *fields = params_to_json(
            arena, PARAMS("id", DEPARTMENTS[i].id, "name", DEPARTMENTS[i].name, "parent",
                          DEPARTMENTS[i].parent, "head", DEPARTMENTS[i].head));
        is_saved = department_save(work, fields, error);
    }
    for (const DemoPerson *person = DEMO_PEOPLE; is_saved && person->id; person++) {
        Json *fields = params_to_json(
            arena, PARAMS("department", person->department, "manager", person->manager));
        const char *roles = person->given_roles ? person->given_roles : "";
        json_put_strings(arena, fields, "roles", strings_split(arena, roles, " "));
        json_put_strings(arena, fields, "groups",
                         person->group ? list_of_one(arena, person->group) : (List){0});
        is_saved = user_save(work, person->id, fields, error);
    }
    return is_saved;
}
