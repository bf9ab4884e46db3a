#include "tools/sim/core/shared_memory.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "tools/sim/core/text.h"

namespace attngen::sim {
namespace {

constexpr int kChunkShift = 4;
constexpr std::uint32_t kChunkBytes = 1 << kChunkShift;

std::string name_access(const SharedAccess& access, std::string_view verb) {
  return concat("shared ", verb, " of ", access.bytes, " bytes at ", hex(access.address));
}

[[noreturn]] void fail(FaultKind kind, const SharedAccess& access, std::string_view verb) {
  throw Fault(kind, first_lane(access.lanes), name_access(access, verb));
}

[[noreturn]] void fail_bounds(const SharedAccess& access, std::string_view verb,
                              std::int32_t offset, std::uint32_t size_bytes) {
  throw Fault(FaultKind::kOutOfBounds, first_lane(access.lanes),
              concat(name_access(access, verb), ", offset ", offset, " of the block's ", size_bytes,
                     " bytes"));
}

}  // namespace

SharedMemory::SharedMemory(std::uint32_t base, std::uint32_t size_bytes, int warp_count,
                           int warp_size, const Ordering& ordering, Places places)
    : base_(base),
      size_bytes_(size_bytes),
      capacity_bytes_((size_bytes + kChunkBytes - 1) / kChunkBytes * kChunkBytes),
      warp_count_(warp_count),
      warp_size_(warp_size),
      ordering_(ordering),
      places_(places),
      data_(capacity_bytes_),
      splits_(capacity_bytes_ / kChunkBytes),
      writes_(std::size_t{2} * capacity_bytes_),
      reads_(std::size_t{2} * capacity_bytes_ * warp_count) {}

inline std::uint32_t SharedMemory::checked_offset(const SharedAccess& access,
                                                  std::string_view verb) const {
  const std::uint32_t offset = access.address - base_;
  if (std::uint64_t{offset} + access.bytes > size_bytes_) {
    fail_bounds(access, verb, static_cast<std::int32_t>(offset), size_bytes_);
  }
  if ((offset & (access.bytes - 1)) != 0) fail(FaultKind::kMisaligned, access, verb);
  return offset;
}

inline SharedMemory::Cells SharedMemory::cells_of(std::uint32_t offset, std::uint32_t bytes) {
  const std::uint8_t& splits = splits_[offset / kChunkBytes];
  const int needed = kChunkShift - std::countr_zero(bytes);
  if (splits < needed) split_chunk(offset / kChunkBytes * kChunkBytes, needed);
  const int shift = kChunkShift - splits;
  const std::size_t begin = (capacity_bytes_ + offset) >> shift;
  return {begin, begin + (bytes >> shift)};
}

void SharedMemory::split_chunk(std::uint32_t chunk_offset, int splits) {
  std::uint8_t& old_splits = splits_[chunk_offset / kChunkBytes];
  const std::size_t first = (capacity_bytes_ + chunk_offset) >> (kChunkShift - splits);
  for (std::size_t cell = first; cell < first + (std::size_t{1} << splits); ++cell) {
    const std::size_t parent = cell >> (splits - old_splits);
    writes_[cell] = writes_[parent];
    std::copy_n(&reads_[parent * warp_count_], warp_count_, &reads_[cell * warp_count_]);
  }
  old_splits = splits;
}

inline SharedMemory::Stamp SharedMemory::stamp(const SharedAccess& access, WriteKind kind) const {
  return {access.lanes, ordering_.now(), access.line, static_cast<std::uint8_t>(access.warp), kind};
}

inline bool SharedMemory::precedes(const Stamp& earlier, const SharedAccess& access) const {
  if (earlier.time <= ordering_.known(access.warp, earlier.warp)) return true;
  if (earlier.warp != access.warp) return false;
  const LaneMask lanes = earlier.lanes | access.lanes;
  return std::has_single_bit(lanes) || ordering_.lanes_met(access.warp, lanes, earlier.time);
}

inline void SharedMemory::check_readable(const Stamp& last_write,
                                         const SharedAccess& access) const {
  if (last_write.time < ordering_.block_start()) fail(FaultKind::kUnwrittenRead, access, "read");
  if (last_write.kind == WriteKind::kInFlight) fail_conflict(access, "read", last_write, "wrote");
}

inline void SharedMemory::check_no_reader(std::size_t cell, const SharedAccess& access) const {
  for (int warp = 0; warp < warp_count_; ++warp) {
    const Stamp& read = reads_[cell * warp_count_ + warp];
    if (!precedes(read, access)) fail_conflict(access, "write", read, "read");
  }
}

const std::byte* SharedMemory::read(const SharedAccess& access) {
  const std::uint32_t offset = checked_offset(access, "read");
  const Cells cells = cells_of(offset, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    const Stamp& last_write = writes_[cell];
    check_readable(last_write, access);
    const bool reads_own_write =
        last_write.warp == access.warp && (access.lanes & ~last_write.lanes) == 0;
    if (!precedes(last_write, access) && !reads_own_write) {
      fail_conflict(access, "read", last_write, "wrote");
    }
    Stamp& read = reads_[cell * warp_count_ + access.warp];
    const LaneMask unsynced =
        read.time > ordering_.known(access.warp, access.warp) ? read.lanes : 0;
    read = stamp(access, WriteKind::kPlain);
    read.lanes |= unsynced;
  }
  return &data_[offset];
}

[[gnu::flatten]] void SharedMemory::read_lanes(const SharedAccess& access,
                                               const std::uint32_t* addresses,
                                               const std::byte** data) {
  for (const int lane : Bits(access.lanes)) {
    data[lane] = read(
        {access.address + addresses[lane], access.bytes, access.warp, lane_bit(lane), access.line});
  }
}

const std::byte* SharedMemory::read_for_atomic(const SharedAccess& access) {
  const std::uint32_t offset = checked_offset(access, "atomic update");
  const Cells cells = cells_of(offset, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    check_readable(writes_[cell], access);
    if (writes_[cell].kind != WriteKind::kAtomic && !precedes(writes_[cell], access)) {
      fail_conflict(access, "atomic update", writes_[cell], "wrote");
    }
  }
  return &data_[offset];
}

void SharedMemory::write(const SharedAccess& access, const std::byte* data, WriteKind kind) {
  const std::uint32_t offset = checked_offset(access, "write");
  const Cells cells = cells_of(offset, access.bytes);
  Stamp written = stamp(access, kind);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    const Stamp& last = writes_[cell];
    const bool in_flight =
        last.kind == WriteKind::kInFlight && last.time >= ordering_.block_start();
    const bool both_atomic = kind == WriteKind::kAtomic && last.kind == WriteKind::kAtomic;
    if (both_atomic || (!in_flight && precedes(last, access))) {
      check_no_reader(cell, access);
    } else if (last.kind == kind && std::memcmp(&data_[offset], data, access.bytes) == 0) {
      // Threads that hold copies of one value may all store it, and compilers do make them.
      if (last.warp == access.warp) written.lanes |= last.lanes;
    } else {
      fail_conflict(access, "write", last, "wrote");
    }
    writes_[cell] = written;
  }
  if (access.bytes == kChunkBytes) {
    // The chunk has one history again. Its old reads precede this write, so they can go.
    const std::size_t whole = (capacity_bytes_ + offset) >> kChunkShift;
    if (whole != cells.begin) std::fill_n(&reads_[whole * warp_count_], warp_count_, Stamp{});
    splits_[offset / kChunkBytes] = 0;
    writes_[whole] = written;
    std::memcpy(&data_[offset], data, kChunkBytes);
  } else {
    std::memcpy(&data_[offset], data, access.bytes);
  }
}

std::byte* SharedMemory::complete_copy(const SharedAccess& access) {
  const std::uint32_t offset = access.address - base_;
  const Cells cells = cells_of(offset, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    writes_[cell] = stamp(access, WriteKind::kPlain);
    writes_[cell].was_copied = true;
  }
  return &data_[offset];
}

const std::byte* SharedMemory::begin_async_read(const SharedAccess& access) {
  const std::byte* data = read(access);
  const Cells cells = cells_of(access.address - base_, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    const Stamp& last = writes_[cell];
    if (last.was_copied || ordering_.is_proxy_fenced(last.warp, last.time)) continue;
    throw Fault(FaultKind::kMissingWait, first_lane(access.lanes),
                concat(name_access(access, "read"), ", which warp ", last.warp, " wrote at line ",
                       last.line, ", with no fence.proxy.async between"));
  }
  return data;
}

const std::byte* SharedMemory::read_on_clock(const SharedAccess& access, int clock) {
  const std::byte* data = begin_async_read(access);
  const Cells cells = cells_of(access.address - base_, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell)
    reads_[cell * warp_count_ + access.warp].warp = clock;
  return data;
}

void SharedMemory::end_async_read(const SharedAccess& access, Time issued) {
  const Cells cells = cells_of(access.address - base_, access.bytes);
  for (std::size_t cell = cells.begin; cell < cells.end; ++cell) {
    if (writes_[cell].time <= issued) continue;
    throw Fault(FaultKind::kMissingWait, first_lane(access.lanes),
                concat(name_access(access, "read"), " from line ", access.line,
                       " was under way when line ", writes_[cell].line, " wrote there"));
  }
  read(access);  // A later write must come after the wait, and not just after the start.
}

void SharedMemory::fail_conflict(const SharedAccess& access, std::string_view verb,
                                 const Stamp& other, std::string_view other_verb) const {
  const int warp = other.warp % warp_count_;
  const std::string who = std::has_single_bit(other.lanes)
                              ? concat("thread ", warp * warp_size_ + first_lane(other.lanes))
                              : concat("warp ", warp);
  const std::string what = concat(name_access(access, verb), ", which ", who);
  const std::string place =
      places_ == Places::kLines ? concat("line ", other.line) : hex(other.line);
  if (other.kind == WriteKind::kInFlight) {
    throw Fault(FaultKind::kMissingWait, first_lane(access.lanes),
                concat(what, " began to copy at ", place, " and has not waited for"));
  }
  if (ordering_.was_unfinished(other.warp, other.time)) {
    throw Fault(
        FaultKind::kMissingWait, first_lane(access.lanes),
        concat(what, " ", other_verb, " at ", place, " and did not wait for before its barrier"));
  }
  throw Fault(FaultKind::kRace, first_lane(access.lanes),
              concat(what, " ", other_verb, " at ", place, ", with no ",
                     warp == access.warp ? "warp or block" : "block", " barrier between"));
}

}  // namespace attngen::sim
