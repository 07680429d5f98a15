#include "backend/delivery/outbox/wording.h"

#include "backend/people/directory/directory.h"

enum {
    REASONS_TOLD_MAX = 20
};

typedef struct Wording {
    const char *occasion; /* the notice's type or, for an end, the request's status */
    Text subject;
    Text opening;
} Wording;

static const Wording WORDINGS[] = {
    {"notice.task",
     {"To do: {request}", "待办：{request}"},
     {"A request is waiting for you.", "有一项申请等待您处理。"}},
    {"notice.returned",
     {"Sent back: {request}", "已驳回：{request}"},
     {"A request has been sent back to you.", "有一项申请被驳回给您，请重新处理。"}},
    {"notice.reminder",
     {"Reminder: {request}", "催办：{request}"},
     {"This request is still waiting for you.", "这项申请仍在等待您处理。"}},
    {"notice.copy",
     {"For your information: {request}", "抄送：{request}"},
     {"A request has been copied to you.", "有一项申请抄送给您。"}},
    {"refused",
     {"Refused: {request}", "已拒绝：{request}"},
     {"Your request has been refused.", "您的申请已被拒绝。"}},
    {"cancelled",
     {"Cancelled: {request}", "已撤销：{request}"},
     {"Your request has been cancelled.", "您的申请已被撤销。"}},
    {"completed",
     {"Completed: {request}", "已完成：{request}"},
     {"Your request has been completed.", "您的申请已完成。"}},
};

static const Wording *wording_for(const NoticeFacts *facts) {
    const char *occasion = string_equals(facts->type, "notice.ended")
                               ? json_get_string(facts->instance, "status")
                               : facts->type;
    size_t index = 0;
    while (index + 1 < G_N_ELEMENTS(WORDINGS) &&
           !string_equals(WORDINGS[index].occasion, occasion)) {
        index++;
    }
    return &WORDINGS[index];
}

static const char *request_title(Arena *arena, const Json *instance) {
    const char *title = json_get_string(instance, "name");
    title = title ? title : json_get_string(instance, "processName");
    title = title ? title : json_get_string(instance, "key");
    const char *key = json_get_string(instance, "businessKey");
    return quote_shortened(arena, key ? arena_printf(arena, "%s (%s)", title, key) : title);
}

const char *notice_subject(Arena *arena, const NoticeFacts *facts, Language language) {
    const Json *params =
        params_to_json(arena, PARAMS("request", request_title(arena, facts->instance)));
    return text_in(text_fill(arena, wording_for(facts)->subject, params), language);
}

const char *failed_vote_text(Arena *arena, const Json *vote, const Directory *directory,
                             Language language) {
    const char *name = json_get_string(vote, "name");
    const char *step = quote_shortened(arena, name ? name : json_get_string(vote, "activityId"));
    Text heading = text_fill(arena, (Text){"The vote failed at “{step}”.", "“{step}”表决未通过。"},
                             params_to_json(arena, PARAMS("step", step)));
    List lines = list_of_one(arena, text_in(heading, language));
    JSON_EACH (no, json_get(vote, "against")) {
        if (lines.count > REASONS_TOLD_MAX) {
            list_append(arena, &lines, "…");
            break;
        }
        const char *comment = quote_shortened(arena, json_get_string(no, "comment"));
        const char *voter = directory_name(directory, json_get_string(no, "user"));
        Text line = string_is_empty(comment)
                        ? (Text){"Against: {name}", "反对：{name}"}
                        : (Text){"Against: {name}: {comment}", "反对：{name}：{comment}"};
        const Json *params =
            params_to_json(arena, PARAMS("name", voter ? voter : "-", "comment", comment));
        list_append(arena, &lines, text_in(text_fill(arena, line, params), language));
    }
    return strings_join(arena, lines, "\n");
}

const char *notice_text(Arena *arena, const NoticeFacts *facts, Language language) {
    const struct {
        Text label;
        const char *value;
    } lines[] = {
        {{"Request: ", "申请："}, request_title(arena, facts->instance)},
        {{"Applicant: ", "申请人："}, facts->initiator},
        {{"Step: ", "环节："}, facts->task ? facts->task->name : NULL},
        {{"Last action by: ", "上一操作人："}, facts->failed_vote ? NULL : facts->actor},
        {{"Comment: ", "意见："}, facts->failed_vote ? NULL : facts->comment},
    };
    GString *text = arena_string_buffer(arena);
    g_string_append_printf(text, "%s\n\n", text_in(wording_for(facts)->opening, language));
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (!string_is_empty(lines[i].value)) {
            g_string_append_printf(text, "%s%s\n", text_in(lines[i].label, language),
                                   quote_shortened(arena, lines[i].value));
        }
    }
    if (facts->failed_vote) {
        g_string_append_printf(
            text, "\n%s\n",
            failed_vote_text(arena, facts->failed_vote, facts->directory, language));
    }
    g_string_append_printf(text, "\n%s\n", facts->link);
    return text->str;
}
