yoke_add_python_test(track_triplet test_triplet.py DEVICES cpu check cuda)
yoke_add_python_test(track_triplet_scores test_scores.py DEVICES cpu)
set_property(TEST track_triplet_scores.cpu APPEND PROPERTY LABELS long)
