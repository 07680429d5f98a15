#include "backend/http/route.h"
#include "backend/store/repository/call_replacements.h"

static const Route ROUTES[] = {
    {"GET", "/call-replacements", MAY_DESIGN, .listing = &CALL_REPLACEMENTS,
     .summary = "List what takes the place of calls to Java", .reply = "page(CallReplacement)"},
    {"POST", "/call-replacements", MAY_DESIGN, .call = call_replacements_save,
     .summary =
         "Replace a call in every draft and import, with one of a rule, a formula and a worker",
     .body = "CallChoice", .reply = "CallReplacement"},
    {"DELETE", "/call-replacements/{id}", MAY_DESIGN, .act = call_replacements_delete,
     .summary = "Stop replacing a call. Files that have been saved or published stay as they are"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"CallRule", "{approvers: 'people'|'group'|'initiator'|'manager'|'managerChain'"
                 "|'departmentHead'|'departmentHeadChain'|'departmentMembers'|'post'|'field'"
                 "|'initiatorChoice', value?: string(1000), level?: integer(1..50)}"},
    {"CallChoice", "{call: string(4000), rule?: CallRule, formula?: string(1000),"
                   " worker?: {topic: string(255), variable: string(128), name?: string(255)}}"},
    {"CallReplacement", "{...CallChoice, id, savedBy?, savedAt: time}"},
    {0},
};

const RouteTable replacement_routes = {
    .prefix = API_PREFIX, .tag = "Drafts", .routes = ROUTES, .shapes = SHAPES};
