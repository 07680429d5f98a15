/* Users and groups, as Flowable's clients read and change them. The input has the `id`. */
#pragma once

#include "backend/flowable/rest/listing.h"

extern const RestListing REST_USERS;
extern const RestListing REST_GROUPS;

bool rest_user_create(Work *work, const Json *input, Error *error);
bool rest_user_update(Work *work, const Json *input, Error *error);
/* A deleted user is one who has left, since audit trails name them. */
bool rest_user_delete(Work *work, const Json *input, Error *error);

bool rest_group_create(Work *work, const Json *input, Error *error);
bool rest_group_update(Work *work, const Json *input, Error *error);
bool rest_group_delete(Work *work, const Json *input, Error *error);
/* These take a `userId` too. */
bool rest_group_add_member(Work *work, const Json *input, Error *error);
bool rest_group_remove_member(Work *work, const Json *input, Error *error);

/* What only Flowable's clients see of a user or a group who has been saved. */
bool rest_user_save_names(Work *work, const char *id, const char *first, const char *last,
                          bool has_display_name, Error *error);
bool rest_group_save_type(Work *work, const char *id, const char *type, Error *error);
