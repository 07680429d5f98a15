/* What nearly every file needs: arenas, lists, JSON, texts and errors. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/error.h"
#include "engine/base/json.h"
#include "engine/base/list.h"
#include "engine/base/text.h"
