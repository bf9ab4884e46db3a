#include "runtime/support/text.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/ConvertUTF.h"

namespace attngen::support {

std::string decode_text(std::string_view bytes) {
  const std::string units(bytes.substr(0, bytes.size() / 2 * 2));  // A copy is aligned for them.
  const llvm::ArrayRef<char> utf16(units.data(), units.size());
  std::string text;
  if (llvm::hasUTF16ByteOrderMark(utf16) && llvm::convertUTF16ToUTF8String(utf16, text))
    return text;
  return std::string(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
}

}  // namespace attngen::support
