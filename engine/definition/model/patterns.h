/* bf:number and bf:title: text with places in braces, such as CG-{yyyy}-{0000}. */
#pragma once

#include "engine/base/base.h"

enum {
    NUMBER_PATTERN_MAX = 200, /* characters, so that the number fits a business key */
    TITLE_MAX = 255,
};

/* The place of a title that is no field. */
#define APPLICANT_PLACE "applicant().name"

typedef struct Piece {
    const char *text; /* of a place, without its braces */
    bool is_place;
} Piece;

/* Of Piece. Empty where a brace has no partner, or a place is empty. */
List pattern_pieces(Arena *arena, const char *pattern);

/* It has one count, such as {0000}. Its other places are made of yyyy, yy, MM and dd. */
bool serial_pattern_is_valid(Arena *arena, const char *pattern);
/* Its date parts alone. The count begins anew when they change. */
const char *serial_period(Arena *arena, const char *pattern, int64_t wall_ms);
const char *serial_number(Arena *arena, const char *pattern, int64_t wall_ms, int64_t count);

/* The fields that a title names, such as `days` or `period.start`. `pattern` may be NULL. */
List title_fields(Arena *arena, const char *pattern);
