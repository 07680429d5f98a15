#include "tests/engine/definition/reading.h"

TestSuite(examples, .init = begin, .fini = end);

Test(examples, each_has_a_diagram_a_form_and_no_fault) {
    static const char *const KEYS[] = {"leave", "expense", "contract", "order", "procurement"};
    for (size_t row = 0; row < G_N_ELEMENTS(KEYS); row++) {
        g_autofree char *xml = NULL;
        cr_assert(g_file_get_contents(arena_printf(arena, "examples/%s.bpmn", KEYS[row]), &xml,
                                      NULL, NULL));
        const Model *model = read_xml(xml);
        cr_expect_eq(model->faults.count, 0, "%s", KEYS[row]);
        cr_expect(model->has_diagram);
        cr_expect(model_find_process(model, KEYS[row])->scope.start->fields.form);
    }
}
