// A block's shared memory, with the history of each byte that the race checks need.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tools/sim/core/fault.h"
#include "tools/sim/core/lanes.h"
#include "tools/sim/core/ordering.h"
#include "tools/sim/core/zeroed_array.h"

namespace attngen::sim {

enum class WriteKind : std::uint8_t {
  kPlain,
  kAtomic,    // Does not race with other atomic writes.
  kInFlight,  // An asynchronous copy: the bytes are out of reach until `complete_copy`.
};

struct SharedAccess {
  std::uint32_t address;
  std::uint32_t bytes;  // A power of two up to 16; also the required alignment.
  int warp;
  LaneMask lanes;      // One lane, or all of them for an instruction that the warp does as a whole.
  std::uint32_t line;  // Of the instruction; for machine code, its address.
};

class SharedMemory {
 public:
  // How messages name an instruction's place.
  enum class Places { kLines, kAddresses };

  SharedMemory(std::uint32_t base, std::uint32_t size_bytes, int warp_count, int warp_size,
               const Ordering& ordering, Places places = Places::kLines);

  const std::byte* read(const SharedAccess& access);
  // As `read`, for each of `access.lanes` at `access.address` beyond its entry in `addresses`.
  void read_lanes(const SharedAccess& access, const std::uint32_t* addresses,
                  const std::byte** data);
  // The read of a read-modify-write, which other atomic writes do not race with.
  const std::byte* read_for_atomic(const SharedAccess& access);
  void write(const SharedAccess& access, const std::byte* data, WriteKind kind);
  // Ends a `kInFlight` write, and returns its bytes. Copies that are ordered apart from their
  // warp's other accesses may use the clock of `warp_count + warp`.
  std::byte* complete_copy(const SharedAccess& access);

  // A read by the tensor cores or the copy engine, which lasts until it is waited for. They see
  // ordinary writes only through a proxy fence. `issued` is from `Ordering::advance`.
  const std::byte* begin_async_read(const SharedAccess& access);
  void end_async_read(const SharedAccess& access, Time issued);
  // The same, for a read that has ended for those who know `clock` up to now.
  const std::byte* read_on_clock(const SharedAccess& access, int clock);

 private:
  struct Stamp {
    LaneMask lanes;
    Time time;
    std::uint32_t line;
    std::uint8_t warp;
    WriteKind kind;
    bool was_copied = false;
  };
  struct Cells {
    std::size_t begin;
    std::size_t end;
  };

  std::uint32_t checked_offset(const SharedAccess& access, std::string_view verb) const;
  Cells cells_of(std::uint32_t offset, std::uint32_t bytes);
  void split_chunk(std::uint32_t chunk_offset, int splits);
  Stamp stamp(const SharedAccess& access, WriteKind kind) const;
  bool precedes(const Stamp& earlier, const SharedAccess& access) const;
  void check_readable(const Stamp& last_write, const SharedAccess& access) const;
  void check_no_reader(std::size_t cell, const SharedAccess& access) const;
  [[noreturn]] void fail_conflict(const SharedAccess& access, std::string_view verb,
                                  const Stamp& other, std::string_view other_verb) const;

  std::uint32_t base_;
  std::uint32_t size_bytes_;
  std::uint32_t capacity_bytes_;
  int warp_count_;
  int warp_size_;
  const Ordering& ordering_;
  Places places_;
  ZeroedArray<std::byte> data_;
  // History is kept in cells. A 16-byte chunk is one cell until a narrower access halves it, up to
  // four times. Cells of all five sizes share one array, laid out like a binary heap.
  ZeroedArray<std::uint8_t> splits_;  // By chunk.
  ZeroedArray<Stamp> writes_;         // By cell: the last write.
  ZeroedArray<Stamp> reads_;          // By cell, then warp: the reads since that warp last synced.
};

}  // namespace attngen::sim
