// Kernels for a plugin that is built without CMake. `-DYOKE_KERNELS=SYMBOL,FILE,FILE...` has the
// assembler define `const yoke_source SYMBOL[]`, as yoke_add_plugin() would. It looks for the files
// in the working directory, and then in the folders of -I.
#ifndef YOKE_EMBED_H
#define YOKE_EMBED_H

#ifdef YOKE_KERNELS
#define YOKE_QUOTE_WORDS(...) #__VA_ARGS__
#define YOKE_QUOTE(...) YOKE_QUOTE_WORDS(__VA_ARGS__)

// The symbol is weak, since each of the plugin's source files defines it.
__asm__(".macro yoke_embed symbol, files:vararg\n"
        "  .pushsection .data.rel.ro, \"aw\"\n"
        "  .balign 8\n"
        "  .weak \\symbol\n"
        "  .hidden \\symbol\n"
        "\\symbol:\n"
        "  .irp file, \\files\n"
        "    .dc.a 1f, 2f\n"
        "    .pushsection .rodata\n"
        "1:  .asciz \"\\file\"\n"
        "2:  .incbin \"\\file\"\n"
        "    .byte 0\n"
        "    .popsection\n"
        "  .endr\n"
        "  .dc.a 0, 0\n"
        "  .popsection\n"
        ".endm\n"
        "yoke_embed " YOKE_QUOTE(YOKE_KERNELS) "\n.purgem yoke_embed\n");
#endif

#endif
