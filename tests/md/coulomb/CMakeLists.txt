yoke_add_python_test(md_coulomb test_coulomb.py DEVICES cpu cuda)
yoke_add_python_test(md_coulomb_breadth test_breadth.py DEVICES cpu check cuda)
set_property(TEST md_coulomb_breadth.cpu md_coulomb_breadth.check md_coulomb_breadth.cuda APPEND PROPERTY LABELS long)
