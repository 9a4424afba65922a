yoke_add_python_test(md_fixes_answers test_answers.py DEVICES cpu check cuda)
yoke_add_python_test(md_fixes_derivatives test_derivatives.py DEVICES cpu cuda)
yoke_add_python_test(md_fixes_refusals test_refusals.py DEVICES cpu cuda)
