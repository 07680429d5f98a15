/* Keeps drafts in MariaDB, for designer-api. */
#pragma once

#include "backend/platform/server/work.h"
#include "designer-api/draft_store.h"

#define DRAFTS_WITH_SAVER                                                                          \
    "re_draft d LEFT JOIN id_user u ON u.tenant = d.tenant AND u.id = d.saved_by"

/* The caller's tenant, inside the work's transaction. */
DraftStore draft_table_open(Work *work);
