yoke_add_python_test(md_fixes_answers test_answers.py DEVICES cpu check cuda)
yoke_add_python_test(md_fixes_derivatives test_derivatives.py DEVICES cpu cuda)
yoke_add_python_test(md_fixes_refusals test_refusals.py DEVICES cpu cuda)
yoke_add_python_test(md_lammps_examples test_examples.py DEVICES cpu cuda)
set_property(TEST md_fixes_answers.check md_lammps_examples.cpu md_lammps_examples.cuda APPEND
             PROPERTY LABELS long)
set_tests_properties(md_lammps_examples.cpu md_lammps_examples.cuda PROPERTIES TIMEOUT 3600)
