// The HIP simulator, but claiming the version in OLD_ROCM_VERSION.
#include <cstdlib>
#include <string>

extern "C" [[gnu::visibility("default")]] int hipRuntimeGetVersion(int* version) {
  const char* claimed = std::getenv("OLD_ROCM_VERSION");
  *version = claimed != nullptr ? std::stoi(claimed) : 0;
  return 0;
}
