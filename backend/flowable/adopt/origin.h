/* The Flowable server that is adopted from. It is only ever sent GET, at the address that was
 * given: no redirect is followed, and no link in an answer. Answers live in the error's arena. */
#pragma once

#include "backend/platform/server/content.h"

typedef struct Origin Origin;

/* `url` is the base of the process API. Fails with `origin_url_invalid`. */
Origin *origin_open(Arena *arena, const char *url, const char *user, const char *password,
                    Error *error);
/* Fails with `flowable_too_old` unless it is Flowable 6.7 or later, or Backflow. */
bool origin_check_version(Origin *origin, Error *error);
const char *origin_url(const Origin *origin);

/* `pattern` is a path with one {id}, which is escaped. */
const char *origin_path(Arena *arena, const char *pattern, const char *id);

bool origin_bytes(Origin *origin, const char *path, Bytes *bytes, Error *error);
Json *origin_get(Origin *origin, const char *path, Error *error);
/* Appends the items of one page, or of all. `path` has a query already. */
bool origin_page(Origin *origin, const char *path, int64_t start, List *items, int64_t *total,
                 Error *error);
bool origin_list(Origin *origin, const char *path, List *items, Error *error);

/* A time in an answer; 0 where there is none. */
int64_t origin_time(const Json *object, const char *name);
/* "" where it names none. */
const char *origin_tenant_of(const Json *object);

/* 404. */
extern const ErrorType ORIGIN_LACKS;
