yoke_add_python_test(md_values test_values.py DEVICES cpu check cuda)
yoke_add_python_test(md_values_refusals test_refusals.py)
