yoke_add_c_test(timers SOURCES test_timers.c LINKS yoke_test_support)
yoke_add_c_test(timing_sheet SOURCES test_sheet.c LINKS yoke_test_support RANKS 3)
yoke_add_python_test(timing_report test_report.py DEVICES cpu check cuda)
