include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Tile_Dialect : Dialect {
  let name = "tile";
  let cppNamespace = "::attngen::tile";
  let summary = "The program of one warp, on whole tiles";
  let description = [{
    A tile is a `tensor<RxCxT, #tile.layout<...>>` held in a warp's registers. A scalar is the 1 x 1
    tile: all lanes hold the same value. `arith` and `math` work on tiles element by element, and
    `scf` gives control flow. Global addresses are i64. A kernel is a `func.func` with the
    attributes `tile.warps` and `tile.shared_bytes`.
  }];
  let useDefaultAttributePrinterParser = 1;
  let useDefaultTypePrinterParser = 1;
}

def Tile_LayoutAttr : AttrDef<Tile_Dialect, "Layout"> {
  let mnemonic = "layout";
  let summary = "Where a tile's elements live; see dialect/layout/layout.h";
  let parameters = (ins AttrParameter<"::attngen::layout::Layout", "",
                                      "const ::attngen::layout::Layout&">:$value);
  let hasCustomAssemblyFormat = 1;
}

def Tile_SharedType : TypeDef<Tile_Dialect, "Shared"> {
  let mnemonic = "shared";
  let summary = "A swizzled tile in shared memory";
  let parameters = (ins "int":$rows, "int":$columns, "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
  let extraClassDeclaration = "::attngen::layout::Swizzle swizzle() const;";
}

def Tile_TmemType : TypeDef<Tile_Dialect, "Tmem"> {
  let mnemonic = "tmem";
  let summary = "A tile in tensor memory. Each warp of a group can reach a quarter of its rows";
  let parameters = (ins "int":$rows, "int":$columns, "::mlir::Type":$elementType);
  let hasCustomAssemblyFormat = 1;
  let genVerifyDecl = 1;
}

def Tile_Memory : I32EnumAttr<"Memory", "shared or tensor", [
    I32EnumAttrCase<"Shared", 0, "shared">,
    I32EnumAttrCase<"Tensor", 1, "tensor">]> {
  let cppNamespace = "::attngen::tile";
}

def Tile_ChannelType : TypeDef<Tile_Dialect, "Channel"> {
  let mnemonic = "channel";
  let summary = "Buffers in that memory, which so many warps fill in turn, and so many free again";
  let parameters = (ins EnumParameter<Tile_Memory>:$memory, "int":$stages, "int":$fillers,
                        "int":$freers);
  let assemblyFormat = "`<` $memory `,` struct($stages, $fillers, $freers) `>`";
  let genVerifyDecl = 1;
}

def Tile_MapType : TypeDef<Tile_Dialect, "Map"> {
  let mnemonic = "map";
  let summary = "A kernel's parameter that describes a tensor to the copy engine";
}

let cppNamespace = "::attngen::tile" in {
  def Tile_Axis : I32EnumAttr<"Axis", "rows or columns", [
    I32EnumAttrCase<"Rows", 0, "rows">,
    I32EnumAttrCase<"Columns", 1, "columns">]>;

  def Tile_Combine : I32EnumAttr<"Combine", "sum or max", [
    I32EnumAttrCase<"Sum", 0, "sum">,
    I32EnumAttrCase<"Max", 1, "max">]>;

  def Tile_Scope : I32EnumAttr<"Scope", "warp or block", [
    I32EnumAttrCase<"Warp", 0, "warp">,
    I32EnumAttrCase<"Block", 1, "block">]>;
}

def Tile_Any : Type<CPred<"::attngen::tile::is_tile($_self)">,
                    "a scalar, or a 2-D tensor that is a multiple of its #tile.layout">;
class Tile_Of<Type element> : Type<
    And<[Tile_Any.predicate,
         SubstLeaves<"$_self", "::mlir::getElementTypeOrSelf($_self)", element.predicate>]>,
    "a tile of " # element.summary>;
def Tile_Count : ConfinedAttr<I32Attr, [IntPositive]>;
def Tile_Offset : ConfinedAttr<I32Attr, [IntNonNegative]>;

class Tile_Op<string mnemonic, list<Trait> traits = []> : Op<Tile_Dialect, mnemonic, traits>;

// Where a warp is.

class Tile_IdOp<string mnemonic, string text> : Tile_Op<mnemonic, [Pure]> {
  let summary = text;
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
}
def Tile_WarpIdOp : Tile_IdOp<"warp_id", "The warp's number within its block">;
def Tile_BlockIdOp : Tile_IdOp<"block_id", "The block's number within the grid">;
def Tile_BlockCountOp : Tile_IdOp<"block_count", "The size of the grid">;

def Tile_FollowOp : Tile_Op<"follow"> {
  let summary = "Waits for the stream's earlier kernels, and then lets the next one start";
  let description = [{
    On a chip that overlaps launches, nothing before it may touch global memory.
  }];
  let assemblyFormat = "attr-dict";
}

def Tile_ForgetOp : Tile_Op<"forget"> {
  let summary = "A hint: up to the end of this block, work out the lane's position anew";
  let description = [{
    Compilers share indices between the code before and after a loop, and hoist them out of rare
    branches. Each then holds a register throughout the loop, where none is to spare.
  }];
  let assemblyFormat = "attr-dict";
}

def Tile_UniformOp : Tile_Op<"uniform", [Pure]> {
  let summary = "A hint: keep this scalar in a register that the warp shares";
  let arguments = (ins I32:$source);
  let results = (outs I32:$result);
  let assemblyFormat = "$source attr-dict";
}

def Tile_TogetherOp : Tile_Op<"together", [Pure]> {
  let summary = "A hint: have all these scalars ready before any is used";
  let arguments = (ins Variadic<AnyTypeOf<[I32, I64]>>:$sources);
  let results = (outs Variadic<AnyTypeOf<[I32, I64]>>:$results);
  let hasVerifier = 1;
  let assemblyFormat = "$sources attr-dict `:` type($sources) `->` type($results)";
}

// Registers.

def Tile_IotaOp : Tile_Op<"iota", [Pure]> {
  let summary = "Each element's row, or column";
  let arguments = (ins Tile_Axis:$axis);
  let results = (outs Tile_Of<I32>:$result);
  let assemblyFormat = "$axis attr-dict `:` type($result)";
}

class Tile_UnaryOp<string mnemonic, string text, dag attributes = (ins), string format = "$source">
    : Tile_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = !con((ins Tile_Any:$source), attributes);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = format # " attr-dict `:` type($source) `->` type($result)";
  let hasVerifier = 1;
}

def Tile_BroadcastOp : Tile_UnaryOp<"broadcast", "Repeats a scalar, a row or a column">;

def Tile_RepeatOp : Tile_UnaryOp<"repeat", "Gives each column to a group of neighbouring ones">;

def Tile_RecastOp : Tile_Op<"recast", [Pure]> {
  let summary = "A lane's words of some tiles as those of others. Any further words are undefined";
  let arguments = (ins Variadic<Tile_Any>:$sources);
  let results = (outs Variadic<Tile_Any>:$results);
  let assemblyFormat = "$sources attr-dict `:` type($sources) `->` type($results)";
  let hasVerifier = 1;
}

def Tile_SliceOp : Tile_UnaryOp<"slice", "Takes whole atoms of a tile, from a column and a row on; or one column that all lanes hold",
    (ins Tile_Offset:$column, DefaultValuedAttr<Tile_Offset, "0">:$row),
    "$source `at` $column (`row` $row^)?">;

def Tile_JoinOp : Tile_Op<"join", [Pure]> {
  let summary = "Puts tiles of one layout side by side";
  let arguments = (ins Variadic<Tile_Any>:$sources);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = "$sources attr-dict `:` type($sources) `->` type($result)";
  let hasVerifier = 1;
}

def Tile_ConvertOp : Tile_UnaryOp<"convert",
    "Changes the type of number, times 2^exponent. Elements stay in their lanes",
    (ins DefaultValuedAttr<SI32Attr, "0">:$exponent, UnitAttr:$roughly),
    "$source (`exponent` $exponent^)? (`roughly` $roughly^)?"> {
  let description = [{
    Rounds to nearest even, and FP8 saturates. With `roughly`, a tie may go either way, and a NaN or an
    overflow may become anything.
  }];
}

def Tile_UnpackOp : Tile_Op<"unpack", [Pure]> {
  let summary = "OCP's e4m3 times a power of two for each group of columns, exactly, as bf16";
  let arguments = (ins Tile_Of<F8E4M3FN>:$codes, Tile_Of<F32>:$scales);
  let results = (outs Tile_Of<BF16>:$result);
  let assemblyFormat = "$codes `by` $scales attr-dict `:` type($codes) `,` type($scales) `->` type($result)";
  let hasVerifier = 1;
}

def Tile_UnpackNibblesOp : Tile_Op<"unpack_nibbles", [Pure]> {
  let summary = "E2M1 codes, eight to a word, times a scale for each group of columns and 2^exponent";
  let description = [{
    A scale is the low byte of its element: an e4m3, or with `powers` an `n` that means 2^(n - 127).
    With `packed`, an element holds the scales of so many groups.
  }];
  let arguments = (ins Tile_Of<I32>:$words, Tile_Of<I32>:$scales, UnitAttr:$powers,
                       DefaultValuedAttr<Tile_Count, "1">:$packed,
                       DefaultValuedAttr<SI32Attr, "0">:$exponent);
  let results = (outs Tile_Of<AnyTypeOf<[F16, BF16]>>:$result);
  let assemblyFormat = [{
    $words `by` (`powers` $powers^)? $scales (`packed` $packed^)? (`exponent` $exponent^)? attr-dict
    `:` type($words) `,` type($scales) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Tile_ExchangeOp : Tile_UnaryOp<"exchange", "Changes the layout, moving elements among lanes">;

def Tile_ReduceOp : Tile_UnaryOp<"reduce", "Combines the columns of each row",
    (ins Tile_Combine:$combine, OptionalAttr<Tile_Count>:$group),
    "$combine $source (`group` $group^)?"> {
  let description = [{
    The result has one column, or one for each lane that shares a row. The second form needs no
    traffic among lanes. A scalar result combines the rows too, and a result of one row only those.
    With `group`, it has one column for each so many.
  }];
}

def Tile_ScanOp : Tile_Op<"scan", [Pure, AllTypesMatch<["source", "result"]>]> {
  let summary = "Inclusive prefix sums of a row, or a column, that has one element per lane";
  let arguments = (ins Tile_Of<I32>:$source);
  let results = (outs Tile_Of<I32>:$result);
  let assemblyFormat = "$source attr-dict `:` type($source)";
  let hasVerifier = 1;
}

def Tile_AnyOp : Tile_Op<"any", [Pure]> {
  let summary = "Whether any element is true";
  let arguments = (ins Tile_Of<I1>:$source);
  let results = (outs I1:$result);
  let assemblyFormat = "$source attr-dict `:` type($source)";
}

def Tile_MmaOp : Tile_Op<"mma", [Pure, AllTypesMatch<["sum", "result"]>]> {
  let summary = "sum + lhs * rhs, on the matrix units";
  let description = [{
    With `transposed`, the product is with the transpose of `rhs`. The layouts decide which factor
    becomes which operand of the instruction. They may renumber any axis, if all agree.
  }];
  let arguments = (ins Tile_Any:$lhs, Tile_Any:$rhs, Tile_Of<F32>:$sum, UnitAttr:$transposed);
  let results = (outs Tile_Of<F32>:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs (`transposed` $transposed^)? `into` $sum attr-dict `:`
    type($lhs) `,` type($rhs) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Tile_ScaledMmaOp : Tile_Op<"scaled_mma", [Pure, AllTypesMatch<["sum", "result"]>]> {
  let summary = "sum + lhs * transpose(rhs), where each 32 columns of a row have a scale";
  let description = [{
    A scale `n` means 2^(n - 127). The factors have the depth and the layouts of one instruction.
  }];
  let arguments = (ins Tile_Of<F8E4M3FN>:$lhs, Tile_Of<I32>:$lhs_scales, Tile_Of<F8E4M3FN>:$rhs,
                       Tile_Of<I32>:$rhs_scales, Tile_Of<F32>:$sum);
  let results = (outs Tile_Of<F32>:$result);
  let assemblyFormat = [{
    $lhs `by` $lhs_scales `,` $rhs `by` $rhs_scales `into` $sum attr-dict `:`
    type($lhs) `by` type($lhs_scales) `,` type($rhs) `by` type($rhs_scales) `->` type($result)
  }];
  let hasVerifier = 1;
}

// Global memory. An address is given for each element, or for each row. Rows are aligned to the
// lanes' runs of columns, or to 16 bytes if that is less, or with `word_aligned` to 4. They have
// `columns` elements.

def Tile_LoadOp : Tile_Op<"load", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads elements or rows. Columns past the end are 0";
  let description = [{
    The kernel has not written them, unless they are the block's `own`: then a wait and a barrier
    stand between. Single elements may be widened `from` unsigned bytes or 16-bit floats.
  }];
  let arguments = (ins Tile_Of<I64>:$address, OptionalAttr<Tile_Count>:$columns, UnitAttr:$own,
                       OptionalAttr<TypeAttrOf<AnyTypeOf<[I8, F16, BF16]>>>:$from);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = [{
    $address (`columns` $columns^)? (`own` $own^)? (`from` $from^)? attr-dict `:` type($address) `->`
    type($result)
  }];
  let hasVerifier = 1;
}

def Tile_StoreOp : Tile_Op<"store", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes the rows that the mask selects. Of lanes with copies, one writes";
  let arguments = (ins Tile_Any:$value, Tile_Of<I64>:$address, Optional<Tile_Of<I1>>:$mask,
                       OptionalAttr<Tile_Count>:$columns);
  let assemblyFormat = [{
    $value `to` $address (`if` $mask^ `:` type($mask))? (`columns` $columns^)? attr-dict `:`
    type($value) `,` type($address)
  }];
  let hasVerifier = 1;
}

def Tile_ScatterOp : Tile_Op<"scatter", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes the low bytes of each selected element. Of lanes with copies, one writes";
  let arguments = (ins Tile_Any:$value, Tile_Of<I64>:$address, Tile_Of<I1>:$mask, Tile_Count:$bytes);
  let assemblyFormat = [{
    $value `to` $address `if` $mask `bytes` $bytes attr-dict `:` type($value) `,` type($address) `,`
    type($mask)
  }];
  let hasVerifier = 1;
}

def Tile_GatherOp : Tile_Op<"gather", [MemoryEffects<[MemRead]>]> {
  let summary = "As `tile.fetch`, but each element is some bytes at an offset from its run's address";
  let arguments = (ins Variadic<Tile_Of<I64>>:$addresses, Tile_Of<I64>:$offsets, Tile_Of<I1>:$mask,
                       Tile_Count:$bytes);
  let results = (outs Tile_Of<I32>:$result);
  let assemblyFormat = [{
    `[` $addresses `:` type($addresses) `]` `plus` $offsets `if` $mask `bytes` $bytes attr-dict `:`
    type($offsets) `,` type($mask) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Tile_CountOp : Tile_Op<"count", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Adds to a counter atomically, once for the warp";
  let arguments = (ins I64:$amount, I64:$address);
  let assemblyFormat = "$amount `to` $address attr-dict";
}

def Tile_FetchOp : Tile_Op<"fetch", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads masked rows, without waiting for them until they are used";
  let description = [{
    The rows form equal runs, one for each address. Row `r` of a run has `columns` elements at its
    address plus `r * stride_bytes`. Or there is one tile of addresses, with one for each row. Rows
    that the mask leaves out are not read. They become zeros, as does the rest of each row.
    With `skipping`, their lanes branch past the load, which a count of loads in flight cannot allow.
  }];
  let arguments = (ins Variadic<Tile_Of<I64>>:$addresses, I64:$stride_bytes, Tile_Of<I1>:$mask,
                       Tile_Count:$columns, UnitAttr:$skipping, UnitAttr:$word_aligned);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = [{
    `[` $addresses `:` type($addresses) `]` `stride` $stride_bytes `if` $mask `columns` $columns
    (`skipping` $skipping^)? (`word_aligned` $word_aligned^)? attr-dict `:` type($mask) `->` type($result)
  }];
  let hasVerifier = 1;
}

// Shared memory. A `row` operand is a multiple of the number of rows that are accessed.

def Tile_ViewOp : Tile_Op<"view", [Pure]> {
  let summary = "The block's shared memory from an offset on, which is a multiple of 128";
  let arguments = (ins I32:$offset_bytes);
  let results = (outs Tile_SharedType:$result);
  let assemblyFormat = "$offset_bytes attr-dict `:` qualified(type($result))";
}

def Tile_LoadSharedOp : Tile_Op<"load_shared", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads part of a shared tile. Columns past the first `columns` are 0";
  let arguments = (ins Tile_SharedType:$buffer, I32:$row, Tile_Offset:$column,
                       OptionalAttr<Tile_Count>:$columns);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = [{
    $buffer `[` $row `,` $column `]` (`columns` $columns^)? attr-dict `:`
    qualified(type($buffer)) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Tile_StoreSharedOp : Tile_Op<"store_shared", [MemoryEffects<[MemWrite]>]> {
  let summary = "Writes a tile, or its first `rows`, to the leading columns of a shared tile";
  let arguments = (ins Tile_Any:$value, Tile_SharedType:$buffer, I32:$row,
                       OptionalAttr<Tile_Count>:$rows);
  let assemblyFormat = [{
    $value `to` $buffer `[` $row `]` (`rows` $rows^)? attr-dict `:`
    type($value) `,` qualified(type($buffer))
  }];
  let hasVerifier = 1;
}

def Tile_ParkOp : Tile_Op<"park", [MemoryEffects<[MemWrite]>]> {
  let summary = "Keeps a tile in shared memory in lane order, which is the cheapest to read back";
  let description = [{
    With `as_operand` each word's lanes lie together, which is how `tile.group_mma` reads them.
  }];
  let arguments = (ins Tile_Any:$value, I32:$offset_bytes, UnitAttr:$as_operand);
  let assemblyFormat = "$value `at` $offset_bytes (`as_operand` $as_operand^)? attr-dict `:` type($value)";
}

def Tile_UnparkOp : Tile_Op<"unpark", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads back a tile that this warp parked";
  let arguments = (ins I32:$offset_bytes);
  let results = (outs Tile_Any:$result);
  let assemblyFormat = "$offset_bytes attr-dict `:` type($result)";
}

// Asynchronous copies.

def Tile_CopyOp : Tile_Op<"copy", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Starts to copy rows from global to shared memory";
  let description = [{
    Row `r` has `columns` elements at `address[r] + r * stride_bytes`. Rows that the mask leaves
    out are not read. They become zeros, as does the rest of each row. Lanes that share a row of the
    mask share its copying, and must together cover one slab of the buffer.
  }];
  let arguments = (ins Tile_Of<I64>:$address, I64:$stride_bytes, Tile_Of<I1>:$mask,
                       Tile_SharedType:$buffer, I32:$row, Tile_Count:$columns,
                       UnitAttr:$word_aligned);
  let assemblyFormat = [{
    $address `stride` $stride_bytes `if` $mask `columns` $columns `to` $buffer `[` $row `]`
    (`word_aligned` $word_aligned^)? attr-dict `:` type($address) `,` type($mask) `,` qualified(type($buffer))
  }];
  let extraClassDeclaration = [{
    /// What one lane copies at a time.
    int piece_bytes();
  }];
  let hasVerifier = 1;
}

def Tile_CommitOp : Tile_Op<"commit"> {
  let summary = "Closes a group of copies";
  let assemblyFormat = "attr-dict";
}

def Tile_WaitOp : Tile_Op<"wait"> {
  let summary = "Waits for all groups but the newest. Other lanes' copies also need a barrier";
  let description = [{
    Some chips count copies and not groups. There, no pending group may be smaller than all the
    groups, empty ones aside, that stand before the wait.
  }];
  let arguments = (ins Tile_Offset:$pending);
  let assemblyFormat = "`pending` $pending attr-dict";
}

def Tile_BarrierOp : Tile_Op<"barrier"> {
  let summary = "Orders the shared memory accesses of a warp or a block";
  let arguments = (ins Tile_Scope:$scope);
  let assemblyFormat = "$scope attr-dict";
}

def Tile_PhaseOp : Tile_Op<"phase"> {
  let summary = "A block's barrier that no instruction moves across. Warps may meet at different ones";
  let description = [{
    A warp that `multiplies` in the phase that begins here goes before the others of its unit.
  }];
  let arguments = (ins UnitAttr:$multiplies);
  let assemblyFormat = "(`multiplies` $multiplies^)? attr-dict";
}

// Warp groups: four warps that multiply together, and the channels by which groups work apart.
// A *use* of a channel counts its fillings since it was opened, and so picks a stage.

def Tile_RolesOp : Tile_Op<"roles", [NoTerminator, SingleBlock]> {
  let summary = "Divides the block's warps and registers among regions, which meet only at channels";
  let arguments = (ins DenseI32ArrayAttr:$warps, DenseI32ArrayAttr:$registers);
  let regions = (region VariadicRegion<SizedRegion<1>>:$roles);
  let assemblyFormat = "`warps` $warps `registers` $registers $roles attr-dict";
  let hasVerifier = 1;
}

def Tile_ChannelOp : Tile_Op<"channel", [Pure]> {
  let summary = "The channel whose signals, 16 bytes a stage, are at this offset in shared memory";
  let arguments = (ins I32:$offset_bytes);
  let results = (outs Tile_ChannelType:$result);
  let assemblyFormat = "$offset_bytes attr-dict `:` qualified(type($result))";
}

def Tile_OpenOp : Tile_Op<"open", [MemoryEffects<[MemWrite]>]> {
  let summary = "Makes all of a channel's stages empty. One warp does so";
  let arguments = (ins Tile_ChannelType:$channel);
  let assemblyFormat = "$channel attr-dict `:` qualified(type($channel))";
}

def Tile_PublishSignalsOp : Tile_Op<"publish_signals", [MemoryEffects<[MemWrite]>]> {
  let summary = "Shows the copy engine and the groups' products what this warp wrote. A barrier must follow";
  let assemblyFormat = "attr-dict";
}

let cppNamespace = "::attngen::tile" in {
  def Tile_After : I32EnumAttr<"After", "what an arrival vouches for", [
    I32EnumAttrCase<"Products", 0, "products">,
    I32EnumAttrCase<"Loads", 1, "loads">,
    I32EnumAttrCase<"Copies", 2, "copies">,
    I32EnumAttrCase<"Stores", 3, "stores">,
    I32EnumAttrCase<"Issued", 4, "issued">]>;

  def Tile_State : I32EnumAttr<"State", "full or empty", [
    I32EnumAttrCase<"Full", 0, "full">,
    I32EnumAttrCase<"Empty", 1, "empty">]>;
}

def Tile_ArriveOp : Tile_Op<"arrive"> {
  let summary = "This warp's share in filling or freeing a stage, once its accesses of that kind are done";
  let description = [{
    After `issued` products, the warp itself goes on at once.
  }];
  let arguments = (ins Tile_ChannelType:$channel, I32:$use, Tile_State:$state, Tile_After:$after);
  let assemblyFormat = [{
    $channel `[` $use `]` $state `after` $after attr-dict `:` qualified(type($channel))
  }];
  let hasVerifier = 1;
}

def Tile_AwaitOp : Tile_Op<"await"> {
  let summary = "Waits until the stage has been filled for that use, or freed for it";
  let arguments = (ins Tile_ChannelType:$channel, I32:$use, Tile_State:$state);
  let assemblyFormat = "$channel `[` $use `]` $state attr-dict `:` qualified(type($channel))";
}

def Tile_CopyBoxesOp : Tile_Op<"copy_boxes", [MemoryEffects<[MemRead, MemWrite]>]> {
  let summary = "Has the copy engine fill some rows, a slab at a time. The stage is not full without them";
  let arguments = (ins Tile_MapType:$map, I32:$slot, I32:$head, I32:$outer, Tile_SharedType:$buffer,
                       I32:$row, Tile_Count:$rows, Tile_ChannelType:$channel, I32:$use);
  let assemblyFormat = [{
    $map `[` $slot `,` $head `,` $outer `]` `to` $buffer `[` $row `]` `rows` $rows `for` $channel
    `[` $use `]` attr-dict `:` qualified(type($buffer)) `,` qualified(type($channel))
  }];
  let hasVerifier = 1;
}

def Tile_TurnOp : Tile_Op<"turn"> {
  let summary = "Waits until another group gives this one the turn, or `gives` it to that group";
  let arguments = (ins I32:$group, UnitAttr:$gives);
  let assemblyFormat = "(`gives` $gives^)? $group attr-dict";
}

def Tile_GroupMmaOp : Tile_Op<"group_mma"> {
  let summary = "Starts sum + lhs * rhs for the four warps' rows. Only `tile.finish` may use it";
  let description = [{
    `lhs` is a tile, or a shared tile in which the group's rows begin at `row`. `rhs` is a shared
    tile, to be `transposed` or not, and `depth` is the length of the sums. With no `sum` it is 0.

    Or `rhs` is the offset of FP8 tiles of 16 rows each, parked `as_operand`, whose element type is
    `parked`. The rows are in the order that `lhs` has its columns in, and the columns in the result's.
  }];
  let arguments = (ins AnyTypeOf<[Tile_Any, Tile_SharedType]>:$lhs, I32:$row,
                       AnyTypeOf<[I32, Tile_SharedType]>:$rhs, Optional<Tile_Of<F32>>:$sum,
                       Tile_Count:$depth, UnitAttr:$transposed, OptionalAttr<TypeAttr>:$parked);
  let results = (outs Tile_Of<F32>:$result);
  let assemblyFormat = [{
    $lhs `[` $row `]` `,` $rhs (`transposed` $transposed^)? (`parked` $parked^)? `depth` $depth
    (`into` $sum^ `:` type($sum))? attr-dict `:` qualified(type($lhs)) `,` qualified(type($rhs)) `->` type($result)
  }];
  let extraClassDeclaration = "::mlir::Type element_of(::mlir::Value factor);";
  let hasVerifier = 1;
}

def Tile_FinishOp : Tile_Op<"finish"> {
  let summary = "Waits for all products but the newest. The tiles are complete before and after it";
  let arguments = (ins Variadic<Tile_Of<F32>>:$values, Tile_Offset:$pending);
  let results = (outs Variadic<Tile_Of<F32>>:$finished);
  let assemblyFormat = "$values `pending` $pending attr-dict `:` type($values) `->` type($finished)";
  let hasVerifier = 1;
}

// Tensor memory: 128 lanes of 32-bit columns, where the matrix units keep their sums. An address is
// a column, plus kUpperLanes for the second of two tiles of 64 rows that share their columns.

def Tile_AllocateTmemOp : Tile_Op<"allocate_tmem", [MemoryEffects<[MemWrite]>]> {
  let summary = "Takes all of it, and leaves its address in shared memory. One warp does so";
  let arguments = (ins I32:$offset_bytes);
  let assemblyFormat = "$offset_bytes attr-dict";
}

def Tile_TmemAddressOp : Tile_Op<"tmem_address", [MemoryEffects<[MemRead]>]> {
  let summary = "That address, after a block's barrier";
  let arguments = (ins I32:$offset_bytes);
  let results = (outs I32:$result);
  let assemblyFormat = "$offset_bytes attr-dict";
}

def Tile_FreeTmemOp : Tile_Op<"free_tmem", [MemoryEffects<[MemWrite]>]> {
  let summary = "Gives it back, which the warp that took it must do before the block ends";
  let arguments = (ins I32:$address);
  let assemblyFormat = "$address attr-dict";
}

def Tile_ViewTmemOp : Tile_Op<"view_tmem", [Pure]> {
  let summary = "Tensor memory from an address on";
  let arguments = (ins I32:$address);
  let results = (outs Tile_TmemType:$result);
  let assemblyFormat = "$address attr-dict `:` qualified(type($result))";
}

def Tile_LoadTmemOp : Tile_Op<"load_tmem", [MemoryEffects<[MemRead]>]> {
  let summary = "Reads this warp's quarter of the rows";
  let arguments = (ins Tile_TmemType:$buffer);
  let results = (outs Tile_Of<F32>:$result);
  let assemblyFormat = "$buffer attr-dict `:` qualified(type($buffer)) `->` type($result)";
  let hasVerifier = 1;
}

def Tile_StoreTmemOp : Tile_Op<"store_tmem", [MemoryEffects<[MemWrite]>]> {
  let summary = "Starts to write them. An arrival after stores waits for that";
  let arguments = (ins Tile_Any:$value, Tile_TmemType:$buffer);
  let assemblyFormat = "$value `to` $buffer attr-dict `:` type($value) `,` qualified(type($buffer))";
  let hasVerifier = 1;
}

def Tile_IssueMmaOp : Tile_Op<"issue_mma"> {
  let summary = "One warp starts lhs * rhs for all rows of `sums`, and adds those if it `keeps` them";
  let description = [{
    The factors are as for `tile.group_mma`, but `lhs` may be in tensor memory, and FP8 may be read
    either way. Only products into the same sums keep their order.
  }];
  let arguments = (ins AnyTypeOf<[Tile_TmemType, Tile_SharedType]>:$lhs, I32:$row,
                       Tile_SharedType:$rhs, Tile_TmemType:$sums, I1:$keeps, Tile_Count:$depth,
                       UnitAttr:$transposed);
  let assemblyFormat = [{
    $lhs `[` $row `]` `,` $rhs (`transposed` $transposed^)? `depth` $depth `into` $sums `keeps` $keeps
    attr-dict `:` qualified(type($lhs)) `,` qualified(type($rhs)) `->` qualified(type($sums))
  }];
  let hasVerifier = 1;
}
