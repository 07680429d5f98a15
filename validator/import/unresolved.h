/* Some errors show only while a file is translated, since the translation loses their cause. */
#pragma once

#include "validator/validator.h"

/* The translation, with each such error in bf:unresolved on its element, where it is an error until
 * somebody removes it. `import` was checked for publishing, and has a translation. */
Source import_keep_errors(Arena *arena, const Validation *import);
