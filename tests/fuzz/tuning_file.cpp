#include "runtime/tune/tuning_file.h"

#include "tests/fuzz/fuzz.h"

void attngen::test::fuzz(std::string_view input) {
  if (input.find('@') != input.npos) return;  // In a spec, it might name some file of this machine.
  const tuning::TuningFile file = tuning::parse_tuning_file(input);
  if (file.entries.empty()) return;
  const std::optional<std::string> saved = tuning::with_entry(input, file.entries.back());
  try {
    require(!saved || !tuning::parse_tuning_file(*saved).entries.empty(), "a saved entry is there");
  } catch (const InvalidArgument&) {
    require(false, "a saved file can be read");
  }
}
