#include "engine/state/holdings.h"

static const int64_t AMOUNT_LIMIT = 1000000000000000;

bool amount_exceeds(Numeric amount, Numeric limit) {
    int order = 0;
    return numeric_compare(amount, limit, &order) && order > 0;
}

bool amount_parse(const char *text, Numeric *amount) {
    if (!text || !numeric_parse(text, amount)) {
        return false;
    }
    *amount = numeric_round(*amount, AMOUNT_PLACES, ROUND_HALF_UP);
    return amount_exceeds(numeric_of_integer(AMOUNT_LIMIT), *amount) &&
           amount_exceeds(*amount, numeric_of_integer(-AMOUNT_LIMIT));
}

Numeric amount_of(const char *text) {
    Numeric amount;
    return text && numeric_parse(text, &amount) ? amount : numeric_of_integer(0);
}

const char *amount_print(Arena *arena, Numeric amount) {
    amount = numeric_trim(amount);
    amount.is_real = !numeric_is_whole(amount);
    return numeric_is_zero(amount) ? "0" : numeric_print(arena, amount);
}

Json *amount_to_json(Arena *arena, Numeric amount) {
    return json_new_number(arena, amount_print(arena, amount));
}

/* It is added, with nothing in it, if it is not there. */
static Holding *holding_in(Arena *arena, List *holdings, const char *ledger, const char *account) {
    LIST_EACH (Holding, holding, *holdings) {
        if (string_equals(holding->ledger, ledger) && string_equals(holding->account, account)) {
            return holding;
        }
    }
    Holding *added = ARENA_NEW(arena, Holding);
    *added = (Holding){ledger, account, amount_of(NULL), amount_of(NULL)};
    list_append(arena, holdings, added);
    return added;
}

void holdings_subtract(Arena *arena, List *total, List less) {
    LIST_EACH (const Holding, other, less) {
        Holding *holding = holding_in(arena, total, other->ledger, other->account);
        holding->reserved = numeric_subtract(holding->reserved, other->reserved);
        holding->spent = numeric_subtract(holding->spent, other->spent);
    }
}

List draws_as_spent(Arena *arena, const Json *draws) {
    List holdings = {0};
    JSON_EACH (draw, draws) {
        Holding *holding = holding_in(arena, &holdings, json_get_string(draw, "ledger"),
                                      json_get_string(draw, "account"));
        holding->spent =
            numeric_add(holding->spent, amount_of(json_number_text(json_get(draw, "amount"))));
    }
    return holdings;
}

List instance_holdings(Arena *arena, const Instance *instance) {
    List holdings = draws_as_spent(arena, instance->draws);
    if (!holdings.count || instance_has_ended(instance)) {
        bool stands =
            holdings.count && instance_status(instance, instance->root) == STATUS_COMPLETED;
        return stands ? holdings : (List){0};
    }
    List replaced = draws_as_spent(arena, json_get(instance->amends, "draws"));
    LIST_EACH (Holding, holding, holdings) {
        Numeric covered = holding_in(arena, &replaced, holding->ledger, holding->account)->spent;
        if (amount_exceeds(holding->spent, covered)) {
            holding->reserved = numeric_subtract(holding->spent, covered);
        }
        holding->spent = amount_of(NULL);
    }
    return holdings;
}

Numeric instance_own_amount(Arena *arena, const Instance *instance, const char *ledger,
                            const char *account) {
    List own = draws_as_spent(arena, instance->draws);
    List replaced = draws_as_spent(arena, json_get(instance->amends, "draws"));
    Numeric drawn = holding_in(arena, &own, ledger, account)->spent;
    Numeric covered = holding_in(arena, &replaced, ledger, account)->spent;
    return amount_exceeds(drawn, covered) ? drawn : covered;
}
