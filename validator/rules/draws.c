/* A draw that cannot be worked out would refuse every request. */
#include "engine/state/holdings.h"
#include "validator/analysis/formula_uses.h"
#include "validator/rules/rules.h"

static const FindingType UNREADABLE = {
    "draw-invalid",
    GRAVITY_FATAL,
    {"The draw from “{ledger}” cannot be read. {reason}", "对“{ledger}”的扣减无法解析。{reason}"},
    {"{advice}", "{advice}"}};

static const FindingType NO_AMOUNT = {
    "draw-invalid",
    GRAVITY_FATAL,
    {"The draw from “{ledger}” has the amount “{amount}”, which is no formula and no number from 0 up.",
     "对“{ledger}”的扣减数额“{amount}”既不是公式，也不是非负数。"},
    {"A formula begins with =, as in =days.", "公式以 = 开头，例如 =days。"}};

static void check_readable(Check *check, const Draw *draw, const Expression *expression) {
    const Error *fault = expression_fault(expression);
    if (fault) {
        Json *params = params_to_json(check->arena, PARAMS("ledger", draw->ledger));
        json_put_text(check->arena, params, "reason", fault->message);
        json_put_text(check->arena, params, "advice", fault->hint);
        report_at(check, &UNREADABLE, place_of_process(check->process), params);
    }
}

void check_draws(Check *check) {
    LIST_EACH (const Draw, draw, check->process->draws) {
        check_readable(check, draw, draw->account);
        check_readable(check, draw, draw->amount);
        const char *source = expression_source(draw->amount);
        Numeric amount;
        if (!expression_fault(draw->amount) && expression_is_plain_text(draw->amount) &&
            (!amount_parse(source, &amount) || numeric_is_negative(amount))) {
            report_process(check, &NO_AMOUNT, PARAMS("ledger", draw->ledger, "amount", source));
        }
    }
}
