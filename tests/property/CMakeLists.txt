add_suite(property-tests validator test-support)
