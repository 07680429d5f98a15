/* Notices as e-mail, through the SMTP server in the [mail] section of the configuration file. */
#pragma once

#include <curl/curl.h>

#include "backend/delivery/endpoints/parcel.h"
#include "backend/platform/server/server.h"

bool mail_is_set_up(const Server *server);
/* For a person who has chosen none. */
Language mail_default_language(const Server *server);

/* The parcel's body is a notice with a `recipient`, a `subject` and a `text`. */
void mail_prepare(const Server *server, Arena *arena, CURL *handle, Parcel *parcel);
/* Gives the handle's parcel its fate. */
void mail_finish(CURL *handle, CURLcode code);
