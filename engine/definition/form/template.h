/* A member of a component that is shown and not stored: FEEL after `=`, or text with `{{…}}`,
 * `{{#if …}}…{{/if}}` and `{{#loop …}}…{{/loop}}`. */
#pragma once

#include "engine/definition/form/sheet.h"

typedef struct Template {
    const char *member;
    const FormRule *whole; /* the FEEL, or else NULL */
    List pieces;
} Template;

/* NULL for plain text. Its expressions join the form's. */
const Template *template_read(Arena *arena, Form *form, const FormField *field, const char *member,
                              const char *text);
/* Values are escaped where the member is HTML or Markdown. */
const Json *template_render(Sheet *sheet, const Template *template, const Line *line);
