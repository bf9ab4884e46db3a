#include "runtime/tune/workers.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "codegen/emit/ptxas.h"
#include "runtime/support/process.h"

namespace attngen::tuning {
namespace {

using support::Descriptor;
using Clock = std::chrono::steady_clock;

constexpr const char* kProgram = "attngen-tune-worker";
constexpr int kPollMs = 100;
constexpr std::size_t kLogTailBytes = 300;

}  // namespace

class WorkerPool::Worker {
 public:
  Worker(const std::string& program, std::chrono::seconds timeout) : timeout_(timeout) {
    // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
    std::array<int, 2> ends = {-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    channel_ = Descriptor(ends[0]);
    const Descriptor far_end(ends[1]);
    if (!channel_) throw Error(fmt::format("cannot start {}: {}", program, support::last_error()));
    // It talks on its standard input, and whatever it or a driver prints goes to the log.
    process_.emplace(std::span(&program, 1),
                     std::array{far_end.get(), log_.descriptor(), log_.descriptor()},
                     /*in_own_group=*/true);
  }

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
  std::string describe_death() {
    const std::string how = process_->stop();
    const std::string text = how.empty() ? "its worker ended" : "its worker died " + how;
    std::string tail = log_.text();
    tail.erase(0, tail.size() - std::min(tail.size(), kLogTailBytes));
    while (tail.ends_with('\n')) tail.pop_back();
    return tail.empty() ? text : text + ": " + tail;
  }

  std::chrono::seconds timeout_;
  Descriptor channel_;
  support::Log log_;
  std::optional<support::Child> process_;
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
