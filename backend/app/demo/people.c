#include "backend/app/demo/people.h"

#include "backend/people/directory/users.h"

const DemoPerson DEMO_PEOPLE[] = {
    {"demo-employee",
     "Demo Employee 员工",
     {"Starts requests", "发起申请"},
     "demo-sales",
     "demo-manager",
     NULL,
     ""},
    {"demo-manager",
     "Demo Manager 主管",
     {"Approves first", "第一级审批"},
     "demo-sales",
     "demo-director",
     NULL,
     ""},
    {"demo-director",
     "Demo Director 总监",
     {"Long leave, committee", "长假审批、委员会"},
     "demo-sales",
     "demo-ceo",
     "demo-committee",
     ""},
    {"demo-accountant",
     "Demo Accountant 会计",
     {"Checks expenses and contracts", "审核报销与合同"},
     "demo-finance",
     "demo-cfo",
     NULL,
     ""},
    {"demo-cfo",
     "Demo CFO 财务总监",
     {"Budgets, committee", "预算审批、委员会"},
     "demo-finance",
     "demo-ceo",
     "demo-committee",
     ""},
    {"demo-lawyer",
     "Demo Lawyer 法务",
     {"Reviews contracts", "审核合同"},
     "demo-legal",
     "demo-ceo",
     "demo-legal-team",
     ""},
    {"demo-hr",
     "Demo HR 人事",
     {"Records leave, seals contracts", "登记请假、合同用印"},
     "demo-company",
     "demo-ceo",
     "demo-hr-team",
     ""},
    {"demo-ceo",
     "Demo CEO 总经理",
     {"Committee", "委员会"},
     "demo-company",
     NULL,
     "demo-committee",
     ""},
    {"demo-designer",
     "Demo Designer 设计者",
     {"Draws and publishes models", "绘制并发布流程"},
     "demo-company",
     "demo-ceo",
     NULL,
     "designer"},
    {"demo-auditor",
     "Demo Auditor 审计员",
     {"Reads the audit trail", "查看审计记录"},
     "demo-company",
     "demo-ceo",
     NULL,
     "auditor"},
    {"demo-admin",
     "Demo Admin 管理员",
     {"Runs everything", "管理全部功能"},
     "demo-company",
     "demo-ceo",
     NULL,
     "admin auditor designer service"},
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
        const Json *fields =
            params_to_json(arena, PARAMS("name", DEPARTMENTS[i].name, "parent",
                                         DEPARTMENTS[i].parent, "head", DEPARTMENTS[i].head));
        is_saved = department_save(work, DEPARTMENTS[i].id, fields, error);
    }
    for (const DemoPerson *person = DEMO_PEOPLE; is_saved && person->id; person++) {
        Json *fields = params_to_json(
            arena, PARAMS("department", person->department, "manager", person->manager));
        json_put_strings(arena, fields, "roles", strings_split(arena, person->roles, " "));
        json_put_strings(arena, fields, "groups",
                         person->group ? list_of_one(arena, person->group) : (List){0});
        is_saved = user_save(work, person->id, fields, error);
    }
    return is_saved;
}
