#include "engine/definition/form/template.h"

#include <string.h>

#include "engine/expression/feel/feel.h"

enum {
    BLOCKS_DEPTH_MAX = 16
};

typedef enum PieceKind {
    PIECE_TEXT,
    PIECE_VALUE,
    PIECE_IF,
    PIECE_LOOP,
} PieceKind;

typedef struct Piece {
    PieceKind kind;
    const char *text;
    const FormRule *rule;
    List pieces;
} Piece;

typedef struct Reader {
    Arena *arena;
    Form *form;
    FormRule like;
} Reader;

static const FormRule *add_rule(Reader *reader, const char *source) {
    FormRule *rule = ARENA_NEW(reader->arena, FormRule);
    *rule = reader->like;
    rule->expression = feel_parse(reader->arena, source, (List){0});
    list_append(reader->arena, &reader->form->expressions, rule);
    return rule;
}

static Piece *add_piece(Reader *reader, List *pieces, Piece piece) {
    Piece *added = ARENA_NEW(reader->arena, Piece);
    *added = piece;
    list_append(reader->arena, pieces, added);
    return added;
}

/* Reads up to the end of the block, and returns what follows it. */
static const char *read_pieces(Reader *reader, const char *text, List *pieces, int depth) {
    const char *open = NULL;
    const char *close = NULL;
    while ((open = strstr(text, "{{")) && (close = strstr(open, "}}"))) {
        add_piece(reader, pieces,
                  (Piece){.text = arena_copy_bytes(reader->arena, text, open - text)});
        const char *tag = g_strstrip(arena_copy_bytes(reader->arena, open + 2, close - open - 2));
        text = close + 2;
        if (depth && tag[0] == '/') {
            return text + (*text == '\n');
        }
        bool is_if = g_str_has_prefix(tag, "#if ");
        if ((is_if || g_str_has_prefix(tag, "#loop ")) && depth < BLOCKS_DEPTH_MAX) {
            Piece block = {is_if ? PIECE_IF : PIECE_LOOP,
                           .rule = add_rule(reader, strchr(tag, ' ') + 1)};
            text = read_pieces(reader, text + (*text == '\n'),
                               &add_piece(reader, pieces, block)->pieces, depth + 1);
        } else if (*tag) {
            add_piece(reader, pieces, (Piece){PIECE_VALUE, .rule = add_rule(reader, tag)});
        }
    }
    add_piece(reader, pieces, (Piece){.text = text});
    return "";
}

const Template *template_read(Arena *arena, Form *form, const FormField *field, const char *member,
                              const char *text) {
    bool is_whole = text && text[0] == '=' && text[1];
    if (!is_whole && !(text && strstr(text, "{{"))) {
        return NULL;
    }
    Reader reader = {arena, form, {.member = member, .field = field}};
    Template *template = ARENA_NEW(arena, Template);
    template->member = member;
    if (is_whole) {
        template->whole = add_rule(&reader, text);
    } else {
        read_pieces(&reader, text, &template->pieces, 0);
    }
    return template;
}

typedef struct Rendering {
    Sheet *sheet;
    GString *text;
    bool is_markup;
} Rendering;

static void append_value(Rendering *rendering, const Json *value) {
    const char *text = json_is_null(value)  ? ""
                       : json_string(value) ? json_string(value)
                                            : json_print(rendering->sheet->arena, value);
    sheet_spend(rendering->sheet, strlen(text) / 16);
    for (; *text; text++) {
        if (rendering->is_markup && g_ascii_ispunct(*text)) {
            g_string_append_printf(rendering->text, "&#%d;", *text);
        } else {
            g_string_append_c(rendering->text, *text);
        }
    }
}

static void render_pieces(Rendering *rendering, List pieces, const Line *line) {
    Sheet *sheet = rendering->sheet;
    LIST_EACH (const Piece, piece, pieces) {
        if (!sheet_spend(sheet, 1 + (piece->text ? strlen(piece->text) / 16 : 0))) {
            return;
        }
        const Json *value = sheet_rule_value(sheet, piece->rule, line);
        if (piece->kind == PIECE_TEXT) {
            g_string_append(rendering->text, piece->text);
        } else if (piece->kind == PIECE_VALUE) {
            append_value(rendering, value);
        } else if (piece->kind == PIECE_IF && cJSON_IsTrue(value)) {
            render_pieces(rendering, piece->pieces, line);
        }
        size_t place = 0;
        JSON_EACH (item, piece->kind == PIECE_LOOP && cJSON_IsArray(value) ? value : NULL) {
            render_pieces(rendering, piece->pieces, &(Line){item, line, .place = place++});
        }
    }
}

const Json *template_render(Sheet *sheet, const Template *template, const Line *line) {
    if (template->whole) {
        return sheet_rule_value(sheet, template->whole, line);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    Rendering rendering = {sheet, text,
                           g_strv_contains(PARAMS("text", "content"), template->member)};
    render_pieces(&rendering, template->pieces, line);
    return json_new_string(sheet->arena, text->str);
}
