yoke_add_python_test(md_compute test_computes.py DEVICES cpu check cuda)
