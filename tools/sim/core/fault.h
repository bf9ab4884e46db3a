// What a kernel can do wrong while it runs.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace attngen::sim {

enum class FaultKind {
  kOutOfBounds,
  kMisaligned,
  kUnwrittenRead,
  kRace,
  kMissingWait,
  kDeadlock,
  kDivergence,
  kIllegalOperand,
  kTrap,
  kRunaway,
};

constexpr std::string_view name_of(FaultKind kind) {
  switch (kind) {
    case FaultKind::kOutOfBounds:
      return "out of bounds";
    case FaultKind::kMisaligned:
      return "misaligned access";
    case FaultKind::kUnwrittenRead:
      return "read of unwritten shared memory";
    case FaultKind::kRace:
      return "shared-memory race";
    case FaultKind::kMissingWait:
      return "missing wait";
    case FaultKind::kDeadlock:
      return "deadlock";
    case FaultKind::kDivergence:
      return "divergent warp";
    case FaultKind::kIllegalOperand:
      return "illegal operand";
    case FaultKind::kTrap:
      return "trap";
    case FaultKind::kRunaway:
      return "runaway kernel";
  }
  return "fault";
}

// Thrown with the cause alone where it is found; the launch then throws it again with its place.
class Fault : public std::runtime_error {
 public:
  Fault(FaultKind kind, int lane, const std::string& message)
      : std::runtime_error(message), kind_(kind), lane_(lane) {}

  FaultKind kind() const { return kind_; }
  int lane() const { return lane_; }

 private:
  FaultKind kind_;
  int lane_;
};

}  // namespace attngen::sim
