/* An amount of yuan in the capitals (人民币大写) that Chinese vouchers carry, by the People's
 * Bank's rules. Where they leave a choice, the shorter form is written: 107000.50 is
 * 壹拾万柒仟元伍角. */
#include "engine/expression/feel/functions/functions.h"

static const char *const DIGITS[] = {"零", "壹", "贰", "叁", "肆", "伍", "陆", "柒", "捌", "玖"};

/* Largest first. What stands before 亿 may itself hold 万, as in 壹万亿. */
static const struct {
    int64_t size;
    const char *name;
} UNITS[] = {{100000000, "亿"}, {10000, "万"}, {1000, "仟"}, {100, "佰"}, {10, "拾"}};

static const int64_t FEN_LIMIT = (int64_t)1000000000 * 1000000000;

static void write_whole(GString *text, int64_t number) {
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        if (number >= UNITS[i].size) {
            write_whole(text, number / UNITS[i].size);
            g_string_append(text, UNITS[i].name);
            number %= UNITS[i].size;
            g_string_append(text, number > 0 && number < UNITS[i].size / 10 ? DIGITS[0] : "");
        }
    }
    g_string_append(text, number > 0 ? DIGITS[number] : "");
}

static Value capitals(const FeelCall *call) {
    __int128 digits = 0;
    if (!numeric_to_digits(numeric_round(call->arguments[0].number, 2, ROUND_HALF_UP), 2,
                           &digits) ||
        ABS(digits) >= FEN_LIMIT) {
        return call_refuse(call);
    }
    int64_t yuan = (int64_t)(ABS(digits) / 100);
    int jiao = (int)(ABS(digits) / 10 % 10);
    int fen = (int)(ABS(digits) % 10);
    g_autoptr(GString) text = g_string_new(digits < 0 ? "负" : "");
    write_whole(text, yuan);
    g_string_append(text, digits == 0 ? "零元" : yuan > 0 ? "元" : "");
    if (jiao > 0) {
        g_string_append_printf(text, "%s角", DIGITS[jiao]);
    }
    if (fen > 0) {
        g_string_append_printf(text, "%s%s分", yuan > 0 && jiao == 0 ? DIGITS[0] : "", DIGITS[fen]);
    }
    g_string_append(text, jiao == 0 && fen == 0 ? "整" : "");
    return feel_text(call->evaluation, text->str, text->len);
}

const FeelFunction MONEY_FUNCTIONS[] = {
    {"capitals", "amount:number", VALUE_STRING, capitals, 0},
    {0},
};
