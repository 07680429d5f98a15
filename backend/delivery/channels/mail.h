/* Notices as e-mail, through the SMTP server in the [mail] section of the configuration file. */
#pragma once

#include "backend/platform/server/server.h"

/* The outbox's name for e-mail. No registered endpoint can have it. */
#define MAIL_ENDPOINT "#mail"

/* For a person who has chosen none. */
Language mail_default_language(const Server *server);
