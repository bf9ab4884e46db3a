#include "runtime/support/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <thread>
#include <vector>

#include "attngen/error.h"

namespace attngen::support {

Log::Log() : file_(memfd_create("attngen", MFD_CLOEXEC)) {
  if (!file_) throw Error("cannot make a file for a program's messages: " + last_error());
}

std::string Log::text() const {
  struct stat status{};
  std::string text(fstat(file_.get(), &status) == 0 ? status.st_size : 0, '\0');
  text.resize(std::max<ssize_t>(0, pread(file_.get(), text.data(), text.size(), 0)));
  return text;
}

Child::Child(std::span<const std::string> command, std::array<int, 3> files, bool in_own_group)
    : in_own_group_(in_own_group) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int standard = 0; standard < std::ssize(files); ++standard) {
    posix_spawn_file_actions_adddup2(&actions, files[standard], standard);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, (in_own_group ? POSIX_SPAWN_SETPGROUP : 0) |
                                            POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);

  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  const int error =
      posix_spawn(&process_, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw Error(
        fmt::format("cannot start {}: {}", command[0], std::generic_category().message(error)));
  }
}

bool Child::has_ended() const {
  siginfo_t info{};
  return waitid(P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int Child::kill_and_wait() {
  if (process_ == 0) return 0;
  if (in_own_group_ || !has_ended()) kill(in_own_group_ ? -process_ : process_, SIGKILL);
  const pid_t process = std::exchange(process_, 0);
  int status = 0;
  return TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) < 0 ? 0 : status;
}

std::string Child::stop() {
  const int status = kill_and_wait();
  if (status == 0) return "";
  if (!WIFSIGNALED(status)) return fmt::format("with status {}", WEXITSTATUS(status));
  return fmt::format("of signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

ProgramResult run_program(std::span<const std::string> command, std::chrono::seconds limit) {
  using Clock = std::chrono::steady_clock;
  const Log nothing;
  const Log output;
  const Log errors;
  Child child(command, {nothing.descriptor(), output.descriptor(), errors.descriptor()},
              /*in_own_group=*/false);
  // Waiting with a limit would otherwise take a signal, and those are the host's.
  const Clock::time_point deadline = Clock::now() + limit;
  while (!child.has_ended() && Clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const bool ended = child.has_ended();
  const std::string how = child.stop();
  return {!ended        ? fmt::format("it was stopped after {} s", limit.count())
          : how.empty() ? ""
                        : "it died " + how,
          output.text(), errors.text()};
}

}  // namespace attngen::support
