yoke_add_python_test(md_bonded_answers test_answers.py DEVICES cpu check cuda)
yoke_add_python_test(md_bonded_faults test_faults.py DEVICES cpu cuda)
set_property(TEST md_bonded_answers.cpu md_bonded_answers.check APPEND PROPERTY LABELS long)
