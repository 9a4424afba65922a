yoke_add_c_test(md_number_format SOURCES test_number_format.c LINKS md_parts)
yoke_add_python_test(md_dumps test_dumps.py DEVICES cpu)
yoke_add_python_test(md_trajectory test_trajectory.py DEVICES cpu check cuda)
