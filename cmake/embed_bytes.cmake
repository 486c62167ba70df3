# Writes OUTPUT, a source file that defines `std::span<const unsigned char> periapse::NAME()`, which
# returns the bytes of the file INPUT.
#
# The bytes go in as 64-bit words: that is an eighth of the tokens to write and to parse, and needs
# no string literal, whose length some compilers limit.
file(SIZE "${INPUT}" size)
file(READ "${INPUT}" hex HEX)
math(EXPR padding "8 - ${size} % 8")
string(REPEAT "00" ${padding} zeros)
string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "0x\\8\\7\\6\\5\\4\\3\\2\\1,\n"
       words "${hex}${zeros}")
file(WRITE "${OUTPUT}" "#include <bit>
#include <cstdint>
#include <span>

namespace periapse {
std::span<const unsigned char> ${NAME}() {
  static_assert(std::endian::native == std::endian::little);
  static const std::uint64_t words[] = {
${words}  };
  return {reinterpret_cast<const unsigned char*>(words), ${size}};
}
}
")
