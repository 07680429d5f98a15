/* Keeps an instance's `draws` in step with its data. Whether the accounts cover them is for the
 * store to say, under its locks. */
#pragma once

#include "engine/runtime/run/variables.h"

/* At a command's end. */
void draws_renew(Run *run);
/* What is available to this request: its own draws are not taken off. NULL if there is no such
 * ledger. */
const Json *run_balance(Run *run, const char *ledger, const char *account);
/* {ledger, account, amount}, where an empty account is null and an empty amount 0. NULL if one of
 * them is of no use. */
Json *draw_evaluate(Arena *arena, const Draw *draw, Bindings bindings, Error *error);
