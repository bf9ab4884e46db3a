#include "runtime/support/fork_guard.h"

#include <pthread.h>

namespace attngen::support {
namespace {

// A fork goes ahead of new guards, or a long warm-up would keep it waiting to the end.
constexpr pthread_rwlock_t kUnlocked = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
pthread_rwlock_t gate = kUnlocked;
thread_local int guards = 0;

// A warning handler may fork while its own thread is guarded.
void before_fork() {
  if (guards > 0) pthread_rwlock_unlock(&gate);
  pthread_rwlock_wrlock(&gate);
}

void in_parent() {
  pthread_rwlock_unlock(&gate);
  if (guards > 0) pthread_rwlock_rdlock(&gate);
}

void in_child() {
  gate = kUnlocked;  // Its waiters are gone.
  if (guards > 0) pthread_rwlock_rdlock(&gate);
}

[[maybe_unused]] const int kRegistered = pthread_atfork(before_fork, in_parent, in_child);

}  // namespace

ForkGuard::ForkGuard() {
  if (guards++ == 0) pthread_rwlock_rdlock(&gate);
}

ForkGuard::~ForkGuard() {
  if (--guards == 0) pthread_rwlock_unlock(&gate);
}

}  // namespace attngen::support
