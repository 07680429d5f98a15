#include "validator/analysis/spelling.h"

#include <string.h>

enum {
    WORD_LENGTH_MAX = 48,
    FAR = WORD_LENGTH_MAX,
};

typedef struct Word {
    gunichar letters[WORD_LENGTH_MAX];
    int length;
} Word;

static bool word_read(const char *text, Word *word) {
    for (word->length = 0; *text && word->length < WORD_LENGTH_MAX; text = g_utf8_next_char(text)) {
        word->letters[word->length++] = g_unichar_tolower(g_utf8_get_char(text));
    }
    return !*text;
}

/* Insertions, deletions, replacements and swaps of neighbours, whatever the letter case. */
static int edit_distance(const Word *left, const Word *right) {
    unsigned char cost[WORD_LENGTH_MAX + 1][WORD_LENGTH_MAX + 1];
    for (int i = 0; i <= left->length; i++) {
        for (int j = 0; j <= right->length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (left->letters[i - 1] != right->letters[j - 1]);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && left->letters[i - 1] == right->letters[j - 2] &&
                left->letters[i - 2] == right->letters[j - 1]) {
                best = MIN(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[left->length][right->length];
}

static bool differ_only_in_digits(const char *left, const char *right) {
    for (;; left++, right++) {
        left += strspn(left, "0123456789");
        right += strspn(right, "0123456789");
        if (*left != *right || !*left) {
            return *left == *right;
        }
    }
}

static int slip_distance(const char *word, const char *name) {
    Word left;
    Word right;
    if (!word_read(word, &left) || !word_read(name, &right) || differ_only_in_digits(word, name)) {
        return FAR;
    }
    int longest = MAX(left.length, right.length);
    int allowed = (longest >= 4) + (longest >= 8);
    int distance = abs(left.length - right.length) > allowed ? FAR : edit_distance(&left, &right);
    return distance <= allowed ? distance : FAR;
}

bool spelling_is_close(const char *word, const char *name) {
    return slip_distance(word, name) < FAR;
}

const char *spelling_nearest(const char *word, List names) {
    const char *nearest = NULL;
    int least = FAR;
    LIST_EACH (const char, name, names) {
        int distance = slip_distance(word, name);
        if (distance < least) {
            nearest = name;
            least = distance;
        }
    }
    return nearest;
}

Text spelling_suggestion(Arena *arena, const char *name) {
    if (!name) {
        return (Text){"", ""};
    }
    return (Text){arena_printf(arena, "Did you mean “%s”? ", name),
                  arena_printf(arena, "是不是想写“%s”？", name)};
}
