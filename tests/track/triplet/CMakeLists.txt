yoke_add_python_test(track_triplet test_triplet.py DEVICES cpu check cuda)
