yoke_add_python_test(md_minimise_answers test_lammps_answers.py DEVICES cpu check cuda)
yoke_add_python_test(md_minimise test_minimise.py DEVICES cpu cuda)
set_property(TEST md_minimise_answers.check APPEND PROPERTY LABELS long)
