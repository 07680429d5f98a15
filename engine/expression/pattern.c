/* PCRE2's own limit begins anew at each position of the text and does not count scanning, so the
 * work is counted here, before each item of the pattern. That makes a compiled pattern too long for
 * all but its 32-bit library. */
#include "engine/expression/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 32
#include <pcre2.h>
#include <string.h>

#include "engine/base/memory.h"
#include "engine/expression/pattern_syntax.h"

enum {
    SOURCE_BYTES_MAX = 16 * 1024,
    CODE_BYTES_MAX = 1024 * 1024, /* `(a|b){1000}` is written out 1,000 times */
    CODE_BYTES_IN_A_STEP = 128,
    HEAP_KIB_MAX = 16 * 1024,
    UNITS_IN_A_STEP = 16,
};

struct Pattern {
    const pcre2_code *code;
    size_t code_bytes;
    size_t group_count;
    size_t unseen_units; /* that one item may read before it fails */
    size_t unit_cost;
    bool refers_to_groups;
    bool is_unicode;
};

struct PatternSearch {
    const Pattern *pattern;
    Budget *budget;
    const gunichar *units;
    size_t length;
    pcre2_match_data *match;
    pcre2_match_context *context;
    size_t skipped_from;
    size_t skipped_until;
    size_t next;     /* where the next search begins */
    size_t position; /* where the matcher was last seen */
    bool is_last_match_empty;
};

static void *allocate_code(size_t bytes, G_GNUC_UNUSED void *data) {
    return bytes <= CODE_BYTES_MAX ? g_malloc(bytes) : NULL;
}

static void free_code(void *code, G_GNUC_UNUSED void *data) {
    g_free(code);
}

static pcre2_code *compile_text(const GString *ascii, uint32_t flags) {
    gunichar *units = pattern_units(ascii->str, true, &(size_t){0});
    pcre2_general_context *allocator = pcre2_general_context_create(allocate_code, free_code, NULL);
    pcre2_compile_context *context = pcre2_compile_context_create(allocator);
    pcre2_code *code =
        pcre2_compile(units, ascii->len, flags, &(int){0}, &(PCRE2_SIZE){0}, context);
    pcre2_compile_context_free(context);
    pcre2_general_context_free(allocator);
    g_free(units);
    return code;
}

static const Pattern *compile(Arena *arena, const char *source, PatternOptions options,
                              uint32_t flags) {
    g_autoptr(GString) ascii = g_string_new(NULL);
    PatternText text = {.ascii = ascii};
    if (strlen(source) > SOURCE_BYTES_MAX || !pattern_translate(source, options, &text)) {
        return NULL;
    }
    flags |= PCRE2_AUTO_CALLOUT | PCRE2_MATCH_UNSET_BACKREF |
             (options.is_unicode ? PCRE2_UTF : PCRE2_NEVER_UTF);
    pcre2_code *code = compile_text(ascii, flags);
    if (!arena_own(arena, code, (GDestroyNotify)pcre2_code_free)) {
        return NULL;
    }
    uint32_t group_count = 0;
    uint32_t last_reference = 0;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &group_count);
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &last_reference);
    size_t code_bytes = 0;
    pcre2_pattern_info(code, PCRE2_INFO_SIZE, &code_bytes);
    Error ignored = {.arena = arena}; /* a refusal stays with the thread's claim */
    if (!memory_expect(code_bytes, &ignored)) {
        return NULL;
    }
    arena_count(arena, code_bytes);
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    *pattern = (Pattern){code,
                         code_bytes,
                         group_count,
                         text.largest_count,
                         1 + text.longest_class / UNITS_IN_A_STEP,
                         last_reference > 0,
                         options.is_unicode};
    return pattern;
}

const Pattern *pattern_compile(Arena *arena, const char *source) {
    return compile(arena, source, (PatternOptions){0}, 0);
}

const Pattern *pattern_compile_with_flags(Arena *arena, const char *source, const char *flags) {
    PatternOptions options = {.is_unicode = true,
                              .dot_matches_all = strchr(flags, 's'),
                              .is_multiline = strchr(flags, 'm'),
                              .ignores_spaces = strchr(flags, 'x'),
                              .is_literal = strchr(flags, 'q')};
    return flags[strspn(flags, "smixq")]
               ? NULL
               : compile(arena, source, options, strchr(flags, 'i') ? PCRE2_CASELESS : 0);
}

size_t pattern_group_count(const Pattern *pattern) {
    return pattern->group_count;
}

static size_t longest_group(const pcre2_callout_block *block) {
    size_t longest = 0;
    for (size_t group = 1; group < block->capture_top; group++) {
        const PCRE2_SIZE *span = &block->offset_vector[2 * group];
        longest = MAX(longest, span[1] > span[0] ? span[1] - span[0] : 0);
    }
    return longest;
}

static int count_work(pcre2_callout_block *block, void *data) {
    PatternSearch *search = data;
    const Pattern *pattern = search->pattern;
    size_t position = block->current_position;
    size_t units = (position > search->position ? position - search->position : 0) +
                   MIN(pattern->unseen_units, search->length - position) +
                   (pattern->refers_to_groups ? longest_group(block) : 0);
    search->position = position;
    size_t steps = 1 + (units * pattern->unit_cost + pattern->group_count) / (UNITS_IN_A_STEP / 2);
    return budget_spend(search->budget, steps) ? 0 : PCRE2_ERROR_CALLOUT;
}

PatternSearch *pattern_search(Arena *arena, const Pattern *pattern, const char *text,
                              Budget *budget) {
    PatternSearch *search = ARENA_NEW(arena, PatternSearch);
    size_t length = 0;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    *search = (PatternSearch){
        .pattern = pattern,
        .budget = budget ? budget : ARENA_NEW(arena, Budget),
        .units = arena_own(arena, pattern_units(valid, pattern->is_unicode, &length), g_free),
        .match = arena_own(arena, pcre2_match_data_create((uint32_t)pattern->group_count + 1, NULL),
                           (GDestroyNotify)pcre2_match_data_free),
        .context = arena_own(arena, pcre2_match_context_create(NULL),
                             (GDestroyNotify)pcre2_match_context_free),
    };
    search->length = length;
    budget_spend(search->budget,
                 length / (UNITS_IN_A_STEP / 4) + pattern->code_bytes / CODE_BYTES_IN_A_STEP);
    pcre2_set_callout(search->context, count_work, search);
    pcre2_set_heap_limit(search->context, HEAP_KIB_MAX);
    return search;
}

PatternOutcome pattern_next(PatternSearch *search) {
    size_t start = search->next + search->is_last_match_empty;
    int result = PCRE2_ERROR_NOMATCH;
    if (!budget_spend(search->budget, 1)) {
        result = PCRE2_ERROR_CALLOUT;
    } else if (start <= search->length) {
        result = pcre2_match(search->pattern->code, search->units, search->length, start,
                             PCRE2_NO_UTF_CHECK, search->match, search->context);
    }
    const PCRE2_SIZE *span = pcre2_get_ovector_pointer(search->match);
    search->skipped_from = search->next;
    search->skipped_until = result > 0 ? span[0] : search->length;
    search->next = result > 0 ? span[1] : search->length;
    if (result > 0) {
        search->is_last_match_empty = span[0] == span[1];
        return PATTERN_FOUND;
    }
    return result == PCRE2_ERROR_NOMATCH ? PATTERN_ABSENT : PATTERN_TOO_COSTLY;
}

bool pattern_last_match_is_empty(const PatternSearch *search) {
    return search->is_last_match_empty;
}

PatternOutcome pattern_test(const Pattern *pattern, const char *text, Budget *budget) {
    Arena *arena = arena_new();
    PatternOutcome outcome = pattern_next(pattern_search(arena, pattern, text, budget));
    arena_free(arena);
    return outcome;
}

static void append_units(const PatternSearch *search, size_t from, size_t until, GString *text) {
    if (from < until) {
        g_autofree char *piece =
            g_ucs4_to_utf8(search->units + from, (glong)(until - from), NULL, NULL, NULL);
        g_string_append(text, piece ? piece : "");
    }
}

void pattern_append_group(const PatternSearch *search, size_t group, GString *text) {
    if (group <= search->pattern->group_count) {
        const PCRE2_SIZE *span = pcre2_get_ovector_pointer(search->match) + 2 * group;
        append_units(search, span[0], span[1], text);
    }
}

void pattern_append_skipped(const PatternSearch *search, GString *text) {
    append_units(search, search->skipped_from, search->skipped_until, text);
}

size_t javascript_trimmed_length(const char *text) {
    size_t length = 0;
    size_t spaces = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (javascript_is_space(character)) {
            spaces += length > 0;
        } else {
            length += spaces + (character > 0xFFFF ? 2 : 1);
            spaces = 0;
        }
    }
    return length;
}
