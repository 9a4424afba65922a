yoke_add_python_test(md_average test_averages.py DEVICES cpu check cuda)
set_property(
  TEST md_average.check
  APPEND
  PROPERTY LABELS long)
