/* The rules that know the record's types, and their fixes. */
#include "tests/validator/checking.h"

TestSuite(record, .init = begin, .fini = end);

#define REQUIRED "'validate': {'required': true}"

/* `more` is further components, each after a comma. Single quotes stand for double ones, and a
 * backtick for a quote inside a JSON text. */
static const char *model(const char *more, const char *condition) {
    GString *form = g_string_append(
        arena_string_buffer(arena),
        TEXT("{'components': [{'type': 'number', 'key': 'amount', " REQUIRED "},"
             " {'type': 'textfield', 'key': 'note', " REQUIRED "},"
             " {'type': 'datetime', 'key': 'day', 'subtype': 'date', " REQUIRED "},"
             " {'type': 'daterange', 'key': 'period', " REQUIRED "},"
             " {'type': 'checkbox', 'key': 'urgent'},\n"
             " {'type': 'select', 'key': 'kind', " REQUIRED ", 'values':"
             " [{'label': '差旅', 'value': 'travel'}, {'label': 'Meals', 'value': 'meals'}]},"
             " {'type': 'checklist', 'key': 'tags', 'values': [{'label': 'A', 'value': 'abroad'}]},"
             " {'type': 'dynamiclist', 'path': 'lines', 'components': ["
             "{'type': 'number', 'key': 'price', " REQUIRED "}, {'type': 'number', 'key': 'tip'},"
             " {'type': 'textfield', 'key': 'item'}]}%s]}",
             more));
    g_strdelimit(form->str, "'", '"');
    g_string_replace(form, "`", "\\\"", 0);
    return example_to_xml(
        TEXT("<extensionElements><bf:form id=\"f\"><![CDATA[%s]]></bf:form></extensionElements>\n"
             "<startEvent id=\"apply\" bf:form=\"f\"/>\n"
             "<exclusiveGateway id=\"size\" default=\"size_end\"/>\n"
             "apply → size → end\nboss → end\nsize → boss if %s",
             g_strdelimit(form->str, "\n", ' '), condition));
}

static const char *formula(const char *source) {
    return TEXT(", {'type': 'expression', 'key': 'total', 'expression': '%s'}", source);
}

static const char *in_line(const char *source) {
    return TEXT(", {'type': 'dynamiclist', 'path': 'trips', 'components': [{'type': 'number',"
                " 'key': 'miles'}, {'type': 'expression', 'key': 'cost', 'expression': '%s'}]}",
                source);
}

static const Validation *checked(const char *xml) {
    return check_source(source_of(xml), PROFILE_STRICT);
}

/* With a `mended`, the fix must write that, and leave no finding. */
static void expect_finding(const char *xml, const char *code, const char *words,
                           const char *mended) {
    const Validation *validation = checked(xml);
    const Finding *finding = finding_of(validation, code);
    cr_expect(validation->is_valid, "%s", text_of(validation, LANGUAGE_ENGLISH));
    cr_expect(finding, "no %s about “%s” in:\n%s", code, words,
              text_of(validation, LANGUAGE_ENGLISH));
    if (!finding) {
        return;
    }
    expect_contains(finding->message.english, words);
    cr_expect_eq(finding->fix != NULL, mended != NULL, "%s", finding->message.english);
    if (mended) {
        List applied = {0};
        Source fixed = validator_fix(arena, source_of(xml), validation->findings, &applied);
        expect_contains(fixed.bytes, mended);
        expect_text(faults_of(checked(fixed.bytes)), "");
    }
}

#define PLAIN "=amount > 5"

Test(record, what_is_right_gets_no_finding) {
    for (const char *const *source = PARAMS(
             "=sum(lines.price) * 1.13 + amount", "=sum(for line in lines return line.price)",
             "=count(lines[price > amount and item != null])", "=lines[1].price - 1",
             "=workdays(period.start, day) + period.days", "=(day - period.end).days",
             "=day + duration(`P1D`)", "=if urgent then note + `!` else string(amount)",
             "={a: amount, b: a * 2}.b", "=capitals(decimal(amount, 2))", "=max(day, period.end)",
             "=sort(lines.price, function(a, b) a < b)", "=string join(lines.item, `, `)",
             "=some tag in tags satisfies tag = `abroad`", "=kind in (`travel`, `meals`)",
             "=amount in [1..5]", "=amount between 1 and 5", "=day.year", "=note in [`a`, `b`]",
             "=list contains(applicant().departments, `sales`)", "=this.amount", "=day < today()");
         *source; source++) {
        const Validation *validation = checked(model(formula(*source), PLAIN));
        cr_expect_str_empty(faults_of(validation), "%s", text_of(validation, LANGUAGE_ENGLISH));
    }
    for (const char *const *source =
             PARAMS("=this.miles * amount", "=miles * i[1] + parent.amount");
         *source; source++) {
        expect_text(faults_of(checked(model(in_line(*source), PLAIN))), "");
    }
    for (const char *const *condition =
             PARAMS("=kind = \"travel\" and day > date(\"2027-01-01\")", "=urgent", "${urgent}",
                    "${amount > '5'}", "${kind == 'meals' && day > '2027-12-31'}",
                    "=applicant().department = \"sales\"", "=list contains(tags, \"abroad\")");
         *condition; condition++) {
        const Validation *validation = checked(model("", *condition));
        cr_expect_str_empty(faults_of(validation), "%s", text_of(validation, LANGUAGE_ENGLISH));
    }
    expect_text(faults_of(checked(model(
                    ", {'type': 'text', 'text': '{{#loop lines}}{{price}}{{/loop}}'}", PLAIN))),
                "");
}

Test(record, a_name_that_is_no_field) {
    const char *code = "variable-unknown";
    expect_finding(model(formula("=amuont + string length(`amuont`)"), PLAIN), code,
                   "formula of “total” uses “amuont”", "=amount + string length(\\\"amuont\\\")");
    expect_finding(model(formula("=budget"), PLAIN), code, "“budget”", NULL);
    expect_finding(model(formula("=sum(lines.prise)"), PLAIN), code, "“.prise”",
                   "sum(lines.price)");
    expect_finding(model(formula("=lines[prise > 1]"), PLAIN), code, "“prise”", "[price > 1]");
    expect_finding(model(in_line("=this.mils"), PLAIN), code, "“.mils”", "this.miles");
    expect_finding(model(in_line("=mils"), PLAIN), code, "“mils”", "=miles");
    expect_finding(model(", {'type': 'text', 'text': 'amuont {{amuont}}'}", PLAIN), code, "amuont",
                   NULL);
    expect_finding(model("", "=amuont > 5"), code, "amuont", "=amount > 5");
    expect_finding(model("", "${amuont > 5}"), code, "amuont", "${amount > 5}");
    expect_finding(model("", "=applicant().departmnt = \"a\""), code, "departmnt", ".department =");
    expect_finding(model(formula("=summ(lines.price)"), PLAIN), "formula-invalid", "summ()", NULL);
    expect_finding(model(formula("=amount +"), PLAIN), "formula-invalid", "cannot be read", NULL);
    expect_finding(model(formula(""), PLAIN), "formula-invalid", "has no formula", NULL);
}

Test(record, a_title_that_names_no_field) {
    for (const char *const *title = PARAMS("{ amuont }", "{period.dais}", "{period.days} {note}");
         *title; title++) {
        GString *xml = g_string_append(arena_string_buffer(arena), model("", PLAIN));
        g_string_replace(xml, "<process ", TEXT("<process bf:title=\"%s\" ", *title), 1);
        cr_expect_eq(finding_of(checked(xml->str), "variable-unknown") != NULL, title[1] != NULL);
    }
}

Test(record, hiding_from_readers_what_is_no_field) {
    for (const char *const *name = PARAMS("amuont", "amount lines.price"); *name; name++) {
        GString *xml = g_string_append(arena_string_buffer(arena), model("", PLAIN));
        g_string_replace(xml, "<process ", TEXT("<process bf:hiddenFromReaders=\"%s\" ", *name), 1);
        cr_expect_eq(finding_of(checked(xml->str), "variable-unknown") != NULL, name[1] != NULL);
    }
}

Test(record, types_that_do_not_mix) {
    const char *code = "type-mismatch";
    expect_finding(model(formula("=note + amount"), PLAIN), code, "a text with a number", NULL);
    expect_finding(model(formula("=lines.price * 2"), PLAIN), code, "a list with a number", NULL);
    expect_finding(model(formula("=sum(lines.item)"), PLAIN), code, "needs a number", NULL);
    expect_finding(model(formula("=workdays(amount, day)"), PLAIN), code, "needs a date", NULL);
    expect_finding(model(formula("=note + note"), "=total > 5"), code, "total > 5", NULL);
    expect_finding(model("", "=amount + 1"), code, "needs a yes or no", NULL);
    expect_finding(model("", "=amount > \"5\""), code, "a number with a text", "=amount > 5");
    expect_finding(model("", "=day > \"2027-12-31\""), code, "a date", "date(\"2027-12-31\")");
    expect_finding(model("", "=day > \"12/31/2027\""), code, "a date with a text", NULL);
    expect_finding(model("", "${day > '12/31/2027'}"), code, "a date with a text", NULL);
    expect_finding(model("", "${note > 5}"), code, "a text with a number", NULL);
    expect_finding(
        model(", {'type': 'number', 'key': 'n', 'conditional': {'hide': '=note'}}", PLAIN), code,
        "condition for hiding of “n”", NULL);
}

Test(record, an_option_that_does_not_exist) {
    const char *code = "option-unknown";
    expect_finding(model("", "=kind = \"差旅\""), code, "no option of “kind”", "kind = \"travel\"");
    expect_finding(model("", "${kind != 'travle'}"), code, "travle", "${kind != 'travel'}");
    expect_finding(model("", "=kind in (\"meals\", \"hotel\")"), code, "hotel", NULL);
    expect_finding(model("", "=list contains(tags, \"home\")"), code, "home", NULL);
    expect_finding(model(", {'type': 'dynamiclist', 'path': 'more', 'components': [],"
                         " 'checks': [{'require': '=kind != `Meals`'}]}",
                         PLAIN),
                   code, "check of", "!= \\\"meals\\\"");
    expect_finding(model(", {'type': 'radio', 'key': 'r', 'defaultValue': 'Yes', 'values':"
                         " [{'label': 'Yes', 'value': 'y'}]}",
                         PLAIN),
                   code, "default value", "\"defaultValue\": \"y\"");
}

Test(record, a_circle) {
    const char *code = "formula-circular";
    expect_finding(model(formula("=total + 1"), PLAIN), code, "“total”", NULL);
    expect_finding(model(TEXT("%s%s", formula("=sum(trips.cost)"), in_line("=total")), PLAIN), code,
                   "its own result", NULL);
    expect_finding(model(", {'type': 'group', 'conditional': {'hide': '=n > 1'}, 'components':"
                         " [{'type': 'number', 'key': 'n'}]}",
                         PLAIN),
                   code, "hidden by “n”", NULL);
}

Test(record, limits_that_nothing_meets) {
    static const char *const FIELDS[][3] = {
        {"'number', 'validate': {'min': 100, 'max': 10}", "least 100", "{\"min\":10,\"max\":100}"},
        {"'textarea', 'validate': {'minLength': 5, 'maxLength': 2}", "most 2", "\"minLength\":2"},
        {"'datetime', 'validate': {'min': '2027-02-01', 'max': '2027-01-31'}", "2027-02-01",
         "\"max\":\"2027-02-01\""},
        {"'number', 'decimalDigits': 0, 'validate': {'min': 0.2, 'max': 0.8}", "0.2", NULL},
        {"'textfield', 'validate': {'required': true, 'maxLength': 0}", "least 1", NULL},
        {"'taglist', 'values': [{'value': 'a'}], 'validate': {'minItems': 2}", "most 1", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        expect_finding(model(TEXT(", {'key': 'x', 'type': %s}", FIELDS[i][0]), PLAIN),
                       "limits-impossible", FIELDS[i][1], FIELDS[i][2]);
    }
    expect_text(
        faults_of(checked(
            model(", {'key': 'x', 'type': 'number', 'validate': {'min': 1.0, 'max': 1}}", PLAIN))),
        "");
}

Test(record, a_route_on_an_optional_field) {
    const char *code = "route-on-optional-field";
    const char *number = ", {'type': 'number', 'key': 'extra', 'label': '附加'}";
    const char *choice =
        ", {'type': 'radio', 'key': 'r', 'validate': {}, 'values': [{'value': 'a'}]}";
    expect_finding(model(number, "=extra > 5"), code, "“附加”",
                   "{\"validate\": {\"required\": true}, \"type");
    expect_finding(model(number, "${extra > 5}"), code, "“附加”", "附加");
    expect_finding(model(", {'type': 'daterange', 'key': 'trip', 'validate': {'required': false}}",
                         "=trip.days > 5"),
                   code, "“trip”", "\"trip\", \"validate\": {\"required\": true}");
    expect_finding(model(formula("=sum(lines.tip)"), "=total > 5"), code, "“tip”",
                   "true}, \"type\": \"number\", \"key\": \"tip\"");
    expect_text(faults_of(checked(model(choice, "=r = \"a\""))),
                "route-on-optional-field:size_boss");
    expect_text(faults_of(checked(model(choice, "=r = null"))), "");
    for (const char *const *condition =
             PARAMS("=extra = null or extra > 5", "${empty extra || extra > 5}");
         *condition; condition++) {
        expect_text(faults_of(checked(model(number, *condition))), "");
    }
    expect_text(
        faults_of(checked(model(TEXT("%s%s", number, formula("=if extra = null then 0 else extra")),
                                "=total > 5"))),
        "");
}
