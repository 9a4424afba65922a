yoke_add_python_test(md_ensembles_answers test_lammps_answers.py DEVICES cpu check cuda)
yoke_add_python_test(md_ensembles_invariants test_invariants.py DEVICES cpu check cuda)
yoke_add_python_test(md_ensembles_refusals test_refusals.py)
yoke_add_python_test(md_ensembles_fluctuations test_fluctuations.py DEVICES cpu cuda)
set_property(
  TEST md_ensembles_answers.check md_ensembles_invariants.check md_ensembles_fluctuations.cpu
       md_ensembles_fluctuations.cuda
  APPEND
  PROPERTY LABELS long)
