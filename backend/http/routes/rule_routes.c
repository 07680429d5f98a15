/* Rules as a model spells them, and as the designer shows them. Each item brings its `text` or its
 * `rule`, and is answered with the text and with the rule that is read from it. */
#include "backend/http/route.h"
#include "designer-api/condition_rows.h"
#include "designer-api/quorum.h"

typedef Json *Convert(Arena *arena, const Json *from);

static Json *complete(Arena *arena, const Json *input, Convert *read_text, Convert *write_rule) {
    Json *answer = json_new_object(arena);
    Json *items = json_put(arena, answer, "items", json_new_array(arena));
    JSON_EACH (given, json_get(input, "items")) {
        const Json *rule = json_get(given, "rule");
        const Json *text = json_is_null(rule) ? json_get(given, "text") : write_rule(arena, rule);
        Json *item = json_append(arena, items, json_new_object(arena));
        json_put_copy(arena, item, "text", text);
        json_put(arena, item, "rule", read_text(arena, text));
    }
    return answer;
}

static Json *complete_conditions(Work *work, const Json *input, Error *error G_GNUC_UNUSED) {
    return complete(work->arena, input, condition_rows_read, condition_rows_write);
}

static Json *complete_quorums(Work *work, const Json *input, Error *error G_GNUC_UNUSED) {
    return complete(work->arena, input, quorum_read, quorum_write);
}

static const Route ROUTES[] = {
    {"POST", "/models/conditions", MAY_DESIGN, .call = complete_conditions,
     .summary = "Read conditions as comparisons, or write them from comparisons",
     .body = "{items: [{text?, rule?: {match: 'all'|'any', comparisons:"
             " [{field?, operator: ConditionOperator, value?, type: ConditionType}]}}](1..100)}",
     .reply = "{items: [{text?, rule?: Condition}]}"},
    {"POST", "/models/quorums", MAY_DESIGN, .call = complete_quorums,
     .summary = "Read countersigns' conditions as quorums, or write them from quorums",
     .body = "{items: [{text?: QuorumConditions, rule?: Quorum}](1..100)}",
     .reply = "{items: [{text?: QuorumConditions, rule?: Quorum}]}"},
    {0},
};

static const NamedShape SHAPES[] = {
    {"ConditionOperator", "'equal'|'notEqual'|'over'|'atLeast'|'under'|'atMost'|'contains'|"
                          "'lacks'|'mentions'|'empty'|'filled'"},
    {"ConditionType", "'text'|'number'|'boolean'|'date'|'time'|'datetime'|'list'|'field'"},
    {"Condition", "{match: 'all'|'any', comparisons: [{field,"
                  " operator: ConditionOperator, value, type: ConditionType}]}"},
    {"Quorum", "{kind: 'all'|'any'|'majority'|'ratio'|'count', amount: integer, isVote: boolean}"},
    {"QuorumConditions", "{completion?, pass?, isVote: boolean}"},
    {0},
};

const RouteTable rule_routes = {
    .prefix = API_PREFIX, .tag = "Models", .routes = ROUTES, .shapes = SHAPES};
