/* Every command writes dozens of numbers, and printf takes several times as long over each. */
#pragma once

#include <stdint.h>

typedef struct Digits {
    char text[sizeof "-9223372036854775808"];
} Digits;

/* The number in decimal. The text lies in `digits`. */
const char *digits_of(Digits *digits, int64_t value);
/* The whole number that `text` begins with, as strtoll reads it. */
int64_t digits_read(const char *text);
