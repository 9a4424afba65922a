yoke_add_python_test(md_checkpoint test_checkpoint.py DEVICES cpu CLASSES Quick)
yoke_add_python_test(md_checkpoint_whole test_checkpoint.py DEVICES cpu check cuda)
set_property(TEST md_checkpoint_whole.cpu md_checkpoint_whole.check md_checkpoint_whole.cuda
             APPEND PROPERTY LABELS long)
