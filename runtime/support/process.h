// Child processes. None runs without a time limit.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "runtime/support/descriptor.h"

namespace attngen::support {

/// A file in memory for what a child prints. Throws Error.
class Log {
 public:
  Log();

  int descriptor() const { return file_.get(); }
  std::string text() const;

 private:
  Descriptor file_;
};

/// It is spawned and not forked, so the host may have threads and a GPU context.
class Child {
 public:
  /// `files` become its standard input, output and error. A group of its own lets `stop` end what
  /// it has started too, and keeps Ctrl-C from it. Throws Error.
  Child(std::span<const std::string> command, std::array<int, 3> files, bool in_own_group);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { kill_and_wait(); }

  bool has_ended() const;

  /// Kills it if it still runs. Gives how it ended, such as "with status 1"; or "" for status 0,
  /// or if the host has taken its status.
  std::string stop();

 private:
  int kill_and_wait();

  pid_t process_ = 0;
  bool in_own_group_;
};

struct ProgramResult {
  std::string failure;  ///< Empty if it succeeded.
  std::string output, errors;
};

/// `command` begins with the program's path. Throws Error if that cannot be started.
ProgramResult run_program(std::span<const std::string> command, std::chrono::seconds limit);

}  // namespace attngen::support
