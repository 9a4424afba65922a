yoke_add_python_test(formats test_formats.py)
