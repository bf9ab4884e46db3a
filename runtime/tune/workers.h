// Worker processes, so that a candidate that crashes or hangs takes nothing else with it.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/tune/protocol.h"

namespace attngen::tuning {

/// Workers start when they are needed, and serve job after job until one fails. They are spawned
/// and not forked, so the host may have threads and a GPU context. All die with the pool.
class WorkerPool {
 public:
  /// Throws if attngen-tune-worker cannot be found.
  explicit WorkerPool(std::chrono::seconds timeout);
  ~WorkerPool();

  /// Gives each job's index and reply to `done`, on this thread. A worker that dies or overruns the
  /// timeout makes a reply with a failure. With `at_once` at 1, the same worker does every job.
  void run(std::span<const Job> jobs, int at_once,
           const std::function<void(std::size_t, const Reply&)>& done);

 private:
  class Worker;

  std::string program_;
  std::chrono::seconds timeout_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace attngen::tuning
