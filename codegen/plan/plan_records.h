// What the planning kernel writes: arrays of records of int32, for each share of a launch.
//
// A *piece* is a query tile, or one of its parts where the spec fixes them. A *unit* is a piece of
// a request, and an *item* is a unit with a KV head. Items are ordered by request, then by head,
// and then from the last query tile to the first. Laid end to end at their cost, they form the
// *line*.
#pragma once

#include <cstdint>

namespace attngen::codegen {

/// What one block does in one round. `Number` counts the items of its request.
enum class StretchField : std::uint8_t {
  Request,
  Number,
  Items,
  FirstStep,  ///< Of the first item.
  EndStep,    ///< Of the last, or 0 if it runs to its end.
  Place,      ///< Among the round's stretches.
  HasMore,    ///< Whether another round follows.
  Count,
};

/// `Next` is the following request that has pieces in this share.
enum class RequestField : std::uint8_t { FirstUnit, Pieces, Parts, FirstToken, QLen, Next, Count };

/// A shared prefix, as one request: its `q_start`, and its `kv_len` in whole pages.
enum class PrefixField : std::uint8_t { FirstToken, EndToken, Keys, Count };

/// One more record ends the array. `Start` is on the line of one head.
enum class UnitField : std::uint8_t { Request, Start, Count };

/// Where a stretch begins. Only the planning kernel reads these.
enum class CutField : std::uint8_t {
  Position,
  Given,  ///< To the earlier stretches, in the earlier rounds.
  Item,
  Request,
  Number,
  Step,
  ItemStart,
  ItemEnd,
  Count,
};

/// A query tile whose parts are to be joined. Rows are those of the workspace.
enum class HeaderField : std::uint8_t {
  Parts,   ///< Below 2, the header is unused.
  Sharer,  ///< The tile has one header less than it has parts, and this counts them.
  FirstPartRow,
  SecondPartRow,
  PartStride,  ///< From the second part on.
  FirstToken,
  FirstRow,
  RowCount,
  KvHead,
  Count,
};

template <class Field>
inline constexpr int kRecordBytes = 4 * static_cast<int>(Field::Count);

}  // namespace attngen::codegen
