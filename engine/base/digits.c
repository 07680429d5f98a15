#include "engine/base/digits.h"

const char *digits_of(Digits *digits, int64_t value) {
    char *start = digits->text + sizeof digits->text - 1;
    *start = '\0';
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--start = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0) {
        *--start = '-';
    }
    return start;
}
