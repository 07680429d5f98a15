add_suite(engine-tests engine test-support)
