yoke_add_plugin(md_guest SOURCES guest.c KERNELS guest_kernels.c)
target_link_libraries(md_guest PRIVATE yoke::md)

yoke_add_python_test(md_engine test_engine.py DEVICES cpu check cuda)
yoke_add_python_test(md_interface test_interface.py DEVICES cpu check cuda)
yoke_add_python_test(md_outside_fix test_styles.py DEVICES check cuda)
yoke_add_python_test(md_overlap test_overlap.py DEVICES cpu check cuda)
yoke_add_python_test(md_ahead test_ahead.py DEVICES cpu check cuda)
