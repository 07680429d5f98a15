/* The ways in which a one-time link reaches its person: as a notice, or from an admin's hand. */
#pragma once

#include "backend/platform/server/work.h"

/* These take {users}. A new link replaces the person's earlier ones. */

/* By mail or chat. Gives {sent, unreachable}, which are ids. Those who have neither get no link. */
Json *invitations_send(Work *work, const Json *input, Error *error);
/* {items: [{id, name, link, expiresAt}]} */
Json *invitations_issue(Work *work, const Json *input, Error *error);
/* The same as CSV, with each person's department. */
const char *invitations_export(Work *work, const Json *input, Error *error);

/* Sends a link to whoever of the caller's tenant has that id or address, if they may have one. */
bool invitations_remind(Work *work, const char *name, Error *error);
/* From {user, tenant?}. It leaves that to a background thread, so that neither the answer nor the
 * time that it takes tells whether there is such a person. */
bool invitations_remind_later(Work *work, const Json *input, Error *error);
