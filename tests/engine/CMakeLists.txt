add_suite(engine-tests engine)
