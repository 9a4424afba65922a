yoke_add_python_test(track_refined test_refined.py DEVICES cpu check cuda)
yoke_add_python_test(track_refined_quality test_quality.py DEVICES cpu cuda)
