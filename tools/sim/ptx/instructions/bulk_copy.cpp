// cp.async.bulk, with or without a tensor map: the copies of the Tensor Memory Accelerator.
#include <algorithm>
#include <cstring>
#include <utility>

#include "tools/sim/core/text.h"
#include "tools/sim/ptx/elementwise.h"
#include "tools/sim/ptx/memory_access.h"
#include "tools/sim/ptx/opcodes.h"
#include "tools/sim/ptx/tensor_map.h"

namespace attngen::sim::ptx {
namespace {

constexpr std::uint32_t kChunkBytes = 16;

// An address takes two: a register and an offset. `mode.count` coordinates, or the size, are last.
enum BulkOperand { kShared = 0, kGlobal = 2, kMbarrier = 4, kSizeOrCoordinates = 6 };

struct Chunk {
  std::uint32_t shared_address;
  std::uint64_t global_address;
  std::uint32_t bytes_inside;  // The rest lie outside the tensor.
  std::byte* host = nullptr;
};

struct Transfer {
  std::vector<Chunk> chunks;
  bool fills_with_nan = false;
};

// One thread's run of the instruction.
struct Issue {
  std::uint32_t word(int index) const { return warp.words(instruction.operands[index])[lane]; }
  std::uint64_t offset(int index) const { return *warp.doubles(instruction.operands[index + 1]); }
  std::uint32_t shared_address(int index) const { return word(index) + offset(index); }
  std::uint64_t global_address() const {
    return warp.doubles(instruction.operands[kGlobal])[lane] + offset(kGlobal);
  }
  SharedAccess access(std::uint32_t address, std::uint32_t bytes = kChunkBytes) const {
    return shared_access(warp, lane_bit(lane), address, bytes);
  }

  template <class... Parts>
  [[noreturn]] void fail(FaultKind kind, const Parts&... message) const {
    throw Fault(kind, lane, concat(message...));
  }
  void check_aligned(const char* what, std::uint64_t bytes, std::uint32_t unit) const {
    if (bytes % unit != 0)
      fail(FaultKind::kMisaligned, what, " is ", hex(bytes), ", no multiple of ", unit);
  }

  const Instruction& instruction;
  Warp& warp;
  int lane;
};

// Finds the chunks in global memory, a warp's worth at a time.
void locate(const Issue& issue, std::span<Chunk> chunks, Direction direction) {
  for (; !chunks.empty();
       chunks = chunks.subspan(std::min<std::size_t>(kWarpSize, chunks.size()))) {
    Addresses addresses;
    LaneArray<std::uint32_t> bytes;
    LaneArray<std::byte*> host;
    Mask inside = 0;
    for (std::size_t index = 0; index < std::min<std::size_t>(kWarpSize, chunks.size()); ++index) {
      addresses[index] = chunks[index].global_address;
      bytes[index] = chunks[index].bytes_inside;
      if (bytes[index] > 0) inside |= Mask{1} << index;
    }
    try {
      resolve_global(issue.warp, {direction, inside, addresses.data(), kChunkBytes, bytes.data()},
                     host);
    } catch (const Fault& fault) {
      issue.fail(fault.kind(), fault.what());
    }
    for (const int index : Bits(inside)) chunks[index].host = host[index];
  }
}

TensorMap read_tensor_map(const Issue& issue) {
  const std::uint64_t address = issue.global_address();
  const Space space = space_of(address);
  if (space != Space::kParam && space != Space::kGlobal) {
    issue.fail(FaultKind::kIllegalOperand,
               "a tensor map must be a kernel parameter, or in global memory");
  }
  issue.check_aligned("the tensor map's address", address, kTensorMapAlignmentBytes);
  std::array<std::byte, kTensorMapBytes> bytes;
  for (std::uint32_t offset = 0; offset < kTensorMapBytes; offset += kChunkBytes) {
    Chunk chunk{0, address + offset, kChunkBytes};
    if (space == Space::kGlobal) {
      locate(issue, {&chunk, 1}, Direction::kRead);
    } else {
      chunk.host = locate_private(issue.warp, space, issue.lane, address + offset, kChunkBytes);
    }
    std::memcpy(&bytes[offset], chunk.host, kChunkBytes);
  }
  TensorMap map;
  std::memcpy(&map, bytes.data(), sizeof(map));
  if (map.signature != TensorMap::kSignature) {
    issue.fail(FaultKind::kIllegalOperand, "there is no tensor map at ", hex(address));
  }
  if (map.rank != issue.instruction.mode.count) {
    issue.fail(FaultKind::kIllegalOperand, "the tensor map has ", map.rank, " axes, and the copy ",
               issue.instruction.mode.count);
  }
  return map;
}

using BoxPosition = std::array<std::uint32_t, kMostTensorAxes>;

bool step_to_next_row(const TensorMap& map, BoxPosition& position) {
  for (int axis = 1; axis < map.rank; ++axis) {
    position[axis] += map.box_step[axis];
    if (position[axis] < map.box[axis]) return true;
    position[axis] = 0;
  }
  return false;
}

// The box lies densely in shared memory, its first axis fastest, and is then swizzled.
Transfer box_transfer(const Issue& issue) {
  const TensorMap map = read_tensor_map(issue);
  const auto coordinate = [&](int axis) -> std::int64_t {
    return static_cast<std::int32_t>(issue.word(kSizeOrCoordinates + axis));
  };
  const std::int64_t first_byte = coordinate(0) * map.element_bytes;
  const auto tensor_row_bytes = static_cast<std::int64_t>(map.axes[0].size * map.element_bytes);
  const std::uint32_t row_bytes = map.box[0] * map.element_bytes;
  std::uint32_t shared = issue.shared_address(kShared);
  issue.check_aligned("the box's shared address", shared, 128);
  issue.check_aligned("the offset in bytes of the box's first column", first_byte, kChunkBytes);
  if (row_bytes < map.swizzle_bytes) {
    issue.fail(FaultKind::kIllegalOperand, "the simulator lacks boxes narrower than their swizzle");
  }

  Transfer transfer{.fills_with_nan = map.fills_with_nan};
  BoxPosition position{};
  do {
    std::uint64_t row = map.base;
    bool inside = true;
    for (int axis = 1; axis < map.rank; ++axis) {
      const auto index = static_cast<std::uint64_t>(coordinate(axis) + position[axis]);
      inside = inside && index < map.axes[axis].size;
      row += index * map.axes[axis].stride_bytes;
    }
    for (std::int64_t byte = first_byte; byte < first_byte + row_bytes; byte += kChunkBytes) {
      const std::int64_t left = inside && byte >= 0 ? tensor_row_bytes - byte : 0;
      transfer.chunks.push_back(
          {swizzled(shared, map.swizzle_bytes), row + byte,
           static_cast<std::uint32_t>(std::clamp<std::int64_t>(left, 0, kChunkBytes))});
      shared += kChunkBytes;
    }
    // Too large a box for any chip is out of bounds, and need not be listed to its end.
    if (transfer.chunks.size() > issue.warp.block().counters.shared_bytes / kChunkBytes) break;
  } while (step_to_next_row(map, position));
  return transfer;
}

Transfer linear_transfer(const Issue& issue) {
  const std::uint32_t bytes = issue.word(kSizeOrCoordinates);
  issue.check_aligned("the size of the copy", bytes, kChunkBytes);
  if (bytes > issue.warp.block().counters.shared_bytes) {
    issue.fail(FaultKind::kOutOfBounds, "a copy of ", bytes, " bytes exceeds the shared memory");
  }
  Transfer transfer;
  for (std::uint32_t offset = 0; offset < bytes; offset += kChunkBytes) {
    transfer.chunks.push_back(
        {issue.shared_address(kShared) + offset, issue.global_address() + offset, kChunkBytes});
  }
  return transfer;
}

void fetch(const Chunk& chunk, bool fills_with_nan, std::byte* into) {
  // This pattern is NaN in every floating-point type.
  std::fill_n(reinterpret_cast<std::uint16_t*>(into), kChunkBytes / 2, fills_with_nan ? 0x7FF7 : 0);
  if (chunk.bytes_inside > 0) std::memcpy(into, chunk.host, chunk.bytes_inside);
}

// The whole box counts towards the mbarrier, filled bytes too.
void load(const Issue& issue, Transfer transfer) {
  Block& block = issue.warp.block();
  locate(issue, transfer.chunks, Direction::kRead);
  for (const Chunk& chunk : transfer.chunks) {
    alignas(kChunkBytes) std::array<std::byte, kChunkBytes> data;
    fetch(chunk, transfer.fills_with_nan, data.data());
    block.shared.write(issue.access(chunk.shared_address), data.data(), WriteKind::kInFlight);
  }
  SharedAccess access = issue.access(0);
  access.warp = block.copy_clock(access.warp);
  const auto bytes = static_cast<std::uint32_t>(transfer.chunks.size() * kChunkBytes);
  auto finish = [&block, access, transfer = std::move(transfer)]() mutable {
    for (const Chunk& chunk : transfer.chunks) {
      access.address = chunk.shared_address;
      fetch(chunk, transfer.fills_with_nan, block.shared.complete_copy(access));
    }
  };
  block.mbarriers.complete_on(issue.access(issue.shared_address(kMbarrier), sizeof(std::uint64_t)),
                              {access.warp, bytes, 0, std::move(finish)});
}

// The source may not change until the wait, so writing at once gives what any later time would.
void store(const Issue& issue, Transfer transfer) {
  Block& block = issue.warp.block();
  locate(issue, transfer.chunks, Direction::kWrite);
  const Time issued = block.ordering.advance();
  for (const Chunk& chunk : transfer.chunks) {
    const std::byte* data = issue.warp.copies().bulk_stores[issue.lane].begin(
        block.shared, issue.access(chunk.shared_address), issued);
    if (chunk.bytes_inside > 0) std::memcpy(chunk.host, data, chunk.bytes_inside);
  }
}

template <auto kMove>
void copy(const Instruction& instruction, Warp& warp, Mask active) {
  for (const int lane : Bits(active)) {
    const Issue issue{instruction, warp, lane};
    kMove(issue, instruction.mode.count > 0 ? box_transfer(issue) : linear_transfer(issue));
  }
}

void commit_group(const Instruction& /*instruction*/, Warp& warp, Mask active) {
  for (const int lane : Bits(active)) warp.copies().bulk_stores[lane].commit();
}

void wait_group(const Instruction& instruction, Warp& warp, Mask active) {
  for (const int lane : Bits(active)) {
    warp.copies().bulk_stores[lane].wait(warp.block().shared, instruction.offset);
  }
}

std::uint32_t low_word(std::uint64_t address) { return static_cast<std::uint32_t>(address); }

void bind_place(Decoder& decoder, BulkOperand index, const Operand& operand, Space space) {
  Instruction& out = decoder.out;
  out.mode.space = space;
  const bool named = decoder.bind_address(operand);
  const Storage storage = space == Space::kShared ? Storage::kWord : Storage::kDouble;
  out.operands[index] = named ? decoder.constant(storage, 0) : out.address;
  if (!named && !out.mode.wide_address && storage == Storage::kDouble) {
    decoder.refuse("needs a 64-bit global address");
  }
  if (out.mode.wide_address && storage == Storage::kWord) {
    out.operands[index] = decoder.temporary(Storage::kWord);
    decoder.emit_step(
        {.run = Elementwise<low_word>::run, .operands = {out.operands[index], out.address}});
  }
  const bool is_generic = space == Space::kGeneric && named;
  out.operands[index + 1] =
      decoder.constant(Storage::kDouble, out.offset + (is_generic ? window_of(out.mode.space) : 0));
}

// `[map, {coordinates}]`
void bind_tensor(Decoder& decoder, const Operand& operand) {
  const std::size_t rank = decoder.out.mode.count;
  if (operand.parts.size() != 2 || operand.parts[1].parts.size() != rank) {
    decoder.refuse(concat("needs a tensor map and ", rank, " coordinates"));
  }
  bind_place(decoder, kGlobal, operand.parts[0], Space::kGeneric);
  for (std::size_t axis = 0; axis < rank; ++axis) {
    decoder.out.operands[kSizeOrCoordinates + axis] =
        decoder.source(operand.parts[1].parts[axis], Storage::kWord);
  }
}

void decode_copy(Decoder& decoder) {
  Instruction& out = decoder.out;
  const bool has_map = decoder.take("tensor");
  out.mode.count = has_map ? 1 + decoder.require_one_of({"1d", "2d", "3d", "4d", "5d"}) : 0;
  if (has_map) decoder.take("tile");
  const std::size_t hints = decoder.take("L2::cache_hint") ? 1 : 0;
  decoder.require("global");
  if (decoder.take("prefetch")) {
    decoder.require("L2");
    out.run = do_nothing;
    return;
  }
  const bool loads = decoder.require_one_of({"bulk_group", "mbarrier::complete_tx::bytes"}) == 1;
  if (!loads || !decoder.take("shared::cluster")) decoder.require("shared::cta");
  const std::size_t operands = (has_map ? 2 : 3) + (loads ? 1 : 0);
  decoder.require_operands(operands + hints);

  const Operand& global = decoder.operand(loads ? 1 : 0);
  bind_place(decoder, kShared, decoder.operand(loads ? 0 : 1), Space::kShared);
  if (loads) bind_place(decoder, kMbarrier, decoder.operand(operands - 1), Space::kShared);
  if (has_map) {
    bind_tensor(decoder, global);
  } else {
    bind_place(decoder, kGlobal, global, Space::kGlobal);
    out.operands[kSizeOrCoordinates] = decoder.source(decoder.operand(2), Storage::kWord);
  }
  out.run = loads ? copy<load> : copy<store>;
}

}  // namespace

void decode_bulk_copy(Decoder& decoder) {
  decoder.require_sm(90);
  if (decoder.take("commit_group")) {
    decoder.out.run = commit_group;
  } else if (decoder.take("wait_group")) {
    decoder.take("read");
    decoder.out.run = wait_group;
    decoder.out.offset = static_cast<std::int64_t>(decoder.literal(0));
  } else {
    decode_copy(decoder);
  }
}

}  // namespace attngen::sim::ptx
