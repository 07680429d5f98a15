/* What the readers of other tools' forms share: each builds form-js components. */
#pragma once

#include "validator/import/translation.h"

typedef struct ForeignForm {
    Translation *translation;
    Arena *arena;
    const char *name; /* for the report */
    size_t part_count;
} ForeignForm;

/* These fill `components`. */
void read_flowable_form(ForeignForm *form, const Json *source, Json *components);
void read_form_create(ForeignForm *form, const Json *source, Json *components);

/* Counts a part of the source. False, and reported once, where the form has too many. */
bool form_has_room(ForeignForm *form);

/* `label` may be NULL, as may `key` for a component that holds no value. */
Json *form_add(const ForeignForm *form, Json *components, const char *type, const char *key,
               const char *label);
/* `prefix` is Markdown, and `text` is not. */
void form_add_text(const ForeignForm *form, Json *components, const char *prefix, const char *text);
/* A text that is shown as it is, and never read as a formula or a template. */
const char *form_plain_text(const ForeignForm *form, const char *text);
const char *form_markdown_text(const ForeignForm *form, const char *text);
const char *form_label_of(const Json *component);

void form_set(const ForeignForm *form, Json *component, const char *member, const char *text);
/* A member of `validate`. */
void form_set_rule(const ForeignForm *form, Json *component, const char *rule, Json *value);
/* The same, if `bound` is a number or its digits. */
void form_set_bound(const ForeignForm *form, Json *component, const char *rule, const Json *bound);
void form_set_pattern(const ForeignForm *form, Json *component, const char *pattern);
void form_set_picker(const ForeignForm *form, Json *component, const char *picker);
/* `subtype` is date, time or datetime. */
void form_set_moment(const ForeignForm *form, Json *component, const char *subtype);
void form_add_option(const ForeignForm *form, Json *component, const char *label,
                     const Json *value);
/* After its options. Nothing is set where `value` is empty. */
void form_set_default(const ForeignForm *form, Json *component, const Json *value);

void form_report_left_out(const ForeignForm *form, const char *field, const char *type);
void form_report_nearest(const ForeignForm *form, const Json *component, const char *type);
void form_report_lost(const ForeignForm *form, const Json *component, const char *setting);
