/* Keeps drafts in MariaDB, for designer-api. */
#pragma once

#include "backend/platform/server/work.h"
#include "designer-api/draft_store.h"

/* The caller's tenant, inside the work's transaction. */
DraftStore draft_table_open(Work *work);
