yoke_add_python_test(md_molecules_building test_building.py DEVICES check)
yoke_add_python_test(md_molecules_refusals test_refusals.py DEVICES cpu)
yoke_add_python_test(md_molecules_running test_running.py DEVICES cpu cuda)
set_property(TEST md_molecules_running.cpu md_molecules_running.cuda APPEND PROPERTY LABELS long)
