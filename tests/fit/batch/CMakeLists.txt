yoke_add_python_test(fit_batch test_batch.py DEVICES cpu check cuda)
yoke_add_python_test(fit_batch_refusals test_refusals.py)
