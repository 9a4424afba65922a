yoke_add_python_test(limits test_limits.py)
yoke_add_python_test(limits_damage test_damage.py)
