yoke_add_python_test(md_constraints test_constraints.py DEVICES cpu check cuda CLASSES Quick)
yoke_add_python_test(md_constraints_thorough test_constraints.py DEVICES cpu cuda
                     CLASSES Thorough Trouble)
yoke_add_python_test(md_constraints_drift test_drift.py DEVICES cpu cuda)
set_property(TEST md_constraints.check md_constraints_thorough.cpu md_constraints_thorough.cuda
                  md_constraints_drift.cpu md_constraints_drift.cuda APPEND PROPERTY LABELS long)
set_tests_properties(md_constraints_drift.cpu PROPERTIES TIMEOUT 1800)
