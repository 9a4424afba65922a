yoke_add_python_test(examples test_examples.py DEVICES cpu cuda CLASSES Heat Short)
yoke_add_python_test(examples_power test_examples.py DEVICES cuda CLASSES Power)
yoke_add_python_test(tutorial test_tutorial.py)
