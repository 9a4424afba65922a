yoke_add_python_test(md_pair test_styles.py DEVICES cpu cuda)
yoke_add_python_test(md_pair_inputs test_inputs.py)
yoke_add_python_test(md_pair_breadth test_breadth.py DEVICES cpu check cuda)
set_property(TEST md_pair_breadth.cpu md_pair_breadth.check md_pair_breadth.cuda APPEND PROPERTY LABELS long)
