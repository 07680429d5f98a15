/* Ids that are positive 63-bit integers in the order of time: the millisecond, a counter and the
 * server's number. Servers that share a database lease different numbers, so ids never clash. */
#pragma once

#include "engine/base/base.h"

enum {
    SERVER_NUMBER_COUNT = 1024
};

/* Ids from now on carry `number`, and lie after `not_before_ms`. */
void ids_use_server_number(int number, int64_t not_before_ms);

int64_t id_new(void);
/* In decimal, as the API has them. */
char *id_format(Arena *arena, int64_t id);
/* 0 for anything that id_format did not write. */
int64_t id_parse(const char *text);
/* No id made at or after that time is lower, so a range of time is a range of ids. */
int64_t id_lowest_at(int64_t instant_ms);
