# Script behind yoke_embed_kernels(): writes FILES below ROOT to OUTPUT as the C array SYMBOL.
set(arrays "")
set(entries "")
set(index 0)
foreach(file IN LISTS FILES)
  file(READ "${ROOT}/${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "static const unsigned char text_${index}[] = {${bytes}0};\n")
  string(APPEND entries "  {\"${file}\", (const char *)text_${index}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}"
     "#include <yoke/yoke.h>\n${arrays}const yoke_source ${SYMBOL}[] = {\n${entries}  {0, 0}};\n")
