yoke_add_python_test(resume_plugins test_plugins.py DEVICES cpu cuda CLASSES Quick)
yoke_add_python_test(resume_styles test_styles.py DEVICES cpu cuda CLASSES Quick)
yoke_add_python_test(resume_plugins_long test_plugins.py DEVICES cpu check cuda CLASSES Long)
yoke_add_python_test(resume_styles_long test_styles.py DEVICES cpu cuda CLASSES Long)
set_property(TEST resume_plugins_long.cpu resume_plugins_long.check resume_plugins_long.cuda
                  resume_styles_long.cpu resume_styles_long.cuda APPEND PROPERTY LABELS long)
