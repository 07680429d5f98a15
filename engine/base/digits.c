#include "engine/base/digits.h"

#include <stdlib.h>

enum {
    /* So many digits cannot overflow. */
    SAFE_DIGITS = 18
};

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

int64_t digits_read(const char *text) {
    int64_t value = 0;
    int count = 0;
    for (; count < SAFE_DIGITS && text[count] >= '0' && text[count] <= '9'; count++) {
        value = value * 10 + (text[count] - '0');
    }
    return count && !text[count] ? value : strtoll(text, NULL, 10);
}
