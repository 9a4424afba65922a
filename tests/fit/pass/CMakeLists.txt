yoke_add_c_test(fit_pass SOURCES test_pass.c LINKS fit_parts yoke_test_support DEVICES cpu check cuda)
