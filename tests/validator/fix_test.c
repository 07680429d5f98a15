/* A fix inserts its settings, and every other byte stays. */
#include "tests/validator/checking.h"

TestSuite(fix, .init = begin, .fini = end);

/* Its places: the encoding, the root's new attribute, the fork's, and the countersign's. */
static const char MODEL[] =
    "<?xml version='1.0' encoding='%s'?>\r\n"
    "<!-- <parallelGateway id='fork'/> -->\r\n"
    "<b:definitions xmlns:b='http://www.omg.org/spec/BPMN/20100524/MODEL'\r\n"
    "\txmlns:f=\"http://flowable.org/bpmn\"%s >\r\n"
    "<b:process id='p' name='a > b &amp; 审批'><?editor <x> ?>\r\n"
    "<b:documentation><![CDATA[<b:userTask id='sign'> 說]]></b:documentation>\r\n"
    "<b:startEvent id='start'/><b:parallelGateway   id = 'fork'%s  /><b:endEvent id='end'/>\r\n"
    "<b:userTask id='sign' name=\"会签 '>'\"\r\n f:assignee='${one}'%s\r\n>"
    "<b:multiInstanceLoopCharacteristics f:collection='all' f:elementVariable='one'/>"
    "</b:userTask><b:sequenceFlow sourceRef='start' targetRef='fork'/>\r\n"
    "<b:sequenceFlow sourceRef='fork' targetRef='sign'/>"
    "<b:sequenceFlow sourceRef='fork' targetRef='end'/>"
    "<b:sequenceFlow sourceRef='sign' targetRef='end'/></b:process></b:definitions>\r\n\r\n";

#define NAMESPACE " xmlns:bf=\"" BACKFLOW_NAMESPACE "\""

static Source encoded(const char *text, const char *encoding) {
    gsize length = 0;
    char *bytes = g_convert(text, -1, encoding, "UTF-8", NULL, &length, NULL);
    cr_assert(bytes, "%s", encoding);
    return (Source){arena_own(arena, bytes, g_free), length};
}

static Source fixed(Source source, size_t expected_count) {
    List applied = {0};
    Source result =
        validator_fix(arena, source, check_source(source, PROFILE_STRICT)->findings, &applied);
    cr_expect_eq(applied.count, expected_count);
    return result;
}

static bool are_same(Source left, Source right) {
    return left.length == right.length && memcmp(left.bytes, right.bytes, left.length) == 0;
}

Test(fix, only_the_settings_are_added_in_every_encoding) {
    const char *const rows[][3] = {
        {"UTF-8", "UTF-8", ""},
        {"UTF-8", "UTF-8", "\uFEFF"},
        {"GBK", "GBK", ""},
        {"GB18030", "GB18030", ""},
        {"UTF-16", "UTF-16LE", "\uFEFF"},
        {"UTF-16", "UTF-16BE", "\uFEFF"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *before = TEXT(MODEL, rows[i][0], "", "", "");
        const char *after = TEXT(MODEL, rows[i][0], NAMESPACE, " bf:rejectScope=\"both\"",
                                 " bf:onReject=\"group\"");
        Source result = fixed(encoded(TEXT("%s%s", rows[i][2], before), rows[i][1]), 2);
        cr_expect(are_same(result, encoded(TEXT("%s%s", rows[i][2], after), rows[i][1])), "%s",
                  rows[i][1]);
        cr_expect(check_source(result, PROFILE_STRICT)->is_valid);
        cr_expect(are_same(fixed(result, 0), result));
    }
}

Test(fix, the_prefix_is_the_files_own_or_a_free_one) {
    const char *own = " xmlns:back='" BACKFLOW_NAMESPACE "'";
    expect_text(
        fixed(source_of(TEXT(MODEL, "UTF-8", own, "", "")), 2).bytes,
        TEXT(MODEL, "UTF-8", own, " back:rejectScope=\"both\"", " back:onReject=\"group\""));
    Source taken = fixed(source_of(TEXT(MODEL, "UTF-8", " xmlns:bf='urn:other'", "", "")), 2);
    expect_contains(taken.bytes, " bf_:rejectScope=\"both\"");
    cr_expect(check_source(taken, PROFILE_STRICT)->is_valid);
}

Test(fix, a_wrong_value_is_left_for_a_person) {
    const char *wrong = " bf:rejectScope='all'";
    expect_text(fixed(source_of(TEXT(MODEL, "UTF-8", NAMESPACE, wrong, "")), 1).bytes,
                TEXT(MODEL, "UTF-8", NAMESPACE, wrong, " bf:onReject=\"group\""));
}

Test(fix, one_finding_can_be_fixed_alone) {
    Source source = source_of(TEXT(MODEL, "UTF-8", "", "", ""));
    const Finding *fork = finding_of(check_source(source, PROFILE_STRICT), "fork-policy-missing");
    List applied = {0};
    expect_text(validator_fix(arena, source, list_of_one(arena, fork), &applied).bytes,
                TEXT(MODEL, "UTF-8", NAMESPACE, " bf:rejectScope=\"both\"", ""));
}

/* Its places: the encoding, what the form's field gains, and the condition's variable. */
static const char WITH_FORM[] =
    "<?xml version='1.0' encoding='%s'?>\r\n"
    "<definitions xmlns='http://www.omg.org/spec/BPMN/20100524/MODEL'" NAMESPACE ">\r\n"
    "<process id='p'><extensionElements><bf:form id='f'>\r\n"
    "  <![CDATA[{\"components\": [\r\n    {\"type\": \"number\", \"key\": \"days\", \"label\":"
    " \"天数 ]} \\\" <\", \"validate\": { %s\"min\": 1.50 }}\r\n  ]}]]>\r\n</bf:form>"
    "</extensionElements><startEvent id='start' bf:form='f'/><endEvent id='end'/>\r\n"
    "<exclusiveGateway id='size' default='b'/><sequenceFlow sourceRef='start' targetRef='size'/>"
    "<sequenceFlow id='a' sourceRef='size' targetRef='end'><conditionExpression>\r\n"
    "  =days &lt; 5 and %s != 3\r\n</conditionExpression></sequenceFlow>"
    "<sequenceFlow id='b' sourceRef='size' targetRef='end'/></process></definitions>";

Test(fix, a_form_and_a_condition_keep_all_else_in_every_encoding) {
    const char *const rows[][3] = {
        {"UTF-8", "UTF-8", ""}, {"GBK", "GBK", ""}, {"UTF-16", "UTF-16BE", "\uFEFF"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const char *before = TEXT(WITH_FORM, rows[i][0], "", "dasy");
        const char *after = TEXT(WITH_FORM, rows[i][0], "\"required\": true, ", "days");
        Source result = fixed(encoded(TEXT("%s%s", rows[i][2], before), rows[i][1]), 2);
        cr_expect(are_same(result, encoded(TEXT("%s%s", rows[i][2], after), rows[i][1])), "%s",
                  result.bytes);
    }
}
