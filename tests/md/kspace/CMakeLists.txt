yoke_add_python_test(md_kspace test_kspace.py DEVICES cpu cuda CLASSES Accuracy Refusals)
yoke_add_python_test(md_kspace_breadth test_kspace.py DEVICES cpu check cuda CLASSES Breadth)
set_property(TEST md_kspace_breadth.cpu md_kspace_breadth.check APPEND PROPERTY LABELS long)
