// A shared object that is no plugin. It calls CALLEE, which may or may not exist.
int CALLEE(void);

__attribute__((visibility("default"))) int stranger(void) { return CALLEE(); }
