yoke_add_python_test(msd test_msd.py DEVICES cpu check cuda)
