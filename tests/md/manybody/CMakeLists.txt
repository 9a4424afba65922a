yoke_add_python_test(md_manybody test_manybody.py DEVICES cpu check cuda)
