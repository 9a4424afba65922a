# These commands work on the host. `check` sees that they declare their access to the atoms.
yoke_add_python_test(md_system_commands test_commands.py DEVICES check)
yoke_add_python_test(md_system_data_files test_data_files.py DEVICES cpu)
yoke_add_python_test(md_system_lammps test_lammps_answers.py DEVICES cpu)
yoke_add_python_test(md_system_refusals test_refusals.py DEVICES cpu)
