/* A department's posts: {post: [user]}, in order, without posts that nobody holds. NULL is none. */
#pragma once

#include "backend/platform/query/listing.h"

enum {
    POSTS_MAX = 100
};

/* Its items are {id, name}, both the name of a post that some department has. */
extern const Listing POST_LIST;

/* Brings any such object into that form. */
const Json *posts_in_order(Arena *arena, const Json *posts);
/* A copy in which that post has these holders. */
const Json *posts_with(Arena *arena, const Json *posts, const char *post, List holders);
List posts_held_by(Arena *arena, const Json *posts, const char *user);
/* Applies the member `posts`, in which each post that is named gets a list or a change to it. */
bool posts_read_change(Work *work, const Json *fields, const Json **posts, Error *error);
/* A department would have more than POSTS_MAX. Returns false. */
bool posts_refuse_count(Error *error);
/* For the column. */
const char *posts_stored(Arena *arena, const Json *posts);
/* They borrow nothing from the row. */
const Json *posts_from_row(Arena *arena, const Row *row);

/* A table `n` of the posts of all tenants. */
#define POST_NAMES_SQL                                                                              \
    "(SELECT DISTINCT d.tenant, k.id FROM id_department d JOIN JSON_TABLE(JSON_KEYS(d.posts),"      \
    " '$[*]' COLUMNS (id VARCHAR(128) CHARACTER SET utf8mb4 COLLATE utf8mb4_nopad_bin PATH '$')) k" \
    " WHERE d.posts IS NOT NULL) n"
