#include "runtime/tune/workers.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "codegen/emit/ptxas.h"
#include "runtime/tune/descriptor.h"

namespace attngen::tuning {
namespace {

using Clock = std::chrono::steady_clock;

constexpr const char* kProgram = "attngen-tune-worker";
constexpr int kPollMs = 100;
constexpr off_t kLogTailBytes = 300;

/// The worker talks on its standard input, and whatever it or a driver prints goes to `log`.
pid_t spawn(std::string program, int channel, int log) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, channel, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

  // A group of its own lets one signal end its ptxas too, and keeps Ctrl-C from passing for a
  // crash.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);

  pid_t process = 0;
  const std::array<char*, 2> arguments = {program.data(), nullptr};
  const int error =
      posix_spawn(&process, program.c_str(), &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw Error(
        fmt::format("cannot start {}: {}", program, std::generic_category().message(error)));
  }
  return process;
}

}  // namespace

class WorkerPool::Worker {
 public:
  Worker(const std::string& program, std::chrono::seconds timeout) : timeout_(timeout) {
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    std::array<int, 2> ends = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    channel_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    if (channel_) log_ = Descriptor(memfd_create(kProgram, MFD_CLOEXEC));
    if (!log_) throw Error(fmt::format("cannot start {}: {}", program, last_error()));
    process_ = spawn(program, far_end.get(), log_.get());
  }
  ~Worker() { stop(); }

  void begin(std::size_t index, const Job& job) {
    job_index = index;
    unsent_ = encode(job) + '\n';
    received_.clear();
    deadline_ = Clock::now() + timeout_;
  }

  pollfd awaited() const {
    return {channel_.get(), static_cast<short>(unsent_.empty() ? POLLIN : POLLOUT), 0};
  }

  /// Sends and receives what it can without waiting.
  std::optional<Reply> advance() {
    if (!unsent_.empty()) {
      const ssize_t sent =
          send(channel_.get(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent > 0) unsent_.erase(0, sent);
    }
    std::array<char, 1 << 16> buffer;
    const ssize_t count = recv(channel_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
      return Reply{.failure = describe_death()};
    }
    if (count > 0) received_.append(buffer.data(), count);
    try {
      if (received_.ends_with('\n')) return decode_reply(received_);
    } catch (const Error& error) {
      return Reply{.failure = error.what()};
    }
    if (Clock::now() < deadline_) return std::nullopt;
    return Reply{.failure = fmt::format("it was stopped after {} s", timeout_.count())};
  }

  std::optional<std::size_t> job_index;

 private:
  /// Its wait status, unless the host has taken that.
  std::optional<int> stop() {
    if (process_ == 0) return std::nullopt;
    const pid_t process = std::exchange(process_, 0);
    kill(-process, SIGKILL);
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) < 0) return std::nullopt;
    return status;
  }

  std::string describe_death() {
    std::string text = "its worker died";
    if (const std::optional<int> status = stop()) {
      text += WIFSIGNALED(*status) ? fmt::format(" of signal {} ({})", WTERMSIG(*status),
                                                 strsignal(WTERMSIG(*status)))
                                   : fmt::format(" with status {}", WEXITSTATUS(*status));
    }
    std::string tail(kLogTailBytes, '\0');
    const off_t start = std::max<off_t>(0, lseek(log_.get(), 0, SEEK_END) - kLogTailBytes);
    tail.resize(std::max<ssize_t>(0, pread(log_.get(), tail.data(), tail.size(), start)));
    while (tail.ends_with('\n')) tail.pop_back();
    return tail.empty() ? text : text + ": " + tail;
  }

  std::chrono::seconds timeout_;
  Descriptor channel_;
  Descriptor log_;
  pid_t process_ = 0;
  std::string unsent_;
  std::string received_;
  Clock::time_point deadline_;
};

WorkerPool::WorkerPool(std::chrono::seconds timeout)
    : program_(codegen::find_tool(kProgram, "ATTNGEN_TUNE_WORKER")), timeout_(timeout) {
  if (program_.empty()) {
    throw Error(fmt::format(
        "{} was not found. Put it on the PATH, or name it in ATTNGEN_TUNE_WORKER", kProgram));
  }
}

WorkerPool::~WorkerPool() = default;

void WorkerPool::run(std::span<const Job> jobs, int at_once,
                     const std::function<void(std::size_t, const Reply&)>& done) {
  workers_.resize(std::max<std::size_t>(workers_.size(), at_once));
  const std::span workers(workers_.data(), at_once);
  for (std::size_t begun = 0, finished = 0; finished < jobs.size();) {
    std::vector<pollfd> awaited;
    for (std::unique_ptr<Worker>& worker : workers) {
      if (begun < jobs.size() && !(worker && worker->job_index)) {
        if (!worker) worker = std::make_unique<Worker>(program_, timeout_);
        worker->begin(begun, jobs[begun]);
        ++begun;
      }
      if (worker && worker->job_index) awaited.push_back(worker->awaited());
    }
    poll(awaited.data(), awaited.size(), kPollMs);
    for (std::unique_ptr<Worker>& worker : workers) {
      if (!worker || !worker->job_index) continue;
      const std::optional<Reply> reply = worker->advance();
      if (!reply) continue;
      const std::size_t index = *std::exchange(worker->job_index, std::nullopt);
      if (!reply->failure.empty()) worker.reset();  // A fault on a GPU spoils its whole context.
      ++finished;
      done(index, *reply);
    }
  }
}

}  // namespace attngen::tuning
