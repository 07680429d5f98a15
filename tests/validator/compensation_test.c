#include "tests/validator/checking.h"

TestSuite(compensation, .init = begin, .fini = end);

#define BOOK "service:book(topic=book); service:release(topic=release undoes=book);"

static void expect_faults(const char *const (*rows)[2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        cr_expect_str_eq(faults_of(check_sketch(rows[i][0], PROFILE_STRICT)), rows[i][1], "%s\n%s",
                         rows[i][0],
                         text_of(check_sketch(rows[i][0], PROFILE_STRICT), LANGUAGE_ENGLISH));
    }
}

Test(compensation, a_step_that_is_undone_is_not_repeated) {
    static const char *const ROWS[][2] = {
        {"start > a > service:book(topic=book) > b > end", "automatic-step-repeated:book"},
        {BOOK "start > a > book > b > end", ""},
        {"start > a > service:book(topic=book) > b > end; release(undoes=book)", ""},
        {"start > a > sub:trip(rejectScope=open) { start:in > service:book(topic=book) > end:out }"
         " > b > end; service:release(topic=release undoes=trip)",
         ""},
    };
    expect_faults(ROWS, G_N_ELEMENTS(ROWS));
}

Test(compensation, a_handler_stands_apart) {
    static const char *const ROWS[][2] = {
        {BOOK "start > book > end; release > end", "compensation-invalid:release"},
        {BOOK "start > book > end; service:again(topic=again undoes=release)",
         "compensation-invalid:release"},
        {BOOK "start > book > end; service:second(topic=second undoes=book)",
         "flow-dangling:book_by_second unreachable:second"},
        {"start > a > end; sub:release(undoes=a rejectScope=open) { start:in > end:out(compensate) }",
         "compensation-invalid:out"},
        {BOOK "start > book > end(compensate=nothing)", "flow-dangling:end"},
        {BOOK "start > book > end(compensate=release)", ""},
        {BOOK "start > a > book > end(compensate=a)", "nothing-to-undo:end"},
        {BOOK "start > book > sub:s(rejectScope=open) { start:in > end:out(compensate) } > end",
         "nothing-to-undo:out"},
        {BOOK
         "start > book > a > end; eventSub:late { start:due(timer=P1D) > end:out(compensate) }",
         ""},
    };
    expect_faults(ROWS, G_N_ELEMENTS(ROWS));
}

#define TRIP(ending)                                                                               \
    "transaction:trip(rejectScope=open) { start:in > exclusive:full;"                              \
    "full -[${isFull}]> end:out(" ending "); full -[default]> end:done };"
#define BESIDE                                                                                     \
    "start > parallel:fork(rejectScope=both) > trip, other; other > parallel:join > end;"          \
    "boundary:cancelled(on=trip cancel);"

Test(compensation, a_cancelled_transaction_is_left_by_its_boundary_event) {
    static const char *const ROWS[][2] = {
        {TRIP("cancel") "start > trip > end", "cancel-invalid:out"},
        {TRIP("cancel") BESIDE "trip, cancelled > exclusive:merge > join", ""},
        {TRIP("cancel") BESIDE "trip > join; cancelled > end", "join-deadlock:join"},
        {TRIP("") BESIDE "trip > join; cancelled > end", "nothing-to-undo:cancelled"},
        {"start > end(cancel)", "cancel-invalid:end"},
        {"start > a > end; boundary:cancelled(on=a cancel) > end", "cancel-invalid:cancelled"},
        {TRIP("cancel") "start > trip > end; boundary:one(on=trip cancel), "
                        "boundary:two(on=trip cancel) > end",
         "cancel-invalid:two"},
    };
    expect_faults(ROWS, G_N_ELEMENTS(ROWS));
}

static const char *verdict_on(const char *steps) {
    const Validation *validation = check_sketch(
        TEXT("process p(extension=`<bf:control id='c' approvedBy='cfo' covers='amount'/>`)\n%s",
             steps),
        PROFILE_STRICT);
    return list_first(((const ProcessVerdict *)list_first(validation->verdicts))->controls);
}

#define APPROVED "start > service:book(topic=book out=id:room) > cfo(writes=none) >"

Test(compensation, a_control_minds_what_a_thrown_handler_writes) {
    expect_text(verdict_on(APPROVED "end; service:release(topic=release undoes=book)"), "holds");
    const char *const endings[] = {"end(compensate)", "throw:undo(compensate) > end"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *steps = TEXT(APPROVED "%s; service:release(topic=r undoes=book", endings[i]);
        expect_text(verdict_on(TEXT("%s out=fee:fee)", steps)), "holds");
        cr_expect_str_neq(verdict_on(TEXT("%s out=fee:amount)", steps)), "holds");
    }
}

Test(compensation, a_control_minds_what_a_cancelled_transaction_writes) {
    const Validation *validation = check_sketch(
        "process p(extension=`<bf:control id='c' when='=amount > 2' approvedBy='cfo'/>`)\n"
        "start > cfo > transaction:trip(rejectScope=open) { start:in > service:book(topic=book"
        " out=id:room) > end:out(cancel); service:release(topic=r undoes=book out=fee:amount) }"
        " > end; boundary:cancelled(on=trip cancel) > end",
        PROFILE_STRICT);
    cr_expect_str_neq(
        list_first(((const ProcessVerdict *)list_first(validation->verdicts))->controls), "holds");
}

Test(compensation, an_import_says_where_flowable_runs_no_handler) {
    expect_text(
        faults_of(check_sketch("start > service:book(flowable:topic=book) > end(compensate);"
                               "service:release(flowable:topic=release undoes=book)",
                               PROFILE_IMPORT)),
        "import-compensation:end import-compensation:release");
}

Test(compensation, a_control_follows_a_cancelled_transaction) {
    expect_text(
        verdict_on(TRIP("cancel") "start > trip > cfo(writes=none) > end;"
                                  "boundary:cancelled(on=trip cancel) > end:no(outcome=refused)"),
        "holds");
    expect_text(verdict_on("transaction:trip(rejectScope=open) { start:in > end:out(cancel) };"
                           "start > trip > cfo(writes=none) > end;"
                           "boundary:cancelled(on=trip cancel) > end"),
                "violated");
}

Test(compensation, a_control_cannot_name_a_handler) {
    const Validation *validation =
        check_sketch("process p(extension=`<bf:control id='c' approvedBy='cfo'/>`)\n"
                     "start > a > end; cfo(undoes=a)",
                     PROFILE_STRICT);
    expect_text(faults_of(validation), "attribute-invalid:c");
}
